//! From Python's arguments to the engine's types, and from its faults to exceptions.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crowntick::prelude::*;
use crowntick_core::notation::{parse_point, parse_tick};
use crowntick_observe::Version;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

pyo3::create_exception!(crowntick, Refused, PyValueError, "A command that the rules do not allow now.");

/// The longest step of an environment: a minute.
const MAX_TICKS_PER_STEP: u32 = 1200;

pub fn raise(fault: impl Display) -> PyErr {
    PyValueError::new_err(fault.to_string())
}

pub fn refuse(py: Python, what: impl Display, refusal: Refusal) -> PyErr {
    let error = Refused::new_err(format!("{what} was refused: {refusal}"));
    error.value(py).setattr("reason", refusal.code()).err().unwrap_or(error)
}

/// Integers arrive as `i128`, so that a negative or huge one gets this message.
pub fn within<T: TryFrom<i128> + PartialOrd + Display>(
    name: &str,
    value: i128,
    range: RangeInclusive<T>,
) -> PyResult<T> {
    let fitting = T::try_from(value).ok().filter(|value| range.contains(value));
    fitting.ok_or_else(|| raise(format!("{name} {value} is out of range: {} to {}", range.start(), range.end())))
}

pub fn seed(value: i128) -> PyResult<u64> {
    within("seed", value, 0..=u64::MAX)
}

pub fn ticks_per_step(value: i128) -> PyResult<u32> {
    within("ticks_per_step", value, 1..=MAX_TICKS_PER_STEP)
}

pub fn point((x, y): (i128, i128)) -> PyResult<Point> {
    let reach = -1_000_000..=1_000_000;
    Ok(Point::new(within("x", x, reach.clone())?, within("y", y, reach)?))
}

/// A point as whole millitiles, as tiles with a decimal point, or as text in either.
pub fn place(value: &Bound<PyAny>) -> PyResult<Point> {
    if let Ok(text) = value.cast::<PyString>() {
        return parse_point(&text.to_string()).map_err(raise);
    }
    match value.extract::<[i128; 2]>() {
        Ok(whole) => point(whole.into()),
        Err(_) => value.extract::<[f64; 2]>().and_then(|[x, y]| parse_point(&format!("{x:.3},{y:.3}")).map_err(raise)),
    }
}

/// A whole number of ticks, or a time as text.
pub fn ticks(name: &str, value: &Bound<PyAny>) -> PyResult<u32> {
    match value.cast::<PyString>() {
        Ok(text) => parse_tick(&text.to_string()).map_err(raise),
        Err(_) => within(name, value.extract()?, 0..=u32::MAX),
    }
}

pub fn team(name: &str) -> PyResult<Team> {
    let found = Team::BOTH.into_iter().find(|team| team.to_string().eq_ignore_ascii_case(name));
    found.ok_or_else(|| raise(Fault::unknown("team", name, ["Blue", "Red"])))
}

pub fn deck(value: &Bound<PyAny>) -> PyResult<Deck> {
    if let Ok(text) = value.extract::<String>() {
        return text.parse().map_err(raise);
    }
    let cards: Vec<String> = value.extract().map_err(|_| {
        PyTypeError::new_err(format!("a deck is a list of card names, the name of a deck or a link, not {value:?}"))
    })?;
    Ok(Deck::new(cards.iter().map(String::as_str)))
}

/// The value, if it is the text of a scenario and not a path.
pub fn scenario_text(value: &Bound<PyAny>) -> Option<String> {
    let text = value.cast::<PyString>().ok().map(ToString::to_string);
    text.filter(|text| text.contains('\n') || text.trim().starts_with('('))
}

/// Reads a scenario from its file, or from its text.
pub fn scenario(value: &Bound<PyAny>) -> PyResult<Scenario> {
    match scenario_text(value) {
        Some(text) => Scenario::from_ron(&text).map_err(raise),
        None => Scenario::load(value.extract::<PathBuf>()?).map_err(raise),
    }
}

/// A command delay. The engine checks its limit.
pub fn delay(value: i128) -> PyResult<u32> {
    u32::try_from(value).map_err(|_| raise(format!("delay {value} is out of range")))
}

pub fn level(engine: &Engine, value: i128) -> PyResult<u8> {
    let top = engine.library().rules::<Levels>().and_then(|levels| levels.ladder(Levels::CARD)).map_or(1, <[_]>::len);
    within("level", value, 1..=top.try_into().unwrap_or(u8::MAX))
}

pub fn version(value: i128) -> PyResult<Version> {
    Ok([Version::One, Version::Two][within("observation_version", value, 1..=2_usize)? - 1])
}

/// Repeats a short piece of work without the GIL for as long as it returns true. Ctrl-C stops it between two pieces.
pub fn patiently(py: Python, mut work: impl FnMut() -> bool + Send) -> PyResult<()> {
    loop {
        let pause = Instant::now() + Duration::from_millis(20);
        let finished = py.detach(|| std::iter::from_fn(|| (Instant::now() < pause).then(&mut work)).any(|more| !more));
        if finished {
            return Ok(());
        }
        py.check_signals()?;
    }
}
