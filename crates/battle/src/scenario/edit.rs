//! Changes that a scenario makes to its battle between two ticks, as a person does in the sandbox.

use crowntick_core::notation;
use crowntick_core::prelude::*;

/// A change to the battle that no rule makes. Frame `tick` shows it, and the commands of that tick are judged after it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edit {
    /// The frame that it changes.
    #[serde(deserialize_with = "notation::read")]
    pub tick: u32,
    /// The side whose unit, tower, elixir or seat it changes.
    pub team: Team,
    /// What it does.
    pub change: EditKind,
}

/// What an [`Edit`] does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line describes its fields")]
pub enum EditKind {
    /// Puts one unit on a point, deployed, as a [`Placement`](crate::Placement) does in the first frame.
    Place {
        card: Name,
        #[serde(deserialize_with = "notation::read")]
        at: Point,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        hitpoints: Option<i32>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        level: Option<u8>,
    },
    /// Moves a troop or a building to a point.
    Move {
        unit: UnitId,
        #[serde(deserialize_with = "notation::read")]
        to: Point,
    },
    /// Takes a troop or a building off the field, with no death.
    Remove { unit: UnitId },
    /// Sets the hitpoints of a troop or a building.
    Hitpoints { unit: UnitId, to: i32 },
    /// Sets the hitpoints of a tower. A princess falls with 0, and one that has fallen stands again with more.
    Tower { site: Site, to: i32 },
    /// Sets the side's whole elixir.
    Elixir { to: Count },
    /// Hands the side to a bot, which starts with no memory. The bot `idle` never plays.
    Bot { name: Name },
}

/// The place of one of a side's towers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Site {
    /// The king's.
    King,
    /// The princess's at low x.
    Left,
    /// The princess's at high x.
    Right,
}

impl Site {
    /// All three, in the order in which the match lists them.
    pub const ALL: [Self; 3] = [Self::King, Self::Left, Self::Right];
}

impl Edit {
    pub(crate) const NO_UNIT: Refusal = Refusal::new("EDIT_NO_UNIT", "the side has no such troop or building");
    pub(crate) const OUT_OF_RANGE: Refusal = Refusal::new("EDIT_OUT_OF_RANGE", "the unit cannot have those hitpoints");
    pub(crate) const NOT_PLACED: Refusal =
        Refusal::new("EDIT_NOT_PLACED", "the card brings no unit, or the field is full");
    pub(crate) const NO_BOT: Refusal = Refusal::new("EDIT_NO_BOT", "the bot's file can no longer be read");
    pub(crate) const TOO_LATE: Refusal = Refusal::new("EDIT_TOO_LATE", "the battle has ended");

    /// A change to one side in a frame.
    pub fn new(tick: u32, team: Team, change: EditKind) -> Self {
        Self { tick, team, change }
    }

    /// Whether a refusal is that of an edit, and not of a command.
    #[doc(hidden)]
    pub fn is_refused_by(reason: Refusal) -> bool {
        [Self::NO_UNIT, Self::OUT_OF_RANGE, Self::NOT_PLACED, Self::NO_BOT, Self::TOO_LATE].contains(&reason)
    }

    /// The bot that it seats.
    #[doc(hidden)]
    pub fn bot(&self) -> Option<Name> {
        if let EditKind::Bot { name } = self.change { Some(name) } else { None }
    }

    /// The card or unit that it places.
    pub(crate) fn card(&self) -> Option<Name> {
        if let EditKind::Place { card, .. } = self.change { Some(card) } else { None }
    }

    /// What a refusal calls it.
    pub(crate) fn title(&self) -> Name {
        match self.change {
            EditKind::Place { card, .. } => card,
            EditKind::Move { .. } => name!("Move"),
            EditKind::Remove { .. } => name!("Remove"),
            EditKind::Hitpoints { .. } => name!("Hitpoints"),
            EditKind::Tower { .. } => name!("Tower"),
            EditKind::Elixir { .. } => name!("Elixir"),
            EditKind::Bot { .. } => name!("Bot"),
        }
    }
}
