//! The files that users keep: replays, snapshots and traces.

mod replay;
mod snapshot;
mod trace;

use std::path::Path;

use crowntick_files::{self as files, Input};

use crate::prelude::*;
use crate::raid::Raid;

pub use replay::{Mismatch, Replay};
pub use snapshot::Snapshot;
pub use trace::{RecordedMatch, Trace, TraceWriter};
pub use trace::{check_board, check_frame};

/// The release that writes a file. It is for people: the format's version says how to read it.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// A hash as files and reports write it.
pub fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// A file from which a battle can be played.
#[allow(missing_docs, reason = "each variant is named after its type")]
pub enum Playable {
    Scenario(Box<Scenario>),
    Raid(Box<Raid>),
    Replay(Box<Replay>),
    Snapshot(Box<Snapshot>),
}

impl Playable {
    /// Reads a file, and tells which kind it is by its contents.
    pub fn load(path: &Path) -> Result<Self, Fault> {
        Self::from_input(path.into())
    }

    /// The same, for a file that may be in memory.
    pub fn from_input(input: Input) -> Result<Self, Fault> {
        let advice = "a recording cannot be played, but `view`, `capture` and `diff` open it, and `convert` writes its \
                      plays as a scenario";
        Self::read(input).map_err(|fault| match input.is_file() && Trace::is_foreign(input) {
            true => files::io_fault(input.path(), advice),
            false => fault,
        })
    }

    fn read(input: Input) -> Result<Self, Fault> {
        let path = input.path();
        let (name, text) = (path.display().to_string(), input.text()?);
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

impl Battle {
    /// The whole battle, with its data, to store.
    pub fn save(&self) -> Snapshot {
        Snapshot::of(self.world())
    }

    /// Continues a stored battle. The engine gives the code; the snapshot brings its own data.
    pub fn load(engine: &Engine, snapshot: &Snapshot) -> Result<Self, Fault> {
        let mut battle = Self::blank(engine);
        snapshot.restore(battle.world_mut())?;
        Ok(battle)
    }

    /// The battle at the first frame of a scenario, raid, replay or snapshot file.
    pub fn open(engine: &Engine, path: impl AsRef<std::path::Path>) -> Result<Self, Fault> {
        Playable::load(path.as_ref())?.battle(engine)
    }

    /// The replay of the battle so far.
    pub fn replay(&self) -> Replay {
        Replay::of(self.world())
    }
}
