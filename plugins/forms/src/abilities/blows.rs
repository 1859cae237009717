//! Changes to a unit's own strikes: a combo, a share of extra damage, and a strike with no wind-up.

use crowntick_mechanics::kit::*;

use super::retarget;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("combo")
        .about("Makes every so many of a unit's strikes a finisher, whatever their targets.")
        .card_data::<Combo>()
        .beside("attack")
        .state::<Strung>("strung")
        .systems(Phase::Attack, || finish)
        .only_with::<Combo>()
        .after("attack")
        .before("might")
        .before("strike");
    app.mechanic("might")
        .about("Scales the damage of a unit's strikes by this percentage, once its level has.")
        .card_data::<Might>()
        .beside("attack")
        .systems(Phase::Attack, || scale)
        .only_with::<Might>()
        .after("attack")
        .before("pierce")
        .before("strike");
    app.mechanic("prime").about("Lets a unit strike with no wind-up.").effect::<Prime>("Prime");
}

#[derive(Component, Clone, Deserialize)]
#[require(Strung)]
struct Combo {
    /// The strikes in a combo, the finisher included.
    strikes: Count,
    /// The finisher's damage at level 1.
    damage: Hitpoints,
    /// Runs on the finisher's target, from where the attacker stands.
    #[serde(default)]
    then: Script,
}

/// The strikes since the last finisher.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Strung(i32);

fn finish(
    field: Cached<Field>,
    mut strikes: CachedMut<Strikes>,
    mut units: Query<(&Combo, &mut Strung)>,
    mut effects: Effects,
) {
    for strike in strikes.iter_mut() {
        let Some((combo, mut strung)) = strike.attacker(&field).and_then(|it| units.get_mut(it.entity).ok()) else {
            continue;
        };
        strung.0 = (strung.0 + 1) % combo.strikes.0.max(1);
        if strung.0 == 0 {
            strike.blow.damage = combo.damage.at(strike.cue.source.level);
            effects.run(combo.then, strike.cue.moved_to(strike.cue.from));
        }
    }
}

#[derive(Component, Clone, Deserialize)]
struct Might(Percent);

fn scale(field: Cached<Field>, mut strikes: CachedMut<Strikes>, units: Query<&Might>) {
    for strike in strikes.iter_mut() {
        if let Some(might) = strike.attacker(&field).and_then(|attacker| units.get(attacker.entity).ok()) {
            strike.blow.damage = might.0.of(strike.blow.damage);
        }
    }
}

/// The unit that acts turns to the target, and strikes as soon as that is in reach.
#[derive(Deserialize)]
struct Prime {
    /// That strike's damage at level 1.
    damage: Hitpoints,
    /// Whether a unit that has a target of its own strikes that one instead.
    #[serde(default)]
    keeps_target: bool,
}

impl Effect for Prime {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some(unit) = cue.source.unit else { return };
        retarget(world, unit, |target, swing| {
            target.unit = target.unit.filter(|_| self.keeps_target).or(cue.target);
            (swing.pause, swing.primed) = (0, Some(self.damage.at(cue.source.level)));
        });
    }
}
