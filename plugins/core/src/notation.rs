//! Times and places as players write and read them. The clock counts up, from 0:00 at the start of a battle.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer};

use crate::figures::{TICK_MS, thousandths};
use crate::geometry::Point;
use crate::text::{Fault, NOTATION};

/// A point whose numbers are both under this is in tiles, since in millitiles it would lie in the very corner.
const MOST_TILES: u32 = 100;

/// Thousandths as a decimal, with no zeros at its end.
pub fn decimal(thousandths: impl Into<i64>) -> String {
    let thousandths = thousandths.into();
    let (sign, size) = (if thousandths < 0 { "-" } else { "" }, thousandths.unsigned_abs());
    format!("{sign}{}.{:03}", size / 1000, size % 1000).trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn millis(ticks: u32) -> i64 {
    i64::from(ticks) * i64::from(TICK_MS)
}

/// A tick on the clock, to the second: `1:20`.
pub fn clock(tick: u32) -> String {
    let seconds = millis(tick) / 1000;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A tick on the clock, exactly: `1:20.35`.
pub fn exact_clock(tick: u32) -> String {
    clock(tick) + &decimal(millis(tick) % 1000)[1..]
}

/// A length of time: `1.5 s`.
pub fn seconds(ticks: u32) -> String {
    format!("{} s", decimal(millis(ticks)))
}

/// A point in tiles: `3.5,14.5`.
pub fn tile(point: Point) -> String {
    format!("{},{}", decimal(point.x), decimal(point.y))
}

/// Reads `1:20`, `80s` or the bare tick `1600`. A time between two ticks gives the nearer.
pub fn parse_tick(text: &str) -> Result<u32, Fault> {
    let (text, unsigned) = (text.trim(), |text: &str| thousandths(text).filter(|_| !text.contains('-')));
    let millis = match text.split_once(':') {
        Some((minutes, seconds)) => {
            let has_two_digits = seconds.split('.').next().is_some_and(|whole| whole.len() == 2);
            let seconds = unsigned(seconds).filter(|&millis| has_two_digits && millis < 60_000);
            minutes.parse::<u16>().ok().zip(seconds).map(|(minutes, millis)| i64::from(minutes) * 60_000 + millis)
        }
        None => text.strip_suffix(['s', 'S']).map_or_else(|| text.parse().ok().map(millis), unsigned),
    };
    let tick = millis.and_then(|millis| ((millis + i64::from(TICK_MS / 2)) / i64::from(TICK_MS)).try_into().ok());
    let usage = "write `1:20` or `80s` since the start, or a whole number of ticks, 20 to a second";
    tick.ok_or_else(|| Fault::new(format!("`{text:.40}` is not a time: {usage}")))
}

/// Reads `3.5,14.5` in tiles, or `3500,14500` in millitiles.
pub fn parse_point(text: &str) -> Result<Point, Fault> {
    let numbers = text.split([',', ';', ' ', '(', ')', '[', ']']).filter(|part| !part.is_empty()).map(thousandths);
    let point = numbers.collect::<Option<Vec<_>>>().and_then(|numbers| {
        let [x, y] = numbers[..] else { return None };
        let in_tiles = x.unsigned_abs().max(y.unsigned_abs()) < u64::from(MOST_TILES) * 1000;
        let whole = |it: i64| (it % 1000 == 0 && it.abs() / 1000 <= Point::LIMIT.into()).then_some(it / 1000);
        let [x, y] = if in_tiles { [x, y] } else { [whole(x)?, whole(y)?] };
        Some(Point::new(x as i32, y as i32))
    });
    let usage = "write two numbers, as tiles such as `3.5,14.5` or as millitiles such as `3500,14500`";
    point.ok_or_else(|| Fault::new(format!("`{text:.40}` is not a point: {usage}, up to {}", Point::LIMIT)))
}

/// Whether a point in millitiles was more likely meant as tiles.
pub fn looks_like_tiles(point: Point) -> bool {
    point.x.unsigned_abs().max(point.y.unsigned_abs()) < MOST_TILES
}

/// A value that a file may give in a player's notation: a tick, or a point.
pub trait Notated: Sized {
    /// Reads it from that notation.
    fn parse(text: &str) -> Result<Self, Fault>;
}

impl Notated for u32 {
    fn parse(text: &str) -> Result<Self, Fault> {
        parse_tick(text)
    }
}

impl Notated for Point {
    fn parse(text: &str) -> Result<Self, Fault> {
        parse_point(text)
    }
}

impl<T: Notated> Notated for Option<T> {
    fn parse(text: &str) -> Result<Self, Fault> {
        T::parse(text).map(Some)
    }
}

/// For `#[serde(deserialize_with)]`. In RON, a text or a decimal is in a player's notation, and whole numbers are plain.
pub fn read<'de, D: Deserializer<'de>, T: Notated + Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    struct Visitor<T>(PhantomData<T>);
    impl<'de, T: Notated + Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
        type Value = T;
        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a time or a point")
        }
        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            T::parse(text).map_err(E::custom)
        }
        fn visit_newtype_struct<D: Deserializer<'de>>(self, plain: D) -> Result<T, D::Error> {
            T::deserialize(plain)
        }
    }
    deserializer.deserialize_newtype_struct(NOTATION, Visitor(PhantomData))
}
