//! Reads the frames of one recording in turn, and remembers where things were.

use std::collections::VecDeque;

use crate::arena::{Arena, Landmark};
use crate::detector::{Detector, Find, Kind};
use crate::digits::Digits;
use crate::layout::Layout;
use crate::picture::Rgb;
use crate::portraits::Portraits;
use crate::reading::{Mark, Reading, Unit};
use crate::{hand, numbers};

/// How many recent frames vote on where the game and its arena are.
const MEMORY: usize = 7;
/// The confidence from which a find is reported as a unit, and as a mark.
const UNIT: f32 = 0.45;
const MARK: f32 = 0.25;
/// The board is looked at again if the arena was expected further than this from where it is, in tiles.
const ASTRAY: f32 = 1.0;

/// The reader of one recording.
pub struct Screen<'a> {
    portraits: &'a Portraits,
    detector: &'a Detector,
    digits: Digits,
    layouts: VecDeque<Layout>,
    arenas: VecDeque<Arena>,
    /// How far down the picture the timer was.
    timer: Option<f32>,
}

fn remember<T>(recent: &mut VecDeque<T>, latest: Option<T>) {
    recent.extend(latest);
    recent.drain(..recent.len().saturating_sub(MEMORY));
}

/// The one that is nearest to all the others, or the latest of those.
fn typical<T: Copy>(recent: &VecDeque<T>, distance: impl Fn(&T, &T) -> f32) -> Option<T> {
    let spread = |one: &T| recent.iter().map(|other| distance(one, other)).sum::<f32>();
    recent.iter().rev().min_by(|a, b| spread(a).total_cmp(&spread(b))).copied()
}

fn landmarks(finds: &[Find]) -> Vec<Landmark> {
    let bars = finds.iter().filter(|find| matches!(find.kind, Kind::TowerBar | Kind::KingBar));
    bars.map(|it| Landmark { pixel: it.pixel, is_king: it.kind == Kind::KingBar, confidence: it.confidence }).collect()
}

impl<'a> Screen<'a> {
    /// A reader that has seen nothing yet.
    pub fn new(portraits: &'a Portraits, detector: &'a Detector) -> Self {
        let (layouts, arenas) = Default::default();
        Self { portraits, detector, digits: Digits::new(), layouts, arenas, timer: None }
    }

    /// None if the picture shows no match.
    pub fn read(&mut self, picture: &Rgb) -> Option<Reading> {
        let layout = self.layout(picture)?;
        let (arena, finds) = self.board(picture, &layout);
        let (marks, digits) = (landmarks(&finds), &self.digits);
        let mut timer = self.timer.and_then(|y| numbers::timer(picture, &layout, y, digits));
        if timer.is_none() {
            self.timer = numbers::find_timer(picture, &layout, &arena, digits).or(self.timer);
            timer = self.timer.and_then(|y| numbers::timer(picture, &layout, y, digits));
        }
        let hand = |side| {
            (side == 0 || layout.red.is_some()).then(|| hand::read(picture, &layout, side, self.portraits, digits))
        };
        let unit = |find: &Find| {
            let [x, y] = arena.place(find.pixel);
            let Find { pixel, confidence, name_confidence, .. } = *find;
            let (name, side, place) = (find.name.to_owned(), find.is_red.into(), [x, y - find.lift]);
            // Ornate bridges look like units, but come in pairs.
            let is_twin = |other: &Find| {
                let [other_x, other_y] = arena.place(other.pixel);
                other.kind == Kind::Unit && (18.0 - x - other_x).hypot(y - other_y) < 0.5
            };
            let is_bridge = (y - 16.0).abs() < 0.8 && ((x - 9.0).abs() - 5.5).abs() < 0.5 && finds.iter().any(is_twin);
            let is_on_board = (0.0..18.0).contains(&x) && (0.0..32.5).contains(&place[1]);
            (is_on_board && !is_bridge).then_some(Unit { name, side, pixel, place, confidence, name_confidence })
        };
        let mark = |find: &Find| Mark {
            clock: (find.kind == Kind::Clock).then_some(find.is_red.into()),
            place: arena.place(find.pixel),
            confidence: find.confidence,
        };
        let is_mark = |find: &&Find| matches!(find.kind, Kind::Clock | Kind::Spent) && find.confidence >= MARK;
        Some(Reading {
            view: layout.view(),
            hands: [0, 1].map(hand),
            timer,
            towers: std::array::from_fn(|tower| numbers::tower(picture, &arena, tower, &marks, digits)),
            units: finds.iter().filter(|it| it.kind == Kind::Unit && it.confidence >= UNIT).filter_map(unit).collect(),
            marks: finds.iter().filter(is_mark).map(mark).filter(|it| (0.0..18.0).contains(&it.place[0])).collect(),
            arena,
        })
    }

    fn layout(&mut self, picture: &Rgb) -> Option<Layout> {
        let distance = |a: &Layout, b: &Layout| {
            let red = (a.red.unwrap_or(0.0) - b.red.unwrap_or(0.0)).abs();
            (a.left - b.left).abs() + (a.length - b.length).abs() + (a.blue - b.blue).abs() + red
        };
        let before = typical(&self.layouts, distance);
        let found = Layout::find(picture);
        // An edited recording may put the game somewhere else.
        if found.is_some() && before.is_some_and(|it| !it.has_panel(picture, 0)) {
            self.layouts.clear();
        }
        remember(&mut self.layouts, found);
        let layout = typical(&self.layouts, distance)?;
        if before.is_some_and(|it| distance(&it, &layout) > 0.05 * layout.length) {
            (self.arenas, self.timer) = Default::default();
        }
        (found.is_some() || layout.has_panel(picture, 0)).then_some(layout)
    }

    fn board(&mut self, picture: &Rgb, layout: &Layout) -> (Arena, Vec<Find<'a>>) {
        let expected = typical(&self.arenas, Arena::distance).unwrap_or(Arena::expected(layout));
        let mut finds = self.detector.find(picture, &expected);
        let mut fitted = expected.fitted(&landmarks(&finds));
        if let Some(first) = fitted.filter(|it| self.arenas.is_empty() && it.distance(&expected) > ASTRAY) {
            finds = self.detector.find(picture, &first);
            fitted = first.fitted(&landmarks(&finds)).or(fitted);
        }
        remember(&mut self.arenas, fitted);
        (typical(&self.arenas, Arena::distance).unwrap_or(expected), finds)
    }
}
