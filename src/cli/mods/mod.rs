//! Checking and describing mods, on the command line.

mod check;
mod mechanics;

use std::io::Write;

use super::Stop;
use crate::EngineBuilder;

#[derive(clap::Subcommand)]
pub(super) enum Tasks {
    Check(check::Check),
    Mechanics(mechanics::List),
}

impl Tasks {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        match self {
            Self::Check(task) => task.run(builder, out),
            Self::Mechanics(task) => task.run(builder, out),
        }
    }
}
