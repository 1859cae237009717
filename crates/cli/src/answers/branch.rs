//! `crowntick branch`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use crowntick_battle::EngineBuilder;
use crowntick_battle::prelude::*;
use crowntick_files::in_file;

use super::outputs::{Extra, Outputs, Threads, open};
use crate::options::DataOptions;
use crate::{Stop, values};

/// What if I had played this at 1:20?
///
/// The side's nearest play within 3 s is taken back, and --play is made instead. Bots then play the match out many times,
/// with the change and without it, on the same seeds. `run FILE --events` lists the plays and their times.
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick branch match.ron --at 1:20 --play 'Fireball at 3.5,25.5'
  crowntick branch match.ron --team red --at 1:20 --games 400
  crowntick branch match.ron --at 1:20 --play 'Cannon at 8.5,10.5 after 2s' --scenario moment.ron")]
pub(crate) struct Branch {
    /// A replay, a scenario such as `import` writes, or a snapshot
    file: PathBuf,
    /// The time of the change
    #[arg(long, value_name = "TIME", value_parser = values::tick, visible_alias = "tick")]
    at: u32,
    /// The side whose play changes
    #[arg(long, default_value = "blue", value_parser = values::team)]
    team: Team,
    /// What it plays instead: `CARD at X,Y after TIME`, or only the card for the same tile [default: it waits 3 s]
    #[arg(long, value_name = "PLAY")]
    play: Vec<String>,
    /// The bot that plays on for both sides
    #[arg(long, default_value = "learned")]
    bot: String,
    /// How many games to play with the change, and how many without
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u32,
    /// The bots' seed in the first game
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    outputs: Outputs,
    /// Write the first game with the change as a scenario: the match up to the moment, and then the bots
    #[arg(long, value_name = "F.ron")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    data: DataOptions,
}

impl Branch {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let (battle, mut branch) = (open(&self.file, builder, &self.data)?, crowntick_answers::Branch::default());
        (branch.team, branch.at, branch.play) = (self.team, self.at, self.play.join(","));
        (branch.bot, branch.games, branch.seed) = (Name::new(&self.bot), self.games, self.seed);
        let ask = || branch.ask(&battle, &self.threads.driver()?).map_err(|fault| in_file(&self.file, fault));
        self.outputs.give(
            self.data.claims().battles([&self.file]).reads("a bot", [&self.bot]),
            &[Extra::Scenario(&self.scenario)],
            out,
            ask,
        )
    }
}
