//! Files of decks, as people save them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use crowntick_royale::DECK_SIZE;

use super::settings::MAX_DECKS;
use crate::files::{self, io_fault};
use crate::prelude::*;

/// Headings of the column that holds a whole deck, the likeliest first.
const CARD_HEADINGS: [&str; 8] = ["cards", "cardlist", "decklist", "link", "decklink", "sharelink", "url", "deck"];
const NAME_HEADINGS: [&str; 6] = ["name", "deckname", "deck", "archetype", "title", "label"];
/// Rows that hold no deck count too, such as titles and comments.
const MAX_ROWS: usize = 10_000;
const MAX_COLUMNS: usize = 1000;
const SEPARATORS: [u8; 4] = *b",;\t|";

/// The decks of a file, in order, with their names. With `first`, only so many are read.
///
/// A `.ron` file maps names to decks. Any other is a table with a deck to a row: in one cell, as a list or a link, or in
/// eight. Its headings, such as `name` and `cards`, may be left out.
pub fn load_decks(engine: &Engine, path: impl AsRef<Path>, first: Option<usize>) -> Result<Vec<(String, Deck)>, Fault> {
    let (path, most) = (path.as_ref(), first.unwrap_or(usize::MAX).min(MAX_DECKS + 1));
    let decks = if path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("ron")) {
        files::read_ron(path)?.read::<BTreeMap<String, Deck>>()?.into_iter().take(most).collect()
    } else {
        read_table(engine, &files::read_text(path)?, most)
            .map_err(|(line, fault)| Fault::new(format!("{}:{line}: {fault}", path.display())))?
    };
    match decks.len() {
        0 => Err(io_fault(path, "it has no decks: give each a row, under the headings `name` and `cards`")),
        1..=MAX_DECKS => Ok(decks),
        _ => Err(io_fault(path, format!("it has more than the limit of {MAX_DECKS} decks: take some with --top"))),
    }
}

/// A fault, with its line.
type Misread = (u64, Fault);

/// Where a table keeps its names and cards.
#[derive(PartialEq)]
struct Layout {
    name: Option<usize>,
    cards: Vec<usize>,
    /// The number of headings.
    width: usize,
}

fn read_table(engine: &Engine, text: &str, most: usize) -> Result<Vec<(String, Deck)>, Misread> {
    // The `csv` crate counts only line feeds as lines.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let known = &engine.library().data().names();
    let attempts = SEPARATORS.map(|separator| {
        let mut table = Reading { engine, known, layout: None, decks: Vec::new() };
        let read = table.read(&text, separator, most);
        (table, read)
    });
    // The right separator finds the headings, or else gets furthest.
    let best = attempts.into_iter().rev().max_by_key(|(table, read)| {
        let named = table.layout.as_ref().map(|layout| layout.width);
        (named, table.decks.len(), read.is_err(), read.as_ref().err().map(|(line, _)| *line))
    });
    let (table, read) = best.expect("there are separators");
    read.map(|()| table.decks)
}

struct Reading<'a> {
    engine: &'a Engine,
    known: &'a [Name],
    layout: Option<Layout>,
    decks: Vec<(String, Deck)>,
}

impl Reading<'_> {
    fn read(&mut self, text: &str, separator: u8, most: usize) -> Result<(), Misread> {
        // A space after the separator would hide the quote that opens a cell.
        let text = text.replace(&format!("{} \"", char::from(separator)), &format!("{}\"", char::from(separator)));
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes());
        for (rows, record) in reader.records().enumerate() {
            let record =
                record.map_err(|error| (error.position().map_or(1, csv::Position::line), Fault::new(error)))?;
            if self.decks.len() == most {
                break;
            }
            cells_of(&record, rows).and_then(|cells| self.row(&cells)).map_err(|fault| {
                // A record starts at the empty lines above it.
                let start = record.position().map_or((1, 0), |start| (start.line(), start.byte() as usize));
                (start.0 + text.bytes().skip(start.1).take_while(|&byte| byte == b'\n').count() as u64, fault)
            })?;
        }
        Ok(())
    }

    fn row(&mut self, cells: &[&str]) -> Result<(), Fault> {
        let holds_deck = cells.iter().any(|cell| is_link(cell)) || self.cards_among(cells) >= DECK_SIZE / 2;
        if !holds_deck {
            let headings = layout(cells);
            if headings.is_some() && (self.decks.is_empty() || headings == self.layout) {
                self.layout = headings;
                return Ok(());
            }
            let title = self.decks.is_empty() && self.layout.as_ref().is_none_or(|layout| layout.width == 1);
            if title || cells.first().is_none_or(|first| first.starts_with(['#', '`']) && cells.len() == 1) {
                return Ok(());
            }
        }
        let (name, cards) = match &self.layout {
            Some(Layout { name, cards, width }) => {
                // A list in the last column may have lost its quotes.
                let spill = if cards[..] == [width - 1] { *width..cells.len() } else { 0..0 };
                let cards = cards.iter().copied().chain(spill).filter_map(|column| cells.get(column).copied());
                (name.and_then(|column| cells.get(column).copied()), cards.collect())
            }
            None => {
                let span = self.span_of_cards(cells);
                (
                    cells[..span.start].iter().chain(&cells[span.end..]).copied().find(|it| !it.is_empty()),
                    cells[span].to_vec(),
                )
            }
        };
        let deck = match cards[..] {
            [one] if is_link(one) || (!one.is_empty() && pieces(one).count() == 1) => one.parse()?,
            _ if cards.iter().flat_map(|cell| pieces(cell)).nth(64).is_some() => {
                return Err(Fault::new(format!("a deck has {DECK_SIZE} cards, and this row has dozens")));
            }
            _ => Deck::new(cards.iter().flat_map(|cell| pieces(cell))),
        };
        deck.resolve(self.engine).map_err(|(_, fault)| fault)?;
        let name = name.filter(|name| !name.is_empty());
        let name = name.map_or_else(|| format!("deck {}", self.decks.len() + 1), str::to_owned);
        if self.decks.iter().any(|(known, _)| *known == name) {
            return Err(Fault::new(format!("two decks are named `{name}`")));
        }
        self.decks.push((name, deck));
        Ok(())
    }

    /// How many of a row's first pieces look like cards: a known name, or an id.
    fn cards_among(&self, cells: &[&str]) -> usize {
        let is_card = |piece: &&str| {
            let is_id = piece.len() == 8 && piece.bytes().all(|byte| byte.is_ascii_digit());
            is_id || self.known.iter().any(|name| name == piece)
        };
        cells.iter().flat_map(|cell| pieces(cell)).take(64).filter(is_card).count()
    }

    /// In a row with no headings: the one cell that holds a deck, or else the last eight.
    fn span_of_cards(&self, cells: &[&str]) -> Range<usize> {
        let whole = cells.iter().position(|&cell| is_link(cell) || self.cards_among(&[cell]) >= DECK_SIZE / 2);
        let first_card = || cells.iter().position(|&cell| self.cards_among(&[cell]) > 0).unwrap_or(0);
        // One cell before eight is a name, even that of a card. More cards than that are too many.
        let start = || cells.len().checked_sub(DECK_SIZE).map_or(first_card(), |start| start.min(first_card().max(1)));
        whole.map_or_else(|| start()..cells.len(), |cell| cell..cell + 1)
    }
}

/// The cells of a row, up to the last that is not empty.
fn cells_of(record: &csv::StringRecord, rows_above: usize) -> Result<Vec<&str>, Fault> {
    let width = (0..record.len()).rfind(|&column| !record[column].trim().is_empty()).map_or(0, |last| last + 1);
    if width > MAX_COLUMNS || (width > 0 && rows_above >= MAX_ROWS) {
        return Err(Fault::new(format!("the table is past the limit of {MAX_ROWS} rows and {MAX_COLUMNS} columns")));
    }
    Ok(record.iter().take(width).map(str::trim).collect())
}

fn is_link(cell: &str) -> bool {
    cell.contains("deck=")
}

fn pieces(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([',', ';', '|', '\n']).map(str::trim).filter(|piece| !piece.is_empty())
}

/// The layout that a row names, if it is a row of headings.
fn layout(cells: &[&str]) -> Option<Layout> {
    let keys: Vec<_> =
        cells.iter().map(|cell| cell.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "")).collect();
    let column = |heading: &str| keys.iter().position(|key| key == heading);
    let numbered: Option<Vec<_>> = (1..=DECK_SIZE).map(|card| column(&format!("card{card}"))).collect();
    let cards = numbered.or_else(|| CARD_HEADINGS.into_iter().find_map(column).map(|column| vec![column]))?;
    let name = NAME_HEADINGS.into_iter().filter_map(column).find(|column| !cards.contains(column));
    Some(Layout { name, cards, width: keys.len() })
}
