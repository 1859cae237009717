//! What a stage does by painting.

use std::sync::Arc;

use crowntick_core::frame::{Board, Frame};
use crowntick_core::prelude::{Name, Point, Team, UnitId};

use super::panel::PANEL_ASPECT;
use super::terrain::terrain;
use super::token::{Token, tokens};
use super::{Brush, overlays, units};
use crate::stage::{MARGIN, tiles};
use crate::{Colour, Moment, Panel, Rect, Scene, Shape, Spot, Stage, Theme};

impl Stage {
    /// Lays out a board with `seat` at the bottom.
    pub fn new(theme: Arc<Theme>, board: &Board, seat: Team, panel: Panel) -> Self {
        let field = Rect::sized(Spot::new(MARGIN, MARGIN), tiles(board.size().x), tiles(board.size().y));
        let height = field.size().y;
        let panel = (panel == Panel::Beside)
            .then(|| Rect::sized(field.at(1.0, 0.0).shifted(MARGIN, 0.0), height * PANEL_ASPECT, height));
        let mut stage = Self { theme, board: board.clone(), seat, field, panel, terrain: Arc::new([]) };
        stage.terrain = terrain(&stage).into();
        stage
    }

    /// The scene of a moment.
    pub fn scene(&self, moment: &Moment) -> Scene {
        let mut scene = self.bare();
        super::moment(self, moment, &mut scene);
        scene
    }

    /// Adds a play that is not made yet to a scene: the card on its point in a ring, over a label.
    pub fn mark_play(&self, scene: &mut Scene, team: Team, card: Name, at: Point, label: &str, ring: Colour) {
        let (frame, at) = (Frame::default(), self.spot(at));
        let moment = Moment::new(&frame);
        let brush = &mut Brush::new(self, &moment, scene);
        brush.disc(at, 0.8, ring);
        units::medallion(brush, self.theme.look(card), team, at, 0.62);
        brush.board_label(label, at.shifted(0.0, 1.35), 0.72, ring);
    }

    /// Numbers the tiles along two edges of the board.
    pub fn mark_axes(&self, scene: &mut Scene) {
        overlays::rulers(&mut Brush::new(self, &Moment::new(&Frame::default()), scene));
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
        let tokens = tokens(self, &moment).into_iter().filter(|token| token.covers(spot));
        let distance = |token: &Token| (token.centre - spot).length();
        tokens.min_by(|one, other| distance(one).total_cmp(&distance(other))).map(|token| token.unit.id)
    }
}
