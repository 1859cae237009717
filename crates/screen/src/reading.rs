//! What one picture shows. Whatever comes in pairs has Blue first, and Blue is at the bottom.

use std::fmt;

use crate::arena::Arena;
use crate::layout::View;
use crate::picture::Area;

/// All that was read from a picture of a match.
#[derive(Clone, Debug)]
pub struct Reading {
    /// Whose screen it is.
    pub view: View,
    /// The hands that it shows.
    pub hands: [Option<Hand>; 2],
    /// The match's clock.
    pub timer: Option<Timer>,
    /// The hitpoints of each of [`TOWERS`](crate::TOWERS), with 0 for a ruin. A king shows none until it is hurt.
    pub towers: [Option<u32>; 6],
    /// The troops, buildings and spells on the board.
    pub units: Vec<Unit>,
    /// The signs of a recent play.
    pub marks: Vec<Mark>,
    /// Where the tiles are.
    pub arena: Arena,
}

/// A side's cards and elixir.
#[derive(Clone, Debug)]
pub struct Hand {
    /// From the left.
    pub slots: [Slot; 4],
    /// Where those are.
    pub areas: [Area; 4],
    /// The card that will be drawn next, if it was recognised.
    pub next: Option<String>,
    /// The whole number.
    pub elixir: u8,
}

/// One of the four places of a hand.
#[derive(Clone, Debug, PartialEq)]
pub enum Slot {
    /// Its card has been played, or is being dragged.
    Empty,
    /// A card, by its name in the [`Portraits`](crate::Portraits).
    Card {
        /// Such as `the-log` or `archers-ev1`.
        name: String,
        /// Whether it is greyed out for lack of elixir.
        is_grey: bool,
        /// Whether it has no portrait, and was named by its cost and what else is known.
        is_guess: bool,
    },
    /// A card that is like no portrait, or one in flight.
    Unknown {
        /// The number on it.
        cost: Option<u8>,
    },
}

/// The match's clock, which counts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    /// The seconds that are left.
    pub seconds: u16,
    /// Whether they are those of overtime.
    pub is_overtime: bool,
}

/// Something on the board.
#[derive(Clone, Debug)]
pub struct Unit {
    /// The name of a class of sprites, such as `archer`.
    pub name: String,
    /// 0 for Blue, and 1 for Red.
    pub side: usize,
    /// Its middle in the picture.
    pub pixel: [f32; 2],
    /// Where it stands, in tiles.
    pub place: [f32; 2],
    /// How sure it is that something is there, up to 1.
    pub confidence: f32,
    /// How sure its name is.
    pub name_confidence: f32,
}

/// A sign of a recent play.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// The side of a deploy clock. None for the drop that rises from where elixir was spent.
    pub clock: Option<usize>,
    /// Where it is drawn, in tiles.
    pub place: [f32; 2],
    /// How sure it is, up to 1.
    pub confidence: f32,
}

/// The tile that holds a place, or the nearest one.
pub fn tile([x, y]: [f32; 2]) -> [u8; 2] {
    [(x as u8).min(17), (y as u8).min(31)]
}

impl Slot {
    /// The card's name, `empty` or `unknown`.
    pub fn name(&self) -> &str {
        match self {
            Self::Empty => "empty",
            Self::Card { name, .. } => name,
            Self::Unknown { .. } => "unknown",
        }
    }
}

impl fmt::Display for Timer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{:02}", self.seconds / 60, self.seconds % 60)
    }
}
