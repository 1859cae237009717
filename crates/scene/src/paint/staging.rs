//! What a stage does by painting.

use std::sync::Arc;

use crowntick_core::frame::{Board, Frame};
use crowntick_core::prelude::{Name, Point, Team, UnitId};

use super::panel::{PANEL_ASPECT, WIDTH};
use super::terrain::terrain;
use super::token::{Token, Tokens};
use super::wings::SIDE_HEIGHT;
use super::{Brush, overlays, units};
use crate::stage::{MARGIN, tiles};
use crate::{Colour, Layers, Moment, Panel, Piece, Rect, Scene, Shape, Spot, Stage, Theme};

impl Stage {
    /// Lays out a board with `seat` at the bottom.
    pub fn new(theme: Arc<Theme>, board: &Board, seat: Team, panel: Panel) -> Self {
        let (width, height) = (tiles(board.size().x), tiles(board.size().y));
        // A player's two wings share what a wide screen leaves beside the board.
        let wing_width = (height * 0.86 - width / 2.0).min(height * WIDTH / SIDE_HEIGHT).max(height * PANEL_ASPECT);
        let wing = (panel == Panel::Player).then(|| Rect::sized(Spot::new(MARGIN, MARGIN), wing_width, height));
        let field = Rect::sized(Spot::new(wing.map_or(0.0, |wing| wing.max.x) + MARGIN, MARGIN), width, height);
        let panel_width = wing.map_or(height * PANEL_ASPECT, |_| wing_width);
        let panel =
            (panel != Panel::None).then(|| Rect::sized(field.at(1.0, 0.0).shifted(MARGIN, 0.0), panel_width, height));
        let is_village = !board.rows.iter().any(|row| row.contains('~'));
        let mut stage =
            Self { theme, board: board.clone(), is_village, seat, field, panel, wing, terrain: Arc::new([]) };
        stage.terrain = terrain(&stage).into();
        stage
    }

    /// The scene of a moment.
    pub fn scene(&self, moment: &Moment) -> Scene {
        let (layers, mut brush) = (self.layers(moment), Brush::new(self, moment));
        let stand = |brush: &mut Brush, pieces: Vec<Piece>| {
            pieces.iter().for_each(|piece| units::body(brush, &Token::new(self, piece.unit, piece.at), piece.is_hit));
        };
        brush.shapes = layers.ground;
        layers.low_guides.into_iter().for_each(|guide| brush.flatten(guide));
        brush.shapes.extend(layers.border);
        stand(&mut brush, layers.buildings);
        brush.shapes.extend(layers.shadows);
        stand(&mut brush, layers.troops);
        brush.shapes.extend(layers.air);
        layers.high_guides.into_iter().for_each(|guide| brush.flatten(guide));
        brush.shapes.extend([layers.marks, layers.labels, layers.panel].into_iter().flatten());
        Scene { shapes: brush.shapes, controls: layers.controls, ..self.bare() }
    }

    /// The same moment in layers.
    #[doc(hidden)]
    pub fn layers<'a>(&'a self, moment: &'a Moment<'a>) -> Layers<'a> {
        super::layers(self, moment)
    }

    /// The shapes of a piece that stands at the origin.
    #[doc(hidden)]
    pub fn figure(&self, piece: &Piece) -> Vec<Shape> {
        self.sketch(|brush| units::body(brush, &Token::new(self, piece.unit, Spot::default()), piece.is_hit))
    }

    /// The shapes that are painted with no frame in hand.
    fn sketch(&self, paint: impl FnOnce(&mut Brush)) -> Vec<Shape> {
        let frame = Frame::default();
        let moment = Moment::new(&frame);
        let mut brush = Brush::new(self, &moment);
        paint(&mut brush);
        brush.shapes
    }

    /// Adds a play that is not made yet to a scene: the card on its point in a ring, over a label.
    pub fn mark_play(&self, scene: &mut Scene, team: Team, card: Name, at: Point, label: &str, ring: Colour) {
        let at = self.spot(at);
        scene.shapes.extend(self.sketch(|brush| {
            brush.disc(at, 0.8, ring);
            units::medallion(brush, self.theme.look(card), team, at, 0.62);
            brush.board_label(label, at.shifted(0.0, 1.35), 0.72, ring);
        }));
    }

    /// Numbers the tiles along two edges of the board.
    pub fn mark_axes(&self, scene: &mut Scene) {
        scene.shapes.extend(self.sketch(overlays::rulers));
    }

    /// Fills a blank stage with a card's emblem.
    pub fn icon(&self, card: Name) -> Scene {
        let (mut scene, look) = (self.bare(), self.theme.look(card));
        let whole = Rect::between(Spot::default(), self.size());
        let side = whole.size().x;
        scene
            .shapes
            .push(Shape::rect(whole, 0.0).fill(look.rim.unwrap_or(self.theme.inks.panel.mixed(look.tint, 0.2))));
        scene.shapes.push(
            Shape::rect(whole.grown(-0.08 * side), 0.16 * side).fill(self.theme.inks.panel.mixed(look.tint, 0.2)),
        );
        look.draw(&mut scene.shapes, whole.centre(), 0.98 * side);
        scene
    }

    /// The unit that is drawn at a spot: of several, the one whose middle is nearest.
    pub fn unit_at(&self, frame: &Frame, spot: Spot) -> Option<UnitId> {
        let moment = Moment::new(frame);
        let all = Tokens::of(self, &moment);
        let tokens = all.iter().filter(|token| token.covers(spot));
        let distance = |token: &Token| (token.centre - spot).length();
        tokens.min_by(|one, other| distance(one).total_cmp(&distance(other))).map(|token| token.unit.id)
    }
}
