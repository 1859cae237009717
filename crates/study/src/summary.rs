//! The sum of a study's games, in memory that does not grow with their number.

use std::collections::BTreeMap;

use crowntick_battle::prelude::*;
use crowntick_battle::stored::hex;
use crowntick_core::state::digest;
use serde_json::{Value, json};

use crate::settings::{Fixture, Question, Settings};
use crate::{Ending, Estimate, GameRecord, GameResult, Mean, Measure, Runner, Score, Shard, Study, Tally};

/// How many panics are listed. All are counted.
const PANICS_LISTED: usize = 20;
/// The width of a bar in the histogram of match lengths.
pub(crate) const BAR_TICKS: u32 = 300;

/// What a study found. It prints as tables.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(crate) settings: Settings,
    pub(crate) shard: Shard,
    pub(crate) total: Tally,
    pub(crate) parts: Vec<Tally>,
    /// In a tournament, each pair's score.
    pairs: BTreeMap<[usize; 2], Score>,
    /// In a sweep, each value's games beside those of the first value with the same seeds.
    pub(crate) changes: Vec<Change>,
    /// The first value's latest game, with its round.
    baseline: Option<(u64, GameResult)>,
    /// Blue's score, whichever deck it held.
    pub(crate) seats: Score,
    /// How many games ended in each bar of the histogram.
    pub(crate) lengths: BTreeMap<u32, u64>,
    /// The tick at which its scenario stops.
    stop: Option<u32>,
    panics: u64,
    pub(crate) panicked: Vec<GameRecord>,
    hash: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Change {
    /// In half wins.
    pub points: Mean,
    /// The games that ended in another state.
    pub differing: u64,
}

impl Summary {
    /// A summary of no games yet.
    pub fn new(study: &Study) -> Self {
        Self::of(study.settings.clone(), Shard::WHOLE)
    }

    #[doc(hidden)]
    pub fn of(settings: Settings, shard: Shard) -> Self {
        let (parts, changes) = match settings.question {
            Question::Batch => (0, 0),
            Question::Tournament => (settings.entrants.len(), 0),
            Question::Figure { .. } => (settings.cells(), settings.cells()),
            Question::Mirror | Question::Tiles(_) => (settings.cells(), 0),
        };
        Self {
            stop: settings.stop(),
            settings,
            shard,
            total: Tally::default(),
            parts: vec![Tally::default(); parts],
            pairs: BTreeMap::new(),
            changes: vec![Change::default(); changes],
            baseline: None,
            seats: Score::default(),
            lengths: BTreeMap::new(),
            panics: 0,
            panicked: Vec::new(),
            hash: 0,
        }
    }

    /// Counts the next game.
    pub fn add(&mut self, record: &GameRecord) {
        let Ending::Played(game) = &record.ending else {
            self.hash = digest(&(self.hash, record.game, "panic"));
            self.panics += 1;
            self.panicked.extend((self.panicked.len() < PANICS_LISTED).then(|| record.clone()));
            return;
        };
        let Fixture { cell, round, entrants, seat, .. } = self.settings.fixture(record.game);
        self.hash = digest(&(self.hash, record.game, &game.hash));
        self.total.add(game, seat, self.stop);
        self.seats.add(game, Team::Blue);
        *self.lengths.entry(game.ticks.min(Scenario::MAX_TICKS).saturating_sub(1) / BAR_TICKS).or_default() += 1;
        if let Question::Tournament = self.settings.question {
            self.pairs.entry(entrants).or_default().add(game, seat);
            self.parts[entrants[0]].add(game, seat, self.stop);
            self.parts[entrants[1]].add(game, seat.enemy(), self.stop);
        } else if let Some(part) = self.parts.get_mut(cell) {
            part.add(game, seat, self.stop);
        }
        match (self.changes.get_mut(cell), &self.baseline) {
            (Some(_), _) if cell == 0 => self.baseline = Some((round, game.clone())),
            (Some(change), Some((its_round, baseline))) if *its_round == round => {
                change.points.add(game.points(seat) - baseline.points(seat));
                change.differing += u64::from(game.hash != baseline.hash);
            }
            _ => {}
        }
    }

    /// Every game that was played to its end, from the side of its first entrant.
    pub fn total(&self) -> &Tally {
        &self.total
    }

    /// The games of each deck of a mirror or a tournament, or of each value or tile of a sweep.
    pub fn parts(&self) -> &[Tally] {
        &self.parts
    }

    /// In a tournament, one entrant's score against another.
    pub fn matchup(&self, entrant: usize, opponent: usize) -> Option<Score> {
        let turned = || self.pairs.get(&[opponent, entrant]).map(|score| score.turned());
        self.pairs.get(&[entrant, opponent]).copied().or_else(turned)
    }

    /// How many games panicked. They count toward nothing else.
    pub fn panics(&self) -> u64 {
        self.panics
    }

    /// A hash over all the games, in order.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// A value's win rate less the first value's, on the same seeds.
    pub(crate) fn change(&self, part: usize) -> Option<Estimate> {
        let is_finished = self.parts[0].win_rate().and(self.parts[part].win_rate()).is_some();
        self.changes[part].points.estimate().filter(|_| is_finished).map(|points| points.times(0.5))
    }

    /// The parts that have games, best first.
    pub(crate) fn ranking(&self, measure: Measure) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.parts.len()).filter(|&part| self.parts[part].score.games() > 0).collect();
        order.sort_by(|&a, &b| self.merit(b, measure).total_cmp(&self.merit(a, measure)));
        order
    }

    /// A part's figure, signed so that more is better.
    pub(crate) fn merit(&self, part: usize, measure: Measure) -> f64 {
        self.parts[part].measured(measure) * if measure == Measure::Taken { -1.0 } else { 1.0 }
    }

    /// The summary as one JSON object.
    pub fn to_json(&self) -> Value {
        let Settings { seed, entrants, question, .. } = &self.settings;
        let with_cards =
            |tally: &Tally| joined(tally.to_json(), json!({"cards": [tally.cards_json(0), tally.cards_json(1)]}));
        let bots = [entrants[0].bot, entrants[1].bot];
        let found = match question {
            Question::Batch => joined(with_cards(&self.total), json!({"bots": bots, "decks": entrants})),
            Question::Mirror => {
                let decks = entrants.iter().step_by(2).zip(&self.parts);
                let decks = decks.map(|(it, tally)| joined(json!({"name": it.name, "deck": it.deck}), tally.to_json()));
                joined(self.total.to_json(), json!({"bots": bots, "decks": Value::from_iter(decks)}))
            }
            Question::Tournament => {
                let deck = |(it, tally): (_, &Tally)| {
                    joined(joined(json!(it), tally.to_json()), json!({"cards": tally.cards_json(0)}))
                };
                let pair = |it: Score| json!({"wins": it.wins, "draws": it.draws, "win_rate": it.win_rate()});
                let all = 0..entrants.len();
                let row = |row| Value::from_iter(all.clone().map(|column| self.matchup(row, column).map(pair)));
                json!({
                    "games": self.total.score.games(),
                    "ranking": Value::from_iter(self.ranking(Measure::Wins).iter().map(|&it| &*entrants[it].name)),
                    "decks": Value::from_iter(entrants.iter().zip(&self.parts).map(deck)),
                    "matrix": Value::from_iter(all.clone().map(row)),
                })
            }
            Question::Figure { name, values, .. } => {
                let value = |((value, tally), part): ((_, _), usize)| {
                    let (change, win_rate) = (self.changes[part], self.change(part));
                    let head = json!({"value": value, "change": win_rate, "differing": change.differing});
                    joined(head, with_cards(tally))
                };
                let values = Value::from_iter(values.iter().zip(&self.parts).zip(0..).map(value));
                json!({"games": self.total.score.games(), "vary": name, "bots": bots, "decks": entrants, "values": values})
            }
            Question::Tiles(sweep) => {
                let tile = |&tile: &usize| {
                    let tally = &self.parts[tile];
                    joined(json!({"at": sweep.tiles[tile], "value": tally.measured(sweep.measure)}), tally.to_json())
                };
                json!({
                    "games": self.total.score.games(),
                    "team": self.settings.seat,
                    "card": sweep.card,
                    "measure": sweep.measure,
                    "bots": bots,
                    "tiles": Value::from_iter(self.ranking(sweep.measure).iter().map(tile)),
                })
            }
        };
        let run = json!({
            "seat_wins": self.seats.wins,
            "dead_cards": self.dead_cards(),
            "refusals": self.total.refusals,
            "panics": self.panics,
            "panicked": self.panicked,
            "seed": seed,
            "season": self.settings.season(),
            "shard": self.shard,
            "hash": hex(self.hash),
        });
        let changes = Some(&self.settings.changes).filter(|it| !it.is_empty());
        joined(joined(found, run), changes.map_or(Value::Null, |changes| json!({"changes": changes})))
    }
}

/// The fields of two objects.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut first, second) {
        fields.extend(more);
    }
    first
}

impl Study {
    /// Plays every game, and sums them up.
    pub fn run(&self, runner: &Runner) -> Result<Summary, Fault> {
        let mut summary = Summary::new(self);
        self.play(runner, 0..self.games(), |record| {
            summary.add(&record);
            Ok::<_, Fault>(())
        })?;
        Ok(summary)
    }
}
