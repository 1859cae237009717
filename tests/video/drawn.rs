//! Screens that are laid out as the game's are, with art of our own.

use crowntick::prelude::*;
use crowntick_pictures::{Align, Colour, Picture, Rect, Shape, Spot, theme};

const ELIXIR: Colour = Colour::rgb(220, 45, 220);
const GOLD: Colour = Colour::rgb(235, 190, 50);

/// A card and its cost. A name that starts with `~` is greyed, with `^` chosen, and with `*` has a hero's glow.
pub type Card = (&'static str, u8);
pub const EMPTY: Card = ("", 0);

/// What a screen shows. With two hands it is a spectator's.
#[derive(Clone)]
pub struct Screen {
    pub hands: Vec<([Card; 4], u8)>,
    pub next: &'static str,
    pub timer: String,
    pub is_overtime: bool,
    /// Blue's left and right, and then Red's.
    pub towers: [u32; 4],
    /// The tile of a deploy clock of Blue's.
    pub clock: Option<(f32, f32)>,
}

fn rect(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::between(Spot::new(left, top), Spot::new(left + width, top + height))
}

fn block(left: f32, top: f32, width: f32, height: f32, colour: Colour) -> Shape {
    Shape::rect(rect(left, top, width, height), 0.0).fill(colour)
}

/// `height` is that of a digit.
fn number(text: impl ToString, x: f32, y: f32, height: f32) -> Shape {
    let text = Shape::text(text.to_string(), Spot::new(x, y), 1.4 * height, Align::Centre);
    text.stroke(Colour::rgb(20, 15, 30), 0.25 * height).fill(Colour::WHITE)
}

/// Blots that depend on the name alone.
fn art(name: &str, x: f32, y: f32, width: f32, is_grey: bool) -> Vec<Shape> {
    let mut chance = Chance::new(name.bytes().fold(7, |seed: u64, byte| seed.wrapping_mul(31) + u64::from(byte) % 64));
    let mut share = move || chance.below(Team::Blue, 1000) as f32 / 1000.0;
    let blot = |_| {
        let [red, green, blue] = [(); 3].map(|()| 255.0 * share());
        let grey = (100.0 + 0.18 * red + 0.35 * green + 0.07 * blue) as u8;
        let colour =
            if is_grey { Colour::rgb(grey, grey, grey) } else { Colour::rgb(red as u8, green as u8, blue as u8) };
        let at = Spot::new(x + (share() - 0.5) * 0.76 * width, y + (share() - 0.5) * width);
        Shape::circle(at, width * (0.04 + 0.08 * share())).fill(colour)
    };
    let ground = block(x - width / 2.0, y - 0.625 * width, width, 1.25 * width, Colour::rgb(130, 130, 130));
    [ground].into_iter().chain((0..90).map(blot)).collect()
}

fn painted(size: (u32, u32), shapes: &[Shape]) -> Picture {
    Picture::drawn_over([0, 0, 0, 255].repeat((size.0 * size.1) as usize), size, shapes, theme()).unwrap()
}

pub fn portrait(name: &str) -> Picture {
    painted((64, 80), &art(name, 32.0, 40.0, 64.0, false))
}

impl Screen {
    /// The game, `width` pixels wide, with its top left corner at `at`, on a black picture.
    pub fn draw(&self, size: (u32, u32), at: (f32, f32), width: f32) -> Picture {
        let (is_spectator, height) = (self.hands.len() == 2, 1.9 * width);
        // The left of the drop and the length of the bar, and then lengths in bars.
        let (left, bar) =
            if is_spectator { (at.0 + 0.033 * width, 0.932 * width) } else { (at.0 + 0.207 * width, 0.761 * width) };
        let [first, inward, step, card, zero, radius] = if is_spectator {
            [0.171, 0.126, 0.141, 0.128, 0.067, 0.032]
        } else {
            [0.136, 0.201, 0.248, 0.232, 0.088, 0.039]
        }
        .map(|it| it * bar);
        let lines = [at.1 + height - 0.06 * bar, at.1 + 0.06 * bar];
        let tile = bar * if is_spectator { 0.048 } else { 0.064 };
        let river = if is_spectator { at.1 + height / 2.0 + 0.05 * bar } else { lines[0] - 1.35 * bar };
        let place = |x: f32, y: f32| (at.0 + width / 2.0 + (x - 9.0) * tile, river - (y - 16.0) * 0.81 * tile);

        let mut shapes = vec![block(at.0, at.1, width, height, Colour::rgb(140, 175, 70))];
        shapes.push(block(at.0, river - 0.6 * tile, width, 1.2 * tile, Colour::rgb(60, 190, 200)));
        for (index, hitpoints) in self.towers.into_iter().enumerate().filter(|it| it.1 > 0) {
            let ((x, y), is_red) = (place([3.5, 14.5][index % 2], [7.1, 28.9][index / 2]), index >= 2);
            let (fill, top) =
                if is_red { (Colour::rgb(240, 50, 110), y) } else { (Colour::rgb(70, 190, 250), y - 0.3 * tile) };
            shapes.push(block(
                x - 1.2 * tile,
                y + if is_red { 0.4 } else { -1.2 } * tile,
                2.4 * tile,
                2.6 * tile,
                Colour::rgb(120, 120, 135),
            ));
            shapes.push(
                block(x - 0.8 * tile, top, 2.3 * tile, 0.38 * tile, fill).stroke(Colour::rgb(50, 40, 70), 0.1 * tile),
            );
            shapes.push(
                block(x - 1.5 * tile, top - 0.15 * tile, 0.7 * tile, 0.7 * tile, GOLD)
                    .stroke(Colour::rgb(110, 80, 20), 0.1 * tile),
            );
            shapes.push(number(hitpoints, x + 0.1 * tile, y + if is_red { -0.2 } else { 0.1 } * tile, 0.43 * tile));
        }
        if let Some((x, y)) = self.clock.map(|(x, y)| place(x + 0.5, y + 0.5)) {
            let middle = Spot::new(x, y);
            shapes.push(Shape::circle(Spot::new(x, y - 0.68 * tile), 0.13 * tile).fill(GOLD));
            shapes.push(Shape::circle(middle, 0.6 * tile).stroke(Colour::rgb(90, 60, 20), 0.08 * tile).fill(GOLD));
            shapes.push(Shape::circle(middle, 0.45 * tile).fill(Colour::rgb(215, 205, 200)));
            let sweep = (0..9)
                .map(|it| (it as f32 / 2.0).sin_cos())
                .map(|(sin, cos)| middle + Spot::new(sin, -cos) * (0.45 * tile));
            shapes.push(Shape::polygon([middle].into_iter().chain(sweep)).fill(Colour::rgb(100, 180, 240)));
            shapes
                .push(Shape::line([middle, Spot::new(x, y - 0.4 * tile)]).stroke(Colour::rgb(40, 40, 60), 0.12 * tile));
        }
        let (x, y) = (left + 0.928 * bar, place(0.0, 33.8).1);
        let dial = if self.is_overtime { Colour::rgb(200, 70, 70) } else { Colour::rgb(25, 25, 20) };
        shapes.extend([
            block(x - 0.105 * bar, y - 0.07 * bar, 0.21 * bar, 0.11 * bar, dial),
            number(&self.timer, x, y, 0.047 * bar),
        ]);

        for (side, (slots, elixir)) in self.hands.iter().enumerate() {
            let (line, toward) = (lines[side], [-1.0, 1.0][side]);
            let depth = 0.06 * bar + inward + 0.7 * card;
            let panel = [Colour::rgb(10, 85, 170), Colour::rgb(130, 55, 45)][side];
            shapes.push(block(at.0, [at.1 + height - depth, at.1][side], width, depth, panel));
            shapes.push(block(
                left + zero,
                line - 0.7 * radius,
                bar - zero,
                1.4 * radius,
                panel.mixed(Colour::BLACK, 0.35),
            ));
            shapes.push(block(
                left + zero,
                line - 0.6 * radius,
                (bar - zero) * f32::from(*elixir) / 10.0,
                1.2 * radius,
                ELIXIR,
            ));
            shapes.push(Shape::circle(Spot::new(left + radius, line), radius).fill(ELIXIR));
            let (across, up) = if is_spectator { (0.033, 0.0) } else { (0.122, 0.022) };
            shapes.push(number(elixir, left + across * bar, line - up * bar, 1.15 * radius));
            for (slot, &(name, cost)) in slots.iter().enumerate().filter(|it| *it.1 != EMPTY) {
                let lift = if name.starts_with('^') { 0.22 * card } else { 0.0 };
                let (x, y) = (left + first + slot as f32 * step, line + toward * (inward + lift));
                let rim = Shape::rect(rect(x - card / 2.0, y - 0.625 * card, card, 1.25 * card), 0.0);
                shapes.extend(name.starts_with('*').then(|| rim.stroke(Colour::rgb(255, 250, 190), 0.08 * card)));
                shapes.extend(art(name.trim_start_matches(['~', '^', '*']), x, y, card, name.starts_with('~')));
                shapes.push(Shape::circle(Spot::new(x, y + 0.49 * card), 0.15 * card).fill(ELIXIR));
                shapes.push(number(cost, x, y + 0.49 * card, 0.19 * card));
            }
        }
        if !is_spectator {
            shapes.extend(art(self.next, left - 0.15 * bar, lines[0] - 0.038 * bar, 0.106 * bar, false));
        }
        painted(size, &shapes)
    }
}
