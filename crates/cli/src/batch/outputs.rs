//! Where a study's games go: into a summary, a CSV file and a page.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use crowntick_battle::prelude::*;
use crowntick_files::Draft;
use crowntick_study::rows::Rows;
use crowntick_study::settings::{Question, Settings};
use crowntick_study::{GameRecord, Shard, Summary};

use super::super::claims::Claims;
use super::super::{Stop, tell};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Outputs {
    /// Print one JSON object in place of the tables
    #[arg(long)]
    pub json: bool,
    /// Write a row for each game
    #[arg(long, value_name = "F.csv")]
    csv: Option<PathBuf>,
    /// Write a report with plots, as one file
    #[arg(long, value_name = "F.html")]
    html: Option<PathBuf>,
    /// Write the heat map of a sweep over tiles
    #[arg(long, value_name = "F.png")]
    png: Option<PathBuf>,
}

/// The outputs, opened before the first game so that a bad path costs no work.
pub(super) struct Sink<'a> {
    outputs: &'a Outputs,
    summary: Summary,
    rows: Option<Rows>,
}

impl Outputs {
    /// Refuses an output that would overwrite an input, or another output.
    pub fn check_distinct(&self, claims: Claims) -> Result<(), Fault> {
        let claims = claims.writes("--csv", self.csv.as_ref())?.writes("--html", self.html.as_ref())?;
        claims.writes("--png", self.png.as_ref()).map(drop)
    }

    pub fn open(&self, settings: &Settings, shard: Shard) -> Result<Sink<'_>, Fault> {
        if self.png.is_some() && !matches!(settings.question, Question::Tiles(_)) {
            return Err(Fault::new("--png writes a heat map, which only `sweep --play` has"));
        }
        // These are tried and dropped, so that a kill leaves no draft of them behind.
        [&self.html, &self.png].into_iter().flatten().try_for_each(|path| Draft::check(path))?;
        let rows = self.csv.as_ref().map(|path| Rows::create(path, settings)).transpose()?;
        Ok(Sink { outputs: self, summary: Summary::of(settings.clone(), shard), rows })
    }
}

impl Sink<'_> {
    pub fn add(&mut self, record: &GameRecord) -> Result<(), Fault> {
        self.summary.add(record);
        self.rows.as_mut().map_or(Ok(()), |rows| rows.add(record))
    }

    pub fn finish(self, out: &mut dyn Write) -> Result<(), Stop> {
        let Self { outputs, summary, rows } = self;
        let html = outputs.html.as_ref().map(|path| Draft::holding(path, summary.to_html()?));
        let png = outputs.png.as_ref().map(|path| Draft::holding(path, summary.heat_map()?));
        let written = rows.map(Rows::finish).into_iter().chain(html).chain(png).try_for_each(|draft| draft?.commit());
        // The answer is printed even if a file fails, since it may have taken hours.
        let printed = if outputs.json { writeln!(out, "{}", summary.to_json()) } else { write!(out, "{summary}") };
        written?;
        if summary.panics() > 0 {
            tell(format_args!("games that panicked: {}; the summary has their seeds", summary.panics()));
            return Err(Stop::Differs);
        }
        Ok(printed?)
    }
}
