//! One match of a recording: its plays after repair, its log and its scenario.

use crowntick_battle::prelude::*;
use crowntick_logs::{Edit, Import, Options};
use crowntick_royale::Pace;
use crowntick_screen::View;

use crate::cards::Cards;
use crate::log::{Play, Row, Scribe, Source};
use crate::timeline::Sample;
use crate::towers::{self, TowerCheck};

/// What was read of one match. It displays as a report.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// Whose screen it was.
    pub layout: View,
    /// The first and the last frame of the file that show it.
    pub frames: [u32; 2],
    /// The times of those two in the match.
    pub ticks: [u32; 2],
    /// How many frames were read, and in how many of them the timer was.
    pub frames_read: usize,
    #[allow(missing_docs, reason = "the line above describes it")]
    pub timers_read: usize,
    /// Its plays in order, after repair.
    pub plays: Vec<Play>,
    /// The plays that seemed to be made, and that fit neither the cycle nor the hands.
    pub doubted: Vec<Play>,
    /// Each side's level, where none was given and its towers' hitpoints told it.
    pub levels: [Option<u8>; 2],
    /// The towers every 30 seconds, and at the end.
    pub towers: Vec<TowerCheck>,
    /// The match log, as CSV. It has the plays as they were seen, and the evidence that repairs them.
    #[serde(skip)]
    pub log: String,
    /// That log as a scenario, with its repairs. None if no play was seen.
    pub import: Option<Import>,
    /// When the simulation of that scenario ends, and its crowns.
    pub simulated: Option<(u32, [i32; 2])>,
}

impl Match {
    /// `samples` is not empty.
    pub(crate) fn of(engine: &Engine, cards: &Cards, samples: &[Sample], given: &Options) -> Result<Self, Fault> {
        let pace = &Pace::of(engine.library()).ok_or_else(|| Fault::new("these rules are not a match's"))?;
        let spectated = samples.iter().filter(|it| it.reading.view == View::Spectator).count();
        let view = if 2 * spectated > samples.len() { View::Spectator } else { View::Player };
        let scribe = Scribe { engine, cards, pace, samples, view };
        let (rows, last) = (scribe.rows(), samples.len() - 1);
        let mut read = Self {
            layout: view,
            frames: [0, last].map(|it| samples[it].frame),
            ticks: [0, last].map(|it| scribe.tick(it)),
            frames_read: samples.len(),
            timers_read: samples.iter().filter(|it| it.reading.timer.is_some()).count(),
            plays: Vec::new(),
            doubted: Vec::new(),
            levels: [None; 2],
            towers: Vec::new(),
            log: scribe.csv(&rows),
            import: None,
            simulated: None,
        };
        if rows.iter().all(|row| row.play.is_none()) {
            return Ok(read);
        }
        let (mut options, levels) = (given.clone(), towers::levels(engine, samples));
        for (side, level) in levels.into_iter().enumerate() {
            let has_own = |deck: &Deck| given.side(engine, Team::BOTH[side], deck.clone()).tower_level.is_some();
            let is_given = given.levels[side].is_some() || given.decks[side].as_ref().is_some_and(has_own);
            read.levels[side] = level.filter(|_| !is_given);
            options.levels[side] = given.levels[side].or(read.levels[side]);
        }
        let import = Import::from_csv(engine, &read.log, &options)?;
        read.repair(&scribe, rows, &import);
        let mut battle = Battle::new(engine, &import.scenario)?;
        read.towers = towers::check(&mut battle, samples, |sample| scribe.tick(sample));
        battle.finish();
        battle.soundness()?;
        Ok(Self { import: Some(import), simulated: Some((battle.tick(), battle.outcome().score)), ..read })
    }

    /// Lists the plays of the rows with the solver's edits made.
    fn repair(&mut self, scribe: &Scribe, rows: Vec<Row>, import: &Import) {
        for (line, Row { team, tick: own_tick, sample, play, .. }) in (2..).zip(rows) {
            let edits = &import.sides[team.index()].edits;
            let is_removed = edits.iter().any(|edit| matches!(*edit, Edit::Remove { line: it, .. } if it == line));
            // With no hand to go by, an inserted play only keeps the cycle whole, and is no finding.
            let has_hand = team == Team::Blue || self.layout == View::Spectator;
            for edit in edits.iter().filter(|_| has_hand) {
                if let Edit::Insert { before_line, tick, card, .. } = *edit
                    && before_line == line
                {
                    let tile = play.as_ref().filter(|_| is_removed && tick == own_tick).and_then(|it| it.0.tile);
                    self.plays.push(Play { tile, ..scribe.play(team, Some(card), sample, tick, Source::Cycle) });
                }
            }
            if is_removed { &mut self.doubted } else { &mut self.plays }.extend(play.map(|it| it.0));
        }
        self.plays.sort_by_key(|play| play.frame);
    }
}
