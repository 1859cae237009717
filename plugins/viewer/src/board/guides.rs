//! The overlays, as gizmos. A group of gizmos has one width, so there are three.

use bevy::gizmos::gizmos::GizmoBuffer;
use bevy::prelude::*;
use crowntick_scene::{Guide, Layers, Rect, Spot};

use super::mesher::linear;

/// The width of each group in tiles. A guide goes to the first that is wide enough.
const WIDTHS: [f32; 3] = [0.045, 0.07, 0.1];
/// The most pixels by which a ring may stray from its circle.
const TOLERANCE: f32 = 0.35;
/// Past this many guides no ring can be followed by eye, so each is cut more coarsely.
const CROWD: f32 = 600.0;
/// Beyond this many pixels to a tile, lines grow with the root of the scale, so that a close look shows more.
const FULL_WIDTH_UNTIL: f32 = 24.0;

#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct Fine;
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct Plain;
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct Bold;

/// The guides of the moment on show.
#[derive(Resource, Default)]
struct Guides {
    low: Vec<Guide>,
    high: Vec<Guide>,
    field: Rect,
    scale: f32,
}

pub(super) fn arrange(app: &mut App) {
    app.init_resource::<Guides>().init_gizmo_group::<Fine>().init_gizmo_group::<Plain>().init_gizmo_group::<Bold>();
    app.add_systems(Update, draw);
}

pub(super) fn keep(world: &mut World, field: Rect, layers: &mut Layers, scale: f32) {
    let (low, high) = (std::mem::take(&mut layers.low_guides), std::mem::take(&mut layers.high_guides));
    *world.resource_mut() = Guides { low, high, field, scale };
    let [fine, plain, bold] = WIDTHS.map(|width| (width * scale.min((scale * FULL_WIDTH_UNTIL).sqrt())).max(1.0));
    let mut store = world.resource_mut::<GizmoConfigStore>();
    store.config_mut::<Fine>().0.line.width = fine;
    store.config_mut::<Plain>().0.line.width = plain;
    store.config_mut::<Bold>().0.line.width = bold;
}

fn draw(guides: Res<Guides>, mut fine: Gizmos<Fine>, mut plain: Gizmos<Plain>, mut bold: Gizmos<Bold>) {
    let Guides { ref low, ref high, field, scale } = *guides;
    let mut groups = [lists(&mut fine), lists(&mut plain), lists(&mut bold)];
    let tolerance = TOLERANCE / scale * ((low.len() + high.len()) as f32 / CROWD).clamp(1.0, 8.0);
    for guide in low.iter().chain(high) {
        let (ends, colours) = &mut groups[WIDTHS.iter().position(|&width| guide.width <= width).unwrap_or(2)];
        guide.trace(tolerance, |from, to| {
            if let Some((from, to)) = clip(field, from, to) {
                ends.push(Vec3 { x: from.x - field.min.x, y: field.max.y - from.y, z: 0.0 });
                ends.push(Vec3 { x: to.x - field.min.x, y: field.max.y - to.y, z: 0.0 });
            }
        });
        let [red, green, blue, alpha] = linear(guide.colour);
        colours.resize(ends.len(), LinearRgba { red, green, blue, alpha });
    }
}

/// The ends of a group's lines, and their colours. Filling them directly spares a conversion for each line.
fn lists<Group: GizmoConfigGroup>(buffer: &mut GizmoBuffer<Group, ()>) -> (&mut Vec<Vec3>, &mut Vec<LinearRgba>) {
    (&mut buffer.list_positions, &mut buffer.list_colors)
}

/// The part of a line that is on the board. Gizmos lie over everything, so they must not reach the hands.
#[inline(always)]
fn clip(field: Rect, from: Spot, to: Spot) -> Option<(Spot, Spot)> {
    let is_inside = |at: Spot| at.x >= field.min.x && at.x <= field.max.x && at.y >= field.min.y && at.y <= field.max.y;
    if is_inside(from) && is_inside(to) {
        return Some((from, to));
    }
    let (step, mut first, mut last) = (to - from, 0.0_f32, 1.0_f32);
    for (start, step, low, high) in
        [(from.x, step.x, field.min.x, field.max.x), (from.y, step.y, field.min.y, field.max.y)]
    {
        let (one, other) = ((low - start) / step, (high - start) / step);
        (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
    }
    (first < last).then(|| (from + step * first, from + step * last))
}
