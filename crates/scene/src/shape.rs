//! What a scene is made of.

use std::sync::Arc;

use crowntick_core::prelude::{Name, Team};
use kurbo::BezPath;

use crate::{Colour, Rect, Spot};

/// A picture as shapes, in the order in which they are painted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// Its width and height in tiles.
    pub size: Spot,
    /// What lies under everything else. Every scene of one stage shares it.
    pub terrain: Arc<[Shape]>,
    /// The rest.
    pub shapes: Vec<Shape>,
    /// What can be pressed.
    pub controls: Vec<(Rect, Control)>,
}

impl Scene {
    /// What a press on this spot would press.
    pub fn control_at(&self, spot: Spot) -> Option<Control> {
        self.controls.iter().find(|(rect, _)| rect.contains(spot)).map(|&(_, control)| control)
    }

    /// Every text in it, in order.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.shapes.iter().filter_map(|shape| match &shape.figure {
            Figure::Text { text, .. } => Some(text.as_str()),
            _ => None,
        })
    }
}

/// Something in the panel that a player presses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line describes its fields")]
pub enum Control {
    /// The card in a slot of a team's hand.
    Slot { team: Team, slot: usize, card: Name },
    /// The ability of a team's card.
    Ability { team: Team, card: Name },
}

/// A figure and its paint. The stroke has round ends and joins, and lies under the fill.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// Its geometry.
    pub figure: Figure,
    /// The colour inside it.
    pub fill: Option<Colour>,
    /// The colour and width of the line along its edge.
    pub stroke: Option<(Colour, f32)>,
}

/// The geometry of a shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line describes its fields")]
pub enum Figure {
    /// A circle.
    Circle { centre: Spot, radius: f32 },
    /// A rectangle whose corners have a radius.
    Rect { rect: Rect, corner: f32 },
    /// Straight lines from spot to spot, and back to the first if it is closed.
    Lines { spots: Vec<Spot>, closed: bool },
    /// Curves, scaled and then moved so that their origin is at a spot.
    Curves { outline: Outline, at: Spot, scale: f32 },
    /// One line of text in the theme's font. Its capitals are centred on `at.y`, and `size` is its em.
    Text { text: String, at: Spot, size: f32, align: Align },
}

/// Which part of a text stands at its spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Centre,
    /// Its end.
    Right,
}

/// Curves that many shapes share.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline(pub(crate) Arc<BezPath>);

impl Outline {
    /// The curves themselves. Shapes that share an outline share this allocation.
    pub fn curves(&self) -> &Arc<BezPath> {
        &self.0
    }
}

impl From<Figure> for Shape {
    fn from(figure: Figure) -> Self {
        Self { figure, fill: None, stroke: None }
    }
}

impl Shape {
    /// A circle, with no paint yet.
    pub fn circle(centre: Spot, radius: f32) -> Self {
        Figure::Circle { centre, radius }.into()
    }

    /// A rectangle whose corners have this radius.
    pub fn rect(rect: Rect, corner: f32) -> Self {
        Figure::Rect { rect, corner }.into()
    }

    /// An open line through some spots.
    pub fn line(spots: impl IntoIterator<Item = Spot>) -> Self {
        Figure::Lines { spots: spots.into_iter().collect(), closed: false }.into()
    }

    /// A polygon.
    pub fn polygon(spots: impl IntoIterator<Item = Spot>) -> Self {
        Figure::Lines { spots: spots.into_iter().collect(), closed: true }.into()
    }

    /// A line of text. A stroke gives it a halo.
    pub fn text(text: impl Into<String>, at: Spot, size: f32, align: Align) -> Self {
        Figure::Text { text: text.into(), at, size, align }.into()
    }

    /// Curves that are in the scene's own coordinates.
    pub(crate) fn curves(path: BezPath) -> Self {
        Figure::Curves { outline: Outline(Arc::new(path)), at: Spot::default(), scale: 1.0 }.into()
    }

    /// Paints its inside.
    pub fn fill(self, colour: Colour) -> Self {
        Self { fill: Some(colour), ..self }
    }

    /// Paints a line along its edge.
    pub fn stroke(self, colour: Colour, width: f32) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    /// Scales it about the origin, and then moves the origin.
    #[doc(hidden)]
    pub fn place(&mut self, origin: Spot, factor: f32) {
        self.stroke = self.stroke.map(|(colour, width)| (colour, width * factor));
        match &mut self.figure {
            Figure::Circle { centre: at, radius: size }
            | Figure::Curves { at, scale: size, .. }
            | Figure::Text { at, size, .. } => (*at, *size) = (origin + *at * factor, *size * factor),
            Figure::Rect { rect, corner } => (*rect, *corner) = (rect.placed(origin, factor), *corner * factor),
            Figure::Lines { spots, .. } => spots.iter_mut().for_each(|spot| *spot = origin + *spot * factor),
        }
    }

    pub(crate) fn fade(&mut self, share: f32) {
        self.fill = self.fill.map(|colour| colour.faded(share));
        self.stroke = self.stroke.map(|(colour, width)| (colour.faded(share), width));
    }
}
