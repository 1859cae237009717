//! The panel beside the board: the clock and the score, and each side's elixir and cards.

use crowntick_core::frame::HandView;
use crowntick_core::notation;
use crowntick_core::prelude::{TICK_MS, Team};

use super::{Brush, cards};
use crate::theme::Gauge;
use crate::{Align, Control, Rect, Spot};

/// The panel is laid out in units of its own, and scaled to the height of the board.
pub(super) const WIDTH: f32 = 7.4;
const HEIGHT: f32 = 32.0;
pub(crate) const PANEL_ASPECT: f32 = WIDTH / HEIGHT;
pub(super) const PAD: f32 = 0.35;
pub(super) const CLOCK_HEIGHT: f32 = 3.7;
const ELIXIR_CAP: i32 = 10;

pub(super) fn draw(brush: &mut Brush) {
    let Some(place) = brush.stage.panel else { return };
    brush.placed(place.min, place.size().y / HEIGHT, column);
}

fn column(brush: &mut Brush) {
    let (frame, near) = (brush.moment.frame, brush.stage.seat());
    let band = |top: f32, bottom: f32| Rect::between(Spot::new(0.0, top), Spot::new(WIDTH, bottom));
    match Team::BOTH.map(|team| frame.hands[team.index()].slots.is_empty()) {
        [blue, red] if blue == red => {
            let height = (HEIGHT - CLOCK_HEIGHT) / 2.0;
            side(brush, near.enemy(), band(0.0, height));
            clock(brush, band(height, HEIGHT - height));
            side(brush, near, band(HEIGHT - height, HEIGHT));
        }
        // One side plays alone, as in a raid.
        [blue_is_idle, _] => {
            clock(brush, band(0.0, CLOCK_HEIGHT));
            let top = figures(brush, CLOCK_HEIGHT);
            let team = if blue_is_idle { Team::Red } else { Team::Blue };
            brush.slab(band(top, HEIGHT), 0.45, brush.inks.panel);
            hand(brush, team, band(top, HEIGHT).grown(-PAD));
        }
    }
}

pub(super) fn clock(brush: &mut Brush, band: Rect) {
    let (frame, inks) = (brush.moment.frame, brush.inks);
    let seconds = (u64::from(frame.ticks_left) * TICK_MS as u64).div_ceil(1000);
    let (headline, colour) = match (frame.over, frame.winner) {
        (true, Some(team)) => {
            let name = brush.moment.names[team.index()];
            (format!("{name} {}", if name == "You" { "win" } else { "wins" }), inks.team(team).lighter(0.3))
        }
        (true, None) if frame.figures.is_empty() => ("Draw".to_owned(), inks.text),
        (true, None) => ("Over".to_owned(), inks.text),
        (false, _) => (notation::clock(frame.tick), inks.text),
    };
    brush.caption(&headline, band.at(0.5, 0.31), if frame.over { 1.4 } else { 1.8 }, WIDTH, Align::Centre, colour);
    let period = frame.period.map(|period| format!("{period}  ·  ")).unwrap_or_default();
    let left = match frame.held_from {
        _ if frame.over => format!("after {}", notation::clock(frame.tick)),
        Some(recorded) => format!("as recorded at tick {recorded}"),
        None => format!("played, {seconds} s left"),
    };
    for (line, depth) in [(left, 0.65), (format!("{period}tick {}", frame.tick), 0.85)] {
        brush.caption(&line, band.at(0.5, depth), 0.56, WIDTH, Align::Centre, inks.muted);
    }
}

/// Lists the frame's figures from `top` down, and says where they end.
pub(super) fn figures(brush: &mut Brush, mut top: f32) -> f32 {
    let inks = brush.inks;
    for &(name, value) in brush.moment.frame.figures.iter().take(6) {
        let gauge = brush.theme.gauge(name);
        let row = Rect::sized(Spot::new(PAD, top), WIDTH - 2.0 * PAD, gauge.map_or(0.8, |_| 1.7));
        if let Some(Gauge::Stars) = gauge {
            trophies(brush, "star", value, row.centre(), 1.9);
        } else {
            let (line, unit) = (row.min.shifted(0.0, 0.4), if gauge.is_some() { "%" } else { "" });
            brush.caption(name.as_str(), line, 0.6, 4.0, Align::Left, inks.muted);
            brush.caption(
                &format!("{value}{unit}"),
                line.shifted(row.size().x, 0.0),
                0.8,
                2.5,
                Align::Right,
                inks.text,
            );
        }
        if let Some(Gauge::Percent) = gauge {
            let bar = Rect::between(row.at(0.0, 0.58), row.at(1.0, 0.88));
            brush.slab(bar, 0.2, inks.panel);
            brush.slab(bar.left_part(value as f32 / 100.0), 0.2, inks.gold);
        }
        top = row.max.y + 0.2;
    }
    top + 0.2
}

/// Three crowns or stars, of which some are won.
fn trophies(brush: &mut Brush, emblem: &str, won: i32, middle: Spot, side: f32) {
    for index in 0..3 {
        let tint = if index < won { brush.inks.gold } else { brush.inks.panel.lighter(0.14) };
        brush.emblem(brush.theme.icon(emblem, tint), middle.shifted((index - 1) as f32 * side * 0.88, 0.0), side);
    }
}

pub(super) fn side(brush: &mut Brush, team: Team, band: Rect) {
    let (inks, frame, inner) = (brush.inks, brush.moment.frame, band.grown(-PAD));
    let row = |top: f32, height: f32| Rect::sized(inner.min.shifted(0.0, top), inner.size().x, height);
    brush.slab(band, 0.45, inks.panel);
    title(brush, team, row(0.0, 1.1));
    elixir(brush, team, row(1.35, 0.9));
    hand(brush, team, row(2.65, 8.3));
    footer(brush, team, &frame.hands[team.index()], row(11.25, inner.size().y - 11.25));
}

/// A side's name and its crowns.
pub(super) fn title(brush: &mut Brush, team: Team, row: Rect) {
    let colour = brush.inks.team(team).lighter(0.25);
    brush.caption(brush.moment.names[team.index()], row.at(0.01, 0.5), 0.95, 3.4, Align::Left, colour);
    trophies(brush, "crown", brush.moment.frame.crowns[team.index()], row.at(1.0, 0.5).shifted(-1.55, 0.0), 1.2);
}

fn elixir(brush: &mut Brush, team: Team, row: Rect) {
    let (inks, held) = (brush.inks, brush.moment.frame.elixir[team.index()]);
    let bar = Rect::between(row.min.shifted(1.25, 0.12), row.max.shifted(0.0, -0.12));
    let cells = ELIXIR_CAP.max(held / 1000).min(30);
    for cell in 0..cells {
        let width = bar.size().x / cells as f32;
        let rect = Rect::sized(bar.min.shifted(width * cell as f32, 0.0), width * 0.87, bar.size().y);
        let share = held as f32 / 1000.0 - cell as f32;
        brush.slab(rect, 0.12, if share >= 1.0 { inks.elixir } else { inks.well });
        if share > 0.0 && share < 1.0 {
            brush.slab(rect.left_part(share), 0.12, inks.elixir.mixed(inks.well, 0.5));
        }
    }
    let is_known = brush.moment.frame.hands[team.index()].knows("elixir");
    brush.caption(
        &if is_known { (held / 1000).to_string() } else { "?".to_owned() },
        row.at(0.0, 0.5).shifted(0.55, 0.0),
        0.95,
        1.1,
        Align::Centre,
        inks.elixir.lighter(0.45),
    );
}

pub(super) fn hand(brush: &mut Brush, team: Team, space: Rect) {
    const GAP: f32 = 0.3;
    let slots = &brush.moment.frame.hands[team.index()].slots;
    let columns = if slots.len() > 12 { 3 } else { 2 };
    let rows = slots.len().div_ceil(columns).max(1);
    let width = (space.size().x + GAP) / columns as f32;
    let height = ((space.size().y + GAP) / rows as f32).clamp(2.0 * GAP, width * 1.25);
    for (slot, card) in slots.iter().enumerate() {
        let corner = space.min.shifted((slot % columns) as f32 * width, (slot / columns) as f32 * height);
        let rect = Rect::sized(corner, width - GAP, height - GAP);
        brush.slab(rect, 0.3, brush.inks.well);
        if let Some(card) = card {
            cards::card(brush, team, card, rect, brush.moment.held == Some((team, slot)));
            brush.controls.push((rect, Control::Slot { team, slot, card: card.name }));
        } else if !brush.moment.frame.hands[team.index()].knows("slots") {
            brush.caption("?", rect.centre(), 1.6, width, Align::Centre, brush.inks.muted);
        }
    }
}

/// The next card on the left, and the ability buttons from the right.
fn footer(brush: &mut Brush, team: Team, hand: &HandView, row: Rect) {
    let (inks, height) = (brush.inks, row.size().y);
    if let Some(next) = &hand.next {
        let rect = Rect::sized(row.min, height * 0.85, height);
        cards::small_card(brush, next, rect);
        if hand.abilities.len() < 2 {
            brush.caption("next", rect.at(1.0, 0.32).shifted(0.25, 0.0), 0.52, 2.0, Align::Left, inks.muted);
        }
        if hand.abilities.is_empty() {
            let (at, width) = (rect.at(1.0, 0.64).shifted(0.25, 0.0), row.size().x - rect.size().x - 0.3);
            brush.caption(next.name.as_str(), at, 0.62, width, Align::Left, inks.text);
        }
    }
    if !hand.knows("next") {
        brush.caption("next card unknown", row.centre(), 0.56, row.size().x, Align::Centre, inks.muted);
    }
    let side = height.min((row.size().x - height) / hand.abilities.len().max(1) as f32);
    for (index, ability) in hand.abilities.iter().enumerate() {
        let rect = Rect::around(row.at(1.0, 0.5).shifted(-side * (index as f32 + 0.5), 0.0), side, side);
        let is_usable = ability.ready && cards::affordable_share(brush, team, ability.cost) >= 1.0;
        brush.disc(rect.centre(), side * 0.46, if is_usable { inks.gold } else { inks.panel.lighter(0.2) });
        brush.disc(rect.centre(), side * 0.4, inks.well);
        brush.emblem(brush.theme.look(ability.card), rect.centre(), side * 0.72);
        if !is_usable {
            brush.disc(rect.centre(), side * 0.4, inks.well.faded(0.6));
        }
        cards::badge(brush, ability.cost, rect.at(0.2, 0.2), side * 0.19, inks.elixir);
        brush.controls.push((rect, Control::Ability { team, card: ability.card }));
    }
}
