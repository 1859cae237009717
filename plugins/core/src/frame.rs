//! Frames: a battle at one tick as plain data, for traces, pictures and bots. Reading one needs no engine.

use serde::{Deserialize, Deserializer, Serialize};

use crate::cue::Source;
use crate::events::BattleEvent;
use crate::geometry::Point;
use crate::name::Name;
use crate::seats::Team;
use crate::unit::{Kind, UnitId};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A trace has null for what its source did not know, and names it in `unknown`.
fn or_default<'de, T: Default + Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

fn each_or_zero<'de, D: Deserializer<'de>>(from: D) -> Result<[i32; 2], D::Error> {
    <[Option<i32>; 2]>::deserialize(from).map(|sides| sides.map(Option::unwrap_or_default))
}

/// The state after some number of ticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Frame {
    /// The ticks finished.
    pub tick: u32,
    /// The state's hash in hexadecimal, if it was asked for.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub hash: String,
    /// Elixir in thousandths, Blue first. Only a match fills it in; it is here for the released API and traces.
    #[serde(deserialize_with = "each_or_zero")]
    pub elixir: [i32; 2],
    /// The score of any game, Blue first, under the match's word for it, which was released.
    pub crowns: [i32; 2],
    /// Everything that has hitpoints, in creation order.
    pub units: Vec<UnitView>,
    /// Shots in flight.
    #[serde(skip_serializing_if = "is_default")]
    pub shots: Vec<ShotView>,
    /// Areas that are acting or about to.
    #[serde(skip_serializing_if = "is_default")]
    pub areas: Vec<AreaView>,
    /// Each side's cards, Blue first.
    pub hands: [HandView; 2],
    /// Ticks until the period ends.
    pub ticks_left: u32,
    /// The period's name.
    #[serde(skip_serializing_if = "is_default")]
    pub period: Option<Name>,
    /// Other figures that a game or a mod shows, by name.
    #[serde(skip_serializing_if = "is_default")]
    pub figures: Vec<(Name, i32)>,
    /// What happened in the tick that led here.
    #[serde(skip_serializing_if = "is_default")]
    pub events: Vec<BattleEvent>,
    /// Whether the battle has ended.
    #[serde(skip_serializing_if = "is_default")]
    pub over: bool,
    /// Who won.
    #[serde(skip_serializing_if = "is_default")]
    pub winner: Option<Team>,
    /// In another program's recording, the fields of the frame and of all its units that the source does not tell.
    #[serde(skip_serializing_if = "is_default")]
    pub unknown: Vec<Name>,
    /// If a recording skips this tick, the earlier one whose frame stands in for it.
    #[serde(skip_serializing_if = "is_default")]
    pub held_from: Option<u32>,
}

/// A unit in a frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the plain fields copy the components of their names")]
pub struct UnitView {
    pub id: UnitId,
    pub team: Team,
    pub kind: Kind,
    pub name: Name,
    pub x: i32,
    pub y: i32,
    #[serde(deserialize_with = "or_default")]
    pub hp: i32,
    #[serde(deserialize_with = "or_default")]
    pub max_hp: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shield: i32,
    #[serde(default, deserialize_with = "or_default")]
    pub radius: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flies: bool,
    #[serde(default, deserialize_with = "or_default")]
    pub facing: Point,
    /// The names of its conditions and buffs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<UnitId>,
    /// Attack range, edge to edge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: i32,
    /// Sight range, edge to edge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sight: i32,
    /// How far a charge has built, in percent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub charge: i32,
    /// The corners of its route, nearest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub route: Vec<Point>,
    /// How far other bodies moved it in the last tick.
    #[serde(default, skip_serializing_if = "is_default")]
    pub push: Point,
    /// The side of the square that it keeps others from being placed on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub footprint: i32,
    /// The fields that a recording does not tell of this unit alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unknown: Vec<Name>,
}

impl UnitView {
    /// Its centre.
    pub fn position(&self) -> Point {
        Point::new(self.x, self.y)
    }
}

/// A shot in a frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShotView {
    /// Who shot it.
    pub team: Team,
    /// The card behind it.
    pub card: Name,
    /// Where it is.
    pub at: Point,
    /// Where it is going.
    pub aim: Point,
}

impl ShotView {
    /// A shot on its way from `at` to `aim`.
    pub fn new(source: Source, at: Point, aim: Point) -> Self {
        Self { team: source.team, card: source.card, at, aim }
    }
}

/// An area in a frame: a box with rounded corners, which is a circle if the box has no size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AreaView {
    /// Whose it is.
    pub team: Team,
    /// The card behind it.
    pub card: Name,
    /// Its centre.
    pub at: Point,
    /// How far it reaches beyond the box.
    pub radius: i32,
    /// Half the box's sides.
    #[serde(default, skip_serializing_if = "is_default")]
    pub half_sides: Point,
    /// Whether it has yet to act.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pending: bool,
}

impl AreaView {
    /// A circle that is acting.
    pub fn new(source: Source, at: Point, radius: i32) -> Self {
        Self { team: source.team, card: source.card, at, radius, half_sides: Point::ZERO, pending: false }
    }
}

/// One side's cards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct HandView {
    /// The hand, with `None` for a slot that waits for its card.
    pub slots: Vec<Option<CardView>>,
    /// The card that is drawn next.
    pub next: Option<CardView>,
    /// The abilities of the side's units on the field.
    #[serde(skip_serializing_if = "is_default")]
    pub abilities: Vec<AbilityView>,
    /// What a recording does not tell of this side: `slots` for those without a card, `next`, `abilities` or `elixir`.
    #[serde(skip_serializing_if = "is_default")]
    pub unknown: Vec<Name>,
}

/// A card in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardView {
    /// The name by which it is played.
    pub name: Name,
    /// What it costs now, or -1 for a card of a recording that we do not know.
    pub cost: i32,
    /// The definition that it plays now, if that is another: an evolution or a hero.
    #[serde(default, skip_serializing_if = "is_default")]
    pub form: Option<Name>,
    /// Plays made toward its evolution, and plays needed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub evolution: Option<(u8, u8)>,
    /// How many are left, in a game where cards run out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: Option<i32>,
}

/// An ability's button.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AbilityView {
    /// The card by which it is pressed.
    pub card: Name,
    /// What a press costs.
    pub cost: i32,
    /// Whether it can be pressed now, elixir aside.
    pub ready: bool,
}

impl AbilityView {
    /// A button.
    pub fn new(card: Name, cost: i32, ready: bool) -> Self {
        Self { card, cost, ready }
    }
}

impl CardView {
    /// A card and its cost.
    pub fn new(name: Name, cost: i32) -> Self {
        Self { name, cost, form: None, evolution: None, left: None }
    }
}

/// The terrain, which no battle changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Board {
    /// The side of a cell, in millitiles.
    pub cell: i32,
    /// A row for each y, from 0: `.` land, `=` road, `~` water, `x` closed land, `#` closed road.
    pub rows: Vec<String>,
}

impl Board {
    /// A board of square cells.
    pub fn new(cell: i32, rows: Vec<String>) -> Self {
        Self { cell, rows }
    }

    /// The far corner.
    pub fn size(&self) -> Point {
        Point::new(self.rows.first().map_or(0, String::len) as i32, self.rows.len() as i32).ratio(self.cell, 1)
    }
}

impl Frame {
    /// A unit, by its id.
    pub fn unit(&self, id: UnitId) -> Option<&UnitView> {
        self.units.iter().find(|unit| unit.id == id)
    }
}
