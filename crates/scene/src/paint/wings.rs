//! What a player sees beside the board: the opponent and the clock on the left, and their own hand on the right.

use crowntick_core::prelude::Team;

use super::panel::{self, CLOCK_HEIGHT, PAD, WIDTH};
use super::{Brush, cards};
use crate::{Align, Rect, Spot};

/// The height of a side's part of the panel, in the panel's units.
pub(super) const SIDE_HEIGHT: f32 = 14.15;
const DECK: usize = 8;

pub(super) fn draw(brush: &mut Brush, left: Rect, right: Rect) {
    let (seat, frame, scale) = (brush.stage.seat(), brush.moment.frame, right.size().x / WIDTH);
    let band = |top: f32, bottom: f32| Rect::between(Spot::new(0.0, top), Spot::new(WIDTH, bottom));
    let whole = band(0.0, right.size().y / scale);
    let is_duel = Team::BOTH.iter().all(|team| !frame.hands[team.index()].slots.is_empty());
    brush.placed(left.min, scale, |brush| {
        if is_duel {
            opponent(brush, seat.enemy(), band(0.0, 6.4));
            panel::clock(brush, band(6.6, 6.6 + CLOCK_HEIGHT));
        } else {
            panel::clock(brush, band(0.0, CLOCK_HEIGHT));
            panel::figures(brush, CLOCK_HEIGHT);
        }
    });
    brush.placed(right.min, scale, |brush| {
        if is_duel {
            panel::side(brush, seat, whole);
        } else {
            brush.slab(whole, 0.45, brush.inks.panel);
            panel::hand(brush, seat, whole.grown(-PAD));
        }
    });
}

/// Only what the game lets a player know: the crowns, and the cards that have been played.
fn opponent(brush: &mut Brush, team: Team, band: Rect) {
    let (inks, inner) = (brush.inks, band.grown(-PAD));
    brush.slab(band, 0.45, inks.panel);
    panel::title(brush, team, Rect::sized(inner.min, inner.size().x, 1.1));
    brush.caption("cards seen", inner.min.shifted(0.07, 1.45), 0.4, 4.0, Align::Left, inks.muted);
    let width = (inner.size().x + 0.15) / 4.0;
    for index in 0..DECK {
        let corner = inner.min.shifted((index % 4) as f32 * width, 1.85 + (index / 4) as f32 * 2.0);
        let rect = Rect::sized(corner, width - 0.15, 1.85);
        match brush.moment.seen.get(index) {
            Some(&card) => cards::face(brush, brush.theme.look(card), rect),
            None => {
                brush.slab(rect, 0.25, inks.well);
                brush.caption("?", rect.centre(), 0.8, 1.0, Align::Centre, inks.panel.lighter(0.12));
            }
        }
    }
}
