//! Places in a scene, in tiles from its top left corner. Unlike on the board, y grows downward.

use std::ops::{Add, Mul, Sub};

/// A place or an offset in a scene.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    /// Tiles to the right.
    pub x: f32,
    /// Tiles down.
    pub y: f32,
}

impl Spot {
    /// The spot at `(x, y)`.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The length of this offset.
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The same direction, one tile long. No offset stays none.
    pub(crate) fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-6))
    }

    /// This offset turned a quarter, clockwise.
    pub(crate) fn across(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub(crate) fn toward(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    pub(crate) fn least(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    pub(crate) fn most(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    pub(crate) fn shifted(self, x: f32, y: f32) -> Self {
        self + Self::new(x, y)
    }

    /// The offset of length one at this share of a clockwise turn from straight up.
    pub(crate) fn on_dial(turn: f32) -> Self {
        let (sine, cosine) = (turn * std::f32::consts::TAU).sin_cos();
        Self::new(sine, -cosine)
    }

    pub(crate) fn curve_point(self) -> kurbo::Point {
        kurbo::Point::new(self.x.into(), self.y.into())
    }
}

impl Add for Spot {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Spot {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Spot {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle in a scene.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Spot,
    /// The bottom right corner.
    pub max: Spot,
}

impl Rect {
    /// The rectangle between any two opposite corners.
    pub fn between(one: Spot, other: Spot) -> Self {
        Self { min: one.least(other), max: one.most(other) }
    }

    /// The rectangle of this size from its top left corner.
    pub fn sized(min: Spot, width: f32, height: f32) -> Self {
        Self::between(min, min.shifted(width, height))
    }

    /// The rectangle of this size around its centre.
    pub fn around(centre: Spot, width: f32, height: f32) -> Self {
        Self::sized(centre.shifted(-width / 2.0, -height / 2.0), width, height)
    }

    /// Its width and height.
    pub fn size(self) -> Spot {
        self.max - self.min
    }

    /// Its centre.
    pub fn centre(self) -> Spot {
        self.min.toward(self.max, 0.5)
    }

    /// Whether a spot is in it or on its edge.
    pub fn contains(self, spot: Spot) -> bool {
        (self.min.x..=self.max.x).contains(&spot.x) && (self.min.y..=self.max.y).contains(&spot.y)
    }

    /// Wider by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self::between(self.min.shifted(-margin, -margin), self.max.shifted(margin, margin))
    }

    pub(crate) fn shifted(self, x: f32, y: f32) -> Self {
        Self { min: self.min.shifted(x, y), max: self.max.shifted(x, y) }
    }

    /// Scaled about the origin, with the origin then moved.
    pub(crate) fn placed(self, origin: Spot, factor: f32) -> Self {
        Self { min: origin + self.min * factor, max: origin + self.max * factor }
    }

    /// The spot at these shares of its width and height.
    pub(crate) fn at(self, across: f32, down: f32) -> Spot {
        self.min.shifted(self.size().x * across, self.size().y * down)
    }

    /// This share of it, from the left.
    pub(crate) fn left_part(self, share: f32) -> Self {
        Self { min: self.min, max: self.at(share.clamp(0.0, 1.0), 1.0) }
    }
}
