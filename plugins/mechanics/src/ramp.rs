//! Ramp: damage that rises the longer a unit keeps attacking.

use crate::kit::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("ramp")
        .about("Raises an attack's damage in stages, by how long it has gone on.")
        .card_data::<Ramp>()
        .beside("attack")
        .systems(Phase::Attack, || raise_damage)
        .only_with::<Ramp>()
        .after("attack")
        .before("strike");
}

/// The stages after the attack's own damage, in order.
#[derive(Component, Clone, Deserialize)]
struct Ramp(Vec<Stage>);

#[derive(Clone, Deserialize)]
struct Stage {
    /// The attack progress at which it starts.
    after: Millis,
    /// Its damage at level 1.
    damage: Hitpoints,
}

fn raise_damage(field: Cached<Field>, mut strikes: CachedMut<Strikes>, attackers: Query<(&Ramp, &Swing)>) {
    for strike in strikes.iter_mut() {
        if let Some((ramp, swing)) = strike.attacker(&field).and_then(|attacker| attackers.get(attacker.entity).ok())
            && let Some(stage) = ramp.0.iter().rfind(|stage| swing.progress >= stage.after.0)
        {
            strike.blow.damage = stage.damage.at(strike.cue.source.level);
        }
    }
}
