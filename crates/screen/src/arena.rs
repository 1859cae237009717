//! Where the arena's tiles lie in a picture.

use crate::layout::Layout;
use crate::picture::Area;

/// The detector's input, the middle of the river in it, and a tile. `crowntick.vision` has the same figures.
pub(crate) const CANVAS: [usize; 2] = [320, 528];
const CENTRE: [f32; 2] = [160.0, 284.0];
const TILE: [f32; 2] = [17.4, 14.1];
/// The middle of the arena, in tiles.
const MIDDLE: [f32; 2] = [9.0, 16.0];

/// The towers as the screen has them, in the order of [`Reading::towers`](crate::Reading::towers).
pub const TOWERS: [&str; 6] = ["blue_left", "blue_right", "blue_king", "red_left", "red_right", "red_king"];
/// Where the middle of each one's bar is drawn, in tiles.
pub(crate) const BARS: [[f32; 2]; 6] = [[3.5, 7.1], [14.5, 7.1], [9.0, 0.6], [3.5, 28.9], [14.5, 28.9], [9.0, 34.1]];

pub(crate) fn is_king(tower: usize) -> bool {
    tower % 3 == 2
}

/// A bar that the detector has found.
#[derive(Clone, Copy)]
pub(crate) struct Landmark {
    pub pixel: [f32; 2],
    pub is_king: bool,
    pub confidence: f32,
}

/// The arena in a picture. Places are in tiles, from the left and from Blue's back edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arena {
    pub(crate) centre: [f32; 2],
    pub(crate) tile: [f32; 2],
}

impl Arena {
    fn new(centre: [f32; 2], width: f32) -> Self {
        Self { centre, tile: [width, width * TILE[1] / TILE[0]] }
    }

    /// Where it is on most screens with this layout, to about three tiles.
    pub(crate) fn expected(layout: &Layout) -> Self {
        let [across, tile] = layout.plan().arena;
        let river = match layout.red {
            Some(red) => (red + layout.blue) / 2.0 + 0.056 * layout.length,
            None => layout.blue - 1.42 * layout.length,
        };
        Self::new([layout.left + across * layout.length, river], tile * layout.length)
    }

    /// The pixel at which a place is drawn.
    pub fn pixel(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.centre[0] + (x - MIDDLE[0]) * self.tile[0], self.centre[1] - (y - MIDDLE[1]) * self.tile[1]]
    }

    pub(crate) fn place(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [MIDDLE[0] + (x - self.centre[0]) / self.tile[0], MIDDLE[1] - (y - self.centre[1]) / self.tile[1]]
    }

    /// What the detector looks at.
    pub(crate) fn canvas(&self) -> Area {
        let [across, down] = [0, 1].map(|axis| self.tile[axis] / TILE[axis]);
        let (left, top) = (self.centre[0] - CENTRE[0] * across, self.centre[1] - CENTRE[1] * down);
        Area { left, top, width: CANVAS[0] as f32 * across, height: CANVAS[1] as f32 * down }
    }

    /// The landmark that is a tower's bar, with how well it fits, from 0 to 1.
    pub(crate) fn bar(&self, tower: usize, marks: &[Landmark]) -> Option<(Landmark, f32)> {
        let fit = |mark: &Landmark| {
            let ([x, y], [bar_x, bar_y]) = (self.place(mark.pixel), BARS[tower]);
            (*mark, mark.confidence * (1.0 - (x - bar_x).hypot(y - bar_y) / 1.2))
        };
        let fits = marks.iter().filter(|mark| mark.is_king == is_king(tower)).map(fit);
        fits.filter(|it| it.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The arena near this one whose towers best fit the landmarks. None unless there are some at both ends.
    pub(crate) fn fitted(&self, marks: &[Landmark]) -> Option<Self> {
        let tries = (-16..=16).flat_map(|scale| (-20..=20).map(move |shift| (scale as f32, shift as f32)));
        let tries = tries.map(|(scale, shift)| {
            Self::new(
                [self.centre[0], self.centre[1] + shift * 0.25 * self.tile[1]],
                self.tile[0] * 1.013_f32.powf(scale),
            )
        });
        let scored =
            tries.map(|it| (it, (0..6).filter_map(|tower| it.bar(tower, marks)).map(|bar| bar.1).sum::<f32>()));
        let (rough, _) = scored.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let pairs: Vec<_> = (0..6).filter_map(|tower| Some((BARS[tower], rough.bar(tower, marks)?.0.pixel))).collect();
        // A line through them for each axis, since a recording may be stretched.
        let line = |axis: usize| {
            let mean = |of: &dyn Fn(f32, f32) -> f32| {
                pairs.iter().map(|(place, pixel)| of(place[axis] - MIDDLE[axis], pixel[axis])).sum::<f32>()
                    / pairs.len() as f32
            };
            let (place, pixel) = (mean(&|place, _| place), mean(&|_, pixel| pixel));
            let spread = mean(&|it, _| (it - place).powi(2));
            let slope = mean(&|it, at| (it - place) * (at - pixel)) / spread;
            (spread > [12.0, 50.0][axis]).then_some((pixel - slope * place, slope.abs()))
        };
        let (y, height) = line(1)?;
        let (x, width) = line(0).unwrap_or((rough.centre[0], rough.tile[0]));
        Some(Self { centre: [x, y], tile: [width, height] })
    }

    /// How far apart the two put a corner, in tiles.
    pub(crate) fn distance(&self, other: &Self) -> f32 {
        let gap = |corner: [f32; 2]| {
            let [x, y] = other.place(self.pixel(corner));
            (x - corner[0]).hypot(y - corner[1])
        };
        gap([0.0, 0.0]).max(gap([18.0, 32.0]))
    }
}
