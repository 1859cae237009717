//! Stealth: a unit that no enemy can target until it strikes.

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("stealth")
        .about(
            "Makes a unit invisible from its birth until it strikes, and again this many ms after it stops attacking.",
        )
        .card_data::<Stealth>()
        .beside("attack")
        .state::<Revealed>("revealed")
        .on_birth(|world, entity, _| {
            if world.get::<Stealth>(entity).is_some() {
                world.get_mut::<Conditions>(entity).expect("every unit has conditions").grant(INVISIBLE);
            }
        })
        .systems(Phase::Attack, || fade)
        .only_with::<Stealth>()
        .after("attack");
}

const INVISIBLE: Condition = Condition::new(name!("invisible"), &[Flags::UNTARGETABLE]);

#[derive(Component, Clone, Deserialize)]
#[require(Revealed)]
struct Stealth(Millis);

/// Ticks until it fades.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Revealed(u32);

fn fade(mut units: Query<(&Stealth, &Swing, &mut Revealed, &mut Conditions)>) {
    for (stealth, swing, mut revealed, mut conditions) in &mut units {
        let exposed = swing.struck || (revealed.0 > 0 && swing.engaged());
        revealed.0 = if exposed { stealth.0.ticks().max(1) } else { revealed.0.saturating_sub(1) };
        conditions.set(INVISIBLE, revealed.0 == 0);
    }
}
