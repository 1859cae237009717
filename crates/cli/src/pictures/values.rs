//! The values of `capture`'s options, as people type them.

use std::ops::RangeInclusive;

use crowntick_battle::prelude::*;
use crowntick_pictures::{Overlay, Overlays};

use crate::values::{point, tick};

/// A range of ticks with both ends included. An open end is the battle's own.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub first: Option<u32>,
    pub last: Option<u32>,
}

pub(super) fn span(text: &str) -> Result<Span, String> {
    let ends = ["..=", "..", "-", ":"].into_iter().find_map(|separator| text.split_once(separator));
    let usage = || "write FROM..TO, such as 600..900 or 0:30..0:45; either end may be left out".to_owned();
    let end = |end: &str| Some(end.trim()).filter(|end| !end.is_empty()).map(tick).transpose().map_err(|_| usage());
    let (first, last) = ends.ok_or_else(usage)?;
    match (end(first)?, end(last)?) {
        (Some(first), Some(last)) if first > last => Err(format!("it runs backward: write {last}..{first}")),
        (first, last) => Ok(Span { first, last }),
    }
}

pub(super) fn crop(text: &str) -> Result<[Point; 2], String> {
    let numbers: Vec<_> = text.split([',', ';', ' ', '(', ')']).filter(|part| !part.is_empty()).collect();
    match numbers.chunks(2).map(|pair| point(&pair.join(","))).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[one, other]) if one.x.abs_diff(other.x).min(one.y.abs_diff(other.y)) >= 500 => Ok([one, other]),
        Ok([_, _]) => Err("each side must be at least half a tile, which is 500 millitiles".into()),
        _ => Err("write two corners, in tiles such as 0,10,9,22 or in millitiles such as 0,10000,9000,22000".into()),
    }
}

pub(super) fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}

/// The overlays that these words name. The singular does as well as the plural.
pub(super) fn overlays(words: &[String]) -> Result<Overlays, Fault> {
    let mut overlays = Overlays::default();
    for word in words.iter().map(|word| word.trim()).filter(|word| !word.is_empty()) {
        let name = Name::new(word);
        let is_named =
            |overlay: &Overlay| name == "all" || name == overlay.name() || name == overlay.name().trim_end_matches('s');
        let named: Vec<_> = Overlay::ALL.into_iter().filter(is_named).collect();
        if named.is_empty() {
            return Err(Fault::unknown("overlay", word, Overlay::ALL.map(Overlay::name)));
        }
        named.into_iter().for_each(|overlay| overlays.set(overlay, true));
    }
    Ok(overlays)
}

pub(super) fn overlay_help() -> String {
    let lines = Overlay::ALL.map(|overlay| format!("\n  {:11} {}", overlay.name(), overlay.meaning()));
    format!("Overlays to draw, joined by commas, or `all`{}", lines.concat())
}
