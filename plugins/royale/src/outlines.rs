//! Tells which of some bodies may be near a point, testing sixteen at a time. It may name too many, and never too few.

use std::ops::Range;

use crowntick_mechanics::prelude::*;
use wide::i16x8;

const AT_ONCE: usize = 16;
/// Lengths lose this many bits, to fit a lane.
const COARSE: u32 = 4;
/// What a radius gains, to make up for the bits that it and the centre lose.
const MARGIN: i16 = 2;
/// The largest coordinate, which is past the arena's end.
const FURTHEST: i32 = i16::MAX as i32;

/// Outlines meet only within a layer. Each lies far to the side of the others, so that one test of distance serves for all.
#[derive(Clone, Copy)]
pub(crate) enum Layer {
    Ground = 0,
    Air = 12_000,
    Nowhere = 24_000,
}

/// A circle round a body or a searcher.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    x: i16,
    y: i16,
    radius: i16,
}

impl Outline {
    #[inline(always)]
    pub fn new(mut at: Point, mut radius: i32, layer: Layer) -> Self {
        if (at.x | at.y | radius) as u32 > FURTHEST as u32 {
            // This only brings things nearer, and a circle of the largest radius still covers them all.
            std::hint::cold_path();
            (at, radius) = (at.clamped(Point::ZERO, Point::new(FURTHEST, FURTHEST)), radius.clamp(0, 2 * FURTHEST));
        }
        let coarse = |length: i32| (length >> COARSE) as i16;
        Self { x: coarse(at.x) + layer as i16, y: coarse(at.y), radius: coarse(radius) + MARGIN }
    }
}

/// A list of outlines. Each is a pair of numbers in both lists, so that one instruction sums their squares.
#[derive(Default)]
pub(crate) struct Outlines {
    centres: Vec<[i16; 2]>,
    /// The second of each pair is 0.
    radii: Vec<[i16; 2]>,
}

impl Outlines {
    /// Makes room for this many. Each must then be [`set`](Self::set).
    #[inline]
    pub fn make_room(&mut self, count: usize) {
        if self.centres.len() < count + AT_ONCE {
            self.centres.resize(count + 2 * AT_ONCE, [0; 2]);
            self.radii.resize(count + 2 * AT_ONCE, [0; 2]);
        }
    }

    #[inline(always)]
    pub fn set(&mut self, place: usize, outline: Outline) {
        (self.centres[place], self.radii[place]) = ([outline.x, outline.y], [outline.radius, 0]);
    }

    /// Visits, in order, the places in a stretch of the list whose outlines meet `other`.
    #[inline(always)]
    pub fn meeting(&self, other: Outline, stretch: Range<usize>, mut visit: impl FnMut(usize)) {
        let pairs = |first, second| i16x8::from_array([first, second, first, second, first, second, first, second]);
        let (centre, radius) = (pairs(other.x, other.y), pairs(other.radius, 0));
        let mut first = stretch.start;
        while first < stretch.end {
            let (centres, radii) = (vectors(&self.centres, first), vectors(&self.radii, first));
            let mut missed = u32::MAX << (stretch.end - first).min(AT_ONCE);
            for part in 0..AT_ONCE / 4 {
                let offset = i16x8::from_array(centres[part]) - centre;
                let reach = i16x8::from_array(radii[part]) + radius;
                missed |= offset.dot(offset).simd_gt(reach.dot(reach)).to_bitmask() << (4 * part);
            }
            let mut met = !missed;
            while met != 0 {
                visit(first.wrapping_add(met.trailing_zeros() as usize));
                met &= met - 1;
            }
            first += AT_ONCE;
        }
    }
}

#[inline(always)]
fn vectors(pairs: &[[i16; 2]], first: usize) -> &[[i16; 8]] {
    pairs[first..][..AT_ONCE].as_flattened().as_chunks().0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::SIZE;

    #[test]
    fn it_names_every_body_in_reach_and_none_that_is_far() {
        let spread = |n: i32, step: i32, size: i32| n * step % (size + 2000) - 1000;
        let body = |n: i32| (Point::new(spread(n, 7919, SIZE.x), spread(n, 4451, SIZE.y)), n * 37 % 1500, n % 3 == 0);
        let mut outlines = Outlines::default();
        outlines.make_room(150);
        let layer = |flies| if flies { Layer::Air } else { Layer::Ground };
        for (name, (at, radius, flies)) in (0..150).map(body).enumerate() {
            outlines.set(name, Outline::new(at, radius, layer(flies)));
        }
        for n in 0..2000 {
            let ((at, _, flies), reach, stretch) =
                (body(n + 150), n * 13 % 6000, n as usize % 70..150 - n as usize % 9);
            let mut named = Vec::new();
            outlines.meeting(Outline::new(at, reach, layer(flies)), stretch.clone(), |name| named.push(name));
            for (name, (other, radius, other_flies)) in (0..150).map(body).enumerate() {
                let gap = (other - at).length() - radius - reach;
                let may_meet = stretch.contains(&name) && flies == other_flies;
                assert!(named.contains(&name) || !may_meet || gap > 0, "{name} was missed from {at}");
                assert!(!named.contains(&name) || (may_meet && gap < 1600), "{name} is far from {at}");
            }
        }
    }
}
