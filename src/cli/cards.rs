//! `crowntick cards`.

use std::io::Write;

use clap::Args;
use serde_json::json;

use super::Stop;
use super::options::DataOptions;
use crate::EngineBuilder;
use crate::prelude::*;

/// List the cards and the built-in decks, or show one card
#[derive(Args)]
pub(super) struct Cards {
    /// The card or unit to show, with mods applied
    name: Option<String>,
    /// Print the list as one line of JSON for each card
    #[arg(long, conflicts_with = "name")]
    json: bool,
    #[command(flatten)]
    data: DataOptions,
}

impl Cards {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let engine = self.data.engine(builder)?;
        if let Some(name) = &self.name {
            let definition = engine.library().definition(Name::new(name))?;
            return Ok(writeln!(out, "{:?}: {:#}", definition.name(), definition.source())?);
        }
        if self.json {
            for (definition, card) in engine.cards() {
                let (name, cost) = (definition.name(), card.cost);
                writeln!(
                    out,
                    "{}",
                    json!({"name": name, "id": card.id, "cost": cost, "kind": card.kind, "rarity": card.rarity})
                )?;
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
        Ok(Deck::builtin().iter().try_for_each(|(name, deck)| writeln!(out, "{name:16} {deck}"))?)
    }
}
