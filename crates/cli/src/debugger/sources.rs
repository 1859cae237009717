//! Opens the run that a command names, and the second one that it is compared with.

use std::path::{Path, PathBuf};

use clap::Args;
use crowntick_battle::debugger::{self, Opened};
use crowntick_battle::prelude::*;
use crowntick_battle::{EngineBuilder, Trace};
use crowntick_files::io_fault;
use crowntick_probe::Run;

use crate::options::DataOptions;
use crate::warn;

/// A file, or with none the match of `otherwise`.
pub(super) fn open(engine: &Engine, file: Option<&Path>, otherwise: &Scenario) -> Result<Opened, Fault> {
    match file {
        Some(path) => Opened::file(engine, path),
        None => Ok(Opened { run: debugger::run("a live match", engine, otherwise)?, warning: None, takes_data: true }),
    }
}

/// The file as another program's recording, if it is one. It must be if its plays are `asked` for.
pub(crate) fn recording_to_play(engine: &Engine, file: Option<&Path>, asked: bool) -> Result<Option<Trace>, Fault> {
    let trace =
        file.filter(|path| Trace::is_trace(path)).map(|path| Trace::open(Some(engine), path, None)).transpose()?;
    match trace.filter(|trace| trace.source().is_some()) {
        None if asked => Err(Fault::new("--ghost-plays needs a RoyaleGym trace or a RoyaleLive capture")),
        recording => Ok(recording),
    }
}

/// Tells what there is to tell about a file that has been opened.
pub(super) fn announce(opened: Opened, data: &DataOptions) -> Run {
    opened.warning.iter().for_each(warn);
    if !opened.takes_data {
        data.warn_unused(Path::new(opened.run.name()));
    }
    opened.run
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Rules and mods of the second run alone")]
pub(super) struct SecondData {
    /// As --season
    #[arg(long, value_name = "SEASON", alias = "ghost-season")]
    b_season: Option<String>,
    /// As --rules
    #[arg(long, value_name = "PRESET", alias = "ghost-rules")]
    b_rules: Option<String>,
    /// As --mod
    #[arg(long, value_name = "PATH", alias = "ghost-mod")]
    pub b_mod: Vec<PathBuf>,
    /// As --set
    #[arg(long, value_name = "NAME=VALUE", alias = "ghost-set")]
    b_set: Vec<String>,
    /// Play the plays of another program's recording in this engine, as any of the options above does too
    #[arg(long, visible_alias = "ghost-plays")]
    b_plays: bool,
}

impl SecondData {
    pub fn is_empty(&self) -> bool {
        self.changes().is_empty() && !self.b_plays
    }

    fn changes(&self) -> Vec<String> {
        let mods = self.b_mod.iter().map(|path| path.display().to_string());
        self.b_season.iter().chain(&self.b_rules).cloned().chain(mods).chain(self.b_set.iter().cloned()).collect()
    }

    /// Lays these options over a builder.
    pub fn apply(&self, builder: EngineBuilder) -> EngineBuilder {
        let builder = self.b_season.iter().fold(builder, |builder, season| builder.season(season));
        let builder = self.b_rules.iter().fold(builder, |builder, preset| builder.rules(preset));
        let builder = self.b_mod.iter().fold(builder, EngineBuilder::mod_file);
        self.b_set.iter().fold(builder, |builder, assignment| builder.set(assignment))
    }

    /// Opens the second run, with these options over the builder's data.
    pub fn open(&self, builder: EngineBuilder, file: Option<&Path>, otherwise: &Scenario) -> Result<Opened, Fault> {
        let (builder, changes) = (self.apply(builder), self.changes());
        let engine = builder.clone().build()?;
        let recording = if self.is_empty() { None } else { recording_to_play(&engine, file, self.b_plays)? };
        let mut opened = recording.map_or_else(|| open(&engine, file, otherwise), |it| Opened::plays(builder, &it))?;
        if !changes.is_empty() {
            require_data(&opened)?;
            opened.run.rename(format!("{} with {}", opened.run.name(), changes.join(", ")));
        }
        Ok(opened)
    }
}

/// Refuses a comparison that would find nothing only because its options were ignored.
pub(super) fn require_data(opened: &Opened) -> Result<(), Fault> {
    let cause = "it carries its own rules and cards, so it cannot run under others: compare its scenario";
    if opened.takes_data { Ok(()) } else { Err(io_fault(Path::new(opened.run.name()), cause)) }
}
