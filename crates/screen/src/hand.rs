//! Reads a side's cards and elixir.

use crate::digits::Digits;
use crate::layout::{Layout, is_panel};
use crate::likeness::Glimpse;
use crate::picture::{Area, Colour, Rgb, brightness, colour_at, sample};
use crate::portraits::Portraits;
use crate::reading::{Hand, Slot};

pub(crate) fn read(picture: &Rgb, layout: &Layout, side: usize, portraits: &Portraits, digits: &Digits) -> Hand {
    let areas = [0, 1, 2, 3].map(|slot| layout.slot(side, slot));
    let next = portraits.ranked(&Glimpse::still(picture, layout.next(side)));
    Hand {
        slots: areas.map(|area| slot(picture, area, side, portraits, digits)),
        areas,
        next: next.recognised().map(str::to_owned),
        elixir: elixir(picture, layout, side, digits),
    }
}

fn slot(picture: &Rgb, area: Area, side: usize, portraits: &Portraits, digits: &Digits) -> Slot {
    let middle = sample(picture, Area::around(area.middle(), 0.7 * area.width, 0.5 * area.height), 8, 8);
    let mean = |of: &dyn Fn(Colour) -> f32| middle.iter().map(|&it| of(it)).sum::<f32>() / middle.len() as f32;
    let light = mean(&brightness);
    if mean(&|it| (brightness(it) - light).abs()) < 14.0 && mean(&|it| is_panel(it, side).into()) > 0.85 {
        return Slot::Empty;
    }
    let is_grey = mean(&|[red, green, blue]| red.max(green).max(blue) - red.min(green).min(blue)) < 10.0;
    let card = |name: &str, is_guess| Slot::Card { name: name.to_owned(), is_grey, is_guess };
    let ranked = portraits.ranked(&Glimpse::in_slot(picture, area, side));
    if let Some(name) = ranked.recognised() {
        return card(name, false);
    }
    if let Some(name) = portraits.ranked(&Glimpse::landing(picture, area)).plain() {
        return card(name, false);
    }
    let cost = cost(picture, area, side, digits);
    let guess = cost.and_then(|cost| ranked.guess(side, cost, glows(picture, area, is_grey), is_grey));
    guess.map_or(Slot::Unknown { cost }, |name| card(name, true))
}

/// Whether a card's frame glows as a hero's does: with pale gold, or with white while it is greyed.
fn glows(picture: &Rgb, slot: Area, is_grey: bool) -> bool {
    let [x, y] = slot.middle();
    let is_gold = |it: Colour| brightness(it) > 210.0 && (is_grey || it[0] > it[2] + 25.0);
    let has_gold = |(side, down): &(f32, f32)| {
        (42..56)
            .any(|out| is_gold(colour_at(picture, x + side * out as f32 / 100.0 * slot.width, y + down * slot.height)))
    };
    [-1.0, 1.0].into_iter().flat_map(|side| [-0.25, -0.1, 0.05, 0.2].map(|down| (side, down))).filter(has_gold).count()
        >= 6
}

/// The number at the foot of a card, which may have been chosen, and so have moved.
fn cost(picture: &Rgb, slot: Area, side: usize, digits: &Digits) -> Option<u8> {
    let [x, y] = slot.middle();
    [0.39, 0.31, [0.2, 0.52][side]].into_iter().find_map(|down| {
        let text = digits.read(picture, [x, y + down * slot.height], 0.16 * slot.height, 0.7);
        text.signs.parse().ok().filter(|cost| (1..=9).contains(cost) && text.confidence > 0.8)
    })
}

/// The number, or the bar's length if a flash hides it. The bar is a moment late to fall.
fn elixir(picture: &Rgb, layout: &Layout, side: usize, digits: &Digits) -> u8 {
    let ([across, inward, height], filled) = (layout.plan().number, layout.filled(picture, side));
    let text = digits.read(picture, layout.at(side, across, inward), height * layout.length, 1.2);
    let is_near = |number: u8| number.abs_diff(filled) <= 1 && text.confidence > 0.7;
    let is_believed = |&number: &u8| number <= 10 && (is_near(number) || number < filled && text.confidence > 0.9);
    text.signs.parse().ok().filter(is_believed).unwrap_or(filled)
}
