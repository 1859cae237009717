//! A report as data, which the page shows with its own elements.

use crowntick_battle::prelude::*;
use crowntick_report::{self as report, Body, Mark, Report};
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Sheet {
    finding: String,
    facts: Vec<String>,
    sections: Vec<Section>,
    notes: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Section {
    /// The first `words` columns hold words, and the rest figures.
    Table {
        heading: String,
        headings: Vec<Cell>,
        rows: Vec<Vec<Cell>>,
        words: usize,
    },
    Lines {
        heading: String,
        lines: Vec<String>,
    },
    Plot {
        heading: String,
        svg: String,
    },
}

#[derive(Default, Serialize, Tsify)]
pub struct Cell {
    text: String,
    cards: Vec<Name>,
    bar: Option<f64>,
    /// The low end, the estimate and the high end, from 0 to 1.
    interval: Option<[f64; 3]>,
}

impl From<Report> for Sheet {
    fn from(Report { finding, facts, sections, notes, .. }: Report) -> Self {
        let sections = sections.into_iter().filter_map(|(heading, body)| Section::of(heading, body)).collect();
        Self { finding, facts, sections, notes }
    }
}

impl Section {
    /// The page has the moving board in place of pictures.
    fn of(heading: String, body: Body) -> Option<Self> {
        match body {
            Body::Table(table) | Body::Matrix(table) | Body::Gallery(table) => {
                let row = |cells: Vec<report::Cell>| cells.into_iter().map(Cell::from).collect();
                let (headings, rows) = (row(table.headings), table.rows.into_iter().map(row).collect());
                Some(Self::Table { heading, headings, rows, words: table.word_columns })
            }
            Body::Lines(lines) => Some(Self::Lines { heading, lines }),
            Body::Plot(svg, _) => Some(Self::Plot { heading, svg }),
            Body::PageOnly(body) => Self::of(heading, *body),
            Body::Picture(..) | Body::TextOnly(_) => None,
        }
    }
}

impl From<report::Cell> for Cell {
    fn from(report::Cell { text, mark }: report::Cell) -> Self {
        let plain = Self { text, ..Self::default() };
        match mark {
            Mark::Cards(cards) => Self { cards, ..plain },
            Mark::Bar(share) => Self { bar: Some(share), ..plain },
            Mark::Interval(rate) => Self { interval: Some([rate.low, rate.value, rate.high]), ..plain },
            Mark::None | Mark::Shade(..) => plain,
        }
    }
}
