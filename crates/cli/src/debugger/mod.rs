//! The phase debugger, on the command line.

mod diff;
mod explain;
mod phases;
mod sources;
mod view;

use std::io::Write;

use crowntick_battle::EngineBuilder;

use super::Stop;

pub(crate) use sources::recording_to_play;

#[derive(clap::Subcommand)]
pub(super) enum Tasks {
    View(Box<view::View>),
    Explain(explain::Explain),
    Diff(diff::Diff),
    Phases(phases::Phases),
}

impl Tasks {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        match self {
            Self::View(task) => {
                task.check_distinct()?;
                task.run(builder)
            }
            Self::Explain(task) => task.run(builder, out),
            Self::Diff(task) => task.run(builder, out),
            Self::Phases(task) => task.run(builder, out),
        }
    }
}

fn print(result: &(impl serde::Serialize + std::fmt::Display), json: bool, out: &mut dyn Write) -> std::io::Result<()> {
    if json { writeln!(out, "{}", serde_json::to_string(result)?) } else { write!(out, "{result}") }
}
