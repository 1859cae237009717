//! The goal cell: the cell nearest a walker from which it reaches its destination.

use crowntick_core::{square, square_root};
use crowntick_mechanics::prelude::*;

use crate::arena::{CELL, COLUMNS, Cell, MIDDLE, ROWS};

/// `shunned` gives, for a row, a bit for each column that is to be used only if there is no other.
#[inline]
pub(super) fn goal_cell(from: Point, destination: Point, reach: i32, shunned: impl Fn(i32) -> u64) -> Cell {
    nearest_cell(from, destination, reach, shunned)
        .or_else(|| nearest_cell(from, destination, reach, |_| 0))
        .unwrap_or_else(|| Cell::at(destination))
}

/// The first and last of `count` cells along an axis whose centres are within `reach` of `middle`.
#[inline]
fn span(middle: i32, reach: i32, count: i32) -> (i32, i32) {
    let first = (middle - reach + CELL / 2 - 1).div_euclid(CELL);
    (first.max(0), (middle + reach - CELL / 2).div_euclid(CELL).min(count - 1))
}

/// Ties go to the lowest row, then to the column further from the arena's middle.
#[inline]
fn nearest_cell(from: Point, destination: Point, reach: i32, shunned: impl Fn(i32) -> u64) -> Option<Cell> {
    let (first_row, last_row) = span(destination.y, reach, ROWS);
    let own = Cell::at(from);
    let to_the_left = (1_u64 << (own.0 + u8::from(own.centre().x < from.x))) - 1;
    // The squared distance, the row and the column's rank, packed so that the least is the best.
    let mut best = i64::MAX;
    let flip = if from.x < MIDDLE.x { 0 } else { u8::MAX };
    // Says whether rows further out may still hold a nearer cell.
    let mut try_row = |row: i32| {
        let y = row * CELL + CELL / 2;
        if square(y - from.y) > best >> 16 {
            return false;
        }
        let half_chord = square_root(square(reach) - square(y - destination.y));
        let (first, last) = span(destination.x, half_chord, COLUMNS);
        let open = if first <= last { ((2 << last) - (1 << first)) & !shunned(row) } else { 0 };
        // Only the nearest open column on each side of the walker can win.
        let (below, above) = (open & to_the_left, open & !to_the_left);
        let mut try_column = |column: u32| {
            let distance = (Cell(column as u8, row as u8).centre() - from).length_squared();
            best = best.min(distance << 16 | i64::from(row) << 8 | i64::from(column as u8 ^ flip));
        };
        if below != 0 {
            try_column(below.ilog2());
        }
        if above != 0 {
            try_column(above.trailing_zeros());
        }
        true
    };
    let start = i32::from(own.1).max(first_row).min(last_row + 1);
    for (mut row, onward) in [(start, 1), (start - 1, -1)] {
        while (first_row..=last_row).contains(&row) && try_row(row) {
            row += onward;
        }
    }
    (best != i64::MAX).then_some(Cell(best as u8 ^ flip, (best >> 8) as u8))
}
