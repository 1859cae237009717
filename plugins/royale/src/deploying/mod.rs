//! From a tap to units on the field: whether it is legal, where it lands, and how the group stands.

mod formation;
mod landing;
mod legality;
mod memo;
mod taps;

use crowntick_mechanics::prelude::*;

pub(crate) use formation::{Deploy, Unbounded};
pub(crate) use legality::Survey;
pub use legality::TileMask;
pub use memo::TileMemo;
pub use taps::legal_tap;

use crate::ROYALE;
use crate::arena::TILE;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("formation")
        .about("Lays out the units of a played card.")
        .always_in(ROYALE)
        .rules::<formation::FormationRules>()
        .effect::<Deploy>("Deploy")
        .draws(draw_footprints);
}

/// The unit that stands for a card: itself, or the first that it deploys.
pub(crate) fn leading_unit<'a>(catalogue: &'a Catalogue, card: &'a Definition) -> Option<&'a Definition> {
    if card.get::<Body>().is_some() { Some(card) } else { catalogue.get(card.mentions().next()?) }
}

/// The side of the square that a building keeps others from being placed on.
fn footprint(radius: i32) -> i32 {
    ((2 * radius + TILE - 1) / TILE + 1) * TILE
}

fn draw_footprints(_: &World, frame: &mut Frame) {
    frame
        .units
        .iter_mut()
        .filter(|unit| unit.kind != Kind::Troop)
        .for_each(|unit| unit.footprint = footprint(unit.radius));
}
