//! Decks, and the ways in which people write them.

use std::collections::BTreeMap;
use std::str::FromStr;

use crowntick_royale::DECK_SIZE;
use serde::de::{self, Deserializer};

use crate::prelude::*;
use crate::{Card, builtin};

/// Eight cards, in the order of an unshuffled deal.
///
/// As text it is card names or official ids joined by commas, the name of a built-in deck, or the game's share link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Deck(Vec<Name>);

impl Deck {
    /// A deck of these cards. It is checked when a battle starts.
    pub fn new<T: Into<Name>>(cards: impl IntoIterator<Item = T>) -> Self {
        Self(cards.into_iter().map(Into::into).collect())
    }

    /// The built-in decks, by name.
    pub fn builtin() -> BTreeMap<String, Self> {
        let (_, file) = builtin::files("decks.ron").next().expect("the decks are built in");
        file.read().expect("the built-in decks are lists of names")
    }

    /// The cards as they were written.
    pub fn cards(&self) -> &[Name] {
        &self.0
    }

    /// The definition behind each entry. A fault comes with the position of its entry, if it has one.
    pub(crate) fn resolve(&self, engine: &Engine) -> Result<Vec<Name>, (Option<usize>, Fault)> {
        if self.0.len() != DECK_SIZE {
            return Err((None, Fault::new(format!("a deck has {DECK_SIZE} cards, and this one has {}", self.0.len()))));
        }
        let mut cards = Vec::new();
        for (index, &entry) in self.0.iter().enumerate() {
            let card = find_card(engine, entry).map_err(|fault| (Some(index), fault))?;
            if cards.contains(&card) {
                return Err((Some(index), Fault::new(format!("`{card}` is in the deck twice"))));
            }
            cards.push(card);
        }
        Ok(cards)
    }
}

/// The card that a name or an official id stands for, as its own file spells it.
pub(crate) fn find_card(engine: &Engine, entry: Name) -> Result<Name, Fault> {
    if let Ok(id) = entry.as_str().parse::<u32>() {
        let found = engine.cards().find(|(_, card)| card.id == Some(id));
        return found
            .map(|(definition, _)| definition.name())
            .ok_or_else(|| Fault::new(format!("no card has the id {id}")));
    }
    match engine.library().definition(entry) {
        Ok(definition) if definition.get::<Card>().is_some() => Ok(definition.name()),
        Err(fault) if engine.library().data().names().contains(&entry) => Err(fault),
        _ => Err(Fault::unknown(
            "card",
            entry.as_str(),
            engine.cards().map(|(definition, _)| definition.name().as_str()),
        )),
    }
}

impl FromStr for Deck {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let linked = text
            .rsplit_once("deck=")
            .map(|(_, rest)| rest.split('&').next().unwrap_or(rest).replace("%3B", ";").replace("%3b", ";"));
        let list = linked.as_deref().unwrap_or(text).trim();
        if linked.is_some() || list.contains([',', ';']) {
            return Ok(Self::new(list.split([',', ';']).map(str::trim).filter(|entry| !entry.is_empty())));
        }
        let decks = Self::builtin();
        let found = decks.iter().find(|(name, _)| Name::new(name) == list).map(|(_, deck)| deck.clone());
        found.ok_or_else(|| Fault::unknown("deck", list, decks.keys().map(String::as_str)))
    }
}

impl<'de> Deserialize<'de> for Deck {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Deck;
            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("a list of cards, or the name of a deck")
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Deck, E> {
                text.parse().map_err(E::custom)
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, cards: A) -> Result<Deck, A::Error> {
                Deserialize::deserialize(de::value::SeqAccessDeserializer::new(cards)).map(Deck)
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

impl std::fmt::Display for Deck {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(&self.0.iter().map(|card| card.as_str()).collect::<Vec<_>>().join(", "))
    }
}
