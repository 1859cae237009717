//! What it costs a route to enter each cell.

use std::num::NonZeroU8;
use std::sync::Arc;

use crowntick_mechanics::prelude::*;

use crate::arena::{Arena, COLUMNS, Cell, ROWS, Terrain};

/// The grid has a border, so that a neighbour needs no bounds test. A row is twice as long as the arena is wide, so that
/// the difference of two nodes tells how they lie to each other.
pub(super) const STRIDE: usize = 2 * COLUMNS as usize;
pub(super) const NODES: usize = STRIDE * (ROWS as usize + 2);

pub(super) fn node_of(cell: Cell) -> usize {
    (usize::from(cell.1) + 1) * STRIDE + usize::from(cell.0) + 1
}

/// The price of entering a cell.
#[derive(Resource, Clone, Deserialize)]
pub(super) struct Prices {
    /// A road. It is the price that the search's estimate assumes.
    road: NonZeroU8,
    /// Other land.
    land: NonZeroU8,
    /// Water.
    water: NonZeroU8,
    /// Water, for a unit that crosses it.
    crossable_water: NonZeroU8,
    /// A cell under a building.
    stamped: NonZeroU8,
}

/// The prices with no building on the field.
#[derive(PartialEq, Eq)]
pub(super) struct Ground {
    /// With 0 for the border.
    nodes: [u8; NODES],
    cheapest: u8,
    stamped: u8,
}

impl Ground {
    pub fn new(arena: &Arena, prices: &Prices, crosses_water: bool) -> Self {
        let mut nodes = [0; NODES];
        for cell in (0..ROWS as u8).flat_map(|row| (0..COLUMNS as u8).map(move |column| Cell(column, row))) {
            let price = match arena.terrain(cell) {
                Terrain::Road | Terrain::KingBlock => prices.road,
                Terrain::Land | Terrain::Strip => prices.land,
                Terrain::Water if crosses_water => prices.crossable_water,
                Terrain::Water => prices.water,
            };
            nodes[node_of(cell)] = price.get();
        }
        Self { nodes, cheapest: prices.road.get(), stamped: prices.stamped.get() }
    }

    /// Under the ground there are no roads.
    pub fn under(arena: &Arena, prices: &Prices) -> Self {
        Self { cheapest: prices.road.get(), ..Self::new(arena, &Prices { road: prices.land, ..*prices }, false) }
    }
}

/// All that a price map is made from, and small enough to remember with each route.
pub(super) struct Layout {
    pub ground: Arc<Ground>,
    /// For each row, a bit for each column that is under a building.
    pub stamped: [u64; ROWS as usize],
}

/// Each node's price.
pub(super) struct PriceMap {
    pub nodes: [u8; NODES],
    /// The price that a search's estimate assumes.
    pub cheapest: u8,
    pub layout: Arc<Layout>,
}

impl PriceMap {
    pub fn new(ground: Arc<Ground>, stamped: [u64; ROWS as usize]) -> Self {
        let mut nodes = ground.nodes;
        for (row, mut columns) in stamped.into_iter().enumerate() {
            while columns != 0 {
                nodes[node_of(Cell(columns.trailing_zeros() as u8, row as u8))] = ground.stamped;
                columns &= columns - 1;
            }
        }
        Self { nodes, cheapest: ground.cheapest, layout: Arc::new(Layout { ground, stamped }) }
    }
}
