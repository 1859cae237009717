//! The edge of a figure, as curves.

use kurbo::{Affine, BezPath, PathEl};

use crate::{Figure, Rect, Spot, Theme};

impl Figure {
    /// Its edge as curves.
    pub fn path(&self, theme: &Theme) -> BezPath {
        match self {
            &Self::Circle { centre, radius } => rounded(Rect::around(centre, 2.0 * radius, 2.0 * radius), radius),
            &Self::Rect { rect, corner } => rounded(rect, corner),
            Self::Lines { spots, closed } => {
                let mut points = spots.iter().map(|spot| spot.curve_point());
                let start = points.next().map(PathEl::MoveTo);
                let end = start.filter(|_| *closed).map(|_| PathEl::ClosePath);
                start.into_iter().chain(points.map(PathEl::LineTo)).chain(end).collect()
            }
            Self::Curves { outline, at, scale } => {
                Affine::scale((*scale).into()).then_translate(at.curve_point().to_vec2()) * &*outline.0
            }
            Self::Text { text, at, size, align } => theme.font().path(text, *at, *size, *align),
        }
    }
}

fn rounded(rect: Rect, corner: f32) -> BezPath {
    /// How far short of the corner a cubic's handles stop, for it to be a quarter circle.
    const SLACK: f32 = 0.447_715;
    let radius = corner.min(rect.size().x / 2.0).min(rect.size().y / 2.0).max(0.0);
    let mut path = BezPath::with_capacity(10);
    let mut heading = Spot::new(0.0, -1.0);
    for (index, corner) in [rect.min, rect.at(1.0, 0.0), rect.max, rect.at(0.0, 1.0)].into_iter().enumerate() {
        let before = |share: f32| (corner - heading * (radius * share)).curve_point();
        let after = |share: f32| (corner + heading.across() * (radius * share)).curve_point();
        path.push(if index == 0 { PathEl::MoveTo(before(1.0)) } else { PathEl::LineTo(before(1.0)) });
        if radius > 0.0 {
            path.curve_to(before(SLACK), after(SLACK), after(1.0));
        }
        heading = heading.across();
    }
    path.close_path();
    path
}
