//! Replays and snapshots, which bring their own data.

use crowntick::prelude::*;
use crowntick::{Replay, Snapshot};
use serde_json::{Map, Value};

use super::Target;
use super::uses::{ENGINE, file, play, text};

/// Its target.
pub const TARGET: Target = Target {
    name: "stored",
    pages: &["formats.md", "scenarios.md"],
    samples: &["replay-1.ron", "raid-replay-1.ron", "snapshot-1.json", "raid-snapshot-1.json"],
    read,
};

fn read(bytes: &[u8]) -> Result<(), Fault> {
    if bytes.starts_with(b"{") {
        return snapshot(bytes);
    }
    let replay = Replay::load(file(bytes))?;
    replay.verify(&ENGINE)?;
    play(replay.battle(&ENGINE)?)
}

/// The checksum is put right, or it would refuse every mutation. A forged state is loaded, but not played.
fn snapshot(bytes: &[u8]) -> Result<(), Fault> {
    let forged = serde_json::from_slice(bytes).map(|mut stored: Map<String, Value>| {
        stored.remove("checksum");
        stored.insert("checksum".into(), format!("{:016x}", crowntick_core::state::digest(&stored)).into());
        Value::from(stored).to_string()
    });
    Battle::load(&ENGINE, &Snapshot::from_json(&forged.unwrap_or_else(|_| text(bytes)))?).map(|it| _ = it.hash())
}
