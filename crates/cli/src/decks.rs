//! The options that give decks and levels.

use std::path::{Path, PathBuf};

use clap::Args;
use crowntick_battle::deck::api::Listing;
use crowntick_battle::deck::{check_level, is_link};
use crowntick_battle::prelude::*;
use crowntick_files::{io_fault, read_text};

const FLAGS: [&str; 2] = ["--blue", "--red"];

/// Parts `log.json#3` into a file from the game's API and what is taken of it.
pub(crate) fn api_file(text: &str) -> Option<(&Path, &str)> {
    let is_json = |path: &str| path.to_ascii_lowercase().ends_with(".json");
    let (path, choice) = text.rsplit_once('#').filter(|(path, _)| is_json(path)).unwrap_or((text, ""));
    (is_json(path) && !is_link(text) || Path::new(path).is_file() && is_json(path)).then(|| (Path::new(path), choice))
}

/// The files that `--blue` and `--red` read.
pub(crate) fn files(texts: [&Option<String>; 2]) -> Vec<PathBuf> {
    texts.into_iter().flatten().filter_map(|text| Some(api_file(text)?.0.to_owned())).collect()
}

/// The deck that is given for a side, in any of the ways to write one or as a file from the game's API.
pub(crate) fn read(engine: &Engine, text: &str, team: Team) -> Result<Deck, Fault> {
    let deck = match api_file(text) {
        Some((path, choice)) => read_text(path).and_then(|json| {
            let (number, side) = chosen(choice, team)?;
            Listing::from_json(&json).and_then(|it| it.deck(engine, number, side)).map_err(|it| io_fault(path, it))
        }),
        None if Listing::is_in(text) => Listing::from_json(text).and_then(|it| it.deck(engine, 1, team)),
        None => text.parse(),
    };
    deck.map_err(|fault| fault.in_field(FLAGS[team.index()]))
}

/// The entry and the side that `3`, `opponent` or `3:team` names.
fn chosen(choice: &str, team: Team) -> Result<(usize, Team), Fault> {
    choice.split(':').filter(|part| !part.is_empty()).try_fold((1, team), |(number, side), part| match part.parse() {
        Ok(number) => Ok((number, side)),
        _ if part.eq_ignore_ascii_case("team") => Ok((number, Team::Blue)),
        _ if part.eq_ignore_ascii_case("opponent") => Ok((number, Team::Red)),
        _ => Err(Fault::new(format!("after `#` comes a battle's number, `team` or `opponent`, and not `{part:.80}`"))),
    })
}

/// Gives a scenario's sides the decks of `--blue` and `--red`.
pub(crate) fn replace(engine: &Engine, scenario: &mut Scenario, texts: [&Option<String>; 2]) -> Result<(), Fault> {
    let engine = engine.for_scenario(scenario)?;
    for (team, side) in Team::BOTH.into_iter().zip([&mut scenario.blue, &mut scenario.red]) {
        if let Some(text) = texts[team.index()] {
            side.replace_deck(read(&engine, text, team)?);
        }
    }
    Ok(())
}

#[derive(Args)]
pub(crate) struct LevelOptions {
    /// The level of every card and tower, in place of any that the decks give. If nothing gives one, it is 11
    #[arg(long, value_name = "N")]
    level: Option<u8>,
    /// As --level, for the deck of --blue alone
    #[arg(long, value_name = "N")]
    blue_level: Option<u8>,
    /// As --level, for the deck of --red alone
    #[arg(long, value_name = "N")]
    red_level: Option<u8>,
}

impl LevelOptions {
    /// The level that is asked for each side.
    pub fn get(&self, engine: &Engine) -> Result<[Option<u8>; 2], Fault> {
        for (level, flag) in
            [(self.level, "--level"), (self.blue_level, "--blue-level"), (self.red_level, "--red-level")]
        {
            level.map_or(Ok(()), |level| check_level(engine, level)).map_err(|fault| fault.in_field(flag))?;
        }
        Ok([self.blue_level, self.red_level].map(|own| own.or(self.level)))
    }

    /// Brings all of a scenario's side to the level that is asked for it.
    pub fn apply(&self, engine: &Engine, scenario: &mut Scenario) -> Result<(), Fault> {
        for (team, level) in Team::BOTH.into_iter().zip(self.get(engine)?) {
            let (Some(level), side) = (level, scenario.side_mut(team)) else { continue };
            side.replace_deck(side.deck.clone().at_level(level));
            side.level = level;
        }
        Ok(())
    }
}
