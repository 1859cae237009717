//! Plays that have not been made: the card that is held, those that wait for their tick, and those that are advised.

use crowntick_core::frame::UnitView;
use crowntick_core::notation::decimal;

use super::labels::Callout;
use super::{Brush, Token, overlays, units};
use crate::stage::tiles;
use crate::{Advice, Colour, Preview, Rect, Shape};

/// What lies on the ground: what a card would cover and reach, and the tiles that serve an advised play.
pub(super) fn on_the_ground(brush: &mut Brush) {
    let (stage, moment) = (brush.stage, brush.moment);
    moment.waiting.iter().chain(moment.preview).for_each(|preview| cover(brush, preview));
    let mut seen = Vec::new();
    for unit in moment.preview.iter().flat_map(|preview| &preview.units) {
        let token = Token::new(stage, unit, stage.spot(unit.position()));
        if unit.range > 0 && !seen.contains(&unit.name) {
            seen.push(unit.name);
            let reach = overlays::edge(stage, &token) + tiles(unit.range);
            brush.disc(token.foot, reach, Colour::WHITE.faded(0.16));
            brush.ring(token.foot, reach, Colour::WHITE.faded(0.9), 0.07);
        }
    }
    for advice in brush.moment.advice.iter().filter(|advice| advice.caption.is_some()) {
        for &tile in advice.tiles.iter().chain([&advice.at]) {
            let square = Rect::around(brush.stage.spot(tile), 0.86, 0.86);
            brush.slab(square.grown(0.05), 0.18, brush.inks.ink.faded(0.3));
            brush.slab(square, 0.14, brush.inks.gold.faded(0.75));
        }
    }
}

/// Draws the rest of them, and gives what is to be said beside them.
pub(super) fn draw(brush: &mut Brush) -> Vec<Callout> {
    let moment = brush.moment;
    for waiting in moment.waiting {
        bodies(brush, waiting, 0.7);
        brush.dashed_ring(brush.stage.spot(waiting.at), 0.95, Colour::WHITE, 0.08);
    }
    let (chosen, others): (Vec<_>, Vec<_>) = moment.advice.iter().partition(|advice| advice.caption.is_some());
    let advised = others.into_iter().rev().chain(chosen).filter_map(|advice| advise(brush, advice));
    let mut callouts: Vec<_> = advised.collect();
    callouts.extend(moment.preview.map(|preview| held(brush, preview)));
    callouts
}

fn held(brush: &mut Brush, preview: &Preview) -> Callout {
    let (stage, inks) = (brush.stage, brush.inks);
    let (tap, at) = (stage.spot(preview.tap), stage.spot(preview.at));
    let colour = if preview.is_refused { inks.red.lighter(0.3) } else { Colour::WHITE };
    let mut subject = Rect::around(at, 1.6, 1.6);
    brush.faded(if preview.is_refused { 0.45 } else { 1.0 }, |brush| {
        for unit in &preview.units {
            let token = Token::new(stage, unit, stage.spot(unit.position()));
            let side = (2.0 * token.half).max(tiles(unit.footprint));
            let room = Rect::around(token.centre, side, side);
            subject = Rect::between(subject.min.least(room.min), subject.max.most(room.max));
            if unit.footprint > 0 {
                brush.slab(Rect::around(token.foot, side, side), 0.0, Colour::WHITE.faded(0.3));
                brush.add(Shape::rect(Rect::around(token.foot, side, side), 0.0).stroke(Colour::WHITE, 0.07));
            }
        }
        bodies(brush, preview, 0.9);
        let radius = |unit: &UnitView| (stage.spot(unit.position()), tiles(unit.radius));
        for (foot, radius) in preview.units.iter().map(radius) {
            brush.ring(foot, radius, Colour::WHITE.faded(0.8), 0.04);
        }
    });
    if preview.is_refused || (tap - at).length() > 0.75 {
        brush.add(Shape::rect(Rect::around(tap, 0.9, 0.9), 0.12).stroke(colour, 0.08));
    }
    if (tap - at).length() > 0.75 {
        brush.arrow(tap, at - (at - tap).unit() * 0.5, inks.gold, 0.1);
    }
    let range = preview.units.first().map_or(0, |unit| unit.range);
    let (text, colour) = match (preview.objection, preview.radius, range) {
        (Some(objection), ..) if preview.is_refused => (format!("No: {objection}"), colour),
        (Some(objection), ..) => (format!("In a match, {objection}"), inks.gold),
        (None, 1.., _) => (format!("{}, radius {}", preview.card, decimal(preview.radius)), colour),
        (None, _, 1..) => (format!("{}, range {}", preview.card, decimal(range)), colour),
        (None, ..) => (preview.card.to_string(), colour),
    };
    Callout { text, subject: subject.grown(0.1), size: 0.58, colour }
}

/// The ground that a spell covers.
fn cover(brush: &mut Brush, preview: &Preview) {
    let tint = brush.theme.look(preview.card).tint.lighter(0.2);
    let shape = match preview.sweep {
        Some((one, other)) => Shape::rect(brush.stage.rect(one, other), 0.2),
        None if preview.radius > 0 => Shape::circle(brush.stage.spot(preview.at), tiles(preview.radius)),
        None => return,
    };
    brush.add(shape.clone().fill(tint.faded(0.35)));
    brush.add(shape.stroke(Colour::WHITE, 0.07));
}

/// Its units, or the card itself if it brings none.
fn bodies(brush: &mut Brush, preview: &Preview, opacity: f32) {
    let stage = brush.stage;
    brush.faded(opacity, |brush| {
        for unit in &preview.units {
            units::body(brush, &Token::new(stage, unit, stage.spot(unit.position())), false);
        }
        if preview.units.is_empty() {
            units::medallion(brush, brush.theme.look(preview.card), preview.team, stage.spot(preview.at), 0.6);
        }
    });
}

fn advise(brush: &mut Brush, advice: &Advice) -> Option<Callout> {
    let (at, inks) = (brush.stage.spot(advice.at), brush.inks);
    let (radius, ring) = if advice.caption.is_some() { (0.66, inks.gold) } else { (0.46, Colour::WHITE.faded(0.85)) };
    brush.disc(at, radius + 0.15, ring);
    units::medallion(brush, brush.theme.look(advice.card), advice.team, at, radius);
    let corner = at.shifted(-radius, -radius);
    brush.disc(corner, 0.36, inks.ink);
    brush.label(advice.rank.to_string(), corner, 0.52, ring);
    let subject = Rect::around(at, 2.0 * radius + 0.6, 2.0 * radius + 0.6);
    advice.caption.clone().map(|text| Callout { text, subject, size: 0.62, colour: inks.gold })
}
