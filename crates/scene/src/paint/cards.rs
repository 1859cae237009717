//! Cards: in a hand, waiting to be drawn, and held over the board.

use crowntick_core::frame::CardView;
use crowntick_core::prelude::Team;

use super::{Brush, units};
use crate::theme::Look;
use crate::{Align, Colour, Rect, Shape, Spot};

fn look<'a>(brush: &Brush<'a>, card: &CardView) -> Look<'a> {
    brush.theme.look(card.form.unwrap_or(card.name))
}

/// How much of a cost a team's elixir covers.
pub(super) fn affordable_share(brush: &Brush, team: Team, cost: i32) -> f32 {
    let held = brush.moment.frame.elixir[team.index()] as f32 / 1000.0;
    if cost > 0 && brush.moment.frame.hands[team.index()].knows("elixir") {
        (held / cost as f32).clamp(0.0, 1.0)
    } else {
        1.0
    }
}

pub(super) fn card(brush: &mut Brush, team: Team, card: &CardView, slot: Rect, is_held: bool) {
    let (inks, look) = (brush.inks, look(brush, card));
    let rect = if is_held { slot.shifted(0.0, -0.12) } else { slot };
    if is_held {
        brush.slab(rect.grown(0.13), 0.42, Colour::WHITE);
    }
    let (inner, strip) = (rect.grown(-0.08), rect.size().y.min(3.6) * 0.26);
    let art = Rect::between(inner.min, inner.max.shifted(0.0, -strip));
    brush.slab(rect, 0.3, look.rim.unwrap_or(inks.panel.mixed(look.tint, 0.45)));
    brush.slab(inner, 0.23, inks.well);
    brush.slab(art, 0.23, inks.panel.mixed(look.tint, 0.2));
    brush.emblem(look, art.centre().shifted(0.0, 0.05), art.size().x.min(art.size().y) * 0.9);
    let name = inner.at(0.5, 1.0).shifted(0.0, -strip / 2.0);
    brush.caption(card.name.as_str(), name, strip * 0.6, inner.size().x - 0.16, Align::Centre, inks.text);

    if let Some((made, needed)) = card.evolution {
        let colour = brush.theme.colour("evolution").unwrap_or(inks.elixir);
        for pip in 0..needed.min(5) {
            let at = art.at(1.0, 0.0).shifted(-0.35, 0.4 + 0.5 * f32::from(pip));
            let diamond = Shape::polygon((0..4).map(|corner| at + Spot::on_dial(corner as f32 / 4.0) * 0.19));
            brush.add(diamond.fill(if pip < made { colour.lighter(0.3) } else { inks.well }).stroke(colour, 0.1));
        }
    }
    // The veil lifts from the bottom as the elixir comes in.
    let share = card.left.map_or_else(|| affordable_share(brush, team, card.cost), |left| f32::from(left > 0));
    if share < 1.0 {
        brush.slab(rect, 0.3, inks.background.faded(0.18));
        brush.slab(Rect::between(rect.min, rect.at(1.0, 1.0 - share)), 0.3, inks.background.faded(0.33));
    }
    let (figure, colour) = card.left.map_or((card.cost, inks.elixir), |left| (left, inks.team(team)));
    badge(brush, figure, rect.min.shifted(0.42, 0.42), 0.48, colour.darker(if share < 1.0 { 0.4 } else { 0.0 }));
}

pub(super) fn small_card(brush: &mut Brush, card: &CardView, rect: Rect) {
    face(brush, look(brush, card), rect);
    badge(brush, card.cost, rect.min.shifted(0.26, 0.26), 0.34, brush.inks.elixir);
}

/// A card's emblem in its frame.
pub(super) fn face(brush: &mut Brush, look: Look, rect: Rect) {
    let inks = brush.inks;
    brush.slab(rect, 0.25, look.rim.unwrap_or(inks.panel.mixed(look.tint, 0.35)));
    brush.slab(rect.grown(-0.06), 0.2, inks.panel.mixed(look.tint, 0.15));
    brush.emblem(look, rect.centre().shifted(0.0, 0.1), rect.size().x * 0.85);
}

/// A number on a disc.
pub(super) fn badge(brush: &mut Brush, figure: i32, at: Spot, radius: f32, colour: Colour) {
    brush.disc(at, radius * 1.14, brush.inks.panel);
    brush.disc(at, radius, colour);
    let text = if figure < 0 { "?".to_owned() } else { figure.to_string() };
    brush.caption(&text, at, radius * 1.55, radius * 1.7, Align::Centre, Colour::WHITE);
}

/// The held card, where it would land.
pub(super) fn pointer(brush: &mut Brush) {
    let moment = brush.moment;
    let Some(((team, slot), point)) = moment.held.zip(moment.pointer) else { return };
    let Some(Some(card)) = moment.frame.hands[team.index()].slots.get(slot) else { return };
    let (at, is_legal) = (brush.stage.spot(point), moment.ground.is_none_or(|ground| ground.allows(point)));
    brush.faded(if is_legal { 0.85 } else { 0.4 }, |brush| units::medallion(brush, look(brush, card), team, at, 0.6));
    brush.dashed_ring(at, 0.9, if is_legal { Colour::WHITE } else { brush.inks.red }, 0.09);
}
