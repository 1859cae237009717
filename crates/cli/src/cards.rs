//! `crowntick cards`.

use std::io::Write;

use clap::{ArgGroup, Args};
use crowntick_battle::deck::find_entry;
use crowntick_battle::prelude::*;
use crowntick_battle::season;
use crowntick_battle::{EngineBuilder, describe};
use crowntick_royale::{Card, Form};
use serde_json::{Value, json};

use crate::Stop;
use crate::options::DataOptions;

/// List the cards and the built-in decks, or show one card
#[derive(Args)]
#[command(group = ArgGroup::new("figures").args(["name", "json"]).multiple(true))]
pub(crate) struct Cards {
    /// The card or unit to show as it will play, with mods applied
    name: Option<String>,
    /// The level to show it at
    #[arg(long, default_value_t = 11, requires = "figures")]
    level: u8,
    /// Show its data instead, as a mod to save and edit
    #[arg(long, requires = "name", conflicts_with = "level")]
    ron: bool,
    /// Print one line of JSON for each card, with its stats
    #[arg(long, conflicts_with = "ron")]
    json: bool,
    #[command(flatten)]
    data: DataOptions,
}

impl Cards {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let builder = builder.game(crowntick_royale::ROYALE);
        let engine = self.data.engine(builder.clone())?;
        if let Some(name) = self.name.as_deref().map(Name::new) {
            // The library knows units too, and decks know more ways to write a card.
            let is_exact = engine.library().data().names().contains(&name);
            let name = if is_exact { name } else { find_entry(&engine, name)? };
            if self.json {
                return Ok(writeln!(out, "{}", self.line(&engine, name)?)?);
            }
            let text = match self.ron {
                true => describe::source_over(
                    builder.season(engine.season().as_str()).build()?.library().data(),
                    &engine,
                    name,
                ),
                false => describe::sheet(&engine, name, self.level),
            };
            write!(out, "{}", text?)?;
            return Ok(if self.ron { Ok(()) } else { writeln!(out, "\n{}", season::note(engine.season())) }?);
        }
        if self.json {
            for (definition, _) in engine.cards() {
                writeln!(out, "{}", self.line(&engine, definition.name())?)?;
            }
            return Ok(());
        }
        writeln!(out, "{:26} {:>4}  {:9} Rarity", "Card", "Cost", "Kind")?;
        for (definition, card) in engine.cards() {
            writeln!(
                out,
                "{:26} {:4}  {:9} {:?}",
                definition.name(),
                card.cost.0,
                format!("{:?}", card.kind),
                card.rarity
            )?;
        }
        writeln!(out, "\n{:16} Cards", "Deck")?;
        Deck::builtin().iter().try_for_each(|(name, deck)| writeln!(out, "{name:16} {deck}"))?;
        let troops: Vec<_> = engine.tower_troops().map(Name::as_str).collect();
        Ok(writeln!(out, "\nTower troops: {}\n{}", troops.join(", "), season::note(engine.season()))?)
    }

    /// A unit that is no card has only its name and its stats.
    fn line(&self, engine: &Engine, name: Name) -> Result<Value, Fault> {
        let definition = engine.library().definition(name)?;
        let face = |card: &Card| {
            let (name, cycles) = (definition.name(), card.form.and_then(Form::cycles));
            json!({"name": name, "id": card.id, "cost": card.cost, "kind": card.kind, "rarity": card.rarity, "cycles": cycles})
        };
        let mut line = definition.get().map_or_else(|| json!({"name": definition.name()}), face);
        describe::stats(engine, name, self.level)?.into_iter().for_each(|(key, value)| line[key] = value);
        Ok(line)
    }
}
