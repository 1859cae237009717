//! Places each label where it covers no unit, no bar and no other label.

use crowntick_core::prelude::{BattleEvent, Kind};

use super::{Brush, Token};
use crate::stage::tiles;
use crate::{Colour, Overlay, Rect, Shape, Spot};

const NAME_SIZE: f32 = 0.46;
const PLAY_SIZE: f32 = 0.62;
/// For how many ticks a play's name shows.
const PLAY: f32 = 20.0;
/// How many steps a label that must show may move away from its subject.
const FURTHEST: u32 = 8;

/// A label that shows even in a crowd, where a line then leads to it.
pub(super) struct Callout {
    pub text: String,
    pub subject: Rect,
    pub size: f32,
    pub colour: Colour,
}

/// The boxes that are taken, listed by the tiles that they touch.
struct Room {
    field: Rect,
    columns: usize,
    /// For each tile the last of its entries, and for each entry the one before it. Both count from 1.
    last: Vec<u32>,
    entries: Vec<(Rect, u32)>,
}

fn overlap(one: Rect, other: Rect) -> bool {
    one.min.x < other.max.x && other.min.x < one.max.x && one.min.y < other.max.y && other.min.y < one.max.y
}

impl Room {
    fn new(field: Rect, tokens: &[Token]) -> Self {
        let [columns, rows] = [field.size().x, field.size().y].map(|side| side as usize + 1);
        let mut room = Self { field, columns, last: vec![0; columns * rows], entries: Vec::new() };
        tokens.iter().for_each(|token| room.take(with_bar(token)));
        room
    }

    /// The first and the last column and row of a box.
    fn span(&self, rect: Rect) -> [usize; 4] {
        let (right, bottom, origin) = (self.columns - 1, self.last.len() / self.columns - 1, self.field.min);
        let (column, row) =
            (|x: f32| ((x - origin.x) as usize).min(right), |y: f32| ((y - origin.y) as usize).min(bottom));
        [column(rect.min.x), column(rect.max.x), row(rect.min.y), row(rect.max.y)]
    }

    fn take(&mut self, rect: Rect) {
        let [left, right, top, bottom] = self.span(rect);
        for row in top..bottom + 1 {
            for last in &mut self.last[row * self.columns..][left.min(right)..right + 1] {
                self.entries.push((rect, *last));
                *last = self.entries.len() as u32;
            }
        }
    }

    fn is_free(&self, rect: Rect) -> bool {
        let [left, right, top, bottom] = self.span(rect);
        for row in top..bottom + 1 {
            for &(mut entry) in &self.last[row * self.columns..][left.min(right)..right + 1] {
                while entry > 0 {
                    let (taken, before) = self.entries[entry as usize - 1];
                    if overlap(taken, rect) {
                        return false;
                    }
                    entry = before;
                }
            }
        }
        true
    }
}

/// A unit's box, with the place of its hitpoints.
fn with_bar(token: &Token) -> Rect {
    let Rect { min, max } = token.bounds();
    let (above, below) = if token.unit.kind == Kind::Tower { (0.55, 0.55) } else { (0.2, 0.0) };
    Rect { min: min.shifted(0.0, -above), max: max.shifted(0.0, below) }
}

/// The places of a box of this size beside a subject: below, above, right and left, `gap` away.
fn beside(subject: Rect, size: Spot, gap: f32) -> [Rect; 4] {
    let (centre, apart) = (subject.centre(), (subject.size() + size) * 0.5);
    let (x, y) = (apart.x + gap, apart.y + gap);
    [(0.0, y), (0.0, -y), (x, 0.0), (-x, 0.0)].map(|(x, y)| {
        let middle = centre.shifted(x, y);
        Rect { min: middle - size * 0.5, max: middle + size * 0.5 }
    })
}

/// A box moved in from the sides of the board, unless it is over its top or its bottom.
fn on_board(field: Rect, rect: Rect) -> Option<Rect> {
    let inward = (field.min.x - rect.min.x).max(0.0) + (field.max.x - rect.max.x).min(0.0);
    (rect.min.y >= field.min.y && rect.max.y <= field.max.y).then(|| rect.shifted(inward, 0.0))
}

pub(super) fn draw(brush: &mut Brush, tokens: &[Token], mut callouts: Vec<Callout>) {
    let (moment, theme) = (brush.moment, brush.theme);
    let name = |token: &Token| format!("{} #{}", token.unit.name, token.unit.id.0);
    let (selected, has_names) = (moment.selected, moment.overlays.contains(Overlay::Names));
    callouts.extend(tokens.iter().find(|token| selected == Some(token.unit.id)).map(|token| Callout {
        text: name(token),
        subject: with_bar(token).grown(0.3),
        size: NAME_SIZE * 1.15,
        colour: Colour::WHITE,
    }));
    let plays = plays(brush);
    if callouts.is_empty() && !has_names {
        return;
    }
    let mut room = Room::new(brush.stage.field(), tokens);
    plays.into_iter().chain(callouts.iter().map(|callout| callout.subject)).for_each(|rect| room.take(rect));
    for advice in moment.advice {
        room.take(Rect::around(brush.stage.spot(advice.at), 1.7, 1.7));
        let tiles = advice.tiles.iter().filter(|_| advice.caption.is_some());
        tiles.for_each(|&tile| room.take(Rect::around(brush.stage.spot(tile), 0.9, 0.9)));
    }
    for callout in &callouts {
        let place = call_out(brush, callout, |rect| room.is_free(rect));
        room.take(place);
    }
    let (field, size) = (room.field, NAME_SIZE / moment.zoom.sqrt());
    for token in tokens.iter().rev().filter(|token| has_names && selected != Some(token.unit.id)) {
        let find = |width: f32| {
            let places = beside(with_bar(token), Spot::new(width, size), 0.04);
            places.into_iter().filter_map(|rect| on_board(field, rect)).find(|&rect| room.is_free(rect))
        };
        // In a crowd there is no room for the shortest name, and none need be measured.
        if find(2.0 * size).is_some() && !theme.is_wall(token.unit.name) {
            let (text, size) = theme.font().fit(&name(token), size, 7.0);
            if let Some(place) = find(theme.text_width(&text, size) + 0.1) {
                room.take(place);
                brush.label(text, place.centre(), size, brush.inks.text);
            }
        }
    }
}

/// Names the cards that have just been played. Each keeps clear of the units as they stood then, so it stays still.
fn plays(brush: &mut Brush) -> Vec<Rect> {
    let (stage, mut places) = (brush.stage, Vec::new());
    for (frame, age) in brush.moment.recent().filter(|&(_, age)| age < PLAY) {
        for event in &frame.events {
            let &BattleEvent::Played { team, card, at } = event else { continue };
            let (subject, colour) = (Rect::around(stage.spot(at), 1.7, 1.7), brush.inks.team(team).lighter(0.65));
            let callout = Callout { text: card.to_string(), subject, size: PLAY_SIZE, colour };
            let bodies = frame.units.iter().map(|unit| {
                let side = 2.0 * tiles(unit.radius).max(0.5) + if unit.kind == Kind::Tower { 1.4 } else { 0.3 };
                Rect::around(stage.spot(unit.position()), side, side)
            });
            let taken: Vec<_> = bodies.chain(places.iter().copied()).collect();
            brush.faded((PLAY - age) / 4.0, |brush| {
                places.push(call_out(brush, &callout, |rect| !taken.iter().any(|&other| overlap(other, rect))));
            });
        }
    }
    places
}

/// Draws a callout at the nearest free place, and gives that place.
fn call_out(brush: &mut Brush, callout: &Callout, is_free: impl Fn(Rect) -> bool) -> Rect {
    let (field, subject) = (brush.stage.field(), callout.subject);
    let (text, size) = brush.theme.font().fit(&callout.text, callout.size / brush.moment.zoom.sqrt(), 12.0);
    let extent = Spot::new(brush.theme.text_width(&text, size) + 0.1, size * 1.1);
    let mut places = (0..FURTHEST).flat_map(|step| {
        let places = beside(subject, extent, 0.04 + 0.6 * step as f32);
        places.into_iter().filter_map(move |rect| Some((step, on_board(field, rect)?)))
    });
    let nearest = places.clone().next().unwrap_or((0, Rect::around(subject.centre(), extent.x, extent.y)));
    let (step, place) = places.find(|&(_, rect)| is_free(rect)).unwrap_or(nearest);
    if step > 0 {
        let edge = |rect: Rect, toward: Spot| {
            Spot::new(toward.x.max(rect.min.x).min(rect.max.x), toward.y.max(rect.min.y).min(rect.max.y))
        };
        let ends = [edge(subject, place.centre()), edge(place, subject.centre())];
        brush.add(Shape::line(ends).stroke(callout.colour.faded(0.85), 0.05));
    }
    brush.label(text, place.centre(), size, callout.colour);
    place
}
