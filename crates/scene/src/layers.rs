//! A moment in layers, for a renderer that keeps each unit's figure from frame to frame and draws lines of its own.

use std::f32::consts::{PI, TAU};

use crowntick_core::frame::UnitView;

use crate::{Colour, Control, Rect, Shape, Spot};

/// What a [`Scene`](crate::Scene) is flattened from. The fields are in the order in which they are painted.
#[derive(Default)]
#[non_exhaustive]
pub struct Layers<'a> {
    /// Areas and shaded ground, over the terrain.
    pub ground: Vec<Shape>,
    /// The overlays that lie on the ground, and end at the board's edge.
    pub low_guides: Vec<Guide>,
    /// What covers the ground's spill over that edge, the numbers along it, and the walls.
    pub border: Vec<Shape>,
    /// The buildings, from the back to the front.
    pub buildings: Vec<Piece<'a>>,
    /// The troops' shadows, and the noses that show where they face.
    pub shadows: Vec<Shape>,
    /// The troops, from the back to the front.
    pub troops: Vec<Piece<'a>>,
    /// Shots, blows, hitpoints and the ghost.
    pub air: Vec<Shape>,
    /// The overlays that lie over the units.
    pub high_guides: Vec<Guide>,
    /// The marks on units, and the cards that are held or advised.
    pub marks: Vec<Shape>,
    /// The names, each placed where it covers no unit and no other.
    pub labels: Vec<Shape>,
    /// The hands, the score and the clock.
    pub panel: Vec<Shape>,
    /// What can be pressed.
    pub controls: Vec<(Rect, Control)>,
}

/// A unit's body on the board. [`Stage::figure`](crate::Stage::figure) gives its shapes.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Piece<'a> {
    /// The unit.
    pub unit: &'a UnitView,
    /// Where it stands, between two ticks.
    pub at: Spot,
    /// Two pieces of one stage that have the same guise have the same figure.
    pub guise: u64,
    pub(crate) is_hit: bool,
}

/// A line of an overlay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guide {
    pub(crate) course: Course,
    /// Its colour.
    pub colour: Colour,
    /// Its width in tiles.
    pub width: f32,
}

#[derive(Clone, Debug)]
pub(crate) enum Course {
    Ring(Spot, f32),
    Dashes(Spot, f32),
    Line(Spot, Spot),
    Square(Rect),
    /// From a unit, with a dot at its end.
    Route(Vec<Spot>),
    Arrow(Spot, Spot),
}

/// The radius of the dot at a route's end.
pub(crate) const ROUTE_END: f32 = 0.14;

impl Guide {
    /// Goes along it in straight pieces, which stray at most `tolerance` from a curve.
    #[inline]
    pub fn trace(&self, tolerance: f32, mut piece: impl FnMut(Spot, Spot)) {
        match self.course {
            Course::Ring(centre, radius) => around(centre, radius, sides(radius, tolerance), 1.0, piece),
            Course::Dashes(centre, radius) => dashes(centre, radius, sides(radius, tolerance), piece),
            Course::Line(from, to) => piece(from, to),
            Course::Square(rect) => {
                let corners = [rect.min, rect.at(1.0, 0.0), rect.max, rect.at(0.0, 1.0), rect.min];
                corners.windows(2).for_each(|side| piece(side[0], side[1]));
            }
            Course::Route(ref spots) => {
                spots.windows(2).for_each(|leg| piece(leg[0], leg[1]));
                spots.last().into_iter().for_each(|&end| around(end, ROUTE_END * 0.7, 6, 1.0, &mut piece));
            }
            Course::Arrow(from, to) => {
                let [left, right] = barbs(from, to, self.width);
                [from, left, right].into_iter().for_each(|start| piece(start, to));
            }
        }
    }
}

/// The sides of a polygon that strays at most `tolerance` from a circle.
#[inline]
pub fn sides(radius: f32, tolerance: f32) -> u32 {
    ((PI * (radius.abs() / (2.0 * tolerance)).sqrt()) as u32 + 1).clamp(8, 256)
}

/// The two back corners of an arrow's head.
pub(crate) fn barbs(from: Spot, to: Spot, width: f32) -> [Spot; 2] {
    let (along, head) = ((to - from).unit(), (width * 4.0).min((to - from).length()));
    let (neck, wing) = (to - along * head, along.across() * (head * 0.55));
    [neck + wing, neck - wing]
}

#[inline]
pub(crate) fn dashes(centre: Spot, radius: f32, most: u32, piece: impl FnMut(Spot, Spot)) {
    around(centre, radius, ((radius * 6.0).round().clamp(10.0, 60.0) as u32).min(most), 0.5, piece);
}

/// This share of each side of a polygon.
#[inline]
fn around(centre: Spot, radius: f32, sides: u32, share: f32, mut piece: impl FnMut(Spot, Spot)) {
    let (sine, cosine) = (TAU / sides as f32).sin_cos();
    let (mut x, mut y) = (0.0, -radius);
    for _ in 0..sides {
        let (next_x, next_y) = (x * cosine - y * sine, x * sine + y * cosine);
        let (end_x, end_y) = (x + (next_x - x) * share, y + (next_y - y) * share);
        piece(Spot { x: centre.x + x, y: centre.y + y }, Spot { x: centre.x + end_x, y: centre.y + end_y });
        (x, y) = (next_x, next_y);
    }
}
