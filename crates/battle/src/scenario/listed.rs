//! What a scenario lists: units, plays and presses, and when its bots take over.

use crowntick_core::notation;
use crowntick_core::prelude::*;

/// A unit that is on the field, deployed, in the first frame.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placement {
    /// Its team.
    pub team: Team,
    /// A unit, or a card that stands for its first unit.
    pub card: Name,
    /// Exactly where it stands.
    #[serde(deserialize_with = "notation::read")]
    pub at: Point,
    /// The hitpoints that it has left, if it is not whole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hitpoints: Option<i32>,
    /// Its level, if not the one that its side gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
}

impl Placement {
    /// One unit on a point.
    pub fn new(team: Team, card: impl Into<Name>, at: impl Into<Point>) -> Self {
        Self { team, card: card.into(), at: at.into(), hitpoints: None, level: None }
    }
}

/// A card to play.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of `Command`")]
pub struct TimedPlay {
    #[serde(deserialize_with = "notation::read")]
    pub tick: u32,
    pub team: Team,
    pub card: Name,
    #[serde(deserialize_with = "notation::read")]
    pub at: Point,
}

/// A card that is played from outside the deck, at no cost.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FreePlay {
    /// When.
    #[serde(deserialize_with = "notation::read")]
    pub tick: u32,
    /// For whom.
    pub team: Team,
    /// The card, or one of its forms.
    pub card: Name,
    /// Exactly where it lands.
    #[serde(deserialize_with = "notation::read")]
    pub at: Point,
    /// Its level, if not the one that its side gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
}

impl FreePlay {
    /// A card on a point, at its side's level.
    pub fn new(tick: u32, team: Team, card: impl Into<Name>, at: impl Into<Point>) -> Self {
        Self { tick, team, card: card.into(), at: at.into(), level: None }
    }
}

/// When a scenario's bots begin to play.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Takeover {
    /// The first tick on which they are asked.
    #[serde(deserialize_with = "notation::read")]
    pub tick: u32,
    /// Seeds them, in place of the scenario's seed, which still deals the cards.
    #[serde(default)]
    pub seed: u64,
}

impl Takeover {
    /// Bots that play from a tick on, with the draws of a seed.
    pub fn new(tick: u32, seed: u64) -> Self {
        Self { tick, seed }
    }
}

/// An ability to press.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of `Command`")]
pub struct TimedAbility {
    #[serde(deserialize_with = "notation::read")]
    pub tick: u32,
    pub team: Team,
    pub card: Name,
}
