//! A second run, drawn only where it differs from the first.

use crowntick_core::frame::UnitView;

use super::{Brush, Token, Tokens};
use crate::Shape;

/// An arrow shorter than this, in tiles, would be a smudge.
const SHORTEST_ARROW: f32 = 0.12;

pub(super) fn draw(brush: &mut Brush, tokens: &Tokens) {
    let Some(ghost) = brush.moment.ghost else { return };
    let (stage, colour) = (brush.stage, brush.inks.ghost);
    let is_same = |one: &UnitView, other: &UnitView| (one.id, one.team, one.name) == (other.id, other.team, other.name);
    for unit in &ghost.units {
        let twin = tokens.find(unit.id).filter(|token| is_same(token.unit, unit));
        // The ghost keeps pace with its twin between two ticks.
        let lag = twin.map(|twin| twin.foot - stage.spot(twin.unit.position())).unwrap_or_default();
        let token = Token::new(stage, unit, stage.spot(unit.position()) + lag);
        let apart = twin.map_or(f32::INFINITY, |twin| (token.centre - twin.centre).length());
        let lead = twin.map_or(0, |twin| life(unit) - life(twin.unit));
        if apart == 0.0 && lead == 0 {
            continue;
        }
        if apart > token.half {
            brush.add(token.outline(0.0).fill(brush.inks.team(unit.team).darker(0.4).faded(0.45)));
            brush.faded(0.6, |brush| brush.emblem(token.look, token.centre, token.half * 1.7));
        }
        brush.add(token.outline(0.06).stroke(brush.inks.ink.faded(0.6), 0.15));
        brush.add(token.outline(0.06).stroke(colour, 0.08));
        if let Some(twin) = twin.filter(|_| apart > SHORTEST_ARROW) {
            brush.arrow(twin.centre, token.centre, colour, 0.08);
        }
        if lead != 0 {
            brush.board_label(&format!("{lead:+}"), token.centre.shifted(0.0, token.half * 0.62), 0.48, colour);
        }
    }
    for token in tokens.iter().filter(|token| !ghost.units.iter().any(|unit| is_same(token.unit, unit))) {
        let at = token.bounds().at(0.9, 0.1);
        for (colour, width) in [(brush.inks.ink, 0.2), (colour, 0.1)] {
            for slant in [-0.17, 0.17] {
                brush.add(Shape::line([at.shifted(-0.17, -slant), at.shifted(0.17, slant)]).stroke(colour, width));
            }
        }
    }
}

fn life(unit: &UnitView) -> i64 {
    i64::from(unit.hp) + i64::from(unit.shield)
}
