//! A coarse grid that finds the units near a point. It pays only in a crowd, so a small battle never fills it.

use crowntick_core::{square, square_root};
use crowntick_mechanics::prelude::*;

use crate::arena::SIZE;

const SIDE: i32 = 512;
const COLUMNS: usize = (SIZE.x / SIDE + 1) as usize;
const ROWS: i32 = SIZE.y / SIDE + 1;

/// Places in the field, sorted by bucket, row by row.
#[derive(Default)]
pub(crate) struct Buckets {
    /// Where each bucket's run of `members` starts.
    starts: Vec<u16>,
    members: Vec<u16>,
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
        for (index, at) in members {
            self.starts[bucket(at)] -= 1;
            self.members[usize::from(self.starts[bucket(at)])] = index as u16;
        }
    }

    #[inline]
    fn run(&self, row: i32, x: i32, reach: i32) -> &[u16] {
        let start_of = |column: usize| usize::from(self.starts[row as usize * COLUMNS + column]);
        &self.members[start_of(column_of(x - reach))..start_of(column_of(x + reach) + 1)]
    }

    /// At least the members within `reach` of a point on both axes, in runs and in no useful order.
    #[inline]
    pub fn around(&self, at: Point, reach: i32) -> impl Iterator<Item = &[u16]> {
        (row_of(at.y - reach)..row_of(at.y + reach) + 1).map(move |row| self.run(row, at.x, reach))
    }

    /// As [`around`](Self::around), nearest rows first. `visit` gives the squared distance within which it still looks.
    #[inline]
    pub fn closing_in(&self, at: Point, reach: i32, mut visit: impl FnMut(usize) -> i64) {
        let (own, mut limit) = (row_of(at.y), square(reach));
        for offset in 0..ROWS {
            let left = limit - square((offset - 1).max(0) * SIDE);
            if left < 0 {
                break;
            }
            for row in [own - offset, own + offset].into_iter().take(if offset == 0 { 1 } else { 2 }) {
                let is_empty = || self.starts[row as usize * COLUMNS] == self.starts[(row as usize + 1) * COLUMNS];
                if (0..ROWS).contains(&row) && !is_empty() {
                    for &index in self.run(row, at.x, square_root(left)) {
                        limit = limit.min(visit(index.into()));
                    }
                }
            }
        }
    }
}
