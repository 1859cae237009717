//! Cuts shapes into triangles. Discs and boxes are the many, and are cut here. `lyon` takes the curves.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::{Arc, LazyLock};

use bevy::asset::RenderAssetUsages;
use bevy::color::Srgba;
use bevy::mesh::{Indices, Mesh, PrimitiveTopology};
use crowntick_scene::{Align, Colour, Figure, Rect, Shape, Spot, Theme, sides};
use kurbo::{BezPath, PathEl};
use lyon_tessellation::path::Path;
use lyon_tessellation::{self as lyon, BuffersBuilder, FillVertex, StrokeVertex, VertexBuffers};

use super::memo::Memo;

/// The triangles of a figure of size 1 at the origin.
type Stamp = VertexBuffers<Spot, u32>;

/// What a stamp is of, how finely it is cut, and the width of its line in 4096ths, if it is one.
type StampKey = (Subject, i32, Option<u32>);

#[derive(PartialEq, Eq, Hash)]
enum Subject {
    /// The address of curves, which the memo keeps alive.
    Curves(usize),
    Text(String, u8),
}

#[derive(Default)]
pub(super) struct Mesher {
    /// How far an edge may stray from its curve, in tiles.
    pub tolerance: f32,
    stamps: Memo<StampKey, (Stamp, Option<Arc<BezPath>>)>,
    fill: lyon::FillTessellator,
    stroke: lyon::StrokeTessellator,
}

/// A mesh in the making. Its y runs up, as the world's does.
#[derive(Default)]
struct Triangles {
    positions: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

/// A colour in linear light, in which Bevy blends. `capture` blends in sRGB, so the opacity is bent to give what it gives
/// over grass. `CompositingSpace::Srgb` would spare this, but neither gizmos nor egui heed it.
pub(super) fn linear(Colour([red, green, blue, opacity]): Colour) -> [f32; 4] {
    /// The brightness of grass.
    const GROUND: f32 = 160.0;
    static LINEAR: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|level| Srgba::gamma_function(level as f32 / 255.0)));
    let (table, mut share) = (&*LINEAR, f32::from(opacity) / 255.0);
    let own = 0.3 * f32::from(red) + 0.6 * f32::from(green) + 0.1 * f32::from(blue);
    if opacity < 255 && (own - GROUND).abs() > 20.0 {
        let rise = |level: f32| table[(level + 0.5) as u8 as usize] - table[GROUND as usize];
        share = rise(GROUND + (own - GROUND) * share) / rise(own);
    }
    [table[usize::from(red)], table[usize::from(green)], table[usize::from(blue)], share]
}

impl Mesher {
    pub fn age(&mut self) {
        self.stamps.age();
    }

    /// The mesh of some shapes, unless they cover nothing.
    pub fn mesh(&mut self, theme: &Theme, shapes: &[Shape]) -> Option<Mesh> {
        let mut triangles = Triangles::default();
        triangles.positions.reserve(16 * shapes.len());
        triangles.colours.reserve(16 * shapes.len());
        triangles.indices.reserve(48 * shapes.len());
        for shape in shapes {
            if let Some((colour, width)) = shape.stroke {
                self.add(&mut triangles, theme, &shape.figure, Some(width));
                triangles.colours.resize(triangles.positions.len(), linear(colour));
            }
            if let Some(colour) = shape.fill {
                self.add(&mut triangles, theme, &shape.figure, None);
                triangles.colours.resize(triangles.positions.len(), linear(colour));
            }
        }
        let Triangles { positions, colours, indices } = Some(triangles).filter(|it| !it.indices.is_empty())?;
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours);
        Some(mesh.with_inserted_indices(Indices::U32(indices)))
    }

    /// Adds a figure's inside, or with a width the line along its edge.
    fn add(&mut self, triangles: &mut Triangles, theme: &Theme, figure: &Figure, width: Option<f32>) {
        let tolerance = self.tolerance;
        match (figure, width) {
            (&Figure::Circle { centre, radius }, _) => {
                triangles.add_box(Rect { min: centre, max: centre }, radius.abs(), width, tolerance);
            }
            (&Figure::Rect { rect, corner }, _) => {
                let corner = corner.min(rect.size().x / 2.0).min(rect.size().y / 2.0).max(0.0);
                let inset = Spot { x: corner, y: corner };
                triangles.add_box(Rect { min: rect.min + inset, max: rect.max - inset }, corner, width, tolerance);
            }
            (Figure::Lines { spots, .. }, None) if spots.len() == 3 => triangles.add_convex(spots),
            (Figure::Lines { spots, .. }, Some(width)) if spots.len() == 2 => {
                triangles.add_stick(spots[0], spots[1], width / 2.0, tolerance);
            }
            (&Figure::Curves { ref outline, at, scale }, _) => {
                let (subject, curves) = (Subject::Curves(Arc::as_ptr(outline.curves()).addr()), outline.curves());
                triangles.add_stamp(self.stamp(subject, scale, width, || curves.clone()), at, scale);
            }
            (&Figure::Text { ref text, at, size, align }, _) => {
                let at_origin =
                    |align: Align| Shape::text(text.clone(), Spot::default(), 1.0, align).figure.path(theme);
                let stamp =
                    self.stamp(Subject::Text(text.clone(), align as u8), size, width, || at_origin(align).into());
                triangles.add_stamp(stamp, at, size);
            }
            _ => {
                let stamp = cut(&mut self.fill, &mut self.stroke, &figure.path(theme), width, tolerance);
                triangles.add_stamp(&stamp, Spot::default(), 1.0);
            }
        }
    }

    fn stamp(&mut self, of: Subject, scale: f32, width: Option<f32>, path: impl FnOnce() -> Arc<BezPath>) -> &Stamp {
        let fineness = (self.tolerance / scale).log2().clamp(-12.0, -3.0).floor() as i32;
        let width = width.map(|width| (width / scale * 4096.0) as u32);
        let make = || {
            let (path, width) = (path(), width.map(|width| width as f32 / 4096.0));
            (cut(&mut self.fill, &mut self.stroke, &path, width, 2_f32.powi(fineness)), Some(path))
        };
        &self.stamps.get((of, fineness, width), make).0
    }
}

fn cut(
    fill: &mut lyon::FillTessellator,
    stroke: &mut lyon::StrokeTessellator,
    curves: &BezPath,
    width: Option<f32>,
    tolerance: f32,
) -> Stamp {
    let (mut path, mut stamp) = (Path::svg_builder(), Stamp::new());
    let point = |at: kurbo::Point| lyon::math::point(at.x as f32, at.y as f32);
    for element in curves.iter().filter(PathEl::is_finite) {
        match element {
            PathEl::MoveTo(to) => _ = path.move_to(point(to)),
            PathEl::LineTo(to) => _ = path.line_to(point(to)),
            PathEl::QuadTo(by, to) => _ = path.quadratic_bezier_to(point(by), point(to)),
            PathEl::CurveTo(first, second, to) => _ = path.cubic_bezier_to(point(first), point(second), point(to)),
            PathEl::ClosePath => path.close(),
        }
    }
    let (path, spot) = (path.build(), |at: lyon::math::Point| Spot::new(at.x, at.y));
    // A figure that cannot be cut is left out, as `capture` leaves out one that it cannot fill.
    _ = match width {
        Some(width) => {
            let options = lyon::StrokeOptions::tolerance(tolerance).with_line_width(width.max(0.0));
            let options = options.with_line_cap(lyon::LineCap::Round).with_line_join(lyon::LineJoin::Round);
            let sink = &mut BuffersBuilder::new(&mut stamp, |vertex: StrokeVertex| spot(vertex.position()));
            stroke.tessellate_path(&path, &options, sink)
        }
        None => {
            let sink = &mut BuffersBuilder::new(&mut stamp, |vertex: FillVertex| spot(vertex.position()));
            fill.tessellate_path(&path, &lyon::FillOptions::non_zero().with_tolerance(tolerance), sink)
        }
    };
    stamp
}

impl Triangles {
    fn next(&self) -> u32 {
        self.positions.len() as u32
    }

    fn add_stamp(&mut self, stamp: &Stamp, at: Spot, scale: f32) {
        let first = self.next();
        self.positions.extend(stamp.vertices.iter().map(|it| [at.x + it.x * scale, -at.y - it.y * scale, 0.0]));
        self.indices.extend(stamp.indices.iter().map(|index| first + index));
    }

    fn add_convex(&mut self, corners: &[Spot]) {
        let first = self.next();
        corners.iter().for_each(|corner| self.positions.push([corner.x, -corner.y, 0.0]));
        self.fan(first);
    }

    /// Joins the positions from `first` on, which go round a convex figure.
    fn fan(&mut self, first: u32) {
        for corner in first + 2..self.next() {
            self.indices.extend_from_slice(&[first, corner - 1, corner]);
        }
    }

    /// A line with round ends.
    fn add_stick(&mut self, from: Spot, to: Spot, radius: f32, tolerance: f32) {
        let (first, steps) = (self.next(), sides(radius, tolerance) / 2);
        let heading = (to.y - from.y).atan2(to.x - from.x);
        for (end, start) in [(to, heading - FRAC_PI_2), (from, heading + FRAC_PI_2)] {
            for step in 0..=steps {
                let (sine, cosine) = (start + TAU / 2.0 * step as f32 / steps as f32).sin_cos();
                self.positions.push([end.x + cosine * radius, -end.y - sine * radius, 0.0]);
            }
        }
        self.fan(first);
    }

    /// All within `radius` of a box, or with a width the band along its edge. A box of no size gives a circle.
    fn add_box(&mut self, core: Rect, radius: f32, width: Option<f32>, tolerance: f32) {
        let (first, half) = (self.next(), width.unwrap_or(0.0) / 2.0);
        let (outer, inner) = (radius + half, (radius - half).max(0.0));
        // A band that is wider than its corner is round has a square corner inside.
        let sunk = (half - radius).max(0.0).min(core.size().x / 2.0).min(core.size().y / 2.0);
        let steps = if outer < tolerance { 0 } else { sides(outer, tolerance).div_ceil(4) };
        let (sine, cosine) = (FRAC_PI_2 / steps.max(1) as f32).sin_cos();
        let corners = [
            (core.max.x, core.max.y, 1.0, 0.0),
            (core.min.x, core.max.y, 0.0, 1.0),
            (core.min.x, core.min.y, -1.0, 0.0),
            (core.max.x, core.min.y, 0.0, -1.0),
        ];
        for (x, y, mut across, mut down) in corners {
            let (in_x, in_y) = (x - (across - down) * sunk, y - (across + down) * sunk);
            for _ in 0..steps + 1 {
                self.positions.push([x + across * outer, -y - down * outer, 0.0]);
                if width.is_some() {
                    self.positions.push([in_x + across * inner, -in_y - down * inner, 0.0]);
                }
                (across, down) = (across * cosine - down * sine, across * sine + down * cosine);
            }
        }
        if width.is_none() {
            return self.fan(first);
        }
        let count = self.next() - first;
        for corner in 0..count {
            self.indices.extend_from_slice(&[corner, corner + 1, corner + 2].map(|index| first + index % count));
        }
    }
}
