//! What makes each card that card. Figures are those of level 11.

mod attacks;
mod deaths;
mod figures;
mod movement;
mod spawners;
mod spells;

use crowntick::prelude::*;
use crowntick::testing::Fight;

/// Where Blue's card stands: on its own half, out of every tower's range.
const HOME: (i32, i32) = (9500, 12500);
const BLUE: Team = Team::Blue;
const RED: Team = Team::Red;

/// An arena with harmless towers, and targets that never fight back: a troop, a flyer, a building and a frail troop.
fn range() -> Fight {
    Fight::new().harmless_towers().data(
        r#"(cards: {
            "Dummy": (body: (hitpoints: 100000, radius: 500, mass: 20), walk: (speed: 0)),
            "Kite": (extends: "Dummy", body: (flies: true)),
            "Shed": (body: (kind: Building, hitpoints: 100000, radius: 500)),
            "Straw": (extends: "Dummy", body: (hitpoints: 1)),
        })"#,
    )
}

/// The point this far beyond [`HOME`], toward Red.
fn ahead(distance: i32) -> (i32, i32) {
    (HOME.0, HOME.1 + distance)
}

fn amounts(hits: &[(u32, i32)]) -> Vec<i32> {
    hits.iter().map(|hit| hit.1).collect()
}

fn has_tag(unit: &crowntick::frame::UnitView, tag: &str) -> bool {
    unit.tags.iter().any(|own| *own == tag)
}
