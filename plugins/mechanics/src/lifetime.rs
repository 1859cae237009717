//! Lifetime: a building that wears out.

use crate::kit::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("lifetime")
        .about("Drains a unit's hitpoints evenly over this many ms, from the end of its deploy.")
        .card_data::<Lifetime>()
        .state::<Wear>("wear")
        .effect::<Age>("Age")
        .systems(Phase::Status, || wear_out)
        .only_with::<Lifetime>();
}

#[derive(Component, Clone, Deserialize)]
#[require(Wear)]
struct Lifetime(Millis);

/// Hundredths of a hitpoint that are owed.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Wear(i64);

impl Wear {
    /// Adds a stretch of a unit's life, and gives the whole hitpoints that are now owed.
    fn add(&mut self, ms: i32, lifetime: &Lifetime, health: &Health) -> i32 {
        let owed = self.0 + i64::from(health.max_hp) * 100 * i64::from(ms) / i64::from(lifetime.0.0.max(TICK_MS));
        self.0 = owed % 100;
        (owed / 100).min(health.max_hp.into()) as i32
    }
}

/// Uses up some of the target's lifetime at once.
#[derive(Deserialize)]
struct Age {
    /// How much.
    ms: Millis,
}

impl Effect for Age {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some(mut unit) = cue.target.and_then(|id| world.unit_mut(id)) else { return };
        let Ok((&id, lifetime, health, mut wear)) =
            unit.get_components_mut::<(&UnitId, &Lifetime, &Health, &mut Wear)>()
        else {
            return;
        };
        let loss = wear.add(self.ms.0, lifetime, health);
        world.resource_mut::<Hits>().drain(id, loss);
    }
}

fn wear_out(mut hits: CachedMut<Hits>, mut units: Query<(&UnitId, &Lifetime, &Health, &Conditions, &mut Wear)>) {
    for (&id, lifetime, health, conditions, mut wear) in &mut units {
        if !conditions.any(Flags::DEPLOYING) {
            hits.drain(id, wear.add(TICK_MS, lifetime, health));
        }
    }
}
