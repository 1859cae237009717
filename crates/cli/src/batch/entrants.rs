//! The options that name decks and bots.

use std::path::{Path, PathBuf};

use clap::Args;
use crowntick_battle::deck::is_spelt_out;
use crowntick_battle::prelude::*;
use crowntick_battle::stored::Playable;
use crowntick_files::{in_file, io_fault};
use crowntick_study::{Entrant, load_decks};

use crate::bots::BotOptions;
use crate::decks::{self, LevelOptions};

/// The bot that plays unless another is named.
pub(super) const BOT: &str = "scripted";

/// The scenario of a scenario's file or of a replay, and the engine that plays it. A replay brings its own data.
pub(super) fn open_scenario(path: &Path, engine: &Engine) -> Result<(Engine, Scenario), Fault> {
    let battle = match Playable::load(path)? {
        Playable::Scenario(scenario) => return Ok((engine.for_scenario(&scenario)?, *scenario)),
        Playable::Replay(replay) if replay.setup().scenario().is_some() => replay.battle(engine),
        _ => return Err(io_fault(path, "this takes the scenario or the replay of a match, and no raid or snapshot")),
    };
    let battle = battle.map_err(|fault| in_file(path, fault))?;
    // Mods can lie over the built-in data only.
    Ok((
        if engine.has_mods() { engine.for_scenario(battle.scenario())? } else { battle.engine().clone() },
        battle.scenario().clone(),
    ))
}

#[derive(Args)]
pub(super) struct DeckFile {
    /// A CSV or RON file of named decks, or a battle log from the game's API
    #[arg(id = "decks", long, value_name = "FILE")]
    pub path: Option<PathBuf>,
    /// Take only the first N decks of the file
    #[arg(long, value_name = "N")]
    pub top: Option<usize>,
}

impl DeckFile {
    /// The file's decks, or with no file the built-in ones.
    pub fn decks(&self, engine: &Engine, level: Option<u8>) -> Result<Vec<(String, Deck)>, Fault> {
        let decks: Vec<_> = match (&self.path, self.top) {
            (_, Some(0)) => Err(Fault::new("--top 0 leaves no decks")),
            (Some(path), top) => load_decks(engine, path, top),
            (None, top) => Ok(Deck::builtin().into_iter().take(top.unwrap_or(usize::MAX)).collect()),
        }?;
        Ok(decks.into_iter().map(|(name, deck)| (name, level.into_iter().fold(deck, Deck::at_level))).collect())
    }
}

#[derive(Args)]
pub(super) struct Pair {
    /// The first deck, which is Blue in the even games [default: giant-princes]
    #[arg(long, value_name = "DECK")]
    blue: Option<String>,
    /// The second deck [default: hog-cycle]
    #[arg(long, value_name = "DECK")]
    red: Option<String>,
    #[command(flatten)]
    bots: BotOptions,
    #[command(flatten)]
    pub levels: LevelOptions,
    #[command(flatten)]
    pub file: DeckFile,
}

impl Pair {
    /// The files that it reads.
    pub fn files(&self) -> Vec<PathBuf> {
        decks::files([&self.blue, &self.red]).into_iter().chain(self.file.path.clone()).collect()
    }

    pub fn bots(&self) -> [&str; 2] {
        self.bots.get().map(|bot| bot.unwrap_or(BOT))
    }

    /// Gives a scenario's sides the bots and the levels that are asked for.
    pub fn adjust(&self, engine: &Engine, scenario: &mut Scenario) -> Result<(), Fault> {
        self.bots.seat(engine, scenario).and(self.levels.apply(engine, scenario))
    }

    pub fn entrants(&self, engine: &Engine) -> Result<[Entrant; 2], Fault> {
        let filed = if self.file.path.is_some() { self.file.decks(engine, None)? } else { Vec::new() };
        let entrant = |side: usize, flag: &str, typed: Option<&str>, usual: &str| {
            let (text, bot) = (typed.unwrap_or(usual).trim(), self.bots()[side]);
            let exact = filed.iter().find(|(name, _)| name == text);
            if let Some((name, deck)) = exact.or_else(|| filed.iter().find(|(name, _)| Name::new(name) == text)) {
                return Ok(Entrant::new(name, deck.clone(), bot));
            }
            let listed = is_spelt_out(text) || decks::api_file(text).is_some();
            let deck = decks::read(engine, text, Team::BOTH[side]).map_err(|fault| match filed.is_empty() || listed {
                true => fault,
                false => Fault::unknown("deck", text, filed.iter().map(|(name, _)| name.as_str())).in_field(flag),
            });
            let deck = deck?.checked(engine);
            let name = if listed { format!("deck {}", side + 1) } else { text.to_owned() };
            Ok::<_, Fault>(Entrant::new(name, deck.map_err(|fault| fault.in_field(flag))?, bot))
        };
        let mut pair = [
            entrant(0, "--blue", self.blue.as_deref(), "giant-princes")?,
            entrant(1, "--red", self.red.as_deref(), "hog-cycle")?,
        ];
        for (entrant, level) in pair.iter_mut().zip(self.levels.get(engine)?) {
            entrant.deck = level.into_iter().fold(entrant.deck.clone(), Deck::at_level);
        }
        if pair[0].name == pair[1].name {
            pair.iter_mut().zip([" A", " B"]).for_each(|(entrant, letter)| entrant.name.push_str(letter));
        }
        Ok(pair)
    }
}
