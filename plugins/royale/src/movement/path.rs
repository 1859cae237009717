//! A troop's route, and its state along it.

use crowntick_mechanics::kit::*;

use crate::arena::Cell;

/// Where a troop is going.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
pub struct Path {
    /// The route, goal first, in the team's [`View`]. The last cell is the waypoint.
    pub(super) cells: Vec<Cell>,
    /// The direction in which it set out for the waypoint.
    pub(super) segment: Option<Point>,
    /// Whether it passed a waypoint in the last Move.
    pub(super) advanced: bool,
    /// How sharply it is steering round something, out of 256.
    pub(super) turn: i32,
    /// How far other bodies moved it in the last Move.
    pub(super) push: Point,
    /// Whether it was born in the low-x lane.
    pub(super) low_x_lane: bool,
    /// Ticks for which it still keeps to that lane.
    pub(super) loyalty: u32,
}

impl Path {
    /// Drops the route. The troop plans again when it next walks.
    #[inline]
    pub fn clear(&mut self) {
        self.cells.clear();
        self.segment = None;
    }

    #[inline]
    pub(super) fn waypoint(&self, view: View) -> Option<Point> {
        self.cells.last().map(|cell| view.point(cell.centre()))
    }
}

pub(super) fn draw(world: &World, frame: &mut Frame) {
    let seats = Context::of(world).seats;
    for (unit, path) in frame.units_with::<Path>(world) {
        let points: Vec<_> = path.cells.iter().rev().map(|cell| seats.view(unit.team).point(cell.centre())).collect();
        let bends = points.windows(3).filter(|run| run[1] - run[0] != run[2] - run[1]).map(|run| run[1]);
        unit.route = points.first().copied().into_iter().chain(bends).chain(points.last().copied()).collect();
        unit.route.dedup();
        unit.push = path.push;
    }
}
