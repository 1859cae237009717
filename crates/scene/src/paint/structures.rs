//! Towers, buildings and walls.

use std::collections::HashSet;

use crowntick_core::prelude::{Kind, Point};

use super::{Brush, Token};
use crate::{Colour, Rect, Shape};

pub(super) fn building(brush: &mut Brush, token: &Token) {
    let (inks, bounds, is_village) = (brush.inks, token.bounds(), brush.stage.is_village);
    let (team, is_tower) = (inks.team(token.unit.team), token.unit.kind == Kind::Tower);
    // A village has one owner, so its colours are free to tell the buildings apart.
    let (walls, roof) = match (is_village, is_tower) {
        (true, _) => (inks.stone.mixed(token.look.tint, 0.3), token.look.tint.darker(0.66)),
        (false, true) => (inks.stone, team.darker(0.5)),
        (false, false) => (team, team.darker(0.62)),
    };
    let depth = (token.half * 0.18).min(0.24);
    let (block, top) = (bounds, Rect::between(bounds.min, bounds.max.shifted(0.0, -depth)));
    brush.slab(block.grown(0.04).shifted(0.12, 0.16), 0.3, Colour::BLACK.faded(0.22));
    if let Some(rim) = token.look.rim {
        brush.slab(block.grown(0.17), 0.38, rim);
    }
    brush.slab(block.grown(0.05), 0.27, inks.ink);
    brush.slab(block, 0.22, walls.darker(0.38));
    brush.slab(top, 0.22, walls);
    let mut floor = top.grown(-(token.half * 0.15).min(0.22));
    if is_tower && !is_village {
        brush.slab(floor.grown(-0.04), 0.16, team);
        floor = floor.grown(-0.17);
    }
    brush.slab(floor, 0.14, roof);
    if is_tower {
        battlements(brush, top, walls);
    }
    brush.emblem(token.look, floor.centre(), floor.size().y * 1.02);
}

fn battlements(brush: &mut Brush, top: Rect, stone: Colour) {
    let (side, inner) = (top.size().x * 0.2, top.grown(-top.size().x * 0.075));
    for (across, down) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
        let merlon = Rect::around(inner.at(across, down), side, side);
        brush.slab(merlon.grown(0.045), 0.13, brush.inks.ink);
        brush.slab(merlon, 0.09, stone.darker(0.25));
        brush.slab(Rect::between(merlon.min, merlon.at(1.0, 0.74)), 0.09, stone.lighter(0.35));
    }
}

/// Each piece is a post, with a rail to the pieces beside it.
pub(super) fn walls(brush: &mut Brush, pieces: &[&Token]) {
    let standing: HashSet<_> = pieces.iter().map(|piece| piece.unit.position()).collect();
    let mut rails = kurbo::BezPath::new();
    for piece in pieces {
        let step = piece.unit.footprint;
        let beside = [Point::new(step, 0), Point::new(0, step)].map(|step| piece.unit.position() + step);
        for next in beside.into_iter().filter(|next| step > 0 && standing.contains(next)) {
            rails.move_to(piece.foot.curve_point());
            rails.line_to(brush.stage.spot(next).curve_point());
        }
    }
    let Some(first) = pieces.first() else { return };
    brush.add(Shape::curves(rails.clone()).stroke(brush.inks.ink, 0.52));
    brush.add(Shape::curves(rails).stroke(first.look.tint.darker(0.3), 0.42));
    for piece in pieces {
        let post = piece.bounds().grown(-0.04);
        brush.slab(post.grown(0.05), 0.15, brush.inks.ink);
        brush.slab(post, 0.1, piece.look.tint.darker(0.35));
        brush.slab(Rect::between(post.min, post.at(1.0, 0.76)), 0.1, piece.look.tint);
    }
}
