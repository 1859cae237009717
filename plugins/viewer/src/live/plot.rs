//! A card for each of a run's numbers, with its latest value and its curve.

use bevy_egui::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, ScrollArea, Sense, Shape, TextFormat, Ui, pos2, text, vec2,
};
use crowntick_probe::{Age, Curve, figure, span};

use crate::look;

const GAP: f32 = 10.0;
const SMALLEST_CARD: [f32; 2] = [210.0, 140.0];
const TALLEST_CARD: f32 = 420.0;
const INKS: [Color32; 6] = [
    look::GOLD,
    look::NEW,
    Color32::from_rgb(110, 175, 255),
    Color32::from_rgb(225, 130, 245),
    look::OLD,
    Color32::from_rgb(100, 220, 225),
];

pub(super) fn grid(ui: &mut Ui, curves: &[(Curve, Age)]) {
    let room = ui.available_size();
    let share = |length: f32, count: usize| (length + GAP) / count as f32 - GAP;
    let height_with = |columns: usize| share(room.y, curves.len().div_ceil(columns)).min(TALLEST_CARD);
    // The most room for a plot that is about twice as wide as it is high.
    let merit = |columns: &usize| share(room.x, *columns).min(1.8 * height_with(*columns)) as u32;
    let choices = 1..=((room.x + GAP) / (SMALLEST_CARD[0] + GAP)).max(1.0) as usize;
    let columns = choices.rev().max_by_key(merit).unwrap_or(1);
    let height = height_with(columns).max(SMALLEST_CARD[1]).floor();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let (width, mut inks) = (ui.available_width(), INKS.into_iter().cycle());
        for row in curves.chunks(columns) {
            ui.horizontal(|ui| {
                for ((curve, age), ink) in row.iter().zip(&mut inks) {
                    let (rect, response) =
                        ui.allocate_exact_size(vec2(share(width, row.len()), height), Sense::hover());
                    if ui.is_rect_visible(rect) {
                        card(&ui.painter_at(rect), rect, curve, *age, ink, response.hover_pos());
                    }
                }
            });
        }
    });
}

fn card(painter: &Painter, rect: Rect, curve: &Curve, age: Age, ink: Color32, pointer: Option<Pos2>) {
    painter.rect_filled(rect, 8.0, look::WELL);
    let inner = rect.shrink2(vec2(12.0, 8.0));
    let area = Rect::from_min_max(inner.min + vec2(42.0, 46.0), inner.max - vec2(4.0, 16.0));
    let picked = plot(painter, area, &curve.points, ink, pointer);
    let (value, note) = match picked {
        Some([step, value]) => (Some(value), format!("at step {}", figure(step, 4))),
        None => (curve.value, format!("step {}, {} ago", figure(curve.step as f64, 4), span(age.get()))),
    };
    let (value, ink) = value.map_or(("not finite".to_owned(), look::ALARM), |value| (figure(value, 4), ink));
    let value = painter.text(inner.right_top(), Align2::RIGHT_TOP, value, look::bold(20.0), ink);
    let name = TextFormat::simple(look::bold(14.0), look::TEXT);
    let mut job = text::LayoutJob::single_section(curve.name.clone(), name);
    job.wrap = text::TextWrapping::truncate_at_width(value.left() - inner.left() - 8.0);
    painter.galley(inner.min, painter.layout_job(job), look::TEXT);
    painter.text(inner.min + vec2(0.0, 21.0), Align2::LEFT_TOP, note, FontId::proportional(11.0), look::DIM);
}

/// The values along one side of a plot. It works in halves, so that the largest numbers have a finite distance.
#[derive(Clone, Copy)]
struct Axis {
    low: f64,
    half_length: f64,
}

impl Axis {
    /// Holds these values, with a share of their range to spare at each end.
    fn around(values: impl Iterator<Item = f64>, spare: f64) -> Self {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let is_flat = high - low <= (high.abs() * 1e-9).max(1e-300);
        let margin = if !is_flat {
            (high / 2.0 - low / 2.0) * (2.0 * spare)
        } else if high.abs() < 1e-290 {
            1.0
        } else {
            high.abs() / 2.0
        };
        let (low, high) = ((low - margin).max(f64::MIN), (high + margin).min(f64::MAX));
        Self { low, half_length: high / 2.0 - low / 2.0 }
    }

    fn share(self, value: f64) -> f32 {
        ((value / 2.0 - self.low / 2.0) / self.half_length) as f32
    }

    /// About this many round values, each with its label.
    fn marks(self, count: f32, finest: f64) -> impl Iterator<Item = (f32, String)> {
        let rough = (self.half_length / f64::from(count.max(2.0)) * 2.0).max(finest);
        let power = 10_f64.powf(rough.log10().floor());
        let gap = power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power * 1.3 >= rough).unwrap_or(10.0);
        let values = (0..40).map(move |index| ((self.low / gap).ceil() + f64::from(index)) * gap);
        let label = move |value: f64| figure(value, ((value.abs() / gap).log10() + 2.0).clamp(1.0, 6.0) as usize);
        values.map(move |value| (self.share(value), label(value))).take_while(|(share, _)| *share <= 1.001)
    }
}

/// Draws a curve, and gives the point that the pointer is nearest to.
fn plot(painter: &Painter, area: Rect, points: &[[f64; 2]], ink: Color32, pointer: Option<Pos2>) -> Option<[f64; 2]> {
    points.first()?;
    let [steps, values] =
        [(0, 0.0), (1, 0.06)].map(|(axis, spare)| Axis::around(points.iter().map(|it| it[axis]), spare));
    let font = FontId::proportional(10.5);
    for (share, label) in values.marks(area.height() / 32.0, 0.0) {
        let y = area.bottom() - share * area.height();
        painter.hline(area.x_range(), y, (1.0, look::PANEL));
        painter.text(pos2(area.left() - 6.0, y), Align2::RIGHT_CENTER, label, font.clone(), look::DIM);
    }
    for (share, label) in steps.marks(area.width() / 75.0, 1.0) {
        let place = pos2(area.left() + share * area.width(), area.bottom() + 4.0);
        painter.text(place, Align2::CENTER_TOP, label, font.clone(), look::DIM);
    }
    let place = |&[step, value]: &[f64; 2]| area.lerp_inside(vec2(steps.share(step), 1.0 - values.share(value)));
    let raw: Vec<_> = points.iter().map(place).collect();
    let trend = smoothed(&raw);
    painter.add(glow(&trend, area, ink));
    painter.add(Shape::line(raw.clone(), (1.0, ink.gamma_multiply(0.35))));
    painter.add(Shape::line(trend, (2.0, ink)));

    let distance = |index: &usize| pointer.map(|pointer| ((raw[*index].x - pointer.x).abs() * 16.0) as u32);
    let picked = pointer.and_then(|_| (0..raw.len()).min_by_key(distance));
    let dot = raw[picked.unwrap_or(raw.len() - 1)];
    if picked.is_some() {
        painter.vline(dot.x, area.y_range(), (1.0, look::LIT));
    }
    painter.circle(dot, 3.5, ink, (1.5, look::WELL));
    picked.map(|index| points[index])
}

/// The mean of each point and its neighbours, in a window of about a twentieth of the curve.
fn smoothed(line: &[Pos2]) -> Vec<Pos2> {
    let mean = |(index, point): (usize, &Pos2)| {
        let reach = line.len() / 40;
        let window = &line[index.saturating_sub(reach)..line.len().min(index + reach + 1)];
        pos2(point.x, window.iter().map(|it| it.y).sum::<f32>() / window.len() as f32)
    };
    line.iter().enumerate().map(mean).collect()
}

/// A wash under a line, which fades toward the floor.
fn glow(line: &[Pos2], area: Rect, ink: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, &point) in (0..).zip(line) {
        mesh.colored_vertex(point, ink.gamma_multiply(0.22 * ((area.bottom() - point.y) / area.height()).max(0.0)));
        mesh.colored_vertex(pos2(point.x, area.bottom()), Color32::TRANSPARENT);
        if index > 0 {
            mesh.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            mesh.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    mesh
}
