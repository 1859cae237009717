//! Shapes as triangles, for a GPU.

use kurbo::PathEl;
use lyon_tessellation::path::Path;
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions, StrokeTessellator,
    StrokeVertex, VertexBuffers, math,
};

use crate::{Colour, Figure, Shape, Theme};

/// Shapes and their text as one mesh, in the order in which they are painted. Triangles wind either way.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Triangles {
    /// Each vertex's spot.
    pub positions: Vec<[f32; 2]>,
    /// Each vertex's colour.
    pub colours: Vec<Colour>,
    /// Three vertices for each triangle.
    pub indices: Vec<u32>,
}

impl Triangles {
    /// Cuts shapes into triangles that stray from their curves by at most `tolerance` tiles.
    pub fn of(shapes: &[Shape], theme: &Theme, tolerance: f32) -> Self {
        let tolerance = tolerance.max(1e-4);
        let (mut filler, mut stroker) = (FillTessellator::new(), StrokeTessellator::new());
        let (mut buffers, mut colours) = (VertexBuffers::<[f32; 2], u32>::new(), Vec::new());
        let filling = FillOptions::non_zero().with_tolerance(tolerance);
        let stroking = StrokeOptions::tolerance(tolerance).with_line_cap(LineCap::Round).with_line_join(LineJoin::Round);
        // A figure that cannot be cut is left out, as the camera leaves out one that it cannot paint.
        for shape in shapes {
            let path = path(&shape.figure, theme);
            if let Some((colour, width)) = shape.stroke {
                let mut output = BuffersBuilder::new(&mut buffers, |vertex: StrokeVertex| vertex.position().to_array());
                _ = stroker.tessellate_path(&path, &stroking.with_line_width(width), &mut output);
                colours.resize(buffers.vertices.len(), colour);
            }
            if let Some(colour) = shape.fill {
                let mut output = BuffersBuilder::new(&mut buffers, |vertex: FillVertex| vertex.position().to_array());
                _ = filler.tessellate_path(&path, &filling, &mut output);
                colours.resize(buffers.vertices.len(), colour);
            }
        }
        Self { positions: buffers.vertices, colours, indices: buffers.indices }
    }
}

fn path(figure: &Figure, theme: &Theme) -> Path {
    let point = |point: kurbo::Point| math::point(point.x as f32, point.y as f32);
    let mut path = Path::svg_builder();
    for element in Some(figure.path(theme)).filter(|path| path.is_finite()).into_iter().flatten() {
        match element {
            PathEl::MoveTo(to) => _ = path.move_to(point(to)),
            PathEl::LineTo(to) => _ = path.line_to(point(to)),
            PathEl::QuadTo(by, to) => _ = path.quadratic_bezier_to(point(by), point(to)),
            PathEl::CurveTo(first, second, to) => _ = path.cubic_bezier_to(point(first), point(second), point(to)),
            PathEl::ClosePath => path.close(),
        }
    }
    path.build()
}
