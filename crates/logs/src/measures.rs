//! Times and places: reads them, and notices when they are plainly in other units than were asked for.

use crowntick_battle::prelude::*;
use crowntick_royale::{Pace, TileMask};

use crate::headings::TimeUnit;
use crate::table::Cells;

const TICKS_PER_SECOND: f64 = 1000.0 / TICK_MS as f64;
const TILE: f64 = 1000.0;
const ARENA: [f64; 2] = [TileMask::COLUMNS as f64 * TILE, TileMask::ROWS as f64 * TILE];
/// How long after the last tick for plays a time is still believed.
const LATE: u32 = 1200;
/// No match is played within this many millitiles of one corner.
const CORNER: f64 = 2500.0;

pub(crate) fn number(row: &Cells, text: &str) -> Option<f64> {
    let digits = text.replace([' ', '\u{a0}', '\u{202f}', '\''], "");
    let grouped =
        !row.decimal_comma && digits.split(',').skip(1).all(|group| group.split('.').next().map(str::len) == Some(3));
    digits.replace(',', if grouped { "" } else { "." }).parse().ok().filter(|number: &f64| number.is_finite())
}

/// The seconds of `1:17`, `00:01:17.35`, `1m 17s` or `77 s`. None if it is not written in one of those ways.
fn clock(text: &str) -> Option<f64> {
    let text = text.to_lowercase().replace(char::is_whitespace, "").replace(',', ".");
    let text = match ["seconds", "secs", "sec", "s"].iter().find_map(|unit| text.strip_suffix(unit)) {
        Some(rest) => rest.replace("min", ":").replace('m', ":"),
        None => Some(text).filter(|text| text.contains(':'))?,
    };
    let part = |part: &str| part.parse().ok().filter(|_| part.starts_with(|it: char| it.is_ascii_digit()));
    match text.split(':').map(part).collect::<Option<Vec<f64>>>()?[..] {
        [seconds] => Some(seconds),
        [minutes, seconds] => Some(60.0 * minutes + seconds),
        [hours, minutes, seconds] => Some(3600.0 * hours + 60.0 * minutes + seconds),
        _ => None,
    }
}

/// A row's time in ticks. `unit` is none if neither the heading nor a flag gives one.
pub(crate) fn tick(row: &Cells, unit: Option<TimeUnit>, is_flagged: bool, pace: &Pace) -> Result<u32, Fault> {
    let (text, seconds) = (&row.time, clock(&row.time));
    let time = seconds.or_else(|| number(row, text)).filter(|time| *time >= 0.0);
    let time = time.ok_or_else(|| {
        Fault::new(if text.is_empty() { "this row has no time".into() } else { format!("`{text}` is not a time") })
    })?;
    let ticks_each = match unit {
        _ if seconds.is_some() && !text.contains(':') => TICKS_PER_SECOND,
        None | Some(TimeUnit::Ticks) if seconds.is_some() || time.fract() != 0.0 => {
            return Err(Fault::new(format!(
                "the time `{text}` is not a whole number of ticks: for seconds, add --seconds; else write digits only"
            )));
        }
        None | Some(TimeUnit::Ticks) => 1.0,
        Some(TimeUnit::Millis) if seconds.is_none() => TICKS_PER_SECOND / 1000.0,
        Some(TimeUnit::Minutes) if seconds.is_none() => TICKS_PER_SECOND * 60.0,
        Some(_) => TICKS_PER_SECOND,
    };
    let tick = (time * ticks_each).round();
    if tick > f64::from(pace.plays().end.saturating_add(LATE).min(Scenario::MAX_TICKS - LATE)) {
        let hint = match unit {
            _ if text.matches(':').count() == 2 => "it is read as hours, minutes and seconds since the start",
            _ if is_flagged => "for ticks, leave out --seconds",
            None | Some(TimeUnit::Ticks) => "times are ticks of 50 ms, or seconds with --seconds",
            Some(_) => "its heading gives its unit; for ticks, head the column `tick`",
        };
        return Err(Fault::new(format!("the time `{text}` is long after the end of any match: {hint}")));
    }
    Ok(tick as u32)
}

/// Refuses ticks that no match could have, though as seconds they would do. Each play comes with its side and cost.
pub(crate) fn check_ticks(plays: &[(u32, Team, i32)], pace: &Pace) -> Result<(), Fault> {
    let ticks = || plays.iter().map(|play| play.0);
    let (Some(first), Some(last)) = (ticks().min(), ticks().max()) else { return Ok(()) };
    let spent = |team| plays.iter().filter(|play| play.1 == team).map(|play| 1000 * i64::from(play.2)).sum::<i64>();
    let unpaid = Team::BOTH.into_iter().any(|team| spent(team) > pace.given(last) + pace.cap());
    let fits_as_seconds = f64::from(last) * TICKS_PER_SECOND <= f64::from(pace.plays().end.saturating_add(LATE));
    if fits_as_seconds && (unpaid || first < pace.plays().start) {
        return Err(Fault::new(format!(
            "the times run from {first} to {last}, which is too early for these plays in ticks: for seconds, add --seconds"
        )));
    }
    Ok(())
}

/// The place of each of these rows.
pub(crate) fn places(rows: &[&Cells], in_tiles: bool, notes: &mut Vec<String>) -> Result<Vec<Point>, Fault> {
    let pair = |row: &&Cells| {
        let read = |axis: &str, text: &str| {
            let cause = if text.is_empty() { "is missing".to_owned() } else { format!("`{text}` is not a number") };
            number(row, text).ok_or_else(|| Fault::new(format!("this play's {axis} {cause}")).at(&row.place))
        };
        Ok([read("x", &row.x)?, read("y", &row.y)?])
    };
    let pairs = rows.iter().map(pair).collect::<Result<Vec<_>, Fault>>()?;
    let all = |holds: fn(f64) -> bool| !pairs.is_empty() && pairs.as_flattened().iter().all(|&value| holds(value));
    if !in_tiles && all(|value| value.abs() <= CORNER) {
        let cause = "as millitiles, every place lies in one corner of the arena: for tiles, add --tiles";
        return Err(Fault::new(cause).at(&rows[0].place));
    }
    // A tap on a tile's very corner would touch its neighbours, and the river.
    let to_centre = in_tiles && all(|value| value.fract() == 0.0);
    if to_centre {
        notes.push("The places are whole tiles, so each is taken as the centre of that tile, counted from 0.".into());
    }
    let place = |(row, pair): (&&Cells, &[f64; 2])| {
        let [x, y] = pair.map(|it| if in_tiles { (it + if to_centre { 0.5 } else { 0.0 }) * TILE } else { it });
        let cause = if !(0.0..=ARENA[0]).contains(&x) || !(0.0..=ARENA[1]).contains(&y) {
            let hint = if in_tiles {
                "18 by 32 tiles; for millitiles, leave out --tiles and any `tile` in the headings"
            } else {
                "18000 by 32000"
            };
            format!("is outside the arena, which is {hint}")
        } else if !in_tiles && x.max(y) <= ARENA[1] / TILE {
            "is not in millitiles, as the others are: for a log in tiles, add --tiles".to_owned()
        } else {
            return Ok(Point::new(x.round() as i32, y.round() as i32));
        };
        Err(Fault::new(format!("the place ({}, {}) {cause}", row.x, row.y)).at(&row.place))
    };
    rows.iter().zip(&pairs).map(place).collect()
}
