//! A coarse grid that finds the units near a point. It pays only in a crowd, so a small battle never fills it.

use std::ops::Range;

use crowntick_core::{square, square_root};
use crowntick_mechanics::prelude::*;

use crate::arena::SIZE;

const SIDE: i32 = 512;
const COLUMNS: usize = (SIZE.x / SIDE + 1) as usize;
const ROWS: i32 = SIZE.y / SIDE + 1;
const _: () = assert!(ROWS <= u64::BITS as i32);

/// Places in the field, sorted by bucket, row by row.
#[derive(Default)]
pub(crate) struct Buckets {
    /// Where each bucket's run of `members` starts.
    starts: Vec<u16>,
    members: Vec<u16>,
    /// A bit for each row that has a member.
    rows: u64,
}

fn column_of(x: i32) -> usize {
    (x.clamp(0, SIZE.x) / SIDE) as usize
}

fn row_of(y: i32) -> i32 {
    y.clamp(0, SIZE.y) / SIDE
}

impl Buckets {
    /// With fewer units than this, looking at all of them is quicker.
    pub const CROWD: usize = 80;

    pub fn fill(&mut self, members: impl Iterator<Item = (usize, Point)> + Clone) {
        let bucket = |at: Point| row_of(at.y) as usize * COLUMNS + column_of(at.x);
        self.starts.clear();
        self.starts.resize(ROWS as usize * COLUMNS + 1, 0);
        members.clone().for_each(|(_, at)| self.starts[bucket(at)] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.members.resize(total.into(), 0);
        self.rows = 0;
        for (index, at) in members {
            self.rows |= 1 << row_of(at.y);
            self.starts[bucket(at)] -= 1;
            self.members[usize::from(self.starts[bucket(at)])] = index as u16;
        }
    }

    /// The members, sorted by bucket.
    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.members.iter().map(|&index| index.into())
    }

    #[inline]
    fn run(&self, row: i32, x: i32, reach: i32) -> Range<usize> {
        let start_of = |column: usize| usize::from(self.starts[row as usize * COLUMNS + column]);
        start_of(column_of(x - reach))..start_of(column_of(x + reach) + 1)
    }

    /// Stretches of the members that hold at least those within `reach` of a point on both axes.
    #[inline]
    pub fn around(&self, at: Point, reach: i32) -> impl Iterator<Item = Range<usize>> {
        (row_of(at.y - reach)..row_of(at.y + reach) + 1).map(move |row| self.run(row, at.x, reach))
    }

    /// Visits those members, nearest rows first. `visit` gives the squared distance within which it still looks.
    #[inline]
    pub fn closing_in(&self, at: Point, reach: i32, mut visit: impl FnMut(usize) -> i64) {
        let (own, mut limit) = (row_of(at.y), square(reach));
        // The rows that are still to be looked at, as bits by their distance from its own.
        let (mut ahead, mut behind) = (self.rows >> own, self.rows.reverse_bits() >> (63 - own) & !1);
        while ahead | behind != 0 {
            let offset = (ahead | behind).trailing_zeros() as i32;
            let left = limit - square((offset - 1).max(0) * SIDE);
            if left < 0 {
                break;
            }
            let is_ahead = ahead >> offset & 1 == 1;
            *if is_ahead { &mut ahead } else { &mut behind } ^= 1 << offset;
            let row = if is_ahead { own + offset } else { own - offset };
            for &index in &self.members[self.run(row, at.x, square_root(left))] {
                limit = limit.min(visit(index.into()));
            }
        }
    }
}
