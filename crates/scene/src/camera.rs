//! Paints scenes on the CPU.

use std::cell::LazyCell;
use std::sync::Arc;

use crowntick_core::data::Fault;
use kurbo::PathEl;
use tiny_skia::{LineCap, LineJoin, PathBuilder, PathSegment, Pixmap, Stroke};

use crate::raster::Canvas;
use crate::{Colour, Figure, Rect, Scene, Shape, Spot, Stage, Theme};

/// Paints the scenes of one stage. It paints the terrain only once.
pub struct Camera {
    theme: Arc<Theme>,
    view: Rect,
    scale: f32,
    backdrop: Pixmap,
}

impl Camera {
    /// The most pixels on a side of a picture.
    pub const MAX_SIDE: u32 = 8192;

    /// A camera that sees the whole stage, at `scale` pixels to a tile.
    pub fn new(stage: &Stage, scale: f32) -> Result<Self, Fault> {
        Self::cropped(stage, scale, Rect::between(Spot::default(), stage.size()))
    }

    /// A camera that sees a part of the stage.
    pub fn cropped(stage: &Stage, scale: f32, view: Rect) -> Result<Self, Fault> {
        let [width, height] = [view.size().x, view.size().y].map(|side| (side * scale).round() as u32);
        let fitting = (width.max(height) <= Self::MAX_SIDE).then(|| Pixmap::new(width, height)).flatten();
        let mut backdrop = fitting.ok_or_else(|| {
            Fault::new(format!(
                "the picture would be {width} x {height} pixels, and a side must be 1 to {}: change the scale",
                Self::MAX_SIDE
            ))
        })?;
        let [red, green, blue, _] = stage.theme().background().0;
        backdrop.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
        let mut camera = Self { theme: stage.theme().clone(), view, scale, backdrop };
        camera.backdrop = camera.paint(&stage.bare().terrain);
        Ok(camera)
    }

    /// The width and height of its pictures, in pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.backdrop.width(), self.backdrop.height())
    }

    /// Paints a scene of its stage.
    pub fn shoot(&self, scene: &Scene) -> Picture {
        Picture(self.paint(&scene.shapes))
    }

    fn paint(&self, shapes: &[Shape]) -> Pixmap {
        let mut canvas = Canvas::new(self.backdrop.clone());
        for shape in shapes {
            let path = LazyCell::new(|| self.path(&shape.figure));
            if let Some((colour, width)) = shape.stroke.map(|(colour, width)| (colour, width * self.scale)) {
                if let Figure::Circle { centre, radius } = shape.figure {
                    canvas.stroke_ring((centre - self.view.min) * self.scale, radius.abs() * self.scale, width, colour);
                } else if let Some(pieces) = path.as_ref().and_then(straight_pieces) {
                    canvas.stroke_pieces(&pieces, width, colour);
                } else if let Some(path) = &*path {
                    let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                    let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
                    path.stroke(&stroke, 1.0).iter().for_each(|line| canvas.fill(line, colour));
                }
            }
            if let Some(colour) = shape.fill {
                path.iter().for_each(|path| canvas.fill(path, colour));
            }
        }
        canvas.pixmap
    }

    /// A figure's edge in pixels, unless it is empty.
    fn path(&self, figure: &Figure) -> Option<tiny_skia::Path> {
        let pixel = |point: kurbo::Point| (Spot::new(point.x as f32, point.y as f32) - self.view.min) * self.scale;
        let mut path = PathBuilder::new();
        for element in figure.path(&self.theme) {
            match element {
                PathEl::MoveTo(to) => path.move_to(pixel(to).x, pixel(to).y),
                PathEl::LineTo(to) => path.line_to(pixel(to).x, pixel(to).y),
                PathEl::QuadTo(by, to) => path.quad_to(pixel(by).x, pixel(by).y, pixel(to).x, pixel(to).y),
                PathEl::CurveTo(first, second, to) => {
                    let [first, second, to] = [first, second, to].map(pixel);
                    path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
                }
                PathEl::ClosePath => path.close(),
            }
        }
        path.finish()
    }
}

/// The pieces of a path, if none is curved.
fn straight_pieces(path: &tiny_skia::Path) -> Option<Vec<(Spot, Spot)>> {
    let (mut pieces, mut start, mut pen) = (Vec::new(), Spot::default(), Spot::default());
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => (start, pen) = (Spot::new(to.x, to.y), Spot::new(to.x, to.y)),
            PathSegment::LineTo(to) => pieces.push((std::mem::replace(&mut pen, Spot::new(to.x, to.y)), pen)),
            PathSegment::Close => pieces.push((std::mem::replace(&mut pen, start), start)),
            PathSegment::QuadTo(..) | PathSegment::CubicTo(..) => return None,
        }
    }
    Some(pieces)
}

/// Opaque pixels.
#[derive(Clone, PartialEq)]
pub struct Picture(Pixmap);

impl Picture {
    /// Reads the bytes of a PNG file.
    pub fn from_png(bytes: &[u8]) -> Result<Self, Fault> {
        Pixmap::decode_png(bytes).map(Self).map_err(|error| Fault::new(format!("not a PNG: {error}")))
    }

    /// Opaque RGBA pixels of this size, with shapes painted over them. The shapes are measured in pixels.
    #[doc(hidden)]
    pub fn drawn_over(rgba: Vec<u8>, size: (u32, u32), shapes: &[Shape], theme: Arc<Theme>) -> Result<Self, Fault> {
        let backdrop = tiny_skia::IntSize::from_wh(size.0, size.1).and_then(|size| Pixmap::from_vec(rgba, size));
        let backdrop = backdrop.ok_or_else(|| Fault::new("these pixels are not of that size"))?;
        let view = Rect::between(Spot::default(), Spot::new(size.0 as f32, size.1 as f32));
        Ok(Self(Camera { theme, view, scale: 1.0, backdrop }.paint(shapes)))
    }

    /// Its width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.0.width(), self.0.height())
    }

    /// Four bytes for each pixel, row by row from the top.
    pub fn rgba(&self) -> &[u8] {
        self.0.data()
    }

    /// The colour of a pixel, if it is in the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Colour> {
        let pixel = self.0.pixel(x, y).filter(|_| x < self.0.width())?;
        Some(Colour::rgb(pixel.red(), pixel.green(), pixel.blue()))
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        self.0.encode_png().expect("a picture has pixels, and memory takes any bytes")
    }
}
