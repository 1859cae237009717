//! Heat: damage that rises with every strike, and stays through a change of target.

use crowntick_mechanics::kit::*;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("heat")
        .about("Raises an attack's damage in stages, by its strikes so far. A long rest or a stun starts it over.")
        .card_data::<Heat>()
        .beside("attack")
        .state::<Warmth>("warmth")
        .systems(Phase::Attack, || warm_up)
        .only_with::<Heat>()
        .after("attack")
        .before("strike");
}

#[derive(Component, Clone, Deserialize)]
#[require(Warmth)]
struct Heat {
    /// The stages after the attack's own damage, in order.
    stages: Vec<Stage>,
    /// How long it keeps its stage without attacking.
    keeps: Millis,
}

#[derive(Clone, Deserialize)]
struct Stage {
    /// The strikes that come before it.
    after: Count,
    /// Its damage at level 1.
    damage: Hitpoints,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Warmth {
    strikes: i32,
    rested: u32,
}

fn warm_up(mut strikes: CachedMut<Strikes>, mut units: Query<(&UnitId, &Heat, &Swing, &Conditions, &mut Warmth)>) {
    for (&id, heat, swing, conditions, mut warmth) in &mut units {
        warmth.rested = if swing.attacking { 0 } else { warmth.rested + 1 };
        if warmth.rested >= heat.keeps.ticks().max(1) || conditions.any(Flags::HELD) {
            warmth.strikes = 0;
        }
        for strike in strikes.iter_mut().filter(|strike| strike.cue.source.unit == Some(id)) {
            if let Some(stage) = heat.stages.iter().rfind(|stage| warmth.strikes >= stage.after.0) {
                strike.blow.damage = stage.damage.at(strike.cue.source.level);
            }
        }
        warmth.strikes += i32::from(swing.struck);
    }
}
