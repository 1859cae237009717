//! Draws the readings on a frame, so that a person can check them.

use crowntick_core::data::Fault;
use crowntick_pictures::{Align, Colour, Picture, Rect, Shape, Spot, theme};
use crowntick_screen::{Area, Reading, Rgb, tile};

use crate::frame::marked;

const SIDES: [Colour; 2] = [Colour::rgb(110, 215, 255), Colour::rgb(255, 140, 130)];
const READ: Colour = Colour::rgb(150, 255, 130);
/// Where each tower's hitpoints are written, in tiles: clear of the game's own.
const TOWERS: [[f32; 2]; 6] = [[3.5, 4.0], [14.5, 4.0], [12.8, 0.4], [3.5, 30.4], [14.5, 30.4], [5.2, 33.0]];

fn spot([x, y]: [f32; 2]) -> Spot {
    Spot::new(x, y)
}

fn shapes(reading: &Reading) -> Vec<Shape> {
    let at = |place: [f32; 2]| spot(reading.arena.pixel(place));
    let unit = at([1.0, 0.0]).x - at([0.0, 0.0]).x;
    let label = |text: String, at: Spot, size: f32, ink: Colour| {
        Shape::text(text, at, size * unit, Align::Centre).stroke(Colour::BLACK, 0.22 * size * unit).fill(ink)
    };
    let frame = |from: Spot, to: Spot, ink: Colour| Shape::rect(Rect::between(from, to), 0.0).stroke(ink, 0.07 * unit);
    let mut shapes = vec![frame(at([0.0, 32.0]), at([18.0, 0.0]), READ.faded(0.7))];
    for it in &reading.units {
        let [x, y] = tile(it.place).map(f32::from);
        shapes.push(frame(at([x, y + 1.0]), at([x + 1.0, y]), SIDES[it.side]));
        shapes.push(label(it.name.clone(), at([x + 0.5, y - 0.4]), 0.55, SIDES[it.side]));
    }
    for mark in &reading.marks {
        shapes.push(
            Shape::circle(at(mark.place), 0.8 * unit).stroke(mark.clock.map_or(READ, |it| SIDES[it]), 0.1 * unit),
        );
    }
    let towers = TOWERS.into_iter().zip(reading.towers);
    shapes.extend(towers.filter_map(|(place, read)| Some(label(read?.to_string(), at(place), 0.75, READ))));
    let timer = |it: crowntick_screen::Timer| format!("{}{it}", if it.is_overtime { "overtime " } else { "" });
    shapes.extend(reading.timer.map(|it| label(timer(it), at([15.0, 31.6]), 0.9, READ)));
    for (side, hand) in reading.hands.iter().enumerate().filter_map(|(side, hand)| Some((side, hand.as_ref()?))) {
        for (slot, &Area { left, top, width, height }) in hand.slots.iter().zip(&hand.areas) {
            shapes.push(frame(spot([left, top]), spot([left + width, top + height]), READ));
            let size = 0.17 * width / unit;
            for (line, word) in marked(slot).split('-').enumerate() {
                let middle = spot([left + width / 2.0, top + (0.9 + line as f32) * size * unit]);
                shapes.push(label(word.to_owned(), middle, size, READ));
            }
        }
        shapes.push(label(format!("{} elixir", hand.elixir), at([2.2, [0.6, 31.6][side]]), 0.9, READ));
    }
    shapes
}

pub(crate) fn drawn(picture: &Rgb, reading: Option<&Reading>) -> Result<Picture, Fault> {
    let rgba = picture.map(|[red, green, blue]| [red, green, blue, u8::MAX]).pixels().as_flattened().to_vec();
    Picture::drawn_over(
        rgba,
        (picture.width() as u32, picture.height() as u32),
        &reading.map(shapes).unwrap_or_default(),
        theme(),
    )
}
