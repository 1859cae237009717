//! Strokes rings and straight lines by each pixel's distance from them.
//!
//! An overlay is mostly long, thin lines. Filling their outlines would visit far more pixels than they touch.

use std::ops::Range;

use crate::raster::Canvas;
use crate::{Colour, Spot};

/// How much of a pixel a line covers, in 255ths, from the distance between their middles.
#[inline(always)]
fn cover(distance: f32, half_width: f32) -> u8 {
    (((distance + 0.5).min(half_width) - (distance - 0.5).max(-half_width)) * 255.0 + 0.5) as u8
}

/// The pixels of a row or a column whose middles may lie between two coordinates.
#[inline(always)]
fn between(low: f32, high: f32, length: u32) -> Range<u32> {
    (low as u32).min(length)..((high + 1.0) as u32).min(length)
}

impl Canvas {
    pub fn stroke_ring(&mut self, centre: Spot, radius: f32, width: f32, colour: Colour) {
        let (half, columns) = (width / 2.0, self.pixmap.width());
        let (inner, outer) = ((radius - half - 0.5).max(0.0), radius + half + 0.5);
        for y in between(centre.y - outer, centre.y + outer, self.pixmap.height()) {
            let rise = (y as f32 + 0.5 - centre.y) * (y as f32 + 0.5 - centre.y);
            let [near, far] = [inner, outer].map(|radius| (radius * radius - rise).max(0.0).sqrt());
            let left = between(centre.x - far, centre.x - near, columns);
            let right = between(centre.x + near, centre.x + far, columns);
            for mut x in [left, right] {
                while x.start < x.end {
                    let run = x.start as f32 + 0.5 - centre.x;
                    self.mark(y * columns + x.start, cover(((run * run + rise).sqrt() - radius).abs(), half));
                    x.start += 1;
                }
            }
        }
        self.ink_marks(colour);
    }

    /// The pieces have round ends, and a pixel that several cover is painted once.
    pub fn stroke_pieces(&mut self, pieces: &[(Spot, Spot)], width: f32, colour: Colour) {
        let (half, columns) = (width / 2.0, self.pixmap.width());
        let reach = half + 0.5;
        for &(from, to) in pieces {
            let (across, down) = (to.x - from.x, to.y - from.y);
            let per_length = 1.0 / (across * across + down * down).max(1e-9);
            for y in between(from.y.min(to.y) - reach, from.y.max(to.y) + reach, self.pixmap.height()) {
                let rise = y as f32 + 0.5 - from.y;
                let x_at = |rise: f32| from.x + across * (rise / down).clamp(0.0, 1.0);
                let (one, other) =
                    if down.abs() < 1e-3 { (from.x, to.x) } else { (x_at(rise - reach), x_at(rise + reach)) };
                let mut x = between(one.min(other) - reach, one.max(other) + reach, columns);
                while x.start < x.end {
                    let run = x.start as f32 + 0.5 - from.x;
                    let share = ((run * across + rise * down) * per_length).clamp(0.0, 1.0);
                    let (off_x, off_y) = (run - across * share, rise - down * share);
                    self.mark(y * columns + x.start, cover((off_x * off_x + off_y * off_y).sqrt(), half));
                    x.start += 1;
                }
            }
        }
        self.ink_marks(colour);
    }
}
