//! The options that every command that plays has.

use std::path::PathBuf;

use clap::Args;

use super::warn;
use crate::EngineBuilder;
use crate::prelude::*;

#[derive(Args, Clone)]
#[command(next_help_heading = "Rules and mods")]
pub(super) struct DataOptions {
    /// The rule preset: `client`, or `symmetric` for seats that are exact mirror images
    #[arg(long, value_name = "PRESET")]
    rules: Option<String>,
    /// Lay a data mod, a file or a folder, over the built-in data; may be repeated, and applies in order
    #[arg(long = "mod", value_name = "PATH")]
    mods: Vec<PathBuf>,
    /// Change one rule or figure, such as `tick.order=MoveFirst` or `Knight.body.hitpoints=800`; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    assignments: Vec<String>,
}

impl DataOptions {
    /// Reads the mods afresh on every call.
    pub fn engine(&self, builder: EngineBuilder) -> Result<Engine, Fault> {
        let builder = self.rules.iter().fold(builder, |builder, preset| builder.rules(preset));
        let builder = self.mods.iter().fold(builder, EngineBuilder::mod_file);
        self.assignments.iter().fold(builder, |builder, assignment| builder.set(assignment)).build()
    }

    /// The files of the mods as they are now, for a watcher. A path that cannot be listed stands for itself.
    #[allow(dead_code, reason = "only the viewer watches files")]
    pub fn mod_files(&self) -> Vec<PathBuf> {
        self.mods.iter().flat_map(|path| crate::mods::files(path).unwrap_or_else(|_| vec![path.clone()])).collect()
    }

    /// Says so if any option is given for a file that carries its own data.
    pub fn warn_unused(&self, path: &std::path::Path) {
        if self.rules.is_some() || !self.mods.is_empty() || !self.assignments.is_empty() {
            warn(format!(
                "{} carries its own rules and cards, so --rules, --mod and --set do not apply to it",
                path.display()
            ));
        }
    }
}
