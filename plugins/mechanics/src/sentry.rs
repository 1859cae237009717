//! Sentry: a clock that runs a script at the nearest enemy, while there is one in range.

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("sentry")
        .about("Runs a script at the nearest enemy in range, at intervals, beside whatever else the unit does.")
        .needs("buffs")
        .card_data::<Sentry>()
        .state::<Watch>("sentry")
        .systems(Phase::Move, || watch)
        .only_with::<Sentry>()
        .after("walk")
        .before("deploy");
}

#[derive(Component, Clone, Deserialize)]
#[require(Watch)]
struct Sentry {
    /// How far it looks, edge to edge.
    range: Length,
    /// Enemies nearer than this do not count.
    #[serde(default)]
    min_range: Length,
    /// The layers that it watches.
    #[serde(default)]
    layers: Layers,
    /// The time between two runs.
    every: Millis,
    /// If given, the script runs this far out toward the enemy, and not at the enemy.
    #[serde(default)]
    offset: Option<Length>,
    /// The degrees by which that point swings to one side and then the other.
    #[serde(default)]
    swing: i16,
    /// What it does.
    then: Script,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Watch {
    wait: i32,
    /// Whether it swung toward +y from +x last.
    swung: bool,
}

fn watch(field: Res<Field>, mut sentries: Query<(&UnitId, &Sentry, &Unit, &Buffs, &mut Watch)>, mut effects: Effects) {
    for (&id, sentry, unit, buffs, mut watch) in &mut sentries {
        let Some(me) = field.get(id).filter(|me| !me.is(Flags::DEPLOYING | Flags::HELD)) else { continue };
        watch.wait = (watch.wait - buffs.spawn_rate(TICK_MS)).max(0);
        let open = |other: &&Presence| {
            other.team != me.team && !other.is(Flags::UNTARGETABLE) && sentry.layers.include(other.flies)
        };
        let in_range = |other: &&Presence| {
            me.within(other, sentry.range.0) && (sentry.min_range.0 == 0 || !me.within(other, sentry.min_range.0))
        };
        let nearest = || {
            field
                .iter()
                .filter(open)
                .filter(in_range)
                .min_by_key(|other| (other.position - me.position).length_squared())
        };
        let Some(enemy) = (watch.wait == 0).then(nearest).flatten() else { continue };
        (watch.wait, watch.swung) = (sentry.every.0, !watch.swung);
        let turn = i32::from(sentry.swing) * if watch.swung { 1 } else { -1 };
        let at = sentry
            .offset
            .map_or(enemy.position, |out| me.position + (enemy.position - me.position).scaled(out.0).rotated(turn));
        effects.run(sentry.then, Cue::new(Source::unit(id, me.team, unit), at).coming_from(me.position).on(enemy.id));
    }
}
