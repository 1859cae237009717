//! Fervour: a clock that runs only while a unit fights.

use crowntick_mechanics::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("fervour")
        .about("Runs a script at intervals, from when the unit starts to attack until it has walked for a while.")
        .card_data::<Fervour>()
        .beside("attack")
        .state::<Ardour>("ardour")
        .systems(Phase::Path, || stoke)
        .only_with::<Fervour>();
}

#[derive(Component, Clone, Deserialize)]
#[require(Ardour)]
struct Fervour {
    /// The time before the first run.
    first: Millis,
    /// The time between runs.
    every: Millis,
    /// How long it outlasts the fight.
    lingers: Millis,
    /// What it does. The scripts take turns.
    turns: Vec<Script>,
    /// Runs on the unit on each tick of the fervour.
    #[serde(default)]
    meanwhile: Script,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Ardour {
    /// Ticks until it is over.
    left: u32,
    elapsed: i32,
    runs: u32,
}

fn stoke(mut units: Query<(&UnitId, &Fervour, &Swing, &Conditions, &mut Ardour)>, mut effects: Effects) {
    for (&id, rule, swing, conditions, mut ardour) in &mut units {
        if conditions.any(Flags::HELD) {
            continue;
        }
        ardour.left = if swing.engaged() { rule.lingers.ticks() + 1 } else { ardour.left.saturating_sub(1) };
        if ardour.left == 0 {
            ardour.elapsed = 0;
            continue;
        }
        effects.run_on_self(rule.meanwhile, id);
        ardour.elapsed += TICK_MS;
        if ardour.elapsed >= rule.first.0 {
            let turn = rule.turns.get(ardour.runs as usize % rule.turns.len().max(1));
            effects.run_on_self(turn.copied().unwrap_or_default(), id);
            // The client counts the tick of a run toward the next one.
            ardour.elapsed -= (rule.every.0 - TICK_MS).max(TICK_MS);
            ardour.runs += 1;
        }
    }
}
