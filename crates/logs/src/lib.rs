//! Turns the log of a real match into a scenario.

mod bearing;
mod deal;
mod headings;
mod ledger;
mod log;
mod measures;
mod presses;
mod repair;
mod report;
mod row;
mod settle;
mod side;
mod sightings;
mod table;
mod weigh;
mod witnessed;

use std::path::Path;

use crowntick_battle::prelude::*;
use crowntick_files::Input;
use crowntick_royale::Pace;

pub use report::{Edit, SideReport};
#[doc(hidden)]
pub use side::behind_king;

/// What a log does not say about itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Whether its times are seconds since the start, though their heading does not say so.
    pub seconds: bool,
    /// Whether its places are tiles, though their headings do not say so.
    pub tiles: bool,
    /// Each side's cards in any order, Blue first, where they are known.
    pub decks: [Option<Deck>; 2],
    /// The level of all of each side's cards and towers, in place of any that its deck gives.
    pub levels: [Option<u8>; 2],
}

impl Options {
    /// A side with the deck that is given for it, or else `otherwise`, and with the levels that are known.
    #[doc(hidden)]
    pub fn side(&self, engine: &Engine, team: Team, otherwise: Deck) -> Side {
        let mut side = Side::new(self.decks[team.index()].clone().unwrap_or(otherwise));
        side.spell_out(engine);
        if let Some(level) = self.levels[team.index()] {
            (side.level, side.tower_level, side.levels) = (level, None, Default::default());
        }
        side
    }
}

/// A scenario made from a log, with all that was solved, repaired or assumed. It displays as a report.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Import {
    /// The match, with each deck in an order under which every play is in hand.
    #[serde(skip)]
    pub scenario: Scenario,
    /// Blue, then Red.
    pub sides: [SideReport; 2],
    /// Whatever else was changed or assumed.
    pub notes: Vec<String>,
}

impl Import {
    /// Imports a CSV file.
    pub fn load(engine: &Engine, path: impl AsRef<Path>, options: &Options) -> Result<Self, Fault> {
        Self::from_input(engine, path.as_ref().into(), options)
    }

    /// The same, for a file that may be in memory.
    #[doc(hidden)]
    pub fn from_input(engine: &Engine, input: Input, options: &Options) -> Result<Self, Fault> {
        Self::new(engine, &input.path().display().to_string(), &input.text()?, options)
    }

    /// Imports CSV text.
    pub fn from_csv(engine: &Engine, text: &str, options: &Options) -> Result<Self, Fault> {
        Self::new(engine, "log", text, options)
    }

    fn new(engine: &Engine, name: &str, text: &str, options: &Options) -> Result<Self, Fault> {
        let pace = Pace::of(engine.library()).ok_or_else(|| Fault::new("these rules are not a match's"))?;
        let mut notes = Vec::new();
        let (mut rows, seen) = log::read(engine, &pace, table::read(name, text, options)?, options, &mut notes)?;
        // Where a card may go is the engine's to say, and that takes a battle with the log's cards.
        let as_written = Self::solve(engine, &pace, name, (&rows, &seen), options, notes.clone())?;
        if !bearing::is_upside_down(&Battle::new(engine, &as_written.scenario)?, &rows)? {
            return Ok(as_written);
        }
        rows.iter_mut().for_each(|row| row.at = row.at.map(bearing::turned));
        notes.push("The log has Blue at the top, so every place is turned round, to put Blue's edge at y = 0.".into());
        Self::solve(engine, &pace, name, (&rows, &seen), options, notes)
    }

    fn solve(
        engine: &Engine,
        pace: &Pace,
        name: &str,
        (rows, seen): (&[row::Row], &[sightings::Sighting]),
        options: &Options,
        mut notes: Vec<String>,
    ) -> Result<Self, Fault> {
        let [blue, red] = Team::BOTH.map(|team| {
            let own: Vec<_> = rows.iter().filter(|row| row.team == team).collect();
            let given = options.decks[team.index()].as_ref().map(|deck| deck.resolve(engine));
            let given = given.transpose().map_err(|(_, fault)| fault.in_field(&side::flag(team)))?;
            match seen.iter().filter(|it| it.team == team).collect::<Vec<_>>() {
                seen if seen.is_empty() => side::solve(engine, pace, team, &own, given, &mut notes),
                seen => Ok(witnessed::solve(engine, pace, team, (&own, &seen), given, &mut notes)),
            }
        });
        let placed = |fault: Fault| if fault.has_place() { fault } else { Fault::new(format!("{name}: {fault}")) };
        let [(blue, blue_commands), (red, red_commands)] = [blue.map_err(placed)?, red.map_err(placed)?];

        let side = |report: &SideReport| {
            let order = Deck::new(report.hand.iter().chain(&report.queue).copied());
            let mut side = options.side(engine, report.team, order.clone());
            side.deck = order;
            side
        };
        let mut scenario = Scenario::new(side(&blue), side(&red));
        (scenario.shuffle, scenario.move_taps) = (false, true);
        scenario.season = Some(engine.season()).filter(|&season| season != crowntick_battle::season::FIRST);
        let mut commands = [blue_commands, red_commands].concat();
        commands.sort_by_key(|command| command.tick);
        if [&blue, &red].iter().any(|side| side.has_evidence || !side.edits.is_empty()) {
            settle::settle(engine, &scenario, &mut commands, &mut notes)?;
        }
        commands.into_iter().for_each(|command| scenario.add(command));
        Ok(Self { scenario, sides: [blue, red], notes })
    }

    /// The text of a scenario file, under the report as a comment, so that no repair is ever parted from it.
    pub fn to_ron(&self) -> String {
        let comment: String =
            self.to_string().lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect();
        format!("// Imported from a match log.\n//\n{comment}{}", self.scenario.to_ron())
    }
}
