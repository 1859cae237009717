//! Batches, tournaments and sweeps, on the command line.

mod conduct;
mod entrants;
mod outputs;
mod remote;
mod sweep;
mod values;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use crowntick_battle::EngineBuilder;
use crowntick_study::journal::Merger;
use crowntick_study::{Entrant, Shard, Study, Subject};

use self::conduct::Conduct;
use self::entrants::{DeckFile, Pair, open_scenario};
use self::outputs::Outputs;
use super::Stop;
use super::claims::Claims;
use super::options::DataOptions;

#[derive(clap::Subcommand)]
pub(super) enum Tasks {
    Batch(Box<Batch>),
    Tournament(Box<Tournament>),
    Sweep(Box<sweep::Sweep>),
    Merge(Merge),
}

/// Play deck against deck, and give the win rate and what each card did
///
/// The decks change seats after each game, and each keeps its bot, by default `scripted`. A DECK is eight card names or ids joined by commas,
/// a link from the game or a deck site, a JSON file from the game's API, or the name of a deck that is built in or in the file of --decks.
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick batch --blue hog-cycle --red golem-beatdown --games 1000 --html report.html
  crowntick batch --mirror --decks decks.csv --blue-bot search --red-bot scripted --games 400
  crowntick batch --games 100000 --shard 3/8 --results part-3.jsonl --resume
  crowntick batch --mod examples/mods/balance.ron --paired --games 1000
  crowntick batch endgame.ron --bot scripted
  crowntick batch --game 17 --replay game.ron")]
pub(super) struct Batch {
    /// A scenario to play on many seeds, in place of two decks
    #[arg(conflicts_with_all = ["blue", "red", "decks", "top", "mirror"])]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    pair: Pair,
    /// Compare the bots: both sides hold the same deck, each of --decks in turn
    #[arg(long, conflicts_with_all = ["blue", "red", "blue_level", "red_level"])]
    mirror: bool,
    /// Play each game without --mod and --set and then with them, on the same seed, and give the change
    #[arg(long, conflicts_with = "mirror")]
    paired: bool,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 200)]
    games: u64,
    #[command(flatten)]
    conduct: Conduct,
    #[command(flatten)]
    data: DataOptions,
}

/// Play every deck of a file against every other, and rank them
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick tournament
  crowntick tournament decks.csv --top 12 --games 40 --html report.html")]
pub(super) struct Tournament {
    /// A CSV or RON file of decks, or a battle log from the game's API [default: the built-in decks]
    file: Option<PathBuf>,
    /// The same as FILE
    #[arg(long, value_name = "FILE", conflicts_with = "file", hide = true)]
    decks: Option<PathBuf>,
    /// Take only the first N decks
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// The bot that plays every deck: random, scripted, search, learned, a mod's, or a .bot file
    #[arg(long, default_value = entrants::BOT)]
    bot: String,
    /// The level of every card and tower, in place of any that the decks give [default: 11]
    #[arg(long, value_name = "N")]
    level: Option<u8>,
    /// How many games each pair plays
    #[arg(long, value_name = "N", default_value_t = 20)]
    games: u64,
    #[command(flatten)]
    conduct: Conduct,
    #[command(flatten)]
    data: DataOptions,
}

/// Join the shards of a batch, a tournament or a sweep, or sum up one results file again
#[derive(Args)]
#[command(after_help = "Example:
  crowntick merge part-*.jsonl --html report.html")]
pub(super) struct Merge {
    /// The files that --results wrote, in any order
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

impl Batch {
    fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let Self { scenario: path, pair, mirror, paired, games, conduct, data } = self;
        let engine = data.engine(builder)?;
        let study = if let Some(path) = &path {
            let (engine, mut scenario) = open_scenario(path, &engine)?;
            pair.adjust(&engine, &mut scenario)?;
            match conduct.seed.unwrap_or(scenario.seed) {
                seed if paired => Study::paired(&engine, Subject::Scenario(scenario.into()), games, seed),
                seed => Study::repeat(&engine, &scenario, games, seed),
            }
        } else {
            match conduct.seed.unwrap_or(0) {
                seed if mirror => {
                    let decks = pair.file.decks(&engine, pair.levels.get(&engine)?[0])?;
                    Study::mirror(&engine, &decks, pair.bots(), games, seed)
                }
                seed if paired => Study::paired(&engine, Subject::Decks(pair.entrants(&engine)?), games, seed),
                seed => Study::batch(&engine, pair.entrants(&engine)?, games, seed),
            }
        };
        conduct.run(&study?, data.claims().reads("the scenario", &path).reads("the file of decks", pair.files()), out)
    }
}

impl Tasks {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        match self {
            Self::Batch(batch) => batch.run(builder, out),
            Self::Tournament(tournament) => {
                let Tournament { file, decks, top, bot, level, games, conduct, data } = *tournament;
                let (engine, file) = (data.engine(builder)?, DeckFile { path: file.or(decks), top });
                let entrants =
                    file.decks(&engine, level)?.into_iter().map(|(name, deck)| Entrant::new(name, deck, &bot));
                let study = Study::tournament(&engine, entrants.collect(), games, conduct.seed.unwrap_or(0))?;
                conduct.run(&study, data.claims().reads("the file of decks", &file.path), out)
            }
            Self::Sweep(sweep) => sweep.run(builder, out),
            Self::Merge(Merge { files, outputs }) => {
                outputs.check_distinct(Claims::default().reads("a results file", &files))?;
                let merger = Merger::open(&files)?;
                let mut sink = outputs.open(&merger.settings, Shard::WHOLE)?;
                merger.read(|record| sink.add(record))?;
                sink.finish(out)
            }
        }
    }
}
