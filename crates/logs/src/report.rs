//! What an import found, changed and could not know.

use std::fmt;

use crowntick_battle::prelude::*;

use crate::Import;

/// How many of the other repairs the text shows.
const SHOWN: usize = 4;

/// One change to a log's plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "edit", rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line describes its fields")]
pub enum Edit {
    /// The play on a line is taken to be false.
    Remove { line: usize, tick: u32, card: Name },
    /// A play is taken to have been missed before the one on a line. Its tick and place are guesses.
    Insert { before_line: usize, tick: u32, card: Name, at: Point },
}

/// One side of an import.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SideReport {
    /// The side.
    pub team: Team,
    /// The plays that the log has for it.
    pub plays: usize,
    /// The abilities that the log has for it.
    pub presses: usize,
    /// A starting hand that fits.
    pub hand: Vec<Name>,
    /// The queue behind that hand, next first.
    pub queue: Vec<Name>,
    /// How many hands and queues fit, this one included.
    pub deals: u32,
    /// The cards that all of those have in the hand.
    pub surely_in_hand: Vec<Name>,
    /// The cards that fill the deck in place of those that the log never shows.
    pub stand_ins: Vec<Name>,
    /// The fewest changes under which a deal fits, or with evidence the likeliest. None if the log fits as it is.
    pub edits: Vec<Edit>,
    /// How many other repairs are as short.
    pub equal_repairs: u64,
    /// Up to ten of those, likeliest first.
    pub alternatives: Vec<Vec<Edit>>,
    /// Whether the log says what was seen of hands or elixir. The edits are then weighed by that, and no ties are counted.
    pub has_evidence: bool,
}

fn join<T: ToString>(items: &[T], separator: &str) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(separator)
}

fn counted<T: fmt::Display + PartialEq + From<u8>>(count: T, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1.into() { one } else { many })
}

impl fmt::Display for Edit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Remove { line, card, .. } => write!(formatter, "remove {card} on line {line}"),
            Self::Insert { before_line, card, .. } => write!(formatter, "insert {card} before line {before_line}"),
        }
    }
}

impl fmt::Display for SideReport {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (plays, presses) = (counted(self.plays, "play", "plays"), counted(self.presses, "ability", "abilities"));
        writeln!(formatter, "{}: {plays}, {presses}", self.team)?;
        let mut line = |label: &str, text: String| writeln!(formatter, "  {label:9}{text}");
        line("hand", join(&self.hand, ", "))?;
        line("queue", join(&self.queue, ", "))?;
        let surely = match self.surely_in_hand.as_slice() {
            [] => "no card is".to_owned(),
            [card] => format!("only {card} is"),
            cards => format!("only {} are", join(cards, ", ")),
        };
        if self.deals > 1 || !self.has_evidence {
            line("unknown", format!("the deal: {} fit, and {surely} sure to start in the hand", self.deals))?;
        }
        if !self.stand_ins.is_empty() {
            let cards = counted(self.stand_ins.len(), "card that is", "cards that are");
            line("unknown", format!("{cards} never played; standing in: {}", join(&self.stand_ins, ", ")))?;
        }
        if self.edits.is_empty() {
            return Ok(());
        }
        let edits = counted(self.edits.len(), "edit", "edits");
        let cause = match self.has_evidence {
            true => "the plays fit the cycle and what was seen best",
            false => "no deal fits the log as it is; one does",
        };
        line("repaired", format!("{cause} after {edits}:"))?;
        for edit in &self.edits {
            match edit {
                Edit::Remove { tick, .. } => line("", format!("{edit} (tick {tick})"))?,
                Edit::Insert { tick, at, .. } => line("", format!("{edit} (guessed: tick {tick}, at {at})"))?,
            }
        }
        if self.equal_repairs > 0 {
            let others = counted(self.equal_repairs, "other repair is", "other repairs are");
            line("tied", format!("{others} equally good, by the count of edits:"))?;
            self.alternatives.iter().take(SHOWN).try_for_each(|edits| line("", format!("or {}", join(edits, "; "))))?;
            if let Some(rest @ 1..) = self.equal_repairs.checked_sub(SHOWN as u64) {
                line("", format!("and {rest} more"))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Import {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.sides.iter().try_for_each(|side| writeln!(formatter, "{side}"))?;
        self.notes.iter().try_for_each(|note| writeln!(formatter, "{note}"))?;
        Team::BOTH.iter().try_for_each(|&team| writeln!(formatter, "{team} plays {}.", self.scenario.side(team)))?;
        writeln!(
            formatter,
            "A level that is not given is taken as 11. A card with no form named is taken as the base card."
        )
    }
}
