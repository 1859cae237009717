//! What the questions share: the match that they are about, their threads, and where their answers go.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use crowntick_answers::{Answer, Driver};
use crowntick_battle::EngineBuilder;
use crowntick_battle::prelude::*;
use crowntick_battle::stored::Playable;
use crowntick_files::{Draft, io_fault};
use crowntick_study::Runner;

use crate::Stop;
use crate::claims::Claims;
use crate::options::DataOptions;

/// The match of a scenario, a replay or a snapshot.
pub(super) fn open(path: &Path, builder: EngineBuilder, data: &DataOptions) -> Result<Battle, Fault> {
    if path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("csv")) {
        return Err(io_fault(path, "this looks like a match log: turn it into a scenario with `import` first"));
    }
    let battle = crate::outputs::open(&Playable::load(path)?, path, &data.engine(builder)?, data)?;
    battle.setup().scenario().into_iter().for_each(crate::outputs::warn_of_tiles);
    Ok(battle)
}

#[derive(Args)]
pub(super) struct Threads {
    /// How many threads; the answer is the same for any [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Runner::MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl Threads {
    pub fn driver(&self) -> Result<impl Driver + use<>, Fault> {
        Runner::new().threads(self.threads.map_or(0, usize::from)).with_progress().driver()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Outputs {
    /// Print one JSON object in place of the text
    #[arg(long)]
    json: bool,
    /// Write the answer as a page with icons and pictures, in one file
    #[arg(long, value_name = "F.html")]
    html: Option<PathBuf>,
}

/// A file that only some commands write. A picture comes with its flag.
pub(super) enum Extra<'a> {
    Scenario(&'a Option<PathBuf>),
    Csv(&'a Option<PathBuf>),
    Picture(&'static str, &'a Option<PathBuf>),
}

impl Outputs {
    /// Asks a question, writes its files, and prints its answer. An output that cannot be written, or would overwrite
    /// another of the command's files, is refused first.
    pub fn give<A: Answer + Serialize>(
        &self,
        mut claims: Claims,
        extras: &[Extra],
        out: &mut dyn Write,
        ask: impl FnOnce() -> Result<A, Fault>,
    ) -> Result<(), Stop> {
        let named = extras.iter().map(|extra| match *extra {
            Extra::Scenario(path) => ("--scenario", path),
            Extra::Csv(path) => ("--csv", path),
            Extra::Picture(flag, path) => (flag, path),
        });
        for (flag, path) in named.chain([("--html", &self.html)]) {
            claims = claims.writes(flag, path.as_ref())?;
            path.iter().try_for_each(|path| Draft::check(path))?;
        }
        let (answer, save) =
            (ask()?, |path: &Path, text: Option<String>| Draft::holding(path, text.unwrap_or_default())?.commit());
        for extra in extras {
            match extra {
                Extra::Picture(_, Some(path)) => answer.save_picture(path)?,
                Extra::Scenario(Some(path)) => save(path, answer.scenario().map(Scenario::to_ron))?,
                Extra::Csv(Some(path)) => save(path, answer.to_csv())?,
                _ => {}
            }
        }
        self.html.as_ref().map_or(Ok(()), |path| save(path, Some(answer.report().to_html()?)))?;
        Ok(if self.json { writeln!(out, "{}", serde_json::json!(answer)) } else { write!(out, "{}", answer.report()) }?)
    }
}
