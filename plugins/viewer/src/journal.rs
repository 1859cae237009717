//! A line of JSON for each thing that the window has shown, by which a script can follow it.

use std::fs::File;
use std::io::Write;

use bevy::prelude::*;
use crowntick_core::prelude::UnitId;
use crowntick_core::state;
use crowntick_probe::Debugger;
use serde_json::{Value, json};

use crate::desk::Desk;

pub(crate) fn keep(app: &mut App, mut file: File, describe: fn(&World) -> Value) {
    let mut last = Value::Null;
    app.add_systems(
        Update,
        (move |world: &World| {
            let line = describe(world);
            if line != last {
                // A journal that cannot be written is no reason to lose the battle.
                _ = file.write_all(format!("{line}\n").as_bytes());
                last = line;
            }
        })
        .after(crate::reload::watch),
    );
}

pub(crate) fn describe(world: &World) -> Value {
    let (debugger, desk) = (world.resource::<Debugger>(), world.resource::<Desk>());
    let turns = debugger.turns();
    json!({
        "tick": debugger.tick(),
        "playing": debugger.playing,
        "phase": turns.first().map(|turn| turn.phase),
        "mechanics": turns.iter().map(|turn| turn.mechanic).collect::<Vec<_>>(),
        "changes": turns.iter().map(|turn| turn.changes.len()).sum::<usize>(),
        "hash": (!debugger.run().is_trace()).then(|| format!("{:016x}", state::hash(world))),
        "entities": world.try_query::<&UnitId>().map_or(0, |mut units| units.iter(world).count()),
        "pinned": desk.pinned,
        "breakpoints": debugger.breakpoints.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "held": desk.held.map(|held| held.card),
        "notice": desk.notice.as_ref().map(|notice| &notice.text),
        "fault": desk.fault,
    })
}
