//! Remembers recent routes. The members of a group often want the same one, and so does a troop whose goal flickers.

use super::search::{PriceMap, Search};
use crate::arena::Cell;

const REMEMBERED: usize = 2048;

#[derive(Clone, Default)]
struct Known {
    /// The edition of the prices, the start and the goal.
    question: Option<(u64, Cell, Cell)>,
    route: Vec<Cell>,
}

pub(super) struct Planner {
    search: Search,
    known: Vec<Known>,
}

impl Default for Planner {
    fn default() -> Self {
        Self { search: Search::default(), known: vec![Known::default(); REMEMBERED] }
    }
}

impl Planner {
    /// The route, goal first and without the start.
    pub fn route(&mut self, prices: &PriceMap, start: Cell, goal: Cell) -> &[Cell] {
        let scrambled = u32::from_le_bytes([start.0, start.1, goal.0, goal.1]).wrapping_mul(0x9e37_79b9);
        let (known, question) =
            (&mut self.known[(scrambled >> 16) as usize % REMEMBERED], Some((prices.edition, start, goal)));
        if known.question != question {
            known.question = question;
            self.search.run(prices, start, goal, &mut known.route);
        }
        &known.route
    }
}
