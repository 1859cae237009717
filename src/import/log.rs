//! From a log's cells to its commands.

use crowntick_core::data::Place;
use crowntick_royale::Pace;

use super::table::Cells;
use super::{Options, measures};
use crate::Card;
use crate::deck::{base_of, find_entry};
use crate::prelude::*;

const SIDES: [[&str; 4]; 2] = [["blue", "team", "player", "b"], ["red", "opponent", "enemy", "r"]];
const ANSWERS: [[&str; 4]; 2] = [["", "0", "false", "no"], ["1", "true", "yes", "ability"]];

/// One command of a log.
pub(super) struct Row {
    pub line: usize,
    pub place: Place,
    pub tick: u32,
    pub team: Team,
    /// The card or form that it names.
    pub entry: Name,
    /// The card by which that is played.
    pub card: Name,
    /// None for an ability.
    pub at: Option<Point>,
}

/// The face of a card that has been found already.
pub(super) fn face(engine: &Engine, card: Name) -> &Card {
    engine.library().definition(card).ok().and_then(|definition| definition.get()).expect("it is a card")
}

/// Which of two lists of words has this one.
fn either(lists: [[&str; 4]; 2], word: &str) -> Option<usize> {
    lists.iter().position(|list| list.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// The commands in order of time.
pub(super) fn read(
    engine: &Engine,
    pace: &Pace,
    table: &[Cells],
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Vec<Row>, Fault> {
    let row = |cells: &Cells| {
        let seat = either(SIDES, &cells.side).ok_or_else(|| Fault::unknown("side", &cells.side, ["blue", "red"]))?;
        let pressed = either(ANSWERS, cells.ability.trim_end_matches(".0")).ok_or_else(|| {
            Fault::new(format!("`{}` does not say if this is an ability: write 0 or 1", cells.ability))
        })?;
        if cells.card.is_empty() {
            return Err(Fault::new("this row names no card"));
        }
        let entry = find_entry(engine, Name::new(&cells.card))?;
        Ok(Row {
            line: cells.line,
            place: cells.place.clone(),
            tick: measures::tick(cells, options.seconds, pace)?,
            team: Team::BOTH[seat],
            entry,
            card: base_of(engine, entry),
            at: (pressed == 0).then_some(Point::ZERO),
        })
    };
    let rows = table.iter().map(|cells| row(cells).map_err(|fault| fault.at(&cells.place)));
    let mut rows = rows.collect::<Result<Vec<_>, _>>()?;

    let plays = || table.iter().zip(&rows).filter(|(_, row)| row.at.is_some());
    if !options.seconds {
        let costs: Vec<_> = plays().map(|(_, row)| (row.tick, row.team, face(engine, row.card).cost.0)).collect();
        measures::check_ticks(&costs, pace).map_err(|fault| fault.at(&table[0].place))?;
    }
    let places = measures::places(&plays().map(|play| play.0).collect::<Vec<_>>(), options.tiles, notes)?;
    rows.iter_mut().filter_map(|row| row.at.as_mut()).zip(places).for_each(|(at, place)| *at = place);

    if !Team::BOTH.into_iter().all(|team| rows.iter().filter(|row| row.team == team).is_sorted_by_key(|row| row.tick)) {
        notes.push("The rows were out of order, and have been sorted. Times count up from the start.".into());
    }
    rows.sort_by_key(|row| row.tick);
    Ok(rows)
}
