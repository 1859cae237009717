//! `crowntick review`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use crowntick_battle::EngineBuilder;
use crowntick_battle::prelude::*;
use crowntick_files::in_file;

use super::outputs::{Outputs, Threads, open};
use crate::options::DataOptions;
use crate::{Stop, values};

/// Where was this match lost?
///
/// It gives the chance of winning over time, the elixir wasted, what each card did, and the few plays where another did
/// much better. The chances and the better plays are the judgements of the `learned` bot.
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick review match.ron --html review.html
  crowntick review match.ron --team blue --effort 400")]
pub(crate) struct Review {
    /// A replay, a scenario such as `import` writes, or a snapshot
    file: PathBuf,
    /// The side whose plays are judged [default: the one that lost]
    #[arg(long, value_parser = values::team)]
    team: Option<Team>,
    /// How long to search for better plays, in percent of the usual
    #[arg(long, value_name = "PERCENT", default_value_t = 100)]
    effort: u32,
    /// The seed of that search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    data: DataOptions,
}

impl Review {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let (battle, mut review) = (open(&self.file, builder, &self.data)?, crowntick_answers::Review::default());
        (review.team, review.effort, review.seed) = (self.team, self.effort, self.seed);
        let ask = || review.ask(&battle, &self.threads.driver()?).map_err(|fault| in_file(&self.file, fault));
        self.outputs.give(self.data.claims().battles([&self.file]), &[], out, ask)
    }
}
