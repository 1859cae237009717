//! A report as one HTML file, with no script and nothing to fetch.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use crowntick_core::data::Fault;
use crowntick_core::prelude::Name;
use crowntick_files::printable;
use crowntick_pictures::{Camera, Picture, Spot, Stage};

use crate::{Body, Cell, Mark, Report, Table};

/// The side of an icon. A page shows it at half this size, so that it is sharp on a fine screen.
const ICON_PIXELS: f32 = 52.0;
/// A picture of at most this many pixels takes a quarter of the page, and a larger one half.
const SMALL_PICTURE: f32 = 800.0;

impl Report {
    /// The report as a page that needs no other file.
    pub fn to_html(&self) -> Result<String, Fault> {
        let mut page = Page::default();
        let sections = self.sections.iter().map(|(heading, body)| page.section(heading, body));
        let sections = sections.collect::<Result<String, _>>()?;
        let (finding, title) = (escape(&self.finding), escape(&self.title));
        let (facts, notes) = (paragraphs(&self.facts), paragraphs(&self.notes));
        let (style, icons) = (include_str!("page.css"), page.icon_styles()?);
        Ok(format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{title}</title>
<style>
{style}{icons}</style>
<header>
<h1>{finding}</h1>
<p class="title">{title}</p>
{facts}</header>
<main>
{sections}</main>
<footer>
{notes}</footer>
</html>
"#
        ))
    }
}

/// The cards whose icons the page has used so far.
#[derive(Default)]
struct Page(BTreeSet<&'static str>);

impl Page {
    fn section(&mut self, heading: &str, body: &Body) -> Result<String, Fault> {
        let (class, body) = match body {
            Body::Table(table) => (if table.headings.len() <= 5 { "half" } else { "wide" }, self.table(table)),
            Body::Matrix(table) => ("wide matrix", format!("<div>{}</div>", self.table(table))),
            Body::Gallery(table) => ("wide gallery", self.table(table)),
            Body::Lines(lines) => ("wide", paragraphs(lines)),
            Body::Plot(svg, is_wide) => (if *is_wide { "wide" } else { "half" }, svg.clone()),
            Body::Picture(poster, lines) => {
                let (alt, source) = (escape(poster.title()), data_url(&poster.shoot()?));
                (
                    if poster.pixels > SMALL_PICTURE { "picture large" } else { "picture" },
                    format!("<img alt=\"{alt}\" src=\"{source}\">\n{}", paragraphs(lines)),
                )
            }
            Body::PageOnly(body) => return self.section(heading, body),
            Body::TextOnly(_) => return Ok(String::new()),
        };
        Ok(format!("<section class=\"{class}\">\n<h2>{}</h2>\n{body}\n</section>\n", escape(heading)))
    }

    fn table(&mut self, table: &Table) -> String {
        let mut row = |tag: &str, cells: &[Cell]| {
            let cell = |(column, cell)| self.cell(tag, cell, column < table.word_columns);
            format!("<tr>{}</tr>\n", String::from_iter(cells.iter().enumerate().map(cell)))
        };
        let headings = row("th", &table.headings);
        format!("<table>\n{headings}{}</table>", String::from_iter(table.rows.iter().map(|cells| row("td", cells))))
    }

    fn cell(&mut self, tag: &str, cell: &Cell, is_word: bool) -> String {
        let (text, class) = (escape(&cell.text), if is_word { r#" class="word""# } else { "" });
        let (attributes, inside) = match &cell.mark {
            Mark::None => (class.to_owned(), text),
            Mark::Cards(cards) => {
                self.0.extend(cards.iter().map(|card| card.as_str()));
                let icon =
                    |card: &Name| format!(r#"<i class="c{:x}" title="{}"></i>"#, card.key(), escape(card.as_str()));
                (class.to_owned(), format!("{}<span>{text}</span>", String::from_iter(cards.iter().map(icon))))
            }
            Mark::Bar(share) => (format!(r#" class="bar" style="--share:{share:.3}""#), text),
            Mark::Interval(rate) => {
                let style = format!("--low:{:.3};--value:{:.3};--high:{:.3}", rate.low, rate.value, rate.high);
                (String::new(), format!(r#"{text}<span class="interval" style="{style}"></span>"#))
            }
            Mark::Shade(share, note) => {
                let (class, strength) = (if *share < 0.5 { "behind" } else { "ahead" }, 2.0 * (share - 0.5).abs());
                let note = if note.is_empty() { String::new() } else { format!(r#" title="{}""#, escape(note)) };
                (format!(r#" class="{class}" style="--share:{strength:.2}"{note}"#), text)
            }
        };
        format!("<{tag}{attributes}>{inside}</{tag}>")
    }

    /// Each icon once, however often it shows.
    fn icon_styles(&self) -> Result<String, Fault> {
        let stage = Stage::blank(crowntick_pictures::theme(), Spot::new(1.0, 1.0));
        let camera = Camera::new(&stage, ICON_PIXELS)?;
        let style = |card: Name| {
            format!(".c{:x} {{ background-image: url({}); }}\n", card.key(), data_url(&camera.shoot(&stage.icon(card))))
        };
        Ok(self.0.iter().map(|card| style(Name::new(card))).collect())
    }
}

fn data_url(picture: &Picture) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(picture.to_png()))
}

fn paragraphs(lines: &[String]) -> String {
    lines.iter().map(|line| format!("<p>{}</p>\n", escape(line))).collect()
}

fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
