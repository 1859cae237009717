//! Asking `counter` about the frame in hand.

use crowntick_answers::{Counter, CounterAnswer, Driver};
use crowntick_battle::prelude::*;
use crowntick_core::notation::seconds;
use crowntick_scene::Advice;

/// A moment, and the search to make from it. It can be sent to another thread.
pub struct Question {
    /// The search, whose goal and number of cards may be changed.
    pub counter: Counter,
    engine: Engine,
    scenario: Scenario,
}

impl Question {
    pub(crate) fn new(engine: Engine, scenario: Scenario, team: Team, tick: u32) -> Self {
        let mut counter = Counter::default();
        (counter.team, counter.at) = (team, Some(tick));
        Self { counter, engine, scenario }
    }

    /// Searches, which takes seconds.
    pub fn ask(&self, driver: &dyn Driver) -> Result<CounterAnswer, Fault> {
        self.counter.ask(&Battle::new(&self.engine, &self.scenario)?, driver)
    }
}

/// The marks of an answer on the board: all the plays of the defence in hand, and the first of each other one.
pub fn advice(answer: &CounterAnswer, chosen: usize) -> Vec<Advice> {
    let mut marks = Vec::new();
    for (index, defence) in answer.answers.iter().enumerate() {
        for (play, slack) in defence.plays.iter().zip(&defence.slack).take(if index == chosen { 2 } else { 1 }) {
            let wait = play.tick.saturating_sub(answer.since + 1);
            let when = if wait == 0 { "now".to_owned() } else { format!("in {}", seconds(wait + 1)) };
            let caption = (index == chosen).then(|| format!("{} {when}", play.card));
            let (team, card, at, tiles) = (answer.team, play.card, play.at, slack.tiles.clone());
            marks.push(Advice { team, card, at, tiles, rank: index + 1, caption });
        }
    }
    marks
}
