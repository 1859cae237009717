//! Transformations: `Become`, and the trigger on low hitpoints that usually calls it.

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("transform").about("Gives a unit another definition.").effect::<Become>("Become");
    app.mechanic("on_wounded")
        .about("Runs a script on the unit once, in the first Status phase that finds its hitpoints low.")
        .card_data::<OnWounded>()
        .state::<Wounded>("wounded")
        .systems(Phase::Status, || notice_wounds)
        .only_with::<OnWounded>()
        .after("lifetime");
}

/// The target takes on another definition. It keeps its hitpoints, buffs and place.
#[derive(Deserialize)]
struct Become {
    /// The definition.
    unit: UnitName,
    /// Whether it drops its target and its swing.
    #[serde(default)]
    afresh: bool,
}

impl Effect for Become {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some(id) = cue.target else { return };
        world.redefine_unit(id, self.unit.0);
        if let Some(mut unit) = world.unit_mut(id).filter(|unit| self.afresh && unit.contains::<Attack>()) {
            unit.insert((Target::default(), Swing::default()));
        }
    }
}

#[derive(Component, Clone, Deserialize)]
#[require(Wounded)]
struct OnWounded {
    /// The share of its hitpoints at or below which it runs.
    percent: Percent,
    /// What happens.
    then: Script,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Wounded(bool);

fn notice_wounds(mut units: Query<(&UnitId, &OnWounded, &Health, &mut Wounded)>, mut effects: Effects) {
    for (&id, trigger, health, mut wounded) in &mut units {
        if !wounded.0 && health.hp <= trigger.percent.of(health.max_hp) {
            wounded.0 = true;
            effects.run_on_self(trigger.then, id);
        }
    }
}
