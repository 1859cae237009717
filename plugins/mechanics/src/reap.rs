//! Removes the dead, after every mechanic has seen them.

use crate::kit::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("reap")
        .about("Runs the death hooks of each unit with no hitpoints left, then removes it.")
        .always()
        .effect::<Vanish>("Vanish")
        .systems(Phase::Reap, || reap);
}

/// The target leaves the field at once, with no death.
#[derive(Deserialize)]
struct Vanish;

impl Effect for Vanish {
    fn run(&self, cue: &Cue, world: &mut World) {
        cue.target.into_iter().for_each(|unit| world.remove_unit(unit));
    }
}

fn reap(world: &mut World, mut healths: Local<Rows<&'static Health>>, mut dead: Local<Vec<Presence>>) {
    for (index, health) in healths.iter(world).enumerate() {
        if health.is_some_and(|health| health.hp <= 0) {
            dead.push(Context::of(world).field[index]);
        }
    }
    for unit in dead.iter() {
        // An earlier death's script may have made it vanish.
        let Some((identity, position)) = world.unit(unit.id).map(|it| it.components::<(&Unit, &Position)>()) else {
            continue;
        };
        let event =
            BattleEvent::Died { unit: unit.id, team: unit.team, name: identity.name, kind: unit.kind, at: position.0 };
        world.resource_mut::<Events>().push(event);
        world.run_death_hooks(unit.id);
    }
    for unit in dead.drain(..) {
        world.remove_unit(unit.id);
    }
}
