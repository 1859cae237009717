//! `crowntick counter`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use crowntick_answers::Goal;
use crowntick_battle::EngineBuilder;
use crowntick_battle::prelude::*;
use crowntick_files::in_file;

use super::outputs::{Extra, Outputs, Threads, open};
use crate::options::DataOptions;
use crate::{Stop, values};

/// What is the cheapest answer to this push?
///
/// It searches the cards in the hand, their tiles and their moments. The push is the units and plays that the file lists,
/// or with --at whatever is on the field at that time.
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick counter push.ron --png answer.png
  crowntick counter push.ron --cards 2 --goal elixir --allow 300 --html answers.html
  crowntick counter match.ron --team red --at 1:20 --scenario answer.ron")]
pub(crate) struct Counter {
    /// A scenario, a replay or a snapshot
    file: PathBuf,
    /// The side that defends
    #[arg(long, default_value = "blue", value_parser = values::team)]
    team: Team,
    /// The time of the push; all later plays are left out
    #[arg(long, value_name = "TIME", value_parser = values::tick, visible_alias = "tick")]
    at: Option<u32>,
    /// The most cards in an answer: 1 or 2
    #[arg(long, value_name = "N", default_value_t = 1)]
    cards: u8,
    /// `damage` for the least of it, `elixir` for the least of that, `alive` for the most left, or `king` to wake him
    #[arg(long, default_value = "damage")]
    goal: Goal,
    /// The tower damage to put up with [default: a tenth of the push's for `elixir` and `alive`, or else 0]
    #[arg(long, value_name = "HITPOINTS")]
    allow: Option<i32>,
    /// How long to search, in percent of the usual
    #[arg(long, value_name = "PERCENT", default_value_t = 100)]
    effort: u32,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    outputs: Outputs,
    /// Write the push with the best answer as a scenario
    #[arg(long, value_name = "F.ron")]
    scenario: Option<PathBuf>,
    /// Draw the best answer, with the other tiles that hold as well
    #[arg(long, value_name = "F.png")]
    png: Option<PathBuf>,
    #[command(flatten)]
    data: DataOptions,
}

impl Counter {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let (battle, mut counter) = (open(&self.file, builder, &self.data)?, crowntick_answers::Counter::default());
        (counter.team, counter.at, counter.cards) = (self.team, self.at, self.cards);
        (counter.goal, counter.allow, counter.effort) = (self.goal, self.allow, self.effort);
        let extras = [Extra::Picture("--png", &self.png), Extra::Scenario(&self.scenario)];
        let ask = || counter.ask(&battle, &self.threads.driver()?).map_err(|fault| in_file(&self.file, fault));
        self.outputs.give(self.data.claims().battles([&self.file]), &extras, out, ask)
    }
}
