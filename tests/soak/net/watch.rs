//! What must hold of every unit in every frame.

use crowntick::bevy_ecs::query::QueryState;
use crowntick::prelude::*;

use super::twin::CORNER;

/// No built-in troop stands this many ticks with nothing to do, unless something holds it.
const STALL: u32 = 240;
/// Nothing heals past this multiple of a unit's whole hitpoints.
const MOST_HEALED: i64 = 100;

type Units = QueryState<(
    Entity,
    &'static UnitId,
    &'static Position,
    &'static Health,
    &'static Conditions,
    Option<&'static Walk>,
    Option<&'static Swing>,
)>;

pub struct Watch {
    units: Units,
    /// A mod may well make its units stand, or set them down past the edge.
    is_modded: bool,
    /// By id, where each unit last did something, and when.
    last_busy: Vec<(Point, u32)>,
}

impl Watch {
    pub fn new(battle: &Battle, is_modded: bool) -> Self {
        Self { units: battle.world().try_query().expect("the towers stand"), is_modded, last_busy: Vec::new() }
    }

    pub fn check(&mut self, battle: &Battle) -> Result<(), String> {
        let (world, tick, mut count) = (battle.world(), battle.tick(), 0);
        for (entity, id, &Position(at), health, conditions, walk, swing) in self.units.iter(world) {
            count += 1;
            let fail = |cause: String| {
                let (name, tags) = (world.get::<Unit>(entity).unwrap().name, conditions.iter().map(|it| it.name));
                Err(format!("{name} {id} at {at} with {:?} {cause}", tags.collect::<Vec<_>>()))
            };
            let most = i64::from(health.max_hp) * MOST_HEALED;
            if !(1..=most).contains(&health.hp.into()) || health.shield < 0 {
                return fail(format!("has {health:?}"));
            }
            if conditions.iter().next().is_some()
                && let Some(condition) = crowntick_core::causeless(world, world.entity(entity))
            {
                return fail(format!("keeps `{}` with no living cause", condition.name));
            }
            if self.is_modded {
                continue;
            }
            // As in the reference, a rider may hang over the edge.
            if at.clamped(Point::ZERO, CORNER) != at && !conditions.has(Condition::new(name!("riding"), &[])) {
                return fail("is off the field".to_owned());
            }
            let last_busy = &mut self.last_busy;
            last_busy.resize(last_busy.len().max(id.0 as usize + 1), (at, tick));
            let (there, since) = &mut last_busy[id.0 as usize];
            let may_stand =
                walk.is_none_or(|walk| walk.speed.0 == 0) || conditions.any(Flags::HELD | Flags::UNREACHABLE);
            if may_stand || *there != at || swing.is_some_and(|swing| swing.struck) {
                (*there, *since) = (at, tick);
            } else if tick - *since > STALL {
                return fail(format!("has neither moved nor struck since frame {since}"));
            }
        }
        let listed = world.resource::<Field>().len();
        if count == listed { Ok(()) } else { Err(format!("the field lists {listed} units, and the world has {count}")) }
    }
}
