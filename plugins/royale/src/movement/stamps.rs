//! Stamps: the cells that buildings make dear to walk through.

use crowntick_mechanics::prelude::*;

use super::search::{PriceMap, Prices};
use crate::arena::{Arena, CELL, Cell, ROWS, SIZE};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stamp {
    unit: UnitId,
    team: Team,
    at: Point,
    radius: i32,
}

/// The first and last cell under a building. One that leaves the arena stamps nothing.
fn cells_under(at: Point, radius: i32) -> Option<(Cell, Cell)> {
    let round_up = |value: i32| (value + CELL - 1) / CELL * CELL;
    let (centre, half) = (Point::new(round_up(at.x), round_up(at.y)), Point::new(radius, radius));
    let (low, high) = (centre - half, centre + half);
    let inside = radius > 0 && low.x >= 0 && low.y >= 0 && high.x <= SIZE.x && high.y <= SIZE.y;
    inside.then(|| (Cell::at(low), Cell::at(high - Point::new(1, 1))))
}

/// The buildings of this tick, and those of the last if they differ.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(super) struct Stamps {
    now: Vec<Stamp>,
    before: Option<Vec<Stamp>>,
}

impl Stamps {
    /// Whether a building of this team has appeared or vanished since the last tick.
    #[inline]
    pub fn changed_for(&self, team: Team) -> bool {
        let own = |stamp: &&Stamp| stamp.team == team;
        self.before.as_ref().is_some_and(|before| before.iter().filter(own).ne(self.now.iter().filter(own)))
    }

    pub fn was_stamped(&self, cell: Cell, view: View) -> bool {
        let mut spans =
            self.before.as_ref().unwrap_or(&self.now).iter().filter_map(|it| cells_under(view.point(it.at), it.radius));
        spans.any(|(first, last)| (first.0..=last.0).contains(&cell.0) && (first.1..=last.1).contains(&cell.1))
    }
}

/// The stamps and prices of every cell, in one view.
pub(super) struct Grid {
    /// A bit for each column.
    stamped: [u64; ROWS as usize],
    /// For ordinary walkers, and for those that cross water.
    prices: [PriceMap; 2],
}

impl Default for Grid {
    fn default() -> Self {
        Self { stamped: [0; ROWS as usize], prices: Default::default() }
    }
}

impl Grid {
    pub fn rebuild(&mut self, arena: &Arena, prices: &Prices, buildings: impl Iterator<Item = (Point, i32)>) {
        self.stamped.fill(0);
        for (first, last) in buildings.filter_map(|(at, radius)| cells_under(at, radius)) {
            let columns = (2 << last.0) - (1 << first.0);
            self.stamped[first.1.into()..=last.1.into()].iter_mut().for_each(|row| *row |= columns);
        }
        for (map, crosses_water) in self.prices.iter_mut().zip([false, true]) {
            map.fill(arena, prices, &self.stamped, crosses_water);
        }
    }

    #[inline]
    pub fn stamped_in_row(&self, row: i32) -> u64 {
        self.stamped[row as usize]
    }

    pub fn is_stamped(&self, cell: Cell) -> bool {
        self.stamped_in_row(cell.1.into()) >> cell.0 & 1 == 1
    }

    pub fn prices(&self, crosses_water: bool) -> &PriceMap {
        &self.prices[usize::from(crosses_water)]
    }
}

/// The grids for the absolute view and the turned one, with the stamps that they were built from.
#[derive(Resource, Default)]
pub(super) struct Grids {
    built_from: Option<Vec<Stamp>>,
    grids: [Grid; 2],
    editions: u64,
}

impl Grids {
    #[inline]
    pub fn of(&self, view: View) -> &Grid {
        &self.grids[usize::from(view.is_turned())]
    }
}

pub(super) fn restamp(
    field: Res<Field>,
    arena: Res<Arena>,
    prices: Res<Prices>,
    seats: Res<Seats>,
    stamps: ResMut<Stamps>,
    grids: ResMut<Grids>,
) {
    use bevy_ecs::change_detection::DetectChanges;
    let (stamps, grids) = (stamps.into_inner(), grids.into_inner());
    let buildings = field.iter().filter(|unit| !unit.is_troop() && !unit.is(Flags::BODILESS));
    let now = buildings.map(|unit| Stamp { unit: unit.id, team: unit.team, at: unit.position, radius: unit.radius });
    stamps.before =
        now.clone().ne(stamps.now.iter().copied()).then(|| std::mem::replace(&mut stamps.now, now.collect()));
    // New rules always arrive together, so the arena speaks for them all.
    if arena.is_changed() || grids.built_from.as_ref() != Some(&stamps.now) {
        grids.built_from = Some(stamps.now.clone());
        for team in Team::BOTH.into_iter().filter(|&team| team == Team::Blue || seats.symmetric) {
            let view = seats.view(team);
            grids.grids[team.index()].rebuild(
                &arena,
                &prices,
                stamps.now.iter().map(|it| (view.point(it.at), it.radius)),
            );
            for map in &mut grids.grids[team.index()].prices {
                grids.editions += 1;
                map.edition = grids.editions;
            }
        }
    }
}
