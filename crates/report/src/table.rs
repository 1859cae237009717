//! Tables for the terminal and the page, and cells for spreadsheets.

use std::fmt;

use crowntick_core::prelude::Name;
use crowntick_files::printable;

use crate::Estimate;

/// Rows of text under headings. It prints with its columns aligned.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// One for each column.
    pub headings: Vec<Cell>,
    /// The rows below them.
    pub rows: Vec<Vec<Cell>>,
    /// How many of the first columns hold words, which align left. The rest hold figures.
    pub word_columns: usize,
}

/// One place in a table.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// What it says.
    pub text: String,
    /// What a page draws with that.
    pub mark: Mark,
}

impl Cell {
    /// A text after the icon of a card or a unit.
    pub fn card(card: Name, text: impl ToString) -> Self {
        Self { text: text.to_string(), mark: Mark::Cards(vec![card]) }
    }

    /// A text over a bar that is as long as its figure's share of the most.
    pub fn bar(text: impl ToString, figure: impl Into<f64>, most: impl Into<f64>) -> Self {
        Self { text: text.to_string(), mark: Mark::Bar(figure.into() / most.into().max(1.0)) }
    }

    /// A win rate, and its interval.
    pub fn win_rate(rate: Estimate) -> [Self; 2] {
        [format!("{:.1}%", 100.0 * rate.value).into(), Self { text: rate.interval(), mark: Mark::Interval(rate) }]
    }
}

/// What a page draws with a cell. Every figure here is from 0 to 1.
#[derive(Clone, Debug, Default)]
pub enum Mark {
    /// Nothing.
    #[default]
    None,
    /// The icons of cards or units.
    Cards(Vec<Name>),
    /// A bar of this length.
    Bar(f64),
    /// An estimate on a track.
    Interval(Estimate),
    /// A colour that is neutral at a half, and a note for the pointer.
    Shade(f64, String),
}

impl<T: ToString> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.to_string(), mark: Mark::None }
    }
}

impl Table {
    /// A table with no rows yet.
    pub fn new<T: Into<Cell>>(word_columns: usize, headings: impl IntoIterator<Item = T>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: Vec::new(), word_columns }
    }

    /// Adds a row.
    pub fn row<T: Into<Cell>>(&mut self, cells: impl IntoIterator<Item = T>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let rows = [&self.headings].into_iter().chain(&self.rows);
        let rows: Vec<Vec<_>> = rows.map(|row| row.iter().map(|cell| printable(&cell.text)).collect()).collect();
        let width =
            |column| rows.iter().filter_map(|row| Some(row.get(column).map(String::as_str)?.chars().count())).max();
        let widths: Vec<_> = (0..self.headings.len()).filter_map(width).collect();
        for row in &rows {
            let pad = |(column, (text, &width)): (usize, (&String, &usize))| {
                // The formatter takes no width past 65,535, and no terminal is that wide.
                let width = width.min(200);
                if column < self.word_columns { format!("{text:width$}") } else { format!("{text:>width$}") }
            };
            let cells: Vec<_> = row.iter().zip(&widths).enumerate().map(pad).collect();
            writeln!(formatter, "{}", cells.join("  ").trim_end())?;
        }
        Ok(())
    }
}

/// A CSV cell that a spreadsheet keeps as text, and does not take for a formula, a number or a date.
pub fn spreadsheet_text(text: &str) -> String {
    let text = printable(text);
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let figure = text.contains(|it: char| it.is_ascii_digit())
        && (!text.contains(char::is_alphabetic) || text.parse::<f64>().is_ok());
    if formula || figure { format!("'{text}") } else { text }
}
