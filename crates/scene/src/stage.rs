//! Where the board and the panel lie in a scene.

use std::sync::Arc;

use crowntick_core::frame::Board;
use crowntick_core::prelude::{Point, Team};

use crate::moment::TILE;
use crate::{Rect, Scene, Shape, Spot, Theme};

/// The border round the board, in tiles.
pub(crate) const MARGIN: f32 = 0.7;

/// Whether a scene shows the hands, the elixir, the score and the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Panel {
    /// In a column to the right of the board.
    Beside,
    /// Only the board shows.
    None,
    /// As the seat's player sees it: their own hand fills the right, and the opponent's hand and elixir are hidden.
    Player,
}

/// A board as one seat sees it. Keep it from frame to frame, since it holds the terrain's shapes.
#[derive(Clone)]
pub struct Stage {
    pub(crate) theme: Arc<Theme>,
    pub(crate) board: Board,
    /// A board with no river is a village, where each building fills its footprint.
    pub(crate) is_village: bool,
    pub(crate) seat: Team,
    pub(crate) field: Rect,
    pub(crate) panel: Option<Rect>,
    /// The left part of a player's panel.
    pub(crate) wing: Option<Rect>,
    pub(crate) terrain: Arc<[Shape]>,
}

pub(crate) fn tiles(millitiles: i32) -> f32 {
    millitiles as f32 / TILE as f32
}

impl Stage {
    /// A stage of this size with no board, for a chart or the like. Start from [`bare`](Self::bare).
    pub fn blank(theme: Arc<Theme>, size: Spot) -> Self {
        let field = Rect::between(Spot::default(), size).grown(-MARGIN);
        let board = Board::new(TILE, Vec::new());
        Self { theme, board, is_village: true, seat: Team::Blue, field, panel: None, wing: None, terrain: Arc::new([]) }
    }

    /// A scene of the terrain alone, to add shapes to.
    pub fn bare(&self) -> Scene {
        Scene { size: self.size(), terrain: self.terrain.clone(), shapes: Vec::new(), controls: Vec::new() }
    }

    /// Its theme.
    pub fn theme(&self) -> &Arc<Theme> {
        &self.theme
    }

    /// The team at the bottom.
    pub fn seat(&self) -> Team {
        self.seat
    }

    /// The width and height of its scenes, in tiles.
    pub fn size(&self) -> Spot {
        self.panel.unwrap_or(self.field).max.shifted(MARGIN, MARGIN)
    }

    /// Where the board lies.
    pub fn field(&self) -> Rect {
        self.field
    }

    /// Where a point of the board lies.
    pub fn spot(&self, point: Point) -> Spot {
        let origin = if self.seat == Team::Blue { self.field.at(0.0, 1.0) } else { self.field.at(1.0, 0.0) };
        origin + self.offset(point)
    }

    /// Where the box between two points of the board lies.
    pub fn rect(&self, one: Point, other: Point) -> Rect {
        Rect::between(self.spot(one), self.spot(other))
    }

    /// The point of the board at a spot, if the spot is on the board.
    pub fn point(&self, spot: Spot) -> Option<Point> {
        let offset = (spot - self.spot(Point::ZERO)) * (self.seat.forward() * TILE) as f32;
        self.field.contains(spot).then(|| Point::new(offset.x.round() as i32, -offset.y.round() as i32))
    }

    /// The centre of the tile at a spot, if the spot is on the board.
    #[doc(hidden)]
    pub fn tile_at(&self, spot: Spot) -> Option<Point> {
        let (point, size) = (self.point(spot)?, self.board.size());
        let centre = |coordinate: i32, side: i32| coordinate.min(side - 1) / TILE * TILE + TILE / 2;
        Some(Point::new(centre(point.x, size.x), centre(point.y, size.y)))
    }

    /// A vector of the board as an offset in the scene.
    pub(crate) fn offset(&self, vector: Point) -> Spot {
        Spot::new(tiles(vector.x), -tiles(vector.y)) * self.seat.forward() as f32
    }
}
