//! Turns a moment into shapes, layer by layer.

mod cards;
mod effects;
mod ghost;
mod labels;
mod overlays;
mod panel;
mod previews;
mod region;
mod staging;
mod structures;
mod terrain;
mod token;
mod units;
mod wings;

use std::mem::take;

use token::{Token, Tokens};

use crate::layers::{Course, ROUTE_END, barbs, dashes};
use crate::theme::{Inks, Look};
use crate::{Align, Colour, Control, Guide, Layers, Moment, Overlay, Rect, Shape, Spot, Stage, Theme};

/// What every layer paints with.
struct Brush<'a> {
    stage: &'a Stage,
    theme: &'a Theme,
    inks: Inks,
    moment: &'a Moment<'a>,
    shapes: Vec<Shape>,
    guides: Vec<Guide>,
    controls: Vec<(Rect, Control)>,
}

pub(crate) fn layers<'a>(stage: &'a Stage, moment: &'a Moment<'a>) -> Layers<'a> {
    let (brush, tokens, mut layers) = (&mut Brush::new(stage, moment), Tokens::of(stage, moment), Layers::default());
    effects::on_the_ground(brush);
    overlays::under_units(brush, &tokens);
    previews::on_the_ground(brush);
    (layers.ground, layers.low_guides) = (take(&mut brush.shapes), take(&mut brush.guides));
    if !layers.ground.is_empty() || !layers.low_guides.is_empty() {
        brush.trim_to_board();
    }
    if moment.overlays.contains(Overlay::Grid) {
        overlays::rulers(brush);
    }
    (layers.buildings, layers.troops) = units::pieces(brush, &tokens);
    layers.border = take(&mut brush.shapes);
    units::shadows(brush, &tokens);
    layers.shadows = take(&mut brush.shapes);
    effects::in_the_air(brush, &tokens);
    units::gauges(brush, &tokens);
    ghost::draw(brush, &tokens);
    layers.air = take(&mut brush.shapes);
    overlays::over_units(brush, &tokens);
    cards::pointer(brush);
    let callouts = previews::draw(brush);
    (layers.marks, layers.high_guides) = (take(&mut brush.shapes), take(&mut brush.guides));
    labels::draw(brush, &tokens, callouts);
    layers.labels = take(&mut brush.shapes);
    match (stage.wing, stage.panel) {
        (Some(left), Some(right)) => wings::draw(brush, left, right),
        _ => panel::draw(brush),
    }
    (layers.panel, layers.controls) = (take(&mut brush.shapes), take(&mut brush.controls));
    layers
}

impl<'a> Brush<'a> {
    fn new(stage: &'a Stage, moment: &'a Moment<'a>) -> Self {
        let (theme, (shapes, guides, controls)) = (&**stage.theme(), Default::default());
        Self { stage, theme, inks: theme.inks, moment, shapes, guides, controls }
    }

    fn guide(&mut self, course: Course, colour: Colour, width: f32) {
        self.guides.push(Guide { course, colour, width });
    }

    /// A guide as shapes, with the edges and the heads that a plain line lacks.
    fn flatten(&mut self, Guide { course, colour, width }: Guide) {
        match course {
            Course::Ring(centre, radius) => self.ring(centre, radius, colour, width),
            Course::Dashes(centre, radius) => self.dashed_ring(centre, radius, colour, width),
            Course::Line(from, to) => self.add(Shape::line([from, to]).stroke(colour, width)),
            Course::Square(rect) => self.add(Shape::rect(rect, 0.0).stroke(colour, width)),
            Course::Route(spots) => {
                let (end, line) = (spots.last().copied().unwrap_or_default(), Shape::line(spots));
                self.add(line.clone().stroke(Colour::WHITE.faded(0.7), width + 0.08));
                self.add(line.stroke(colour, width));
                self.add(Shape::circle(end, ROUTE_END).fill(colour).stroke(Colour::WHITE, 0.08));
            }
            Course::Arrow(from, to) => self.arrow(from, to, colour, width),
        }
    }

    fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    fn disc(&mut self, centre: Spot, radius: f32, colour: Colour) {
        self.add(Shape::circle(centre, radius).fill(colour));
    }

    fn ring(&mut self, centre: Spot, radius: f32, colour: Colour, width: f32) {
        self.add(Shape::circle(centre, radius).stroke(colour, width));
    }

    fn slab(&mut self, rect: Rect, corner: f32, colour: Colour) {
        self.add(Shape::rect(rect, corner).fill(colour));
    }

    fn emblem(&mut self, look: Look, at: Spot, side: f32) {
        look.draw(&mut self.shapes, at, side);
    }

    /// Text with a dark halo, which reads on any ground.
    fn label(&mut self, text: impl Into<String>, at: Spot, size: f32, colour: Colour) {
        self.add(Shape::text(text, at, size, Align::Centre).fill(colour).stroke(self.inks.ink, size * 0.28));
    }

    /// Text that is made to fit a width.
    fn caption(&mut self, text: &str, at: Spot, size: f32, width: f32, align: Align, colour: Colour) {
        let (text, size) = self.theme.font().fit(text, size, width);
        self.add(Shape::text(text, at, size, align).fill(colour));
    }

    /// A label on the board, moved in from the edge if it would cross it.
    fn board_label(&mut self, text: &str, at: Spot, size: f32, colour: Colour) {
        let (text, size) = self.theme.font().fit(text, size, 7.0);
        let (field, half) = (self.stage.field(), self.theme.text_width(&text, size) / 2.0);
        let x = at.x.min(field.max.x - half).max(field.min.x + half);
        self.label(text, Spot::new(x, at.y.min(field.max.y).max(field.min.y)), size, colour);
    }

    /// A part of a circle, clockwise from the top.
    fn arc(&mut self, centre: Spot, radius: f32, share: f32, colour: Colour, width: f32) {
        let steps = (share * 32.0).ceil().clamp(1.0, 32.0);
        let spots = (0..=steps as u32).map(|step| centre + Spot::on_dial(share * step as f32 / steps) * radius);
        self.add(Shape::line(spots).stroke(colour, width));
    }

    fn dashed_ring(&mut self, centre: Spot, radius: f32, colour: Colour, width: f32) {
        let mut path = kurbo::BezPath::new();
        dashes(centre, radius, u32::MAX, |from, to| {
            path.move_to(from.curve_point());
            path.line_to(to.curve_point());
        });
        self.add(Shape::curves(path).stroke(colour, width));
    }

    fn arrow(&mut self, from: Spot, to: Spot, colour: Colour, width: f32) {
        let ([left, right], edge) = (barbs(from, to, width), self.inks.ink.faded(0.55));
        let neck = left.toward(right, 0.5);
        self.add(Shape::line([from, neck]).stroke(edge, width + 0.06));
        self.add(Shape::polygon([to, left, right]).fill(colour).stroke(edge, 0.06));
        self.add(Shape::line([from, neck]).stroke(colour, width));
    }

    /// Paints with only this share of the usual opacity.
    fn faded(&mut self, share: f32, paint: impl FnOnce(&mut Self)) {
        let first = self.shapes.len();
        paint(self);
        self.shapes[first..].iter_mut().for_each(|shape| shape.fade(share));
    }

    /// Paints in units of its own, which are then scaled and moved to an origin.
    fn placed(&mut self, origin: Spot, scale: f32, paint: impl FnOnce(&mut Self)) {
        let (first_shape, first_control) = (self.shapes.len(), self.controls.len());
        paint(self);
        self.shapes[first_shape..].iter_mut().for_each(|shape| shape.place(origin, scale));
        self.controls[first_control..].iter_mut().for_each(|(rect, _)| *rect = rect.placed(origin, scale));
    }

    /// Covers what has spilled over the board's edge, such as half of a Fireball.
    fn trim_to_board(&mut self) {
        /// Further than anything reaches, since a window shows more than the scene.
        const BEYOND: f32 = 40.0;
        let (field, outside) = (self.stage.field(), self.stage.field().grown(BEYOND));
        for (one, other) in [
            (outside.min, Spot::new(outside.max.x, field.min.y)),
            (outside.max, Spot::new(outside.min.x, field.max.y)),
            (outside.min, Spot::new(field.min.x, outside.max.y)),
            (outside.max, Spot::new(field.max.x, outside.min.y)),
        ] {
            self.slab(Rect::between(one, other), 0.0, self.inks.background);
        }
    }
}
