//! The arithmetic of one step, in the client's rounding.

use crowntick_mechanics::prelude::*;

use crate::arena::{self, Arena, CELL, Cell, SIZE};

const UNIT: i32 = Facing::LENGTH;

/// A step before contact.
#[derive(Default)]
pub(super) struct Stride {
    pub offset: Point,
    /// The length that it set out to have.
    pub length: i32,
    /// The direction of the aim, or zero if the troop stands on it.
    pub direction: Point,
}

impl Stride {
    /// A step along `line`, bent by a turn.
    #[inline]
    pub fn along(line: Point, speed: i32, turn: i32, view: View) -> Self {
        let distance = line.length().max(1);
        let (length, direction) = (speed.min(distance), line.ratio(UNIT, distance));
        let mut offset = direction.ratio(length, UNIT);
        if turn != 0 {
            // These round down, not toward zero, so the view matters.
            let (straight, kept) = (view.vector(offset), UNIT - turn.abs());
            let part = |weight: i32, value: i32| (weight * value).div_euclid(UNIT);
            let bent = Point::new(
                part(kept, straight.x) + part(turn, straight.y),
                part(kept, straight.y) + part(-turn, straight.x),
            );
            offset = view.vector(bent.scaled(length));
        }
        Self { offset, length, direction }
    }
}

/// How far ahead a point still lies, along a segment.
#[inline]
pub(super) fn ahead_by(to_point: Point, segment: Point) -> i32 {
    to_point.x * segment.x / UNIT + to_point.y * segment.y / UNIT
}

#[inline]
pub(super) fn within_arena(point: Point) -> Point {
    point.clamped(Point::ZERO, SIZE - Point::new(1, 1))
}

/// Stops a move at the edge of its cell, on each axis where the next cell is water.
pub(super) fn short_of_water(arena: &Arena, from: Point, to: Point) -> Point {
    let low = Cell::at(from).centre() - Point::new(CELL / 2, CELL / 2);
    let held = to.clamped(low, low + Point::new(CELL - 1, CELL - 1));
    let beyond = to - held;
    let wet = |step: Point| step != Point::ZERO && arena.is_water(from + step);
    Point::new(
        if wet(Point::new(beyond.x.signum() * CELL, 0)) { held.x } else { to.x },
        if wet(Point::new(0, beyond.y.signum() * CELL)) { held.y } else { to.y },
    )
}

/// The point itself if it is dry, and otherwise the dry point that the client puts a troop on.
pub(super) fn ashore(arena: &Arena, view: View, point: Point) -> Point {
    if !arena.is_water(view.point(point)) {
        return point;
    }
    let margin = Point::new(CELL / 2, CELL / 2);
    let point = view.point(point).clamped(margin, SIZE - margin);
    let offsets = (-5..=5).flat_map(|row| {
        (-5..=5).map(move |column| Point::new(column * CELL, row * CELL) + Point::new(CELL / 2, CELL / 2))
    });
    let rough_length =
        |offset: &Point| offset.x.abs().max(offset.y.abs()) + 53 * offset.x.abs().min(offset.y.abs()) / 128;
    let dry = offsets.filter(|&offset| arena::is_inside(point + offset) && !arena.is_water(point + offset));
    view.point(point + dry.min_by_key(rough_length).unwrap_or_default())
}
