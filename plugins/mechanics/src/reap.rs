//! Removes the dead, after every mechanic has seen them.

use bevy_ecs::query::QueryState;

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("reap")
        .about("Runs the death hooks of each unit with no hitpoints left, then removes it.")
        .always()
        .systems(Phase::Reap, || reap);
}

fn reap(world: &mut World, healths: &mut QueryState<&Health>, mut dead: Local<Vec<Presence>>) {
    let healths = healths.query(world);
    dead.extend(
        world.resource::<Field>().iter().filter(|unit| healths.get(unit.entity).is_ok_and(|health| health.hp <= 0)),
    );
    for unit in dead.iter() {
        let (identity, position) = world.entity(unit.entity).components::<(&Unit, &Position)>();
        let event =
            BattleEvent::Died { unit: unit.id, team: unit.team, name: identity.name, kind: unit.kind, at: position.0 };
        world.resource_mut::<Events>().push(event);
        Field::invalidate(world);
        world.run_death_hooks(unit.id);
    }
    for unit in dead.drain(..) {
        world.remove_unit(unit.id);
    }
}
