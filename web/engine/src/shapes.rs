//! A scene's shapes, as a canvas takes them.

use std::sync::Arc;

use crowntick_scene::{Align, Colour, Figure, Outline, Rect, Shape};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Drawing {
    marks: Vec<Mark>,
    /// SVG path data. Many marks share one.
    outlines: Vec<String>,
}

/// A colour is 0xRRGGBBAA, and 0 is no paint.
#[derive(Serialize, Tsify)]
pub struct Mark {
    figure: Geometry,
    fill: u32,
    stroke: u32,
    width: f32,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Geometry {
    Circle {
        x: f32,
        y: f32,
        radius: f32,
    },
    Rect {
        area: Area,
        corner: f32,
    },
    Lines {
        spots: Vec<[f32; 2]>,
        closed: bool,
    },
    Curves {
        outline: usize,
        x: f32,
        y: f32,
        scale: f32,
    },
    /// `lead` is the share of its width that lies before `x`.
    Text {
        text: String,
        x: f32,
        y: f32,
        size: f32,
        lead: f32,
    },
}

/// The left, the top, the width and the height.
#[derive(Clone, Copy, Serialize, Tsify)]
pub struct Area([f32; 4]);

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self([rect.min.x, rect.min.y, rect.size().x, rect.size().y])
    }
}

impl Drawing {
    pub fn of(shapes: &[Shape]) -> Self {
        let mut outlines = Vec::new();
        let number = |colour: Option<Colour>| colour.map_or(0, |colour| u32::from_be_bytes(colour.0));
        let marks = shapes.iter().map(|shape| Mark {
            figure: Geometry::of(&shape.figure, &mut outlines),
            fill: number(shape.fill),
            stroke: number(shape.stroke.map(|(colour, _)| colour)),
            width: shape.stroke.map_or(0.0, |(_, width)| width),
        });
        Self { marks: marks.collect(), outlines: outlines.iter().map(|it| it.curves().to_svg()).collect() }
    }
}

impl Geometry {
    fn of<'a>(figure: &'a Figure, outlines: &mut Vec<&'a Outline>) -> Self {
        match *figure {
            Figure::Circle { centre, radius } => Self::Circle { x: centre.x, y: centre.y, radius },
            Figure::Rect { rect, corner } => Self::Rect { area: rect.into(), corner },
            Figure::Lines { ref spots, closed } => {
                Self::Lines { spots: spots.iter().map(|spot| [spot.x, spot.y]).collect(), closed }
            }
            Figure::Curves { ref outline, at, scale } => {
                let known = outlines.iter().position(|it| Arc::ptr_eq(it.curves(), outline.curves()));
                let index = known.unwrap_or(outlines.len());
                outlines.extend(known.is_none().then_some(outline));
                Self::Curves { outline: index, x: at.x, y: at.y, scale }
            }
            Figure::Text { ref text, at, size, align } => {
                let lead = match align {
                    Align::Left => 0.0,
                    Align::Centre => 0.5,
                    Align::Right => 1.0,
                };
                Self::Text { text: text.clone(), x: at.x, y: at.y, size, lead }
            }
            _ => unreachable!("the page must learn each figure that a scene gains"),
        }
    }
}
