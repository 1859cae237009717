//! Reads the timer and the towers' hitpoints.

use crate::arena::{Arena, BARS, Landmark, is_king};
use crate::digits::Digits;
use crate::layout::Layout;
use crate::picture::{Rgb, colour_at};
use crate::reading::Timer;

/// No tower has as many hitpoints.
const MOST_HITPOINTS: u32 = 10_000;
const HIGHEST_LEVEL: u32 = 16;
/// Where else a tower's number is sought, since skins and versions of the game move it.
const SHIFTS: [[f32; 2]; 5] = [[0.0, 0.0], [0.3, -0.25], [-0.2, 0.25], [0.0, -0.6], [0.0, 0.55]];

fn seconds(signs: &str) -> Option<u16> {
    match *signs.as_bytes() {
        [minutes @ b'0'..=b'5', b':', tens @ b'0'..=b'5', ones @ b'0'..=b'9'] => {
            let [minutes, tens, ones] = [minutes, tens, ones].map(|digit| u16::from(digit - b'0'));
            Some(60 * minutes + 10 * tens + ones)
        }
        _ => None,
    }
}

/// How far down the picture the timer is. A notch moves it, so it is sought all round the height of Red's king.
pub(crate) fn find_timer(picture: &Rgb, layout: &Layout, arena: &Arena, digits: &Digits) -> Option<f32> {
    let [across, height] = layout.plan().timer;
    let (x, height, king) = (layout.at(0, across, 0.0)[0], height * layout.length, arena.pixel(BARS[5])[1]);
    let is_timer = |y: f32| y > 0.0 && seconds(&digits.read(picture, [x, y], height, f32::MAX).signs).is_some();
    let nearest_first = (0..40).map(|step| king + 0.4 * height * (step / 2) as f32 * [1.0, -1.0][step % 2]).skip(1);
    let found = nearest_first.into_iter().find(|&y| is_timer(y))?;
    let around = (-4..=4).map(|step| found + 0.2 * height * step as f32).filter(|&y| is_timer(y));
    let around: Vec<_> = around.collect();
    Some(around.iter().sum::<f32>() / around.len() as f32)
}

pub(crate) fn timer(picture: &Rgb, layout: &Layout, y: f32, digits: &Digits) -> Option<Timer> {
    let [across, height] = layout.plan().timer;
    let (x, height) = (layout.at(0, across, 0.0)[0], height * layout.length);
    let seconds = digits.best_of(picture, ([x, y], height), &[[0.0, 0.0], [-0.2, -0.2], [0.2, 0.2]], seconds)?;
    // Its box is red in overtime. The digits flash red too, so only the box's margins tell.
    let margins = [-1.9, 1.9].into_iter().flat_map(|side| (-4..=2).map(move |down| (side, down as f32 * 0.25)));
    let colours = margins.map(|(side, down)| colour_at(picture, x + side * height, y + down * height));
    let red = colours.filter(|&[red, green, blue]| red > 130.0 && red > green.max(blue) + 55.0 && green > 25.0);
    Some(Timer { seconds, is_overtime: red.count() >= 8 })
}

pub(crate) fn tower(picture: &Rgb, arena: &Arena, tower: usize, marks: &[Landmark], digits: &Digits) -> Option<u32> {
    let (bar, [x, y], [width, _]) = (arena.bar(tower, marks), arena.pixel(BARS[tower]), arena.tile);
    let y = bar.map_or(y, |(bar, _)| bar.pixel[1]);
    // The number is on the side of the bar that is away from the river.
    let (across, down, height) = match (is_king(tower), tower < 3) {
        (true, true) => (0.6, 0.25, 0.48),
        (true, false) => (0.6, -0.3, 0.48),
        (false, true) => (0.0, 0.08, 0.43),
        (false, false) => (0.0, -0.2, 0.43),
    };
    let sense = |signs: &str| signs.parse().ok().filter(|&it| it < MOST_HITPOINTS && !signs.starts_with('0'));
    let number = digits.best_of(picture, ([x + across * width, y + down * width], height * width), &SHIFTS, sense);
    match bar {
        Some(_) if !is_king(tower) => number,
        // A king that is whole shows only its level.
        _ if is_king(tower) => number.filter(|&it| it > HIGHEST_LEVEL),
        // A ruin's rubble can look like a digit, but hardly like three.
        _ => Some(number.filter(|&it| it >= 100).unwrap_or(0)),
    }
}
