//! `crowntick explain`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use crowntick_battle::EngineBuilder;
use crowntick_battle::debugger::Opened;
use crowntick_battle::prelude::*;

use super::{print, sources};
use crate::Stop;
use crate::options::DataOptions;

/// Print what each phase and mechanic changed in one tick, old value and new
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick explain fight.ron --tick 140
  crowntick explain match.ron --tick 140 --unit 7 --json")]
pub(crate) struct Explain {
    /// A scenario, a raid, a replay or a snapshot
    file: PathBuf,
    /// The tick that leads from frame N to frame N + 1, or its time
    #[arg(long, value_name = "N", value_parser = crate::values::tick)]
    tick: u32,
    /// Keep to what touches the unit with this id
    #[arg(long, value_name = "ID")]
    unit: Option<u32>,
    /// Print one line of JSON, which lists the quiet turns too
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: DataOptions,
}

impl Explain {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let opened = Opened::file(&self.data.engine(builder)?, &self.file)?;
        let mut report = sources::announce(opened, &self.data).explain(self.tick)?;
        if let Some(id) = self.unit.map(UnitId) {
            if report.name_of(id).is_none() {
                let units = report.turns.iter().take(1).flat_map(|turn| &turn.frame.units);
                let newest: Vec<_> = units.rev().take(20).map(|unit| format!("{} {}", unit.name, unit.id)).collect();
                let tick = self.tick;
                return Err(Fault::new(format!(
                    "no unit {id} stands in tick {tick}; the newest are {}",
                    newest.join(", ")
                ))
                .into());
            }
            report.keep_to(id);
        }
        Ok(print(&report, self.json, out)?)
    }
}
