//! Batches, tournaments and sweeps, on the command line.

use std::io::Write;

use super::Stop;
use crate::EngineBuilder;

#[derive(clap::Subcommand)]
pub(super) enum Tasks {}

impl Tasks {
    pub fn run(self, _: EngineBuilder, _: &mut dyn Write) -> Result<(), Stop> {
        match self {}
    }
}
