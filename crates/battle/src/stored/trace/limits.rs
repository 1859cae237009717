//! The limits of a board and of a frame, whichever file or stream they come from.

use crowntick_core::frame::Board;

use crate::prelude::*;

const MAX_BOARD_CELLS: usize = 256;
const MAX_BOARD_SIDE: i32 = 128_000;
const MAX_CARDS: usize = 64;
const MAX_THINGS: usize = 20_000;

/// Refuses a board that could not be drawn.
pub fn check_board(board: &Board) -> Result<(), String> {
    let columns = board.rows.first().map_or(0, String::len);
    let fits = |cells: usize| (1..=MAX_BOARD_CELLS).contains(&cells) && cells as i32 * board.cell <= MAX_BOARD_SIDE;
    if !(100..=10_000).contains(&board.cell) || !fits(columns) || !fits(board.rows.len()) {
        return Err(format!(
            "a board has 1 to {MAX_BOARD_CELLS} cells and at most {MAX_BOARD_SIDE} millitiles on a side, and a cell is 100 \
             to 10000 millitiles"
        ));
    }
    match board.rows.iter().position(|row| row.len() != columns) {
        Some(row) => Err(format!("row {row} of the board is not as long as the first")),
        None => Ok(()),
    }
}

/// Refuses a frame whose figures could overflow in arithmetic.
pub fn check_frame(frame: &Frame) -> Result<(), String> {
    if frame.tick > Scenario::MAX_TICKS {
        return Err(format!("tick {} is past the limit of {}", frame.tick, Scenario::MAX_TICKS));
    }
    let units =
        frame.units.iter().flat_map(|unit| [unit.x, unit.y, unit.radius, unit.range, unit.sight, unit.footprint]);
    let mut lengths = units.chain(frame.areas.iter().map(|area| area.radius));
    if let Some(length) = lengths.find(|length| length.unsigned_abs() > Point::LIMIT.unsigned_abs()) {
        return Err(format!("{length} is out of range: at most {} millitiles", Point::LIMIT));
    }
    if frame.units.len() + frame.shots.len() + frame.areas.len() + frame.events.len() > MAX_THINGS {
        return Err(format!("the frame has more than the limit of {MAX_THINGS} units, shots, areas and events"));
    }
    if frame.hands.iter().any(|hand| hand.slots.len().max(hand.abilities.len()) > MAX_CARDS) {
        return Err(format!("a hand has more than the limit of {MAX_CARDS} cards"));
    }
    Ok(())
}
