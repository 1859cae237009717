//! The files that users keep: replays, snapshots and traces.

mod replay;
mod snapshot;
mod trace;

use std::path::Path;

pub use replay::{Mismatch, Replay};
use ron::extensions::Extensions;
pub use snapshot::Snapshot;
pub use trace::{Trace, TraceWriter};
pub(crate) use trace::{check_board, check_frame};

use crate::files;
use crate::prelude::*;
use crate::raid::Raid;

/// The release that writes a file. It is for people: the format's version says how to read it.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

pub(crate) fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// RON with a line for each value down to `depth`, and no `Some`.
pub(crate) fn to_ron(value: &impl Serialize, depth: usize) -> String {
    let options =
        ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_NEWTYPES);
    let layout = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    options.to_string_pretty(value, layout).expect("stored values are plain data") + "\n"
}

/// A file from which a battle can be played.
pub(crate) enum Playable {
    Scenario(Box<Scenario>),
    Raid(Box<Raid>),
    Replay(Box<Replay>),
    Snapshot(Box<Snapshot>),
}

impl Playable {
    pub fn load(path: &Path) -> Result<Self, Fault> {
        let (name, text) = (path.display().to_string(), files::read_text(path)?);
        if text.trim_start().starts_with('{') {
            return Ok(Self::Snapshot(
                Snapshot::from_json(&text).map_err(|fault| files::io_fault(path, fault))?.into(),
            ));
        }
        let node = files::parse_ron(&name, &text)?;
        Ok(match node.field("replay") {
            Some(_) => Self::Replay(Replay::from_node(node)?.into()),
            None if Raid::is_in(&node) => Self::Raid(Raid::from_node(node, path)?.into()),
            None => Self::Scenario(Scenario::from_node(node)?.into()),
        })
    }

    /// The battle at the file's first frame.
    pub fn battle(&self, engine: &Engine) -> Result<Battle, Fault> {
        match self {
            Self::Scenario(scenario) => Battle::new(engine, &**scenario),
            Self::Raid(raid) => Battle::new(engine, &**raid),
            Self::Replay(replay) => replay.battle(engine),
            Self::Snapshot(snapshot) => Battle::load(engine, snapshot),
        }
    }
}
