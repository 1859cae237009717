//! What a log's headings say: which column holds what, and in which unit.

use crowntick_battle::deck::letters;
use crowntick_battle::prelude::*;

/// What scrapers put before the name of a page's attribute.
const PREFIXES: [&str; 2] = ["attr", "data"];
/// The headings of each column, in order of preference.
const SIDE: [&str; 4] = ["side", "team", "player", "s"];
const CARD: [&str; 6] = ["card", "cardname", "name", "cardid", "cardkey", "c"];
/// The scraper of a replay site spells the last so.
const ABILITY: [&str; 3] = ["ability", "isability", "isabilily"];

/// The evidence for a repair. A plain `elixir` would not do: logs have that for a card's cost.
const SEEN: [&[&str]; 4] =
    [&["handseen", "seenhand"], &["nextseen", "seennext"], &["elixirseen", "seenelixir"], &["confidence"]];

/// The words that a heading of time may have beside its unit.
const TIME_WORDS: [&str; 15] = [
    "timestamp",
    "timecode",
    "time",
    "elapsed",
    "clock",
    "game",
    "match",
    "battle",
    "play",
    "video",
    "since",
    "from",
    "start",
    "in",
    "at",
];
const TIME_UNITS: [(TimeUnit, &[&str]); 4] = [
    (TimeUnit::Ticks, &["tick", "ticks", "50ms", "ticksof50ms", "120s"]),
    (TimeUnit::Seconds, &["s", "sec", "secs", "second", "seconds", "mss", "mmss", "hmmss", "hhmmss", "minsec"]),
    (TimeUnit::Millis, &["ms", "msec", "msecs", "milli", "millis", "millisecond", "milliseconds"]),
    (TimeUnit::Minutes, &["min", "mins", "minute", "minutes"]),
];
const COUNTING_DOWN: [&str; 3] = ["left", "remaining", "countdown"];
/// The words that a heading of a place may have beside its axis and its unit.
const PLACE_WORDS: [&str; 8] = ["position", "pos", "coordinate", "coord", "arena", "units", "unit", "in"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TimeUnit {
    Ticks,
    Seconds,
    Millis,
    Minutes,
}

/// A column, with its unit if its heading gives one.
type Measured<Unit> = (usize, Option<Unit>);

/// The columns of a log. Those of abilities and of evidence are optional.
pub(crate) struct Columns {
    side: Option<usize>,
    time: Option<Measured<TimeUnit>>,
    card: Option<usize>,
    /// Each axis, and whether it is in tiles.
    place: [Option<Measured<bool>>; 2],
    ability: Option<usize>,
    seen: [Option<usize>; 4],
}

impl Columns {
    /// Where a log has times or places in two units, the flags `seconds` and `tiles` choose between them.
    pub fn of(header: &csv::StringRecord, seconds: bool, tiles: bool) -> Self {
        let named =
            |names: &[&str]| names.iter().find_map(|name| header.iter().position(|cell| parts(cell).0 == *name));
        let side = named(&SIDE);
        let others = || header.iter().enumerate().filter(|&(column, _)| Some(column) != side);
        let times = others().filter_map(|(column, cell)| Some((column, time_unit(cell)?)));
        let time = times.min_by_key(|&(column, unit)| match unit {
            Some(TimeUnit::Seconds) if seconds => 0,
            Some(TimeUnit::Ticks) => 1,
            None if parts(&header[column]).0 == "time" => 2,
            Some(TimeUnit::Minutes) | None => 4,
            Some(_) => 3,
        });
        let axis = |axis| {
            let places = others().filter_map(|(column, cell)| Some((column, place_unit(cell, axis)?)));
            places.min_by_key(|&(_, unit)| unit.unwrap_or(false) != tiles)
        };
        Self {
            side,
            time,
            card: named(&CARD),
            place: ["x", "y"].map(axis),
            ability: named(&ABILITY),
            seen: SEEN.map(named),
        }
    }

    /// Side, time, card, x, y and ability.
    pub fn all(&self) -> [Option<usize>; 6] {
        let [x, y] = self.place.map(|axis| axis.map(|it| it.0));
        [self.side, self.time.map(|it| it.0), self.card, x, y, self.ability]
    }

    /// The hand, the next card, the elixir and the confidence, if the log has any of the first three.
    pub fn seen(&self) -> Option<[Option<usize>; 4]> {
        self.seen[..3].iter().any(Option::is_some).then_some(self.seen)
    }

    pub fn time_unit(&self) -> Option<TimeUnit> {
        self.time?.1
    }

    /// Whether the headings say that the places are tiles.
    pub fn are_tiles(&self) -> bool {
        self.place.iter().flatten().any(|&(_, unit)| unit == Some(true))
    }

    /// Refuses a header that lacks a column, or that leaves open which is meant.
    pub fn check(&self, header: &csv::StringRecord, seconds: bool) -> Result<(), Fault> {
        let refuse = |cause: String| Err(Fault::new(cause));
        let counts_down = |cell: &&str| COUNTING_DOWN.iter().any(|word| letters(cell).contains(word));
        if let Some(clock) = header.iter().find(counts_down).filter(|_| self.time.is_none()) {
            return refuse(format!(
                "`{clock}` counts down, and a log needs the time since the start: convert it first"
            ));
        }
        let wanted = ["side", "time", "card", "x", "y"].into_iter().zip(self.all());
        if let Some((missing, _)) = wanted.into_iter().find(|(_, column)| column.is_none()) {
            return refuse(format!(
                "no column is headed `{missing}`: a log needs a header with side, time, card, x and y"
            ));
        }
        let mut headings =
            self.all().into_iter().chain(self.seen().into_iter().flatten()).flatten().map(|column| &header[column]);
        if let Some(twice) = headings.find(|it| header.iter().filter(|cell| letters(cell) == letters(it)).count() > 1) {
            return refuse(format!("two columns are headed `{twice}`: rename one"));
        }
        if let Some((column, None)) = self.time.filter(|&(column, _)| !seconds && !parts(&header[column]).1.is_empty())
        {
            return refuse(format!(
                "the unit of `{}` is not known: head it `tick`, `seconds` or `ms`",
                &header[column]
            ));
        }
        let has_minutes = header.iter().any(|cell| time_unit(cell) == Some(Some(TimeUnit::Minutes)));
        if has_minutes && self.time_unit() == Some(TimeUnit::Seconds) {
            return refuse("there is a column of minutes and one of seconds: give the whole time in one".to_owned());
        }
        Ok(())
    }
}

/// A heading's letters before its brackets, less a scraper's prefix, and those from its brackets on.
fn parts(heading: &str) -> (String, String) {
    let (name, unit) = heading.split_at(heading.find(['(', '[']).unwrap_or(heading.len()));
    let name = letters(name);
    (PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name).to_owned(), letters(unit))
}

/// What is left of some letters without these words at either end.
fn without<'a>(mut text: &'a str, words: &[&str], is_whole: impl Fn(&str) -> bool) -> &'a str {
    while !is_whole(text)
        && let Some(rest) = words.iter().find_map(|word| text.strip_prefix(word).or_else(|| text.strip_suffix(word)))
    {
        text = rest;
    }
    text
}

/// None if this is no heading of time, and otherwise its unit, if it has one.
fn time_unit(heading: &str) -> Option<Option<TimeUnit>> {
    let exact = |text: &str| TIME_UNITS.iter().find(|(_, words)| words.contains(&text)).map(|(unit, _)| *unit);
    let unit = |text: &str| exact(without(text, &TIME_WORDS, |rest| exact(rest).is_some()));
    let (mut name, bracketed) = parts(heading);
    // The `s` of `times` and `ts` is no unit, though that of `time_s` and `timeS` is.
    let spelt = heading.split(['(', '[']).next().unwrap_or_default().trim();
    let ends_in =
        |word: &str| spelt.ends_with(&format!("{word}s")) || spelt.ends_with(&format!("{word}s").to_uppercase());
    if name == "ts" && spelt.len() == 2 || TIME_WORDS.iter().any(|word| ends_in(&word[1..])) && unit(&name) == unit("s")
    {
        name.pop();
    }
    let is_bare = name == "t" || ["time", "elapsed", "clock"].iter().any(|word| name.contains(word));
    let is_bare = is_bare && ["", "t"].contains(&without(&name, &TIME_WORDS, |_| false));
    let own = unit(&name).or_else(|| unit(name.strip_prefix('t')?));
    let counts_down = COUNTING_DOWN.iter().any(|word| bracketed.contains(word));
    ((is_bare || own.is_some()) && !counts_down).then(|| unit(&bracketed).or(own))
}

/// None if this is no heading of the axis, and otherwise whether it says tiles or millitiles, if it says either.
fn place_unit(heading: &str, axis: &str) -> Option<Option<bool>> {
    let words = [&["millitiles", "millitile", "tiles", "tile"][..], &PLACE_WORDS].concat();
    let all = letters(heading);
    (without(&parts(heading).0, &words, |_| false) == axis)
        .then(|| all.contains("tile").then(|| !all.contains("milli")))
}
