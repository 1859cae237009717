//! `Overheal`: healing that goes past a unit's whole hitpoints.

use crowntick_mechanics::kit::*;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("overheal")
        .about("Applies the healing that may pass a unit's whole hitpoints, before the tick's hits.")
        .resource::<Overheals>("overheals")
        .effect::<Overheal>("Overheal")
        .systems(Phase::Resolve, || heal)
        .only_if(|heals: &Overheals| !heals.0.is_empty())
        .before("damage");
}

/// Heals the target, beyond its whole hitpoints if need be.
#[derive(Deserialize)]
struct Overheal {
    /// The healing at level 1.
    amount: Hitpoints,
    /// The share of it that is given, once it is scaled: a half, for a figure that is per second.
    #[serde(default = "Percent::whole")]
    percent: Percent,
    /// The share of its whole hitpoints at which the healing stops.
    up_to: Percent,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Overheals(Vec<(UnitId, i32, Percent)>);

impl Effect for Overheal {
    fn run(&self, cue: &Cue, world: &mut World) {
        let amount = self.percent.of(self.amount.at(cue.source.level));
        world.resource_mut::<Overheals>().0.extend(cue.target.map(|unit| (unit, amount, self.up_to)));
    }
}

fn heal(
    field: Cached<Field>,
    mut heals: CachedMut<Overheals>,
    mut events: CachedMut<Events>,
    mut units: Query<&mut Health>,
) {
    for (unit, amount, up_to) in heals.0.drain(..) {
        let Some(mut health) = field.get(unit).and_then(|unit| units.get_mut(unit.entity).ok()) else { continue };
        let amount = amount.min(up_to.of(health.max_hp) - health.hp);
        if amount > 0 {
            health.hp += amount;
            events.push(BattleEvent::Healed { unit, amount });
        }
    }
}
