//! One battle of an environment: how each episode is drawn, and what a step gives.

use std::path::PathBuf;

use crowntick::prelude::*;
use crowntick_core::state::digest;

use crate::actions::{self, Advisers};
use crate::observation::{Observation, Observer};
use crate::reward::{Ledger, Standing, Terms};

/// What an episode's seed gains for the next, so that neighbouring seeds never lead to the same episodes.
const SEED_STRIDE: u64 = 1 << 32;

#[derive(Clone, Copy)]
pub enum Seating {
    Fixed(Team),
    Alternate,
    Random,
}

/// What all the battles of an environment share.
pub struct Settings {
    pub scenario: Scenario,
    /// The decks from which the agent and its opponent draw. A side with none keeps the scenario's.
    pub decks: [Vec<Deck>; 2],
    /// The bots from which the opponent is drawn. With none it is as the scenario has it.
    pub bots: Vec<Name>,
    /// How many sides take actions: the agent, or its opponent too.
    pub driven: usize,
    pub seating: Seating,
    pub ticks_per_step: u32,
    pub replays: Option<PathBuf>,
}

impl Settings {
    /// The scenario in which each choice is made by `pick`, from so many, and the opponent's place among the bots.
    fn draw(&self, seat: Team, mut pick: impl FnMut(usize) -> usize) -> (Scenario, usize) {
        let mut scenario = self.scenario.clone();
        let mut sides = [&mut scenario.blue, &mut scenario.red];
        sides.rotate_left(seat.index());
        for (side, decks) in sides.iter_mut().zip(&self.decks).filter(|(_, decks)| !decks.is_empty()) {
            side.deck = decks[pick(decks.len())].clone();
        }
        let opponent = pick(self.bots.len().max(1));
        sides[1].bot = self.bots.get(opponent).copied().or(sides[1].bot);
        sides.iter_mut().take(self.driven).for_each(|side| side.bot = None);
        let is_listed = |team| team != seat && self.driven == 1;
        scenario.plays.retain(|play| is_listed(play.team));
        scenario.abilities.retain(|press| is_listed(press.team));
        (scenario, opponent)
    }

    /// Scenarios that hold every deck and bot between them, so that a bad one is found before training starts.
    pub fn samples(&self) -> impl Iterator<Item = Scenario> {
        let longest = self.decks.iter().map(Vec::len).fold(self.bots.len().max(1), usize::max);
        let seat = if let Seating::Fixed(team) = self.seating { team } else { Team::Blue };
        (0..longest).map(move |index| self.draw(seat, |choices| index % choices).0)
    }
}

/// What a side that takes actions gets from a step.
pub struct Row {
    pub team: Team,
    pub observation: Observation,
    pub terms: Terms,
    pub refused: bool,
    standing: Standing,
}

pub struct Episode {
    pub battle: Battle,
    /// The agent's, then its opponent's if that takes actions too.
    pub rows: Vec<Row>,
    pub seed: u64,
    pub opponent: usize,
    /// Whether a step has reported the end.
    pub ended: bool,
    /// The battle's place in its environment.
    index: usize,
    /// The episodes since the last seed was given.
    count: usize,
    ledger: Ledger,
    observer: Observer,
    advisers: Advisers,
}

impl Episode {
    /// It has no rows until it is [`start`](Self::start)ed.
    pub fn new(battle: Battle, index: usize) -> Self {
        let (ledger, observer, advisers) = Default::default();
        Self { battle, rows: vec![], seed: 0, opponent: 0, ended: false, index, count: 0, ledger, observer, advisers }
    }

    /// Starts the episode of a seed, or the next one.
    pub fn start(&mut self, settings: &Settings, seed: Option<u64>) -> Result<(), Fault> {
        (self.seed, self.count) = seed.map_or((self.seed.wrapping_add(SEED_STRIDE), self.count + 1), |seed| (seed, 0));
        let mut chance = Chance::new(digest(&("episode", self.seed)));
        let mut pick = |choices: usize| chance.below(Team::Blue, choices as u32) as usize;
        let seat = match settings.seating {
            Seating::Fixed(team) => team,
            Seating::Alternate => Team::BOTH[(self.index + self.count) % 2],
            Seating::Random => Team::BOTH[pick(2)],
        };
        let (mut scenario, opponent) = settings.draw(seat, pick);
        scenario.seed = self.seed;
        self.rows.clear();
        self.battle.reset(&scenario)?;
        (self.opponent, self.ended) = (opponent, false);
        (self.ledger, self.advisers) = (Ledger::new(&self.battle), Advisers::default());
        self.rows.extend([seat, seat.enemy()][..settings.driven].iter().map(|&team| Row {
            team,
            observation: self.observer.observation(&self.battle, team),
            terms: Terms::default(),
            refused: false,
            standing: self.ledger.standing(&self.battle, team),
        }));
        Ok(())
    }

    /// Gives each row's action, and runs the ticks of a step.
    pub fn step(&mut self, settings: &Settings, actions: &[usize]) -> Result<(), Fault> {
        for (row, &action) in self.rows.iter_mut().zip(actions) {
            row.refused = actions::give(&mut self.battle, row.team, action).is_err();
        }
        for _ in 0..settings.ticks_per_step {
            if !self.ledger.step(&mut self.battle) {
                break;
            }
        }
        for row in &mut self.rows {
            let standing = self.ledger.standing(&self.battle, row.team);
            (row.terms, row.standing) = (standing.since(row.standing), standing);
            self.observer.observe(&self.battle, row.team, &mut row.observation);
        }
        self.ended = self.battle.is_finished();
        self.ended.then(|| self.battle.fault()).flatten().map_or(Ok(()), Err)?;
        let Some(folder) = settings.replays.as_ref().filter(|_| self.ended) else { return Ok(()) };
        // The hash keeps two different games of one seed apart.
        self.battle.replay().save(folder.join(format!("{}-{:016x}.ron", self.seed, self.battle.hash())))
    }

    /// What a bot would do for each row.
    pub fn advice(&mut self, bot: Name) -> Result<Vec<usize>, Fault> {
        let ask = |row: &Row| self.advisers.ask(&self.battle, row.team, bot, &row.observation.action_mask);
        self.rows.iter().map(ask).collect()
    }
}
