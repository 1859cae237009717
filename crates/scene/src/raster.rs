//! Fills paths with a flat colour.
//!
//! A scene is mostly small shapes, which are mostly edge. A glyph rasteriser is made for those, so it takes them, and
//! `tiny-skia` takes the large ones, where skipping the empty pixels pays.

use ab_glyph_rasterizer::{Rasterizer, point};
use tiny_skia::{FillRule, IntRect, Paint, Path, PathSegment, Pixmap, Transform};

use crate::Colour;

/// The most pixels in the bounds of a small shape.
const SMALL: u64 = 160 * 160;

/// Opaque pixels that are being painted.
pub(crate) struct Canvas {
    pub pixmap: Pixmap,
    coverage: Rasterizer,
    /// How much of each pixel the stroke in hand covers, and the pixels of which it covers any.
    marks: Vec<u8>,
    marked: Vec<u32>,
}

impl Canvas {
    pub fn new(pixmap: Pixmap) -> Self {
        let marks = vec![0; pixmap.pixels().len()];
        Self { pixmap, coverage: Rasterizer::new(0, 0), marks, marked: Vec::new() }
    }

    /// Notes that the stroke in hand covers at least so many 255ths of a pixel.
    #[inline(always)]
    pub fn mark(&mut self, pixel: u32, covered: u8) {
        let mark = &mut self.marks[pixel as usize];
        if covered > *mark {
            if *mark == 0 {
                self.marked.push(pixel);
            }
            *mark = covered;
        }
    }

    /// Paints the stroke in hand.
    pub fn ink_marks(&mut self, Colour([red, green, blue, opacity]): Colour) {
        let (pixels, paint) = (self.pixmap.data_mut().as_chunks_mut().0, u32::from_le_bytes([red, green, blue, 255]));
        for &index in &self.marked {
            let (pixel, covered) = (&mut pixels[index as usize], std::mem::take(&mut self.marks[index as usize]));
            let share = u32::from(covered) * u32::from(opacity) * 256 / (255 * 255);
            *pixel = mix(u32::from_le_bytes(*pixel), paint, share).to_le_bytes();
        }
        self.marked.clear();
    }

    pub fn fill(&mut self, path: &Path, colour: Colour) {
        let Some(bounds) = path.bounds().outset(1.0, 1.0).and_then(|bounds| bounds.round_out()) else { return };
        if u64::from(bounds.width()) * u64::from(bounds.height()) > SMALL {
            let (mut paint, [red, green, blue, opacity]) = (Paint::default(), colour.0);
            paint.set_color_rgba8(red, green, blue, opacity);
            self.pixmap.fill_path(path, &paint, FillRule::Winding, Transform::identity(), None);
        } else if IntRect::from_xywh(0, 0, self.pixmap.width(), self.pixmap.height())
            .is_some_and(|picture| picture.intersect(&bounds).is_some())
        {
            self.trace(path, bounds);
            self.blend(bounds, colour);
        }
    }

    fn trace(&mut self, path: &Path, bounds: IntRect) {
        let local = |at: tiny_skia::Point| point(at.x - bounds.x() as f32, at.y - bounds.y() as f32);
        let (coverage, mut start, mut pen) = (&mut self.coverage, point(0.0, 0.0), point(0.0, 0.0));
        coverage.reset(bounds.width() as usize, bounds.height() as usize);
        for segment in path.segments().chain([PathSegment::Close]) {
            let from = pen;
            match segment {
                PathSegment::MoveTo(to) => {
                    coverage.draw_line(from, start);
                    (start, pen) = (local(to), local(to));
                }
                PathSegment::Close => {
                    pen = start;
                    coverage.draw_line(from, pen);
                }
                PathSegment::LineTo(to) => {
                    pen = local(to);
                    coverage.draw_line(from, pen);
                }
                PathSegment::QuadTo(by, to) => {
                    pen = local(to);
                    coverage.draw_quad(from, local(by), pen);
                }
                PathSegment::CubicTo(first, second, to) => {
                    pen = local(to);
                    coverage.draw_cubic(from, local(first), local(second), pen);
                }
            }
        }
    }

    fn blend(&mut self, bounds: IntRect, Colour([red, green, blue, opacity]): Colour) {
        let (width, opacity) = (self.pixmap.width(), f32::from(opacity) * 256.0 / 255.0);
        let (pixels, paint) = (self.pixmap.data_mut().as_chunks_mut().0, u32::from_le_bytes([red, green, blue, 255]));
        let (left, right) = (bounds.left(), bounds.right());
        let (mut x, mut y) = (left, bounds.top());
        self.coverage.for_each_pixel(|_, covered| {
            if covered > 0.002
                && (x as u32) < width
                && y >= 0
                && let Some(pixel) = pixels.get_mut(y as usize * width as usize + x as usize)
            {
                let share = (covered.min(1.0) * opacity + 0.5) as u32;
                *pixel = mix(u32::from_le_bytes(*pixel), paint, share).to_le_bytes();
            }
            (x, y) = if x + 1 == right { (left, y + 1) } else { (x + 1, y) };
        });
    }
}

/// Goes `share` 256ths of the way from one pixel to another, two channels at a time.
#[inline(always)]
fn mix(under: u32, over: u32, share: u32) -> u32 {
    const PAIR: u32 = 0x00ff_00ff;
    let low = (under & PAIR) * (256 - share) + (over & PAIR) * share;
    let high = (under >> 8 & PAIR) * (256 - share) + (over >> 8 & PAIR) * share;
    (low >> 8 & PAIR) | (high & !PAIR)
}
