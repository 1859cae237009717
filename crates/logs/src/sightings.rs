//! What a log says was seen of a side's hand and elixir, which is the evidence for a repair.

use crowntick_battle::deck::{base_of, find_entry};
use crowntick_battle::prelude::*;
use crowntick_royale::{HAND_SIZE, Pace};

use crate::measures::number;
use crate::table::Cells;

/// What parts the cards of a hand. No card's name has one.
const SEPARATORS: [char; 5] = ['/', '+', '|', ';', ','];
/// The confidence of a play for which the log gives none.
const USUAL: f64 = 0.9;

/// A side as it was seen on a tick, before any command of the same row.
#[derive(Clone)]
pub(crate) struct Sighting {
    pub line: usize,
    pub tick: u32,
    pub team: Team,
    /// The cards that were recognised, in the forms that the log names.
    pub hand: Vec<Name>,
    pub next: Option<Name>,
    /// In whole elixir.
    pub elixir: Option<i64>,
    /// How sure the row's play is, in percent.
    pub confidence: i64,
}

/// `is_blank` tells the words that stand for no card.
pub(crate) fn read(
    engine: &Engine,
    pace: &Pace,
    cells: &Cells,
    (tick, team): (u32, Team),
    is_blank: fn(&str) -> bool,
) -> Result<Option<Sighting>, Fault> {
    let Some([hand, next, elixir, confidence]) = &cells.seen else { return Ok(None) };
    let cards = |cell: &str| {
        let named = cell.split(SEPARATORS).filter(|name| !is_blank(name) && !name.trim().eq_ignore_ascii_case("empty"));
        named.map(|name| find_entry(engine, Name::new(name.trim()))).collect::<Result<Vec<_>, _>>()
    };
    let (hand, next) = (cards(hand)?, cards(next)?);
    if hand.len() > HAND_SIZE || next.len() > 1 {
        return Err(Fault::new(format!("a hand has at most {HAND_SIZE} cards, and only one comes next")));
    }
    let figure = |cell: &str, what: &str, most: f64| {
        let cause = || Fault::new(format!("the {what} `{cell}` is not a number from 0 to {most}"));
        let (digits, scale) = cell.strip_suffix('%').map_or((cell, 1.0), |digits| (digits, 0.01));
        let value = || number(cells, digits).map(|it| it * scale).filter(|it| (0.0..=most).contains(it));
        (!cell.is_empty()).then(|| value().ok_or_else(cause)).transpose()
    };
    let elixir = figure(elixir, "elixir", pace.cap() as f64 / 1000.0)?.map(|it| it as i64);
    let confidence = (100.0 * figure(confidence, "confidence", 1.0)?.unwrap_or(USUAL)) as i64;
    Ok(Some(Sighting { line: cells.line, tick, team, hand, next: next.first().copied(), elixir, confidence }))
}

impl Sighting {
    /// Whether it says anything of the side.
    pub fn is_empty(&self) -> bool {
        self.hand.is_empty() && self.next.is_none() && self.elixir.is_none()
    }

    /// The base cards of its hand, and of its next card.
    pub fn cards(&self, engine: &Engine) -> (Vec<Name>, Option<Name>) {
        (self.hand.iter().map(|&it| base_of(engine, it)).collect(), self.next.map(|it| base_of(engine, it)))
    }
}
