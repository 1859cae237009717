//! A* over the half-tile grid. Which of two equal routes wins depends on the heap's exact mechanics, which are the client's.

use super::prices::{NODES, PriceMap, STRIDE, cell_of, node_of};
use crate::arena::Cell;

const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 14;
const NEIGHBOURS: [(i32, i32); 8] = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, 1), (1, -1)];

/// A bit for each row and column in which a search read a price.
#[derive(Clone, Copy)]
pub(super) struct Searched {
    pub rows: u64,
    pub columns: u64,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The search that last reached it.
    visit: u32,
    /// The cost from the start, or [`CLOSED`].
    cost: i32,
    parent: u16,
    /// Its place in the heap, while it is open.
    slot: u16,
}

/// Below every cost, so that nothing improves a closed node.
const CLOSED: i32 = -1;

#[derive(Clone, Copy)]
struct Open {
    estimate: i32,
    node: u16,
}

/// The buffers of a search, kept from one to the next.
pub(super) struct Search {
    nodes: Box<[Node; NODES]>,
    heap: Vec<Open>,
    visit: u32,
}

impl Default for Search {
    fn default() -> Self {
        Self { nodes: Box::new([Node::default(); NODES]), heap: Vec::new(), visit: 0 }
    }
}

impl Search {
    /// Writes the route into `route`, goal first and without the start.
    pub fn run(&mut self, prices: &PriceMap, start: Cell, goal: Cell, route: &mut Vec<Cell>) -> Searched {
        if self.visit == u32::MAX {
            *self = Self::default();
        }
        self.visit += 1;
        self.heap.clear();
        let (start, goal) = (node_of(start), node_of(goal));
        self.nodes[start] = Node { visit: self.visit, ..Node::default() };
        let (mut current, mut rows, mut columns) = (start, 0_u64, 0_u64);
        while current != goal {
            (rows, columns) = (rows | 1 << cell_of(current).1, columns | 1 << cell_of(current).0);
            self.expand(prices, current, goal);
            current = self.pop();
        }
        route.clear();
        while current != start {
            route.push(cell_of(current));
            current = self.nodes[current].parent.into();
        }
        let with_neighbours = |bits: u64| bits << 1 | bits | bits >> 1;
        Searched { rows: with_neighbours(rows), columns: with_neighbours(columns) }
    }

    #[inline]
    fn expand(&mut self, prices: &PriceMap, current: usize, goal: usize) {
        let so_far = std::mem::replace(&mut self.nodes[current].cost, CLOSED);
        let gap =
            ((current % STRIDE) as i32 - (goal % STRIDE) as i32, (current / STRIDE) as i32 - (goal / STRIDE) as i32);
        let beside =
            |(across, along): (i32, i32)| current.wrapping_add_signed((along * STRIDE as i32 + across) as isize);
        // Which neighbours improve is unpredictable, so they are all tested first, with no branch.
        let (mut costs, mut improved) = ([0; NEIGHBOURS.len()], 0_u32);
        for (side, (across, along)) in NEIGHBOURS.into_iter().enumerate() {
            let index = beside((across, along));
            let (price, node) = (i32::from(prices.nodes[index]), &self.nodes[index]);
            costs[side] = so_far.wrapping_add(price * if across == 0 || along == 0 { STRAIGHT } else { DIAGONAL });
            improved |= u32::from((price != 0) & ((node.visit != self.visit) | (costs[side] < node.cost))) << side;
        }
        while improved != 0 {
            let side = improved.trailing_zeros() as usize;
            improved &= improved - 1;
            let ((across, along), index, cost) = (NEIGHBOURS[side], beside(NEIGHBOURS[side]), costs[side]);
            let node = &mut self.nodes[index];
            let is_new = node.visit != self.visit;
            let (columns, rows) = ((gap.0 + across).abs(), (gap.1 + along).abs());
            let ahead = prices.cheapest() * (STRAIGHT * columns.max(rows) + (DIAGONAL - STRAIGHT) * columns.min(rows));
            let entry = Open { estimate: cost + ahead, node: index as u16 };
            let slot = if is_new { self.heap.len() } else { node.slot.into() };
            *node = Node { visit: self.visit, cost, parent: current as u16, slot: 0 };
            if is_new {
                self.heap.push(entry);
            }
            self.rise(entry, slot);
        }
    }

    #[inline]
    fn put(&mut self, entry: Open, slot: usize) {
        self.heap[slot] = entry;
        self.nodes[usize::from(entry.node)].slot = slot as u16;
    }

    #[inline]
    fn rise(&mut self, entry: Open, mut slot: usize) {
        while slot > 0 && entry.estimate < self.heap[(slot - 1) / 2].estimate {
            self.put(self.heap[(slot - 1) / 2], slot);
            slot = (slot - 1) / 2;
        }
        self.put(entry, slot);
    }

    /// Of two equal children, the right one rises.
    #[inline]
    fn pop(&mut self) -> usize {
        let top = self.heap.swap_remove(0);
        let Some(&entry) = self.heap.first() else { return top.node.into() };
        let mut slot = 0;
        while let Some(left) = self.heap.get(2 * slot + 1) {
            let right = (2 * slot + 2).min(self.heap.len() - 1);
            let pick = right - usize::from(left.estimate < self.heap[right].estimate);
            if self.heap[pick].estimate >= entry.estimate {
                break;
            }
            self.put(self.heap[pick], slot);
            slot = pick;
        }
        self.put(entry, slot);
        top.node.into()
    }
}
