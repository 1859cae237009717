//! Finds the game in a picture by its elixir bars, and from them the places of the hands and the numbers.

use serde::Serialize;

use crate::picture::{Area, Colour, Rgb, brightness, colour_at};

/// Whose screen it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// Blue's, with Blue's hand alone.
    Player,
    /// A spectator's or a replay's, with both hands.
    Spectator,
}

/// Where things lie in a view. Lengths are in elixir bars, from the left of the drop and from the bar's middle line.
pub(crate) struct Plan {
    /// The middle of the first slot, across and toward the arena, then the step to the next, and a slot's width.
    slots: [f32; 4],
    /// The middle of the next card, and its width.
    next: [f32; 3],
    /// Where the bar stands for 0 and for 10.
    scale: [f32; 2],
    /// The middle of the number of elixir, and the height of its digits.
    pub number: [f32; 3],
    /// How far across the timer's middle is, and the height of its digits.
    pub timer: [f32; 2],
    /// How far across the arena's middle is, and about how wide a tile is.
    pub arena: [f32; 2],
}

const PLAYER: Plan = Plan {
    slots: [0.136, 0.201, 0.2476, 0.232],
    next: [-0.15, 0.038, 0.106],
    scale: [0.088, 0.997],
    number: [0.122, 0.022, 0.047],
    timer: [0.924, 0.049],
    arena: [0.385, 0.066],
};
const SPECTATOR: Plan = Plan {
    slots: [0.171, 0.126, 0.141, 0.128],
    next: [0.03, 0.152, 0.075],
    scale: [0.067, 0.996],
    number: [0.033, 0.0, 0.042],
    timer: [0.934, 0.046],
    arena: [0.5, 0.05],
};
/// A card's height over its width.
pub(crate) const CARD_SHAPE: f32 = 1.25;
/// The shortest bar that is read, in pixels.
const SHORTEST: f32 = 100.0;
/// The least fit of a drop, and how many of the best are tried for a bar.
const FAINTEST: f32 = 0.15;
const MOST_DROPLETS: usize = 60;

/// Where the game is in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    /// The left of the drops, and the length from there to the end of a bar.
    pub left: f32,
    pub length: f32,
    /// The middle line of Blue's bar, and of Red's.
    pub blue: f32,
    pub red: Option<f32>,
}

fn is_elixir([red, green, blue]: Colour) -> bool {
    red.min(blue) > 120.0 && red.min(blue) - green > 45.0 && (red - blue).abs() < 75.0
}

/// Whether a colour is that of the panel behind a side's hand.
pub(crate) fn is_panel([red, green, blue]: Colour, side: usize) -> bool {
    match side {
        0 => blue > 60.0 && blue > red + 35.0 && blue > green + 15.0 && green > red,
        _ => red > 55.0 && red > green + 25.0 && red > blue + 25.0 && green < 130.0,
    }
}

/// A place that may hold the drop at the left of a bar.
#[derive(Clone, Copy)]
struct Droplet {
    left: f32,
    y: f32,
    radius: f32,
}

impl Droplet {
    /// Points in radii from its middle, just inside its edge and just outside. They avoid its tip, its number and its bar.
    const INSIDE: [[f32; 2]; 8] = [
        [-0.85, 0.0],
        [-0.78, 0.3],
        [-0.55, 0.56],
        [-0.2, 0.75],
        [0.2, 0.75],
        [0.55, 0.56],
        [-0.62, -0.42],
        [0.1, -0.9],
    ];
    const OUTSIDE: [[f32; 2]; 6] = [[-1.05, -0.6], [-1.2, 0.0], [-1.08, 0.5], [-0.7, 0.92], [0.0, 1.12], [-0.7, -1.0]];

    /// How much more of elixir's colour is inside it than outside, up to 1. It is 0 unless it lies on a side's panel.
    fn fit(&self, picture: &Rgb, side: usize) -> f32 {
        let colour = |[across, down]: [f32; 2]| {
            colour_at(picture, self.left + (1.0 + across) * self.radius, self.y + down * self.radius)
        };
        let around = [[-1.45, 0.0], [-1.1, 1.0], [-1.2, -0.8]];
        if around.into_iter().filter(|&it| is_panel(colour(it), side)).count() < 2 {
            return 0.0;
        }
        let tint = |[red, green, blue]: Colour| ((red.min(blue) - green - 10.0) / 110.0).clamp(0.0, 1.0);
        let mean = |points: &[[f32; 2]]| points.iter().map(|&it| tint(colour(it))).sum::<f32>() / points.len() as f32;
        mean(&Self::INSIDE) - mean(&Self::OUTSIDE)
    }
}

/// The places that are most like Blue's drop, with how well they fit, the best first.
fn droplets(picture: &Rgb) -> Vec<(Droplet, f32)> {
    let largest = picture.width().min(picture.height()) as f32 / 20.0;
    let radii = std::iter::successors(Some(SHORTEST / 30.0), |it| Some(it * 1.09)).take_while(|&it| it < largest);
    let (step, mut found) = (picture.height().div_ceil(1300), Vec::new());
    for (y, row) in picture.pixels().chunks(picture.width()).enumerate().skip(SHORTEST as usize).step_by(step) {
        let is_tinted = |[red, green, blue]: [u8; 3]| red.min(blue).saturating_sub(green) > 35;
        for (x, _) in row.windows(2).enumerate().filter(|(_, pair)| is_tinted(pair[1]) && !is_tinted(pair[0])) {
            let sizes = radii.clone().map(|radius| Droplet { left: x as f32 + 1.0, y: y as f32 + 0.5, radius });
            found.extend(sizes.map(|it| (it, it.fit(picture, 0))).filter(|it| it.1 > FAINTEST));
        }
    }
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut apart: Vec<(Droplet, f32)> = Vec::new();
    for (one, fit) in found {
        let is_near = |other: &Droplet| (one.left - other.left).hypot(one.y - other.y) < 0.5 * other.radius;
        let is_same = |other: &Droplet| is_near(other) && (0.7..1.4).contains(&(one.radius / other.radius));
        if apart.len() < MOST_DROPLETS && !apart.iter().any(|it| is_same(&it.0)) {
            apart.push((one, fit));
        }
    }
    apart
}

/// The length of the bar that runs right from a droplet, as far as its line differs from the panel just below it.
fn bar_length(picture: &Rgb, Droplet { left, y, radius }: Droplet) -> Option<f32> {
    let (mut sum, mut best, mut strays) = (0.0, (0.0, 0.0), 0.0);
    let (start, limit) = (left + 8.0 * radius, (left + 48.0 * radius).min(picture.width() as f32));
    for x in (start as u32..limit as u32).map(|x| x as f32) {
        let below = [1.15, 1.3, 1.0].map(|down| colour_at(picture, x, y + down * radius));
        let Some(panel) = below.into_iter().find(|&it| is_panel(it, 0)) else {
            strays += 1.0;
            if strays > 3.0 * radius { break } else { continue }
        };
        let on = colour_at(picture, x, y);
        let is_blue = on[2] > on[0] + 8.0 && on[2] > on[1];
        let is_dark = is_blue && on[1] + on[2] < 0.92 * (panel[1] + panel[2]);
        let is_light = on[0] > panel[0] + 25.0 && on[2] > on[1] - 5.0 && on[2] > 0.75 * on[0];
        // The left of a player's empty bar is hardly darker than its panel.
        sum += match is_blue {
            _ if is_dark || is_light => 1.0,
            true if sum > 0.0 => -0.25,
            true => 0.0,
            false => -2.0,
        };
        // The panel goes on past the bar, and its own edge may be smeared.
        if sum > best.0 && is_panel(colour_at(picture, x + 0.7 * radius, y + 1.2 * radius), 0) {
            best = (sum, x + 1.0);
        }
    }
    let length = best.1 - left;
    (length >= SHORTEST.max(19.0 * radius) && best.0 > 0.2 * (best.1 - start)).then_some(length)
}

impl Layout {
    pub fn find(picture: &Rgb) -> Option<Self> {
        let with_bar = droplets(picture).into_iter().filter_map(|(it, fit)| Some((it, fit, bar_length(picture, it)?)));
        let upright = with_bar.filter(|(droplet, _, length)| droplet.y > *length);
        let (droplet, _, length) = upright.max_by(|a, b| (a.1 * a.2).total_cmp(&(b.1 * b.2)))?;
        let layout = Self { left: droplet.left, length, blue: droplet.y, red: None };
        let heights = ((droplet.y - 2.6 * length) as u32..(droplet.y - 1.3 * length) as u32).map(|y| y as f32 + 0.5);
        let above = heights.map(|y| (Self { red: Some(y), ..layout }, Droplet { y, ..droplet }.fit(picture, 1)));
        let both = above.filter(|(it, fit)| *fit > FAINTEST / 2.0 && it.has_red_bar(picture));
        Some(both.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(layout, |it| it.0))
    }

    /// A red arena with something pink in it is not enough: the line must be full, or darker than the panel beside it.
    fn has_red_bar(&self, picture: &Rgb) -> bool {
        let is_bar = |step: &u8| {
            let at = |inward| self.at(1, f32::from(*step) / 20.0, inward);
            let [on, above, below] = [0.0, -0.03, 0.03].map(at).map(|[x, y]| colour_at(picture, x, y));
            is_elixir(on) || brightness(on) < 0.92 * brightness(above).midpoint(brightness(below))
        };
        self.has_panel(picture, 1) && (3..20).filter(is_bar).count() >= 10
    }

    /// Whether a side's panel is where it should be, as it still is when a card hides the drop.
    pub fn has_panel(&self, picture: &Rgb, side: usize) -> bool {
        let beside = (6..20).map(|step| self.at(side, step as f32 / 20.0, -0.036));
        beside.filter(|&[x, y]| is_panel(colour_at(picture, x, y), side)).count() >= 10
    }

    pub fn view(&self) -> View {
        if self.red.is_some() { View::Spectator } else { View::Player }
    }

    pub fn plan(&self) -> &'static Plan {
        if self.red.is_some() { &SPECTATOR } else { &PLAYER }
    }

    /// The pixel that is so far across from a side's drop, and so far from its bar toward the arena.
    pub fn at(&self, side: usize, across: f32, inward: f32) -> [f32; 2] {
        let y = match self.red {
            Some(red) if side == 1 => red + inward * self.length,
            _ => self.blue - inward * self.length,
        };
        [self.left + across * self.length, y]
    }

    fn card(&self, side: usize, [across, inward, width]: [f32; 3]) -> Area {
        Area::around(self.at(side, across, inward), width * self.length, width * self.length * CARD_SHAPE)
    }

    pub fn slot(&self, side: usize, slot: usize) -> Area {
        let [first, inward, step, width] = self.plan().slots;
        self.card(side, [first + step * slot as f32, inward, width])
    }

    pub fn next(&self, side: usize) -> Area {
        self.card(side, self.plan().next)
    }

    /// How many whole parts of a side's bar are filled.
    pub fn filled(&self, picture: &Rgb, side: usize) -> u8 {
        let [zero, ten] = self.plan().scale;
        let is_filled = |part: &u8| {
            let points = [0.45, 0.6, 0.8].map(|within| zero + (ten - zero) * (f32::from(*part) - 1.0 + within) / 10.0);
            let colours = points.map(|across| self.at(side, across, 0.0)).map(|[x, y]| colour_at(picture, x, y));
            colours.iter().filter(|&&it| is_elixir(it) || brightness(it) > 200.0).count() >= 2
        };
        (1..=10).rev().find(is_filled).unwrap_or(0)
    }
}
