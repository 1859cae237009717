//! The commands that answer a player's question in one line. Each has a file.

mod branch;
mod chart;
mod counter;
mod duel;
mod outputs;
mod review;

use std::io::Write;

use crowntick_battle::EngineBuilder;

use crate::Stop;

#[derive(clap::Subcommand)]
pub(super) enum Tasks {
    Duel(duel::Duel),
    Chart(chart::Chart),
    Counter(counter::Counter),
    Branch(branch::Branch),
    Review(review::Review),
}

impl Tasks {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let builder = builder.game(crowntick_royale::ROYALE);
        match self {
            Self::Duel(task) => task.run(builder, out),
            Self::Chart(task) => task.run(builder, out),
            Self::Counter(task) => task.run(builder, out),
            Self::Branch(task) => task.run(builder, out),
            Self::Review(task) => task.run(builder, out),
        }
    }
}
