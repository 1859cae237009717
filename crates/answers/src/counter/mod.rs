//! What is the cheapest answer to this push?

mod goal;
mod push;
mod report;
mod search;
mod slack;

use crowntick_battle::prelude::*;
use crowntick_report::Poster;

pub use self::goal::Goal;
use self::goal::Standard;
use self::push::{Push, Try};
use self::search::Search;
pub use self::slack::Slack;
use crate::driver::{Work, check_effort};
use crate::play::listing;
use crate::{Basis, Driver, Play};

/// A search of one side's hand, tiles and moments for the best defence.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Counter {
    /// The side that defends.
    pub team: Team,
    /// The tick of the push, after which both sides' listed plays are left out. Without one, the push is all that the
    /// battle has on its field and on its list.
    pub at: Option<u32>,
    /// The most cards in an answer: 1 or 2.
    pub cards: u8,
    /// What makes one answer better than another.
    pub goal: Goal,
    /// The tower damage that the goals of elixir and of life put up with. Without one, a tenth of the unanswered push's.
    pub allow: Option<i32>,
    /// How long it searches, in percent of the usual.
    pub effort: u32,
}

impl Default for Counter {
    fn default() -> Self {
        Self { team: Team::Blue, at: None, cards: 1, goal: Goal::default(), allow: None, effort: 100 }
    }
}

/// One answer to a push.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Defence {
    /// Its elixir.
    pub cost: i32,
    /// The hitpoints that the defender's towers lose between `since` and `until`.
    pub tower_damage: i32,
    /// Its plays, in order.
    pub plays: Vec<Play>,
    /// How far each of those may be off.
    pub slack: Vec<Slack>,
    /// The tick at which the push is over.
    pub ends: u32,
    /// The hitpoints and shields of the defender's troops and buildings at that tick.
    pub hitpoints_left: i32,
    /// Whether its king is woken, with no tower lost.
    pub king_activated: bool,
    /// The whole battle with these plays, up to `until`.
    #[serde(skip)]
    pub scenario: Scenario,
    /// The board at its first play.
    #[serde(skip)]
    board: Poster,
}

/// What a [`Counter`] has found.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct CounterAnswer {
    /// The best for each card or pair that helps, best first. If none does, the one answer is to play nothing.
    pub answers: Vec<Defence>,
    /// The side that defends.
    pub team: Team,
    /// What they are ranked by.
    pub goal: Goal,
    /// The tower damage of the push if nothing is played.
    pub unanswered: i32,
    /// The tower damage that the goal put up with.
    pub allow: i32,
    /// The tick from which damage counts.
    pub since: u32,
    /// The tick until which it does.
    pub until: u32,
    /// How many answers were played out.
    pub tried: usize,
    /// The data that they were played with.
    #[serde(flatten)]
    pub basis: Basis,
}

impl Counter {
    /// Searches from a match as it stands, which is left as it is. No bot plays during the push.
    pub fn ask(&self, battle: &Battle, driver: &dyn Driver) -> Result<CounterAnswer, Fault> {
        if !(1..=2).contains(&self.cards) {
            return Err(Fault::new(format!("an answer has 1 or 2 cards, not {}", self.cards)));
        } else if self.allow.is_some_and(|damage| damage < 0) {
            return Err(Fault::new("the tower damage that is allowed cannot be less than 0"));
        }
        check_effort(self.effort)?;
        let push = Push::new(battle, self.team, self.at)?;
        let standard = Standard::new(self.goal, self.allow, &push)?;
        let work = Work::new(battle.engine(), driver);
        let mut search = Search::new(&push, standard, &work);
        let mut found = search.run(self.cards, self.effort.into())?;
        if found.is_empty() {
            found.push((push.unanswered.clone(), Vec::new()));
        }

        // The search stops each try when the push is over. An answer is played to the very end.
        let mut answers = work.map(&found, 1.0..1.0, |battle, (found, slack)| {
            let ended = push.play(battle, &found.plays, i32::MAX)?.expect("these plays were made before");
            battle.run_to(push.until);
            battle.soundness()?;
            let whole = Try { damage: push.damage(battle), ..ended };
            let defence = Defence {
                cost: whole.cost,
                tower_damage: whole.damage,
                plays: whole.plays.clone(),
                slack: slack.clone(),
                ends: whole.ends,
                hitpoints_left: whole.left,
                king_activated: whole.wakes_king,
                scenario: listing(battle, battle.commands(), Some(push.until)),
                board: push.board_at(battle, whole.plays.first().map_or(push.first, |first| first.tick)),
            };
            Ok((standard.rank(&whole), defence))
        })?;
        answers.sort_by_key(|(rank, defence)| (*rank, -slack::ease(&defence.slack)));
        Ok(CounterAnswer {
            answers: answers.into_iter().map(|(_, defence)| defence).collect(),
            team: self.team,
            goal: self.goal,
            unanswered: push.unanswered.damage,
            allow: standard.allow,
            since: push.since,
            until: push.until,
            tried: search.tried(),
            basis: Basis::of(battle.engine()),
        })
    }
}
