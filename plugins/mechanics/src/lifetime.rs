//! Lifetime: a building that wears out.

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("lifetime")
        .about("Drains a unit's hitpoints evenly over this many ms, from the end of its deploy.")
        .card_data::<Lifetime>()
        .state::<Wear>("wear")
        .systems(Phase::Status, || wear_out);
}

#[derive(Component, Clone, Deserialize)]
#[require(Wear)]
struct Lifetime(Millis);

/// Hundredths of a hitpoint that are owed.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Wear(i64);

fn wear_out(mut hits: ResMut<Hits>, mut units: Query<(&UnitId, &Lifetime, &Health, &Conditions, &mut Wear)>) {
    for (&id, lifetime, health, conditions, mut wear) in &mut units {
        if !conditions.any(Flags::DEPLOYING) {
            wear.0 += i64::from(health.max_hp) * 100 * i64::from(TICK_MS) / i64::from(lifetime.0.0.max(TICK_MS));
            hits.drain(id, (wear.0 / 100) as i32);
            wear.0 %= 100;
        }
    }
}
