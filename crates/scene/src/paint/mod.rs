//! Turns a moment into shapes, layer by layer.

mod cards;
mod effects;
mod ghost;
mod overlays;
mod panel;
mod region;
mod staging;
mod structures;
mod terrain;
mod token;
mod units;

use token::{Token, tokens};

use crate::theme::{Inks, Look};
use crate::{Align, Colour, Control, Moment, Overlay, Rect, Scene, Shape, Spot, Stage, Theme};

/// What every layer paints with.
struct Brush<'a> {
    stage: &'a Stage,
    theme: &'a Theme,
    inks: Inks,
    moment: &'a Moment<'a>,
    shapes: &'a mut Vec<Shape>,
    controls: &'a mut Vec<(Rect, Control)>,
}

pub(crate) fn moment(stage: &Stage, moment: &Moment, scene: &mut Scene) {
    let (brush, tokens) = (&mut Brush::new(stage, moment, scene), tokens(stage, moment));
    effects::on_the_ground(brush);
    overlays::under_units(brush, &tokens);
    brush.trim_to_board();
    if moment.overlays.contains(Overlay::Grid) {
        overlays::rulers(brush);
    }
    units::bodies(brush, &tokens);
    effects::in_the_air(brush, &tokens);
    units::gauges(brush, &tokens);
    ghost::draw(brush, &tokens);
    overlays::over_units(brush, &tokens);
    cards::pointer(brush);
    panel::draw(brush);
}

impl<'a> Brush<'a> {
    fn new(stage: &'a Stage, moment: &'a Moment<'a>, scene: &'a mut Scene) -> Self {
        let (theme, Scene { shapes, controls, .. }) = (&**stage.theme(), scene);
        Self { stage, theme, inks: theme.inks, moment, shapes, controls }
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
        look.draw(self.shapes, at, side);
    }

    /// Text with a dark halo, which reads on any ground.
    fn label(&mut self, text: impl Into<String>, at: Spot, size: f32, colour: Colour) {
        self.add(Shape::text(text, at, size, Align::Centre).fill(colour).stroke(self.inks.ink, size * 0.2));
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
        let dashes = (radius * 9.0).round().clamp(10.0, 90.0);
        let mut path = kurbo::BezPath::new();
        for dash in 0..dashes as u32 {
            let point = |part: f32| (centre + Spot::on_dial((dash as f32 + part) / dashes) * radius).curve_point();
            path.move_to(point(0.0));
            path.line_to(point(0.5));
        }
        self.add(Shape::curves(path).stroke(colour, width));
    }

    fn arrow(&mut self, from: Spot, to: Spot, colour: Colour, width: f32) {
        let (along, head) = ((to - from).unit(), (width * 4.0).min((to - from).length()));
        let (neck, wing) = (to - along * head, along.across() * (head * 0.55));
        let edge = self.inks.ink.faded(0.55);
        self.add(Shape::line([from, neck]).stroke(edge, width + 0.06));
        self.add(Shape::polygon([to, neck + wing, neck - wing]).fill(colour).stroke(edge, 0.06));
        self.add(Shape::line([from, neck]).stroke(colour, width));
    }

    /// Paints with only this share of the usual opacity.
    fn faded(&mut self, share: f32, paint: impl FnOnce(&mut Self)) {
        let first = self.shapes.len();
        paint(self);
        self.shapes[first..].iter_mut().for_each(|shape| shape.fade(share));
    }

    /// Covers what has spilled over the board's edge, such as half of a Fireball.
    fn trim_to_board(&mut self) {
        /// Further than anything reaches, since a window shows more than the scene.
        const BEYOND: f32 = 40.0;
        let (field, outside) = (self.stage.field(), self.stage.field().grown(BEYOND));
        if self.shapes.is_empty() {
            return;
        }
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
