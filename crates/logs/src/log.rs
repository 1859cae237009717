//! From a log's cells to its commands.

use crowntick_battle::deck::{base_of, find_entry, letters};
use crowntick_battle::prelude::*;
use crowntick_royale::{Card, Pace};

use crate::headings::{Columns, TimeUnit};
use crate::presses::{self, Press};
use crate::row::Row;
use crate::sightings::{self, Sighting};
use crate::table::Cells;
use crate::{Options, measures};

const SIDES: [[&str; 4]; 2] = [["blue", "team", "player", "b"], ["red", "opponent", "enemy", "r"]];
const ANSWERS: [[&str; 4]; 2] = [["", "0", "false", "no"], ["1", "true", "yes", "ability"]];
/// What logs write where they have no card, or no place.
const BLANKS: [&str; 8] = ["", "invalid", "unknown", "ability", "none", "null", "nan", "na"];

/// The face of a card that has been found already.
pub(crate) fn face(engine: &Engine, card: Name) -> &Card {
    engine.library().definition(card).ok().and_then(|definition| definition.get()).expect("it is a card")
}

/// Which of two lists of words has this one.
fn either(lists: [[&str; 4]; 2], word: &str) -> Option<usize> {
    lists.iter().position(|list| list.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

fn is_blank(cell: &str) -> bool {
    BLANKS.contains(&letters(cell).as_str())
}

/// The commands in order of time, and in a log that has evidence, a sighting for each line.
pub(crate) fn read(
    engine: &Engine,
    pace: &Pace,
    (columns, table): (Columns, Vec<Cells>),
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<(Vec<Row>, Vec<Sighting>), Fault> {
    // The flag cannot be meant for a column of milliseconds or minutes.
    let is_flagged = options.seconds && matches!(columns.time_unit(), None | Some(TimeUnit::Ticks));
    let unit = if is_flagged { Some(TimeUnit::Seconds) } else { columns.time_unit() };
    let (mut rows, mut sources, mut unnamed) = (Vec::new(), Vec::new(), Vec::new());
    let mut seen = Vec::new();
    let mut add = |index: usize| {
        let cells = &table[index];
        let Cells { line, place, side, card, ability, x, y, .. } = cells;
        let seat = either(SIDES, side).ok_or_else(|| Fault::unknown("side", side, ["blue", "red"]))?;
        let pressed = either(ANSWERS, ability.trim_end_matches(".0"))
            .ok_or_else(|| Fault::new(format!("`{ability}` does not say if this is an ability: write 0 or 1")))?;
        let (line, place, team) = (*line, place.clone(), Team::BOTH[seat]);
        let tick = measures::tick(cells, unit, is_flagged, pace)?;
        let sighting = sightings::read(engine, pace, cells, (tick, team), is_blank)?;
        let is_look = pressed == 0 && [card, x, y].iter().all(|it| it.is_empty());
        let is_look = is_look && sighting.as_ref().is_some_and(|it| !it.is_empty());
        seen.extend(sighting);
        if !is_blank(card) {
            let entry = find_entry(engine, Name::new(card))?;
            let (card, at) = (base_of(engine, entry), (pressed == 0).then_some(Point::ZERO));
            rows.push(Row { line, place, tick, team, entry, card, at });
            sources.push(cells);
        } else if pressed == 1 || (ability.is_empty() && !card.is_empty() && is_blank(x) && is_blank(y)) {
            unnamed.push(Press { line, place, tick, team });
        } else if !is_look {
            return Err(Fault::new("this row names no card"));
        }
        Ok(())
    };
    (0..table.len()).try_for_each(|index| add(index).map_err(|fault| fault.at(&table[index].place)))?;

    let plays = || sources.iter().copied().zip(&rows).filter(|(_, row)| row.at.is_some());
    if matches!(unit, None | Some(TimeUnit::Ticks)) {
        let costs: Vec<_> = plays().map(|(_, row)| (row.tick, row.team, face(engine, row.card).cost.0)).collect();
        measures::check_ticks(&costs, pace).map_err(|fault| fault.at(&table[0].place))?;
    }
    let in_tiles = options.tiles || columns.are_tiles();
    let places = measures::places(&plays().map(|play| play.0).collect::<Vec<_>>(), in_tiles, notes)?;
    rows.iter_mut().filter_map(|row| row.at.as_mut()).zip(places).for_each(|(at, place)| *at = place);

    if !Team::BOTH.into_iter().all(|team| rows.iter().filter(|row| row.team == team).is_sorted_by_key(|row| row.tick)) {
        notes.push("The rows were out of order, and have been sorted. Times count up from the start.".into());
    }
    rows.sort_by_key(|row| row.tick);
    unnamed.sort_by_key(|press| press.tick);
    for press in unnamed {
        let deck = options.decks[press.team.index()].as_ref();
        presses::add(engine, &mut rows, press, deck, notes);
    }
    seen.sort_by_key(|sighting| sighting.tick);
    Ok((rows, seen))
}
