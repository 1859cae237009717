//! One side of a scenario.

use std::collections::BTreeMap;
use std::fmt;

use crowntick_core::notation;

use crate::deck::{base_of, find_card, find_tower_troop};
use crate::prelude::*;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// One side of a scenario.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Side {
    /// Its cards.
    pub deck: Deck,
    /// Who stands in its two side towers, such as `Cannoneer`. Without one it is the deck's, or else the Tower Princess.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tower_troop: Option<Name>,
    /// The bot that plays for it. Without one it gives only the listed commands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<Name>,
    /// The bot that takes over from its own once a person plays the other side. No file holds it.
    #[doc(hidden)]
    #[serde(skip)]
    pub bot_for_people: Option<Name>,
    /// Its elixir in the first frame, if not the rules' own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub elixir: Option<Count>,
    /// The level of its cards and towers.
    #[serde(default = "Side::tournament_level")]
    pub level: u8,
    /// The level of its towers, if another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tower_level: Option<u8>,
    /// The cards that have another level.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub levels: BTreeMap<String, u8>,
    /// Up to four cards that start in its hand, in slot order. The rest are dealt as usual.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hand: Vec<Name>,
    /// The plays already made toward each evolution.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub cycled: BTreeMap<String, u8>,
    /// The hitpoints of its towers that are not whole.
    #[serde(default, skip_serializing_if = "is_default")]
    pub towers: TowerHitpoints,
    /// Ticks between each of its commands and the effect. A real client has about 21.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "notation::read")]
    pub delay: u32,
}

/// What a side's towers have left. A princess with 0 has fallen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TowerHitpoints {
    /// The king.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub king: Option<i32>,
    /// The princess at low x.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<i32>,
    /// The princess at high x.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<i32>,
}

impl Side {
    /// A side with no bot, at level 11.
    pub fn new(deck: Deck) -> Self {
        Self {
            deck,
            tower_troop: None,
            bot: None,
            bot_for_people: None,
            elixir: None,
            level: Self::tournament_level(),
            tower_level: None,
            levels: BTreeMap::new(),
            hand: Vec::new(),
            cycled: BTreeMap::new(),
            towers: TowerHitpoints::default(),
            delay: 0,
        }
    }

    /// The same side, played by a bot.
    pub fn with_bot(self, bot: &str) -> Self {
        Self { bot: Some(Name::new(bot)), ..self }
    }

    /// Takes another deck, whose tower troop and levels replace its own.
    #[doc(hidden)]
    pub fn replace_deck(&mut self, deck: Deck) {
        self.tower_troop = self.tower_troop.filter(|_| deck.tower_troop().is_none());
        self.tower_level = self.tower_level.filter(|_| deck.tower_level().is_none());
        if deck.levels().next().is_some() {
            self.levels.clear();
        }
        self.deck = deck;
    }

    /// Leaves only cards in the deck, under their own names. Its tower troop and levels move to the side's fields, where
    /// those are not given.
    #[doc(hidden)]
    pub fn spell_out(&mut self, engine: &Engine) {
        let deck = self.deck.spelt_by(engine);
        for (card, level) in deck.levels().map(|(card, level)| (base_of(engine, card), level)) {
            if !self.levels.keys().any(|key| find_card(engine, Name::new(key)).is_ok_and(|it| it == card)) {
                self.levels.insert(card.to_string(), level);
            }
        }
        let troop = self.tower_troop.or(deck.tower_troop());
        self.tower_troop = troop.and_then(|troop| find_tower_troop(engine, troop).unwrap_or(Some(troop)));
        self.tower_level = self.tower_level.or(deck.tower_level());
        self.deck = deck.only_cards();
    }

    fn tournament_level() -> u8 {
        11
    }
}

/// Its cards, with its tower troop and its levels if they are not the usual ones.
impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let troop = self.tower_troop.map(|troop| format!("; {troop}")).unwrap_or_default();
        let has_others = self.levels.len() < self.deck.cards().len();
        let cards = self.levels.values().copied().chain(has_others.then_some(self.level));
        let levels = cards.chain([self.tower_level.unwrap_or(self.level)]);
        let levels = match levels.fold((u8::MAX, 0), |(least, most), level| (least.min(level), most.max(level))) {
            (least, most) if least != most => format!("; levels {least} to {most}"),
            (level, _) if level != Self::tournament_level() => format!("; level {level}"),
            _ => String::new(),
        };
        formatter.pad(&format!("{}{troop}{levels}", self.deck))
    }
}
