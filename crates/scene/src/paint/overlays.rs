//! What the rules use and the game does not show, and the marks on units.

use crowntick_core::prelude::{Point, Team};

use super::region::region;
use super::terrain::cell;
use super::{Brush, Token, Tokens};
use crate::layers::Course;
use crate::moment::TILE;
use crate::stage::{MARGIN, tiles};
use crate::{Align, Colour, Overlay, Rect, Shape, Spot, Stage};

/// A push is a few hundredths of a tile, too short to see at its true length.
const PUSH_SCALE: f32 = 5.0;

pub(super) fn under_units(brush: &mut Brush, tokens: &[Token]) {
    forbidden_ground(brush);
    if brush.moment.overlays.contains(Overlay::Grid) {
        grid(brush);
    }
    each(brush, tokens, Overlay::Footprints, footprint);
    let colours = Team::BOTH.map(|team| brush.inks.team(team));
    let colours = colours.map(|team| [team.darker(0.1).faded(0.85), team.lighter(0.6).faded(0.8)]);
    each(brush, tokens, Overlay::Ranges, |brush, token| reach(brush, token, colours[token.unit.team.index()]));
    each(brush, tokens, Overlay::Routes, route);
}

pub(super) fn over_units(brush: &mut Brush, tokens: &Tokens) {
    each(brush, tokens, Overlay::Collisions, collision);
    let colours = Team::BOTH.map(|team| brush.inks.team(team).lighter(0.45));
    each(brush, tokens, Overlay::Targets, |brush, it| target(brush, it, tokens, colours[it.unit.team.index()]));
    let marked = brush.moment.marked.iter().map(|&id| (id, brush.inks.mark, 0.18));
    let marks: Vec<_> = marked.chain(brush.moment.selected.map(|id| (id, Colour::WHITE, 0.34))).collect();
    for (id, colour, margin) in marks {
        if let Some(token) = tokens.find(id) {
            brush.add(token.outline(margin).stroke(brush.inks.ink.faded(0.7), 0.18));
            brush.add(token.outline(margin).stroke(colour, 0.1));
        }
    }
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
    let (stage, size) = (brush.stage, brush.stage.board.size());
    let columns = (0..=size.x).step_by(TILE as usize).map(|x| [Point::new(x, 0), Point::new(x, size.y)]);
    let rows = (0..=size.y).step_by(TILE as usize).map(|y| [Point::new(0, y), Point::new(size.x, y)]);
    for [from, to] in columns.chain(rows) {
        brush.guide(Course::Line(stage.spot(from), stage.spot(to)), brush.inks.ink.faded(0.25), 0.035);
    }
}

/// The grid's numbers, in the margin.
pub(super) fn rulers(brush: &mut Brush) {
    let (stage, size) = (brush.stage, brush.stage.board.size());
    let lines = |length: i32| (0..=length).step_by(2 * TILE as usize);
    let columns =
        lines(size.x).map(|x| (x, Spot::new(stage.spot(Point::new(x, 0)).x, stage.field().max.y + MARGIN / 2.0)));
    let rows =
        lines(size.y).map(|y| (y, Spot::new(stage.field().min.x - MARGIN / 2.0, stage.spot(Point::new(0, y)).y)));
    for (line, at) in columns.chain(rows) {
        brush.add(Shape::text((line / TILE).to_string(), at, 0.44, Align::Centre).fill(brush.inks.muted));
    }
}

fn footprint(brush: &mut Brush, token: &Token) {
    let (side, colour) = (tiles(token.unit.footprint), brush.inks.team(token.unit.team));
    if side > 0.0 {
        let square = Rect::around(token.foot, side, side);
        brush.slab(square, 0.0, colour.faded(0.35));
        brush.guide(Course::Square(square), colour, 0.07);
    }
}

/// Range and sight count from the unit's edge, and a village defence's from its centre.
pub(super) fn edge(stage: &Stage, token: &Token) -> f32 {
    if stage.is_village && !token.is_round() { 0.0 } else { tiles(token.unit.radius) }
}

/// A body that touches the circle is within it.
fn reach(brush: &mut Brush, token: &Token, [range, sight]: [Colour; 2]) {
    let (unit, edge) = (token.unit, edge(brush.stage, token));
    if unit.sight > unit.range {
        brush.guide(Course::Dashes(token.foot, edge + tiles(unit.sight)), sight, 0.045);
    }
    if unit.range > 0 {
        brush.guide(Course::Ring(token.foot, edge + tiles(unit.range)), range, 0.07);
    }
}

fn route(brush: &mut Brush, token: &Token) {
    let (stage, corners) = (brush.stage, &token.unit.route);
    if !corners.is_empty() {
        let spots = [token.foot].into_iter().chain(corners.iter().map(|&corner| stage.spot(corner)));
        brush.guide(Course::Route(spots.collect()), brush.inks.team(token.unit.team), 0.09);
    }
}

fn collision(brush: &mut Brush, token: &Token) {
    brush.guide(Course::Ring(token.foot, tiles(token.unit.radius)), Colour::WHITE, 0.045);
    if token.unit.push != Point::ZERO {
        let end = token.foot + brush.stage.offset(token.unit.push) * PUSH_SCALE;
        brush.guide(Course::Arrow(token.foot, end), brush.inks.gold, 0.07);
    }
}

fn target(brush: &mut Brush, token: &Token, tokens: &Tokens, colour: Colour) {
    if let Some(target) = token.unit.target.and_then(|id| tokens.find(id)) {
        // Off the centre line, so that two units that fight each other show two arrows.
        let along = (target.centre - token.centre).unit();
        let [from, to] = [token.centre + along * (token.half * 0.7), target.centre - along * (target.half * 0.7)];
        let aside = along.across() * 0.12;
        brush.guide(Course::Arrow(from + aside, to + aside), colour, 0.07);
    }
}
