//! What to show: a frame, and everything that is drawn with it.

use crowntick_core::frame::{Board, Frame};
use crowntick_core::prelude::{Name, Point, Team, UnitId};

use crate::plans::{Advice, Preview};

/// A frame and what is drawn with it. Start from [`Moment::new`], and set the fields that you need.
#[derive(Clone)]
#[non_exhaustive]
pub struct Moment<'a> {
    /// The frame.
    pub frame: &'a Frame,
    /// The frames that lead up to it, oldest first. Blasts and deaths in the last [`Self::MEMORY`] still show.
    pub earlier: Vec<&'a Frame>,
    /// How far things have come from the last earlier frame, at 0, to this one, at 1.
    pub progress: f32,
    /// The overlays.
    pub overlays: Overlays,
    /// Units to draw the eye to, such as those that a step changed.
    pub marked: &'a [UnitId],
    /// The unit that is being inspected. Its reach, route and target show, whatever the overlays.
    pub selected: Option<UnitId>,
    /// Another run's frame. Its units show as outlines where they differ.
    pub ghost: Option<&'a Frame>,
    /// Where a card may go. The rest of the board is shaded.
    pub ground: Option<&'a Ground>,
    /// The slot that a player has picked up.
    pub held: Option<(Team, usize)>,
    /// Where the held card would land.
    pub pointer: Option<Point>,
    /// What to call the players, Blue first.
    pub names: [&'a str; 2],
    /// What the held card would bring.
    #[doc(hidden)]
    pub preview: Option<&'a Preview>,
    /// The plays that wait for this frame's tick.
    #[doc(hidden)]
    pub waiting: &'a [Preview],
    /// The plays that are advised.
    #[doc(hidden)]
    pub advice: &'a [Advice],
    /// The cards that the seat's opponent has played, for a player's panel.
    #[doc(hidden)]
    pub seen: &'a [Name],
    /// How many times the board is enlarged. Labels grow less than it does, so more of them find room.
    #[doc(hidden)]
    pub zoom: f32,
}

impl<'a> Moment<'a> {
    /// The most earlier frames that make any difference.
    pub const MEMORY: usize = 20;

    /// A frame by itself.
    pub fn new(frame: &'a Frame) -> Self {
        Self {
            frame,
            earlier: Vec::new(),
            progress: 1.0,
            overlays: Overlays::default(),
            marked: &[],
            selected: None,
            ghost: None,
            ground: None,
            held: None,
            pointer: None,
            names: ["Blue", "Red"],
            preview: None,
            waiting: &[],
            advice: &[],
            seen: &[],
            zoom: 1.0,
        }
    }

    /// The frame of the tick before, if it is known.
    pub(crate) fn previous(&self) -> Option<&'a Frame> {
        self.earlier.last().copied().filter(|previous| previous.tick.checked_add(1) == Some(self.frame.tick))
    }

    /// The frames that are remembered and then this one, each with its age in ticks.
    pub(crate) fn recent(&self) -> impl Iterator<Item = (&'a Frame, f32)> {
        self.earlier.iter().copied().chain([self.frame]).filter_map(|frame| {
            let ticks = self.frame.tick.checked_sub(frame.tick).filter(|&ticks| ticks as usize <= Self::MEMORY)?;
            Some((frame, (ticks as f32 + self.progress - 1.0).max(0.0)))
        })
    }
}

/// Something that the rules use and the game does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`meaning` describes each")]
pub enum Overlay {
    Grid,
    Routes,
    Targets,
    Ranges,
    Collisions,
    Footprints,
    NoDeploy,
    Names,
}

impl Overlay {
    /// Every overlay.
    pub const ALL: [Self; 8] = [
        Self::Grid,
        Self::Routes,
        Self::Targets,
        Self::Ranges,
        Self::Collisions,
        Self::Footprints,
        Self::NoDeploy,
        Self::Names,
    ];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        self.words().0
    }

    /// What it shows.
    pub const fn meaning(self) -> &'static str {
        self.words().1
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Grid => ("grid", "The tiles, numbered along the edges"),
            Self::Routes => ("routes", "The route that each troop is walking"),
            Self::Targets => ("targets", "An arrow from each unit to its target"),
            Self::Ranges => ("ranges", "Attack range as a line, and sight as dashes"),
            Self::Collisions => ("collisions", "Collision circles, and pushes at five times their length"),
            Self::Footprints => ("footprints", "The square that each building keeps clear"),
            Self::NoDeploy => ("no-deploy", "The ground on which cards cannot be played"),
            Self::Names => ("names", "Each unit's name and id"),
        }
    }
}

/// A set of overlays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays(u32);

impl Overlays {
    /// Whether one is on.
    pub fn contains(self, overlay: Overlay) -> bool {
        self.0 >> overlay as u32 & 1 == 1
    }

    /// Turns one on or off.
    pub fn set(&mut self, overlay: Overlay, on: bool) {
        self.0 = self.0 & !(1 << overlay as u32) | u32::from(on) << overlay as u32;
    }

    /// Turns one on if it is off, and off if it is on.
    pub fn toggle(&mut self, overlay: Overlay) {
        self.set(overlay, !self.contains(overlay));
    }
}

impl FromIterator<Overlay> for Overlays {
    fn from_iter<I: IntoIterator<Item = Overlay>>(overlays: I) -> Self {
        Self(overlays.into_iter().fold(0, |bits, overlay| bits | 1 << overlay as u32))
    }
}

pub(crate) const TILE: i32 = 1000;

/// The tiles on which a card may be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ground {
    rows: Vec<Vec<bool>>,
}

impl Ground {
    /// Asks about the centre of each tile.
    pub fn survey(board: &Board, mut is_legal: impl FnMut(Point) -> bool) -> Self {
        let centres = |length: i32| (TILE / 2..length).step_by(TILE as usize);
        let size = board.size();
        Self { rows: centres(size.y).map(|y| centres(size.x).map(|x| is_legal(Point::new(x, y))).collect()).collect() }
    }

    /// How many tiles are legal.
    pub fn legal_tiles(&self) -> usize {
        self.rows.iter().flatten().filter(|&&is_legal| is_legal).count()
    }

    /// Whether the tile that holds a point is legal.
    pub fn allows(&self, point: Point) -> bool {
        let index = |coordinate: i32| usize::try_from(coordinate.div_euclid(TILE)).ok();
        index(point.y).zip(index(point.x)).and_then(|(row, column)| self.rows.get(row)?.get(column)) == Some(&true)
    }
}
