//! The goal cell: the cell nearest a walker from which it reaches its destination.

use crowntick_core::square_root;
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
    let mut best: Option<(i64, u8, i32, Cell)> = None;
    // Says whether rows further out may still hold a nearer cell.
    let mut try_row = |row: i32| {
        let y = row * CELL + CELL / 2;
        if best.is_some_and(|best| i64::from(y - from.y).pow(2) > best.0) {
            return false;
        }
        let half_chord = square_root(i64::from(reach).pow(2) - i64::from(y - destination.y).pow(2));
        let (first, last) = span(destination.x, half_chord, COLUMNS);
        let open = if first <= last { ((2 << last) - (1 << first)) & !shunned(row) } else { 0 };
        // Only the nearest open column on each side of the walker's own, and that one, can win.
        let (below, above) = (open & ((1 << own.0) - 1), open & !((2 << own.0) - 1));
        let columns = [
            below.checked_ilog2(),
            (open >> own.0 & 1 == 1).then_some(own.0.into()),
            (above != 0).then(|| above.trailing_zeros()),
        ];
        for column in columns.into_iter().flatten() {
            let cell = Cell(column as u8, row as u8);
            let inward = if from.x < MIDDLE.x { column as i32 } else { -(column as i32) };
            let rank = ((cell.centre() - from).length_squared(), cell.1, inward);
            if best.is_none_or(|best| rank < (best.0, best.1, best.2)) {
                best = Some((rank.0, rank.1, rank.2, cell));
            }
        }
        true
    };
    let start = i32::from(own.1).max(first_row).min(last_row + 1);
    (start..=last_row).all(&mut try_row);
    (first_row..start).rev().all(&mut try_row);
    best.map(|best| best.3)
}
