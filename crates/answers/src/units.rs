//! What stands on the field, and what a card would put there.

use crowntick_battle::prelude::*;
use crowntick_royale::{Card, CardKind};

/// A side's troops and buildings.
pub(crate) fn army(battle: &Battle, team: Team) -> impl Iterator<Item = &Presence> {
    battle.world().resource::<Field>().iter().filter(move |unit| unit.team == team && unit.kind != Kind::Tower)
}

/// What a unit has left, its shield included. One that is gone has nothing.
pub(crate) fn hitpoints(battle: &Battle, unit: UnitId) -> i32 {
    let health = battle.world().unit(unit).and_then(|unit| unit.get::<Health>());
    health.map_or(0, |health| health.hp.max(0).saturating_add(health.shield))
}

/// The hitpoints of a side's king, and of its two princess towers.
pub(crate) fn towers(battle: &Battle, team: Team) -> [i32; 3] {
    crowntick_royale::standing_towers(battle.world(), team).map(|tower| tower.map_or(0, |id| hitpoints(battle, id)))
}

/// The face of a card. A unit that is no card has none.
pub(crate) fn face(engine: &Engine, card: Name) -> Option<&Card> {
    engine.library().definition(card).ok()?.get()
}

pub(crate) fn is_spell(engine: &Engine, card: Name) -> bool {
    face(engine, card).is_some_and(|face| face.kind == CardKind::Spell)
}

pub(crate) fn is_tower(engine: &Engine, unit: Name) -> bool {
    engine.library().definition(unit).is_ok_and(|it| it.get::<Body>().is_some_and(|body| body.kind == Kind::Tower))
}

/// A scenario in which no card of either deck is played.
pub(crate) fn empty_arena(engine: &Engine, level: u8) -> Scenario {
    let mut scenario = Scenario::between_bots();
    for team in Team::BOTH {
        let side = scenario.side_mut(team);
        (side.bot, side.level) = (None, level);
    }
    scenario.season = Some(engine.season());
    scenario
}
