//! `crowntick sweep`.

use std::io::Write;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use crowntick_battle::EngineBuilder;
use crowntick_battle::deck::{entries, find_card};
use crowntick_battle::prelude::*;
use crowntick_study::{Aspect, Measure, Study, Subject};

use super::super::Stop;
use super::super::options::DataOptions;
use super::conduct::Conduct;
use super::entrants::{Pair, open_scenario};
use super::values::{self, Scale};

/// Vary a figure, a rule, or the tile, time, card or level of one play, on the same seeds, and show the effect
#[derive(Args)]
#[command(group = ArgGroup::new("varied").required(true).multiple(true), after_help = "Examples:
  crowntick sweep --blue hog-cycle --red golem-beatdown --vary 'Hog Rider.attack.damage=100..140:10'
  crowntick sweep --vary tick.order=AttackFirst,MoveFirst --games 1000 --html report.html
  crowntick sweep defence.ron --play Cannon --png cannon.png
  crowntick sweep match.ron --play 12 --vary time=1:18..1:22:0.5s")]
pub(crate) struct Sweep {
    /// A scenario or a replay, in place of two decks
    #[arg(conflicts_with_all = ["blue", "red", "bot", "blue_bot", "red_bot", "decks", "top", "level", "blue_level", "red_level"])]
    scenario: Option<PathBuf>,
    /// A figure or rule, named as for --set, and its values: `A,B,C`, `FROM..TO` or `FROM..TO:STEP`; with --play,
    /// the name is `time`, `card` or `level`
    #[arg(long, value_name = "NAME=VALUES", group = "varied")]
    vary: Option<String>,
    /// The play to vary, or else to try on every tile: its card, or its number in `plays` from 1
    #[arg(long, value_name = "PLAY", group = "varied", requires = "scenario")]
    play: Option<String>,
    /// What ranks and colours the tiles, from the side of the play
    #[arg(long, value_enum, default_value_t, conflicts_with = "vary")]
    measure: Measure,
    /// How many games for each value or tile [default: 200 for a value; 1 for a tile, or in a scenario with no bot]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    #[command(flatten)]
    pair: Pair,
    #[command(flatten)]
    pub(super) conduct: Conduct,
    #[command(flatten)]
    data: DataOptions,
}

impl Sweep {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let engine = self.data.engine(builder.clone())?;
        let mut opened = self.scenario.as_ref().map(|path| open_scenario(path, &engine)).transpose()?;
        let seed = self.conduct.seed.or(opened.as_ref().map(|(_, scenario)| scenario.seed)).unwrap_or(0);
        let is_fixed = opened.as_ref().is_some_and(|(_, it)| it.blue.bot.or(it.red.bot).is_none());
        let games = self.games.unwrap_or(if is_fixed || self.vary.is_none() { 1 } else { 200 });
        let vary =
            self.vary.as_deref().map(|text| text.split_once('=').ok_or_else(|| Fault::new("expected NAME=VALUES")));
        let in_vary = |fault: Fault| fault.in_field("--vary");
        let study = match (vary.transpose().map_err(in_vary)?, &self.play, &mut opened) {
            (vary, Some(play), Some((engine, scenario))) => {
                scenario.seed = seed;
                let play = find_play(engine, scenario, play).map_err(|fault| fault.in_field("--play"))?;
                match vary.map(|(name, text)| aspect(name, text)).transpose().map_err(in_vary)? {
                    Some((aspect, values)) => Study::aspect(engine, scenario, play, aspect, &values, games)?,
                    None => Study::tiles(engine, scenario, play, self.measure, games)?,
                }
            }
            (vary, ..) => {
                let (name, text) = vary.expect("clap asks for --vary or --play");
                if aspect(name, "").is_ok() {
                    return Err(
                        in_vary(Fault::new(format!("say whose {name} it is, with a scenario and --play"))).into()
                    );
                }
                let subject = match opened {
                    Some((_, scenario)) => Subject::Scenario(scenario.into()),
                    None => Subject::Decks(self.pair.entrants(&engine)?),
                };
                let values = values::parse(text, Scale::NUMBERS).map_err(in_vary)?;
                Study::figure(&self.data.apply(builder), name.trim(), &values, subject, games, seed)?
            }
        };
        let inputs = self.data.claims().reads("the scenario", &self.scenario);
        self.conduct.run(&study, inputs.reads("the file of decks", self.pair.files()), out)
    }
}

/// The aspect of a play that `--vary` names, and its values.
fn aspect(name: &str, text: &str) -> Result<(Aspect, Vec<String>), Fault> {
    match name.trim().to_lowercase().as_str() {
        "time" | "tick" => Ok((Aspect::Time, values::parse(text, Scale::TIMES)?)),
        "card" => Ok((Aspect::Card, entries(text).map(str::to_owned).collect())),
        "level" if text.contains("..") && !text.contains(':') => aspect(name, &format!("{text}:1")),
        "level" => Ok((Aspect::Level, values::parse(text, Scale::NUMBERS)?)),
        _ => Err(Fault::unknown("aspect of a play", name, ["time", "card", "level"])),
    }
}

/// The place in the scenario's list of the play that a number or a card names.
fn find_play(engine: &Engine, scenario: &Scenario, text: &str) -> Result<usize, Fault> {
    let count = scenario.plays.len();
    // A longer number is a card's id.
    if let Ok(number) = text.parse::<u16>().map(usize::from) {
        let index = number.checked_sub(1).filter(|&index| index < count);
        return index.ok_or_else(|| Fault::new(format!("there is no play {number}: the scenario has {count}, from 1")));
    }
    let card = find_card(engine, Name::new(text))?;
    let found = (0..count).filter(|&index| find_card(engine, scenario.plays[index].card).is_ok_and(|it| it == card));
    match found.collect::<Vec<_>>()[..] {
        [] => Err(Fault::new(format!("the scenario never plays `{card}`"))),
        [only] => Ok(only),
        ref several => {
            let numbers: Vec<_> = several.iter().map(|index| (index + 1).to_string()).collect();
            Err(Fault::new(format!(
                "`{card}` is played more than once: give one of the numbers {}",
                numbers.join(", ")
            )))
        }
    }
}
