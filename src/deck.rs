//! Decks, and the ways in which people write them.

use std::collections::BTreeMap;
use std::str::FromStr;

use crowntick_royale::{DECK_SIZE, Form, check_forms};
use serde::de::{self, Deserializer};

use crate::prelude::*;
use crate::{Card, builtin};

/// Eight cards, in the order of an unshuffled deal.
///
/// As text it is card names or official ids joined by commas, the name of a built-in deck, or the game's share link.
/// An evolution or a hero is written `Evo Knight` or `Hero Knight`, or as sites do: `knight-ev1`, `knight-hero`.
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
        let (mut cards, mut bases) = (Vec::new(), Vec::new());
        for (index, &entry) in self.0.iter().enumerate() {
            let card = find_entry(engine, entry).map_err(|fault| (Some(index), fault))?;
            let base = base_of(engine, card);
            if bases.contains(&base) {
                return Err((Some(index), Fault::new(format!("`{base}` is in the deck twice"))));
            }
            bases.push(base);
            cards.push(card);
        }
        check_forms(engine.library(), &cards).map_err(|fault| (None, fault))?;
        Ok(cards)
    }
}

/// The words that people put before or after a card's name to mean one of its forms.
const FORM_WORDS: [(&str, &str); 5] =
    [("evolution", "Evo"), ("evolved", "Evo"), ("evo", "Evo"), ("ev1", "Evo"), ("hero", "Hero")];

/// The card by which a name or an official id is played, as its own file spells it. A form gives its base card.
pub(crate) fn find_card(engine: &Engine, entry: Name) -> Result<Name, Fault> {
    find_entry(engine, entry).map(|card| base_of(engine, card))
}

/// The base card of a form, and any other name itself.
pub(crate) fn base_of(engine: &Engine, name: Name) -> Name {
    form_of(engine, name).map_or(name, Form::base)
}

pub(crate) fn form_of(engine: &Engine, name: Name) -> Option<Form> {
    engine.library().definition(name).ok()?.get::<Card>()?.form
}

/// The card or form that a name or an official id stands for, as its own file spells it.
pub(crate) fn find_entry(engine: &Engine, entry: Name) -> Result<Name, Fault> {
    if let Ok(id) = entry.as_str().parse::<u32>() {
        let found = engine.cards().find(|(_, card)| card.id == Some(id) && card.form.is_none());
        return found
            .map(|(definition, _)| definition.name())
            .ok_or_else(|| Fault::new(format!("no card has the id {id}")));
    }
    if let Some(found) = look_up(engine, entry) {
        return found;
    }
    let text = entry.as_str().to_lowercase().replace(['(', ')'], " ");
    for (word, prefix) in FORM_WORDS {
        let Some(rest) = text.trim().strip_suffix(word).or_else(|| text.trim().strip_prefix(word)) else { continue };
        if let Some(found) = look_up(engine, Name::new(&format!("{prefix} {rest}"))) {
            return found;
        } else if let Some(Ok(base)) = look_up(engine, Name::new(rest)) {
            return Err(Fault::new(format!("`{base}` has no such form: there is no `{prefix} {base}`")));
        }
    }
    Err(Fault::unknown("card", entry.as_str(), engine.cards().map(|(definition, _)| definition.name().as_str())))
}

/// The card of exactly this name, or what is wrong with its data.
fn look_up(engine: &Engine, name: Name) -> Option<Result<Name, Fault>> {
    match engine.library().definition(name) {
        Ok(definition) => definition.get::<Card>().map(|_| Ok(definition.name())),
        Err(fault) => engine.library().data().names().contains(&name).then_some(Err(fault)),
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
