//! The goal cell: the cell nearest a walker from which it reaches its destination.

use crowntick_core::{square, square_root};
use crowntick_mechanics::prelude::*;

use crate::arena::{CELL, COLUMNS, Cell, MIDDLE, ROWS};

/// `shunned` gives, for a row, a bit for each column that is to be used only if there is no other. The `last` goal only
/// speeds the search.
#[inline]
pub(super) fn goal_cell(
    from: Point,
    destination: Point,
    reach: i32,
    last: Option<Cell>,
    shunned: impl Fn(i32) -> u64,
) -> Cell {
    let likely_row = last.unwrap_or_else(|| Cell::at(from)).1.into();
    nearest_cell(from, destination, reach, likely_row, shunned)
        .or_else(|| nearest_cell(from, destination, reach, likely_row, |_| 0))
        .unwrap_or_else(|| Cell::at(destination))
}

/// Those of `count` cells along an axis whose centres are within `reach` of `middle`: the first, and the one after the last.
#[inline(always)]
fn span(middle: i32, reach: i32, count: i32) -> (i32, i32) {
    let cells = |length: i32| (length.max(0) as u32 / CELL as u32).min(count as u32) as i32;
    (cells(middle - reach + (CELL / 2 - 1)), cells(middle + reach + CELL / 2))
}

/// Whether two chords of one row meet, from the squares of their halves and of the distance between their middles.
///
/// A nearer cell lies where the circle of reach meets the walker's circle through the best cell so far. That is one convex
/// piece, so the search goes no further than a row in which the two do not meet.
#[inline(always)]
fn chords_meet(first: i64, second: i64, apart: i64) -> bool {
    let gap = apart.wrapping_sub(first).wrapping_sub(second);
    let product = |one: i64, other: i64| i128::from(one) * i128::from(other);
    first >= 0 && (gap <= 0 || product(gap, gap) <= product(first << 2, second))
}

/// Ties go to the lowest row, then to the column further from the arena's middle.
#[inline]
fn nearest_cell(
    from: Point,
    destination: Point,
    reach: i32,
    likely_row: i32,
    shunned: impl Fn(i32) -> u64,
) -> Option<Cell> {
    let (first_row, end_row) = span(destination.y, reach, ROWS);
    let to_the_left = (1_u64 << span(from.x - 1, 0, COLUMNS).1) - 1;
    let flip = if from.x < MIDDLE.x { 0 } else { u8::MAX };
    let apart = square(destination.x - from.x);
    // The squared distance, the row and the column's rank, packed so that the least is the best.
    let mut best = i64::MAX;
    let start = likely_row.min(end_row - 1).max(first_row);
    // It goes up from the start, and then down.
    let (mut row, mut onward) = (start, 1);
    loop {
        let y = row.wrapping_mul(CELL).wrapping_add(CELL / 2);
        let along = square(y - from.y);
        let (nearer, in_reach) = ((best >> 16) - along, square(reach) - square(y - destination.y));
        if !(first_row <= row && row < end_row && chords_meet(nearer, in_reach, apart)) {
            if onward < 0 {
                break;
            }
            (row, onward) = (start - 1, -1);
            continue;
        }
        let (first, end) = span(destination.x, square_root(in_reach), COLUMNS);
        let open = (1_u64 << end).wrapping_sub(1 << first) & !shunned(row);
        let rank = |column: u32| {
            let distance = square((column as i32 * CELL + CELL / 2).wrapping_sub(from.x)) + along;
            distance << 16 | i64::from(row) << 8 | i64::from(column as u8 ^ flip)
        };
        // Only the nearest open column on each side of the walker can win.
        let (below, above) = (open & to_the_left, open & !to_the_left);
        if below != 0 {
            best = best.min(rank(below.ilog2()));
        }
        if above != 0 {
            best = best.min(rank(above.trailing_zeros()));
        }
        row += onward;
    }
    (best != i64::MAX).then_some(Cell(best as u8 ^ flip, (best >> 8) as u8))
}
