//! Every card and unit that can be placed, to search.

use crowntick_battle::deck::{find_entry, letters};
use crowntick_battle::prelude::*;
use crowntick_royale::Card;

/// A card to play, or a single unit to place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// Its name.
    pub name: Name,
    /// A card's cost. A unit has none.
    pub cost: Option<i32>,
}

impl Item {
    /// The card of this name.
    pub fn card(engine: &Engine, name: Name) -> Result<Self, Fault> {
        let name = find_entry(engine, name)?;
        Ok(Self { name, cost: engine.library().definition(name)?.get::<Card>().map(|card| card.cost.0) })
    }

    /// Whether it is a card.
    pub fn is_card(self) -> bool {
        self.cost.is_some()
    }
}

/// An engine's cards and units, a mod's included.
pub struct Shelf {
    engine: Engine,
    /// Sorted by name, each with the letters that a search looks through.
    items: Vec<(Item, String)>,
}

impl Shelf {
    /// Reads every definition.
    pub fn of(engine: &Engine) -> Self {
        let library = engine.library();
        let mut items = Vec::new();
        for definition in library.data().names().into_iter().filter_map(|name| library.definition(name).ok()) {
            let name = definition.name();
            let card = definition.get::<Card>().map(|card| Item { name, cost: Some(card.cost.0) });
            let body = definition.get::<Body>().filter(|body| body.kind != Kind::Tower);
            let unit = body.map(|_| Item { name, cost: None });
            items.extend(card.into_iter().chain(unit).map(|item| (item, letters(name.as_str()))));
        }
        items.sort_by(|(_, one), (_, other)| one.cmp(other));
        Self { engine: engine.clone(), items }
    }

    /// The cards, or else the units, whose names hold every word of a text. What the text is a name or a short name of
    /// comes first, and then those that start with it.
    pub fn search(&self, text: &str, cards: bool) -> Vec<Item> {
        let (whole, words) = (letters(text), text.split_whitespace().map(letters).collect::<Vec<_>>());
        let meant = (!whole.is_empty()).then(|| self.engine.card_called(Name::new(text.trim())).ok()).flatten();
        let is_found = |(item, name): &&(Item, String)| {
            item.is_card() == cards && (Some(item.name) == meant || words.iter().all(|word| name.contains(word)))
        };
        let mut found: Vec<_> = self.items.iter().filter(is_found).collect();
        found.sort_by_key(|(item, name)| (*name != whole, Some(item.name) != meant, !name.starts_with(&whole)));
        found.into_iter().map(|(item, _)| *item).collect()
    }
}
