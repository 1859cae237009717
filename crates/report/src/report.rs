//! A report, and how it prints in a terminal.

use std::fmt;

use crowntick_files::printable;

use crate::{Poster, Table};

/// A finding and what lies behind it. It displays as text, and [`to_html`](Self::to_html) makes a page of it.
#[derive(Default)]
pub struct Report {
    /// The answer, in a sentence or two. It comes first.
    #[doc(hidden)]
    pub finding: String,
    /// The question.
    #[doc(hidden)]
    pub title: String,
    /// What was played.
    #[doc(hidden)]
    pub facts: Vec<String>,
    /// Each with its heading.
    #[doc(hidden)]
    pub sections: Vec<(String, Body)>,
    /// How to read it, and what went wrong.
    #[doc(hidden)]
    pub notes: Vec<String>,
}

/// What a section holds.
pub enum Body {
    /// A table.
    Table(Table),
    /// A table of shaded cells.
    Matrix(Table),
    /// A table whose last column has so many icons that they wrap.
    Gallery(Table),
    /// A sentence on each line.
    Lines(Vec<String>),
    /// A plot as SVG, and whether it takes the page's whole width. A terminal shows only the heading.
    Plot(String, bool),
    /// A picture over some lines. A terminal shows only the lines.
    Picture(Box<Poster>, Vec<String>),
    /// What would crowd a terminal.
    PageOnly(Box<Body>),
    /// What a terminal shows in place of that.
    TextOnly(String),
}

impl Body {
    /// The same, left out of the text.
    pub fn page_only(self) -> Self {
        Self::PageOnly(self.into())
    }

    /// Takes the columns with these headings out of a table.
    pub fn drop_columns(&mut self, headings: &[&str]) {
        let Self::Table(table) = self else { return };
        while let Some(column) = table.headings.iter().position(|it| headings.contains(&it.text.as_str())) {
            table.rows.iter_mut().chain([&mut table.headings]).for_each(|row| _ = row.remove(column));
        }
    }
}

impl Report {
    /// A report with no sections yet.
    #[doc(hidden)]
    pub fn new(finding: impl Into<String>, title: impl Into<String>, facts: Vec<String>) -> Self {
        Self { finding: finding.into(), title: title.into(), facts, ..Self::default() }
    }

    /// Adds a section.
    #[doc(hidden)]
    pub fn add(&mut self, heading: impl Into<String>, body: Body) {
        self.sections.push((heading.into(), body));
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let lines = |lines: &[String]| String::from_iter(lines.iter().map(|line| printable(line) + "\n"));
        write!(formatter, "{}\n\n{}\n{}", printable(&self.finding), printable(&self.title), lines(&self.facts))?;
        for (heading, body) in &self.sections {
            let body = match body {
                Body::Table(table) | Body::Matrix(table) | Body::Gallery(table) => table.to_string(),
                Body::Lines(text) | Body::Picture(_, text) => lines(text),
                Body::Plot(..) => String::new(),
                Body::TextOnly(text) => text.clone(),
                Body::PageOnly(_) => continue,
            };
            write!(formatter, "\n{}\n{body}", printable(heading))?;
        }
        if self.notes.is_empty() { Ok(()) } else { write!(formatter, "\n{}", lines(&self.notes)) }
    }
}
