//! The crown tower that a troop with no target walks toward.

use crowntick_mechanics::kit::*;

use super::{Path, WalkRules};
use crate::arena::MIDDLE;
use crate::towers::Towers;

/// For a member of a group whose centre is in the low-x lane, and in the other, the x from which its lane is the high one.
const GROUP_DIVIDES: [i32; 2] = [MIDDLE.x - 5, MIDDLE.x + 495];

pub(super) fn choose_lane(world: &mut World, entity: Entity, birth: &Birth) {
    if world.get::<Walk>(entity).is_none() {
        return;
    }
    let view = Context::of(world).seats.view(birth.source.team);
    let (at, origin) = (view.point(birth.at), view.point(birth.origin));
    let in_group = birth.source.unit.is_none() && !at.within(origin, 2);
    let divide = if in_group { GROUP_DIVIDES[usize::from(origin.x >= MIDDLE.x)] } else { MIDDLE.x };
    let loyalty = world.resource::<WalkRules>().lane_loyalty.ticks();
    world.entity_mut(entity).insert(Path {
        low_x_lane: (at.x < divide) != view.is_turned(),
        loyalty,
        ..Path::default()
    });
}

/// A unit that has only now gained its legs takes the lane that it stands in.
pub(super) fn start_walking(world: &mut World, entity: Entity) {
    let unit = world.entity(entity);
    if !unit.contains::<Path>() {
        let (cue, name) = (Cue::of(unit), unit.components::<&Unit>().name);
        choose_lane(world, entity, &Birth::new(name, cue.source, cue.at));
    }
}

/// `spurns` says whether the troop counts a standing princess as fallen.
#[inline]
pub(super) fn default_tower(
    towers: &Towers,
    team: Team,
    x: i32,
    path: &Path,
    spurns: impl Fn(UnitId) -> bool,
) -> Option<UnitId> {
    let princess = |low_x| towers.princess(team.enemy(), low_x).filter(|&id| !spurns(id));
    let on_low_side = x < MIDDLE.x || (x == MIDDLE.x && team == Team::Blue);
    let lane = if path.loyalty > 0 { path.low_x_lane } else { on_low_side };
    princess(path.low_x_lane).and_then(|_| princess(lane)).or(towers.king(team.enemy()))
}
