//! What the rules use and the game does not show, and the marks on units.

use crowntick_core::prelude::{Kind, Point};

use super::region::region;
use super::terrain::cell;
use super::{Brush, Token};
use crate::moment::TILE;
use crate::stage::{MARGIN, tiles};
use crate::{Align, Colour, Overlay, Rect, Shape, Spot};

/// A push is a few hundredths of a tile, too short to see at its true length.
const PUSH_SCALE: f32 = 5.0;

pub(super) fn under_units(brush: &mut Brush, tokens: &[Token]) {
    forbidden_ground(brush);
    if brush.moment.overlays.contains(Overlay::Grid) {
        grid(brush);
    }
    each(brush, tokens, Overlay::Footprints, footprint);
    each(brush, tokens, Overlay::Ranges, reach);
    each(brush, tokens, Overlay::Routes, route);
}

pub(super) fn over_units(brush: &mut Brush, tokens: &[Token]) {
    each(brush, tokens, Overlay::Collisions, collision);
    each(brush, tokens, Overlay::Targets, |brush, token| target(brush, token, tokens));
    for token in tokens {
        let marks = [
            (brush.moment.marked.contains(&token.unit.id), brush.inks.mark, 0.18),
            (brush.moment.selected == Some(token.unit.id), Colour::WHITE, 0.34),
        ];
        for (_, colour, margin) in marks.into_iter().filter(|mark| mark.0) {
            brush.add(token.outline(margin).stroke(brush.inks.ink.faded(0.7), 0.18));
            brush.add(token.outline(margin).stroke(colour, 0.1));
        }
    }
    names(brush, tokens);
}

/// Draws an overlay for every unit if it is on, and for the selected unit in any case.
fn each(brush: &mut Brush, tokens: &[Token], overlay: Overlay, mut draw: impl FnMut(&mut Brush, &Token)) {
    let moment = brush.moment;
    let shown =
        tokens.iter().filter(|token| moment.overlays.contains(overlay) || moment.selected == Some(token.unit.id));
    shown.for_each(|token| draw(brush, token));
}

fn forbidden_ground(brush: &mut Brush) {
    let (stage, board) = (brush.stage, &brush.stage.board);
    let shape = match brush.moment.ground {
        Some(ground) => region(stage, TILE, 0.0, |x, y| !ground.allows(Point::new(x * TILE, y * TILE))),
        None if brush.moment.overlays.contains(Overlay::NoDeploy) => {
            region(stage, board.cell, 0.0, |x, y| matches!(cell(board, x, y), b'x' | b'#' | b'~'))
        }
        None => return,
    };
    brush.add(shape.fill(brush.inks.red.darker(0.6).faded(0.42)).stroke(brush.inks.red.lighter(0.3), 0.07));
}

fn grid(brush: &mut Brush) {
    let (size, mut path) = (brush.stage.board.size(), kurbo::BezPath::new());
    let columns = (0..=size.x).step_by(TILE as usize).map(|x| [Point::new(x, 0), Point::new(x, size.y)]);
    let rows = (0..=size.y).step_by(TILE as usize).map(|y| [Point::new(0, y), Point::new(size.x, y)]);
    for [from, to] in columns.chain(rows) {
        path.move_to(brush.stage.spot(from).curve_point());
        path.line_to(brush.stage.spot(to).curve_point());
    }
    brush.add(Shape::curves(path).stroke(brush.inks.ink.faded(0.3), 0.035));
}

/// The grid's numbers, in the margin.
pub(super) fn rulers(brush: &mut Brush) {
    let (stage, size) = (brush.stage, brush.stage.board.size());
    let lines = |length: i32| (0..=length).step_by(2 * TILE as usize);
    let columns =
        lines(size.x).map(|x| (x, Spot::new(stage.spot(Point::new(x, 0)).x, stage.field().max.y + MARGIN / 2.0)));
    let rows = lines(size.y).map(|y| (y, Spot::new(MARGIN / 2.0, stage.spot(Point::new(0, y)).y)));
    for (line, at) in columns.chain(rows) {
        brush.add(Shape::text((line / TILE).to_string(), at, 0.44, Align::Centre).fill(brush.inks.muted));
    }
}

fn footprint(brush: &mut Brush, token: &Token) {
    let (side, colour) = (tiles(token.unit.footprint), brush.inks.team(token.unit.team));
    if side > 0.0 {
        brush.add(Shape::rect(Rect::around(token.foot, side, side), 0.0).fill(colour.faded(0.25)).stroke(colour, 0.07));
    }
}

/// Range and sight count from the unit's edge, and a village defence's from its centre. A body that touches the circle is within it.
fn reach(brush: &mut Brush, token: &Token) {
    let (unit, colour) = (token.unit, brush.inks.team(token.unit.team));
    let edge = if brush.stage.is_village() && !token.is_round() { 0.0 } else { tiles(unit.radius) };
    if unit.sight > unit.range {
        brush.dashed_ring(token.foot, edge + tiles(unit.sight), colour.lighter(0.6).faded(0.8), 0.05);
    }
    if unit.range > 0 {
        brush.ring(token.foot, edge + tiles(unit.range), colour.darker(0.1).faded(0.85), 0.07);
    }
}

fn route(brush: &mut Brush, token: &Token) {
    let (stage, colour) = (brush.stage, brush.inks.team(token.unit.team));
    let Some(&end) = token.unit.route.last() else { return };
    let line = Shape::line([token.foot].into_iter().chain(token.unit.route.iter().map(|&corner| stage.spot(corner))));
    brush.add(line.clone().stroke(Colour::WHITE.faded(0.7), 0.17));
    brush.add(line.stroke(colour, 0.09));
    brush.add(Shape::circle(stage.spot(end), 0.14).fill(colour).stroke(Colour::WHITE, 0.08));
}

fn collision(brush: &mut Brush, token: &Token) {
    brush.ring(token.foot, tiles(token.unit.radius), Colour::WHITE, 0.045);
    if token.unit.push != Point::ZERO {
        brush.arrow(token.foot, token.foot + brush.stage.offset(token.unit.push) * PUSH_SCALE, brush.inks.gold, 0.07);
    }
}

fn target(brush: &mut Brush, token: &Token, tokens: &[Token]) {
    if let Some(target) = tokens.iter().find(|other| Some(other.unit.id) == token.unit.target) {
        // Off the centre line, so that two units that fight each other show two arrows.
        let along = (target.centre - token.centre).unit();
        let [from, to] = [token.centre + along * (token.half * 0.7), target.centre - along * (target.half * 0.7)];
        let (aside, colour) = (along.across() * 0.12, brush.inks.team(token.unit.team).lighter(0.45));
        brush.arrow(from + aside, to + aside, colour, 0.07);
    }
}

/// A name that would cover another is left out, so the selected unit goes first.
fn names(brush: &mut Brush, tokens: &[Token]) {
    const SIZE: f32 = 0.44;
    let (moment, theme, mut taken) = (brush.moment, brush.theme, Vec::<Rect>::new());
    let selected = tokens.iter().filter(|token| moment.selected == Some(token.unit.id));
    let all =
        tokens.iter().rev().filter(|token| moment.overlays.contains(Overlay::Names) && !theme.is_wall(token.unit.name));
    for token in selected.chain(all) {
        let text = format!("{} #{}", token.unit.name, token.unit.id.0);
        let at = token.bounds().at(0.5, 1.0).shifted(0.0, if token.unit.kind == Kind::Tower { 0.8 } else { 0.3 });
        let (width, height) = (theme.text_width(&text, SIZE), SIZE * 1.1);
        let covers = |other: &Rect| Rect::around(other.centre(), other.size().x + width, 2.0 * height).contains(at);
        if !taken.iter().any(covers) {
            taken.push(Rect::around(at, width, height));
            brush.board_label(&text, at, SIZE, brush.inks.text);
        }
    }
}
