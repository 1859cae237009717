//! `Detonate`: a death that does not wait for Reap.

use crowntick_mechanics::kit::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("detonate")
        .about("Kills a unit at once, so that its death blast lands together with its last hit.")
        .effect::<Detonate>("Detonate");
}

/// The target dies now, and the damage of its death effects lands on this tick.
#[derive(Deserialize)]
struct Detonate;

impl Effect for Detonate {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some(&Presence { id, entity, team, kind, .. }) = Context::of(world).target(cue) else {
            return;
        };
        let mut unit = world.entity_mut(entity);
        // A death effect that detonates its own unit must not die again.
        if std::mem::take(&mut unit.get_mut::<Health>().expect("every unit has health").hp) <= 0 {
            return;
        }
        let (&Unit { name, .. }, &Position(at)) = unit.components::<(&Unit, &Position)>();
        world.resource_mut::<Events>().push(BattleEvent::Died { unit: id, team, name, kind, at });
        world.run_death_hooks(id);
        world.remove_unit(id);
    }
}
