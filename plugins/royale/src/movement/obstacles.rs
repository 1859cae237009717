//! Obstacles: things that are not units, which troops steer round and are not pushed by.

use crowntick_mechanics::kit::*;

use super::contact::Mover;

/// Leaves something on the ground at the point, such as a bomb, which troops steer round.
#[derive(Deserialize)]
pub(super) struct Obstruct {
    /// Its radius.
    radius: Length,
    /// How long it lies there.
    ms: Millis,
}

#[derive(Clone, Serialize, Deserialize)]
struct Obstacle {
    team: Team,
    at: Point,
    radius: i32,
    flies: bool,
    last_tick: u32,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(super) struct Obstacles(Vec<Obstacle>);

impl Obstacles {
    /// Those that stand on this tick.
    #[inline]
    pub fn movers(&mut self, tick: u32) -> impl Iterator<Item = Mover> {
        self.0.retain(|obstacle| obstacle.last_tick >= tick);
        self.0.iter().map(|it| Mover { flies: it.flies, ..Mover::still(it.team, it.at, it.radius) })
    }
}

impl Effect for Obstruct {
    fn run(&self, cue: &Cue, world: &mut World) {
        let last_tick = Context::of(world).tick_after(self.ms);
        let obstacle = Obstacle { team: cue.source.team, at: cue.at, radius: self.radius.0, flies: false, last_tick };
        world.resource_mut::<Obstacles>().0.push(obstacle);
    }
}

/// The units that a death leaves take their first step round whatever died on that tick.
pub(super) fn leave_body(world: &mut World, entity: Entity) {
    let (&team, body, position, conditions) =
        world.entity(entity).components::<(&Team, &Body, &Position, &Conditions)>();
    if !conditions.any(Flags::BODILESS) {
        let last_tick = Context::of(world).clock.tick;
        let obstacle = Obstacle { team, at: position.0, radius: body.radius.0, flies: body.flies, last_tick };
        world.resource_mut::<Obstacles>().0.push(obstacle);
    }
}
