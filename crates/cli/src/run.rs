//! `crowntick run`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use crowntick_battle::EngineBuilder;
use crowntick_battle::prelude::*;
use crowntick_battle::stored::Playable;
use crowntick_files::io_fault;

use crate::Stop;
use crate::bots::BotOptions;
use crate::decks::LevelOptions;
use crate::options::DataOptions;
use crate::outputs::{Outputs, open};

/// Play battles, and print their results
///
/// With no file, it plays a match between two bots. A DECK is eight card names joined by commas, the name of a built-in
/// deck, a link from the game or from a deck site, or a JSON file from the game's API. A ninth name is the tower troop.
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick run --blue golem-beatdown --seed 7 --replay match.ron
  crowntick run --blue-bot learned --red-bot search
  crowntick run fight.ron --trace fight.jsonl --set tick.order=MoveFirst
  crowntick run --snapshot half.json --snapshot-at 700
  crowntick run half.json")]
pub(crate) struct Run {
    /// Scenarios or raids to play, replays to play again, or snapshots to resume
    files: Vec<PathBuf>,
    /// Blue's deck, in place of the scenario's
    #[arg(long, value_name = "DECK")]
    blue: Option<String>,
    /// Red's deck, in place of the scenario's
    #[arg(long, value_name = "DECK")]
    red: Option<String>,
    /// The seed, in place of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    bots: BotOptions,
    #[command(flatten)]
    levels: LevelOptions,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    data: DataOptions,
}

impl Run {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let claims = self.data.claims().reads("a deck", crate::decks::files([&self.blue, &self.red]));
        self.outputs.check(self.files.len(), claims.reads("a bot", self.bots.files()).battles(&self.files))?;
        let engine = self.data.engine(builder)?;
        // One world serves every scenario, and keeps its schedules.
        let mut reused: Option<Battle> = None;
        for path in self.files.iter().map(Some).chain(self.files.is_empty().then_some(None)) {
            let playable = path
                .map_or_else(|| Ok(Playable::Scenario(Scenario::between_bots().into())), |path| Playable::load(path))?;
            let mut stored;
            let battle = match (playable, path, &mut reused) {
                (Playable::Scenario(scenario), _, Some(battle)) => {
                    battle.reset(&self.adjust(&engine, *scenario)?).map(|()| battle)?
                }
                (Playable::Scenario(scenario), _, empty) => {
                    empty.insert(Battle::new(&engine, &self.adjust(&engine, *scenario)?)?)
                }
                (playable, path, _) => {
                    let path = path.expect("only a file is not a scenario");
                    let has_other_sides = self.blue.is_some() || self.red.is_some() || !self.bots.is_empty();
                    if has_other_sides || self.seed.is_some() || self.levels.get(&engine)? != [None; 2] {
                        let cause =
                            "--bot, --level, --blue, --red and --seed cannot change a raid, a replay or a snapshot";
                        return Err(io_fault(path, cause).into());
                    }
                    stored = open(&playable, path, &engine, &self.data)?;
                    &mut stored
                }
            };
            self.outputs.report(battle, path.filter(|_| self.files.len() > 1).map(PathBuf::as_path), out)?;
        }
        Ok(())
    }

    fn adjust(&self, engine: &Engine, mut scenario: Scenario) -> Result<Scenario, Fault> {
        scenario.seed = self.seed.unwrap_or(scenario.seed);
        self.bots.seat(engine, &mut scenario)?;
        crate::decks::replace(engine, &mut scenario, [&self.blue, &self.red])?;
        self.levels.apply(engine, &mut scenario).map(|()| scenario)
    }
}
