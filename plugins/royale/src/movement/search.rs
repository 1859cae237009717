//! A* over the half-tile grid. Which of two equal routes wins depends on the heap's exact mechanics, which are the client's.

use std::hint::select_unpredictable;

use super::prices::{NODES, PriceMap, STRIDE, node_of};
use crate::arena::{COLUMNS, Cell, ROWS};

const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
const NEIGHBOURS: [(i32, i32); 8] = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, 1), (1, -1)];

/// Tables have this many entries and are indexed by the low bits alone, which spares the tests of their bounds.
const ROOM: usize = NODES.next_power_of_two();
/// More than any route costs. Each search counts from this far below the last, so it finds every old cost too high.
const SPAN: u32 = 1 << 24;

/// For the difference of two nodes, the cost of the way between them at a price of 1.
static DISTANCES: [u16; 2 * ROOM] = {
    let (mut distances, mut along) = ([0; 2 * ROOM], 1 - ROWS);
    while along < ROWS {
        let mut across = 1 - COLUMNS;
        while across < COLUMNS {
            let (columns, rows) = (across.unsigned_abs(), along.unsigned_abs());
            let (long, short) = if columns > rows { (columns, rows) } else { (rows, columns) };
            let difference = (along * STRIDE as i32 + across) as usize % (2 * ROOM);
            distances[difference] = (STRAIGHT * long + (DIAGONAL - STRAIGHT) * short) as u16;
            across += 1;
        }
        along += 1;
    }
    distances
};

/// A bit for each row and column in which a search read a price.
#[derive(Clone, Copy)]
pub(super) struct Searched {
    pub rows: u64,
    pub columns: u64,
}

/// A node with its row and column, packed so that one addition moves all three.
#[derive(Clone, Copy, Default, PartialEq)]
struct Place(u32);

/// What is added to a place to reach each neighbour, and the length of that step.
const STEPS: [(u32, u32); 8] = {
    let (mut steps, mut side) = ([(0, 0); 8], 0);
    while side < steps.len() {
        let (across, along) = NEIGHBOURS[side];
        let offset = (along << 24) + (across << 16) + along * STRIDE as i32 + across;
        steps[side] = (offset as u32, if across == 0 || along == 0 { STRAIGHT } else { DIAGONAL });
        side += 1;
    }
    steps
};

impl Place {
    fn of(cell: Cell) -> Self {
        Self(u32::from(cell.1) << 24 | u32::from(cell.0) << 16 | node_of(cell) as u32)
    }

    fn cell(self) -> Cell {
        Cell((self.0 >> 16) as u8, (self.0 >> 24) as u8)
    }

    fn node(self) -> usize {
        self.0 as usize % ROOM
    }
}

#[derive(Clone, Copy)]
#[repr(align(8))]
struct Open {
    estimate: u32,
    place: Place,
}

/// Fills the heap past its end, so that a missing child needs no test.
const NOTHING: Open = Open { estimate: u32::MAX, place: Place(0) };

/// The buffers of a search, kept from one to the next.
pub(super) struct Search {
    /// The cost from the start, on top of `base`. A closed node has `base` itself and the border 0, so neither improves.
    costs: [u32; ROOM],
    /// Which of the [`STEPS`] led to each node.
    sides: [u8; ROOM],
    /// Each open node's place in the heap.
    slots: [u16; ROOM],
    /// It starts at 1. Nothing rises above what is at 0.
    heap: [Open; ROOM],
    open: usize,
    base: u32,
}

impl Search {
    pub fn new() -> Box<Self> {
        let mut search = Box::new(Self {
            costs: [0; ROOM],
            sides: [0; ROOM],
            slots: [0; ROOM],
            heap: [NOTHING; ROOM],
            open: 0,
            base: 0,
        });
        search.heap[0].estimate = 0;
        search
    }

    /// Writes the route into `route`, goal first and without the start.
    pub fn run(&mut self, prices: &PriceMap, start: Cell, goal: Cell, route: &mut Vec<Cell>) -> Searched {
        self.begin();
        let (start, goal) = (Place::of(start), Place::of(goal));
        self.costs[start.node()] = self.base;
        let (mut current, mut rows, mut columns) = (start, 0_u64, 0_u64);
        while current != goal {
            rows |= 1_u64.wrapping_shl(current.cell().1.into());
            columns |= 1_u64.wrapping_shl(current.cell().0.into());
            self.expand(prices, current, goal);
            current = self.pop();
        }
        route.clear();
        while current != start {
            route.push(current.cell());
            current.0 = current.0.wrapping_sub(STEPS[usize::from(self.sides[current.node()] % 8)].0);
        }
        let with_neighbours = |bits: u64| bits << 1 | bits | bits >> 1;
        Searched { rows: with_neighbours(rows), columns: with_neighbours(columns) }
    }

    fn begin(&mut self) {
        self.heap[1..=self.open].fill(NOTHING);
        self.open = 0;
        if self.base < SPAN {
            self.base = u32::MAX - SPAN;
            for row in 0..ROWS as u8 {
                self.costs[node_of(Cell(0, row))..][..COLUMNS as usize].fill(u32::MAX);
            }
        }
        self.base -= SPAN;
    }

    #[inline(always)]
    fn expand(&mut self, prices: &PriceMap, current: Place, goal: Place) {
        let (base, cheapest) = (self.base, prices.cheapest);
        let so_far = std::mem::replace(&mut self.costs[current.node()], base);
        // Which neighbours improve is unpredictable, so they are all tested first, with no branch.
        let around = current.node().wrapping_sub(STRIDE + 1)..current.node() + STRIDE + 2;
        let (near_prices, near_costs) = (&prices.nodes[around.clone()], &self.costs[around]);
        let (mut improved, mut costs) = (0_u32, [0; 8]);
        for side in 0..STEPS.len() {
            let index = (STRIDE + 1).wrapping_add(STEPS[side].0 as i16 as usize);
            costs[side] = so_far.wrapping_add(u32::from(near_prices[index]).wrapping_mul(STEPS[side].1));
            improved |= u32::from(costs[side] < near_costs[index]) << side;
        }
        while improved != 0 {
            let side = improved.trailing_zeros() as usize % 8;
            improved &= improved - 1;
            let (place, cost) = (Place(current.0.wrapping_add(STEPS[side].0)), costs[side]);
            let is_new = std::mem::replace(&mut self.costs[place.node()], cost).wrapping_sub(base) >= SPAN;
            self.sides[place.node()] = side as u8;
            let ahead = u32::from(DISTANCES[place.node().wrapping_sub(goal.node()) % (2 * ROOM)]) * u32::from(cheapest);
            self.open = self.open.wrapping_add(is_new.into());
            let slot = select_unpredictable(is_new, self.open, self.slots[place.node()].into());
            self.rise(Open { estimate: cost.wrapping_sub(base).wrapping_add(ahead), place }, slot % ROOM);
        }
    }

    #[inline(always)]
    fn put(&mut self, entry: Open, slot: usize) {
        self.heap[slot % ROOM] = entry;
        self.slots[entry.place.node()] = slot as u16;
    }

    #[inline(always)]
    fn rise(&mut self, entry: Open, mut slot: usize) {
        while entry.estimate < self.heap[slot / 2 % ROOM].estimate {
            self.put(self.heap[slot / 2 % ROOM], slot);
            slot /= 2;
        }
        self.put(entry, slot);
    }

    /// Of two equal children, the right one rises.
    #[inline(always)]
    fn pop(&mut self) -> Place {
        let (top, entry) = (self.heap[1], std::mem::replace(&mut self.heap[self.open % ROOM], NOTHING));
        self.open -= 1;
        if self.open == 0 {
            return top.place;
        }
        let mut slot = 1;
        loop {
            let left = 2 * slot % ROOM;
            let (first, second) = (self.heap[left], self.heap[left | 1]);
            let goes_right = first.estimate >= second.estimate;
            let (child, pick) = (select_unpredictable(goes_right, second, first), left + usize::from(goes_right));
            if child.estimate >= entry.estimate {
                break;
            }
            self.put(child, slot);
            slot = pick % ROOM;
        }
        self.put(entry, slot);
        top.place
    }
}
