//! Conditions that data grants: at once, where a buff would wait for the next tick.

use crowntick_mechanics::kit::*;

use super::set_condition;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("conditions")
        .about("Grants and revokes conditions at once.")
        .effect::<Grant>("Grant")
        .effect::<Revoke>("Revoke")
        .sustains(|world, _, it| {
            let mut grants = Context::of(world).catalogue.definitions().flat_map(Definition::effects::<Grant>);
            grants.any(|grant| grant.name == it.name && grant.ms.is_none())
        });
    app.mechanic("when_idle")
        .about("Runs a script on the unit on each tick, except after its first strike and until it drops its swing.")
        .card_data::<WhenIdle>()
        .beside("attack")
        .state::<Fighting>("fighting")
        .systems(Phase::Attack, || run_when_idle)
        .only_with::<WhenIdle>()
        .after("attack");
}

/// Puts a condition on the target at once.
#[derive(Deserialize)]
struct Grant {
    /// Its name, which shows among the unit's tags.
    name: Name,
    /// What holds while it lasts, such as `[Untargetable]`.
    flags: Flags,
    /// How long it lasts, this tick included. Without one, it lasts until it is revoked.
    #[serde(default)]
    ms: Option<Millis>,
}

impl Effect for Grant {
    fn run(&self, cue: &Cue, world: &mut World) {
        let (Some(unit), condition) = (cue.target, Condition::new(self.name, &[self.flags])) else { return };
        set_condition(world, unit, condition, true);
        if let Some(ms) = self.ms {
            world.grant_for(unit, condition, ms.ticks());
        }
    }
}

/// Ends a condition on the target.
#[derive(Deserialize)]
struct Revoke {
    /// Its name.
    name: Name,
}

impl Effect for Revoke {
    fn run(&self, cue: &Cue, world: &mut World) {
        if let Some(unit) = cue.target {
            set_condition(world, unit, Condition::new(self.name, &[]), false);
        }
    }
}

#[derive(Component, Clone, Deserialize)]
#[require(Fighting)]
struct WhenIdle(Script);

/// Whether it has struck since it last dropped its swing.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Fighting(bool);

fn run_when_idle(mut units: Query<(&UnitId, &WhenIdle, &Swing, &mut Fighting)>, mut effects: Effects) {
    for (&id, script, swing, mut fighting) in &mut units {
        if !fighting.0 {
            effects.run_on_self(script.0, id);
        }
        fighting.0 = swing.struck || (fighting.0 && swing.progress > 0);
    }
}
