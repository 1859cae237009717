//! Plays that have not been made yet.

use crowntick_core::frame::UnitView;
use crowntick_core::prelude::{Name, Point, Team};
use serde::{Deserialize, Serialize};

/// What a card would bring, and where.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preview {
    /// Whose it is.
    pub team: Team,
    /// The card, or its form.
    pub card: Name,
    /// Where the player points.
    pub tap: Point,
    /// Where it lands.
    pub at: Point,
    /// The units that it brings, each where it first stands.
    pub units: Vec<UnitView>,
    /// The radius of the area that it covers, or 0.
    pub radius: i32,
    /// Two corners of the ground that it rolls over.
    pub sweep: Option<(Point, Point)>,
    /// Why a match would refuse that tap.
    pub objection: Option<&'static str>,
    /// Whether it cannot be played there at all. A sandbox plays it over an objection.
    pub is_refused: bool,
}

impl Preview {
    /// A card on the point of its tap, which brings nothing yet.
    pub fn new(team: Team, card: Name, tap: Point) -> Self {
        let (units, sweep, objection) = Default::default();
        Self { team, card, tap, at: tap, units, radius: 0, sweep, objection, is_refused: false }
    }
}

/// A play that is advised.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Advice {
    /// For whom.
    pub team: Team,
    /// The card.
    pub card: Name,
    /// Its tile.
    pub at: Point,
    /// The other tiles that serve as well.
    pub tiles: Vec<Point>,
    /// Its place among the answers, from 1.
    pub rank: usize,
    /// What to say beside it, if it belongs to the answer in hand. The others are drawn small.
    pub caption: Option<String>,
}
