//! A* over the half-tile grid. Which of two equal routes wins depends on the heap's exact mechanics, which are the client's.

use crowntick_mechanics::prelude::*;

use crate::arena::{Arena, COLUMNS, Cell, ROWS, Terrain};

/// The grid has a border of one cell, so that a neighbour needs no bounds test.
const STRIDE: usize = 64;
const NODES: usize = STRIDE * (ROWS as usize + 2);
const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 14;
const NEIGHBOURS: [(i32, i32); 8] = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, 1), (1, -1)];

/// The price of entering a cell.
#[derive(Resource, Clone, Deserialize)]
pub(super) struct Prices {
    /// A road. It is the price that the search's estimate assumes.
    road: std::num::NonZeroU8,
    /// Other land.
    land: std::num::NonZeroU8,
    /// Water.
    water: std::num::NonZeroU8,
    /// Water, for a unit that crosses it.
    crossable_water: std::num::NonZeroU8,
    /// A cell under a building.
    stamped: std::num::NonZeroU8,
}

/// Each node's price, with 0 for the border.
pub(super) struct PriceMap {
    nodes: Box<[u8; NODES]>,
    cheapest: i32,
    /// Differs between any two fillings in one world, so that a remembered route is never stale.
    pub edition: u64,
}

impl Default for PriceMap {
    fn default() -> Self {
        Self { nodes: Box::new([0; NODES]), cheapest: 1, edition: 0 }
    }
}

impl PriceMap {
    /// The prices under the ground, where there are no roads and no buildings.
    pub fn underground(arena: &Arena, prices: &Prices) -> Self {
        let mut map = Self::default();
        map.fill(arena, &Prices { road: prices.land, ..*prices }, &[0; ROWS as usize], false);
        Self { cheapest: prices.road.get().into(), ..map }
    }

    pub fn fill(&mut self, arena: &Arena, prices: &Prices, stamped: &[u64], crosses_water: bool) {
        self.cheapest = prices.road.get().into();
        for cell in (0..ROWS as u8).flat_map(|row| (0..COLUMNS as u8).map(move |column| Cell(column, row))) {
            let price = match arena.terrain(cell) {
                _ if stamped[usize::from(cell.1)] >> cell.0 & 1 == 1 => prices.stamped,
                Terrain::Road | Terrain::KingBlock => prices.road,
                Terrain::Land | Terrain::Strip => prices.land,
                Terrain::Water if crosses_water => prices.crossable_water,
                Terrain::Water => prices.water,
            };
            self.nodes[node_of(cell)] = price.get();
        }
    }
}

fn node_of(cell: Cell) -> usize {
    (usize::from(cell.1) + 1) * STRIDE + usize::from(cell.0) + 1
}

fn cell_of(node: usize) -> Cell {
    Cell((node % STRIDE - 1) as u8, (node / STRIDE - 1) as u8)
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
    pub fn run(&mut self, prices: &PriceMap, start: Cell, goal: Cell, route: &mut Vec<Cell>) {
        if self.visit == u32::MAX {
            *self = Self::default();
        }
        self.visit += 1;
        self.heap.clear();
        let (start, goal) = (node_of(start), node_of(goal));
        self.nodes[start] = Node { visit: self.visit, ..Node::default() };
        let mut current = start;
        while current != goal {
            self.expand(prices, current, goal);
            current = self.pop();
        }
        route.clear();
        while current != start {
            route.push(cell_of(current));
            current = self.nodes[current].parent.into();
        }
    }

    #[inline]
    fn expand(&mut self, prices: &PriceMap, current: usize, goal: usize) {
        let so_far = std::mem::replace(&mut self.nodes[current].cost, CLOSED);
        let gap =
            ((current % STRIDE) as i32 - (goal % STRIDE) as i32, (current / STRIDE) as i32 - (goal / STRIDE) as i32);
        for (across, along) in NEIGHBOURS {
            let index = current.wrapping_add_signed((along * STRIDE as i32 + across) as isize);
            let price = i32::from(prices.nodes[index]);
            let cost = so_far + price * if across == 0 || along == 0 { STRAIGHT } else { DIAGONAL };
            let node = &mut self.nodes[index];
            let is_new = node.visit != self.visit;
            if price == 0 || (!is_new && cost >= node.cost) {
                continue;
            }
            let (columns, rows) = ((gap.0 + across).abs(), (gap.1 + along).abs());
            let ahead = prices.cheapest * (STRAIGHT * columns.max(rows) + (DIAGONAL - STRAIGHT) * columns.min(rows));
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
        loop {
            let (mut pick, mut least) = (slot, entry.estimate);
            for child in [2 * slot + 2, 2 * slot + 1] {
                if let Some(open) = self.heap.get(child).filter(|open| open.estimate < least) {
                    (pick, least) = (child, open.estimate);
                }
            }
            if pick == slot {
                self.put(entry, slot);
                return top.node.into();
            }
            self.put(self.heap[pick], slot);
            slot = pick;
        }
    }
}
