//! `crowntick convert`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use crowntick_battle::{EngineBuilder, Trace};
use crowntick_files::{Draft, io_fault};

use crate::options::DataOptions;
use crate::{Stop, warn};

/// Turn another program's recording into a trace, or its plays into a scenario
///
/// It reads RoyaleGym's traces and RoyaleLive's captures, which `view`, `capture` and `diff` also open as they are. The
/// suffix of --out says what to write. In a trace, what the recording does not know is null or is listed under `unknown`.
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick convert battle.msgpack --out battle.jsonl
  crowntick convert frames-demo.jsonl.gz --out demo.jsonl.gz
  crowntick convert battle.msgpack --out battle.ron")]
pub(crate) struct Convert {
    /// A RoyaleGym trace (.msgpack or .json) or a RoyaleLive capture (.jsonl or .jsonl.gz)
    file: PathBuf,
    /// The file to write: a trace (.jsonl or .jsonl.gz) or a scenario (.ron)
    #[arg(long, short, value_name = "F.jsonl")]
    out: PathBuf,
    /// Which battle of a capture that holds several, from 1
    #[arg(long, value_name = "N")]
    battle: Option<usize>,
    #[command(flatten)]
    data: DataOptions,
}

impl Convert {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        self.data.claims().reads("the input", [&self.file]).writes("--out", Some(&self.out))?;
        let suffix = self.out.extension().map(|suffix| suffix.to_string_lossy().to_lowercase());
        if suffix.as_deref().is_some_and(|suffix| !["jsonl", "gz", "ron"].contains(&suffix)) {
            let cause = "end the name in .jsonl or .jsonl.gz for a trace, or in .ron for a scenario";
            return Err(io_fault(&self.out, cause).into());
        }
        let trace = Trace::open(Some(&self.data.engine(builder.clone())?), &self.file, self.battle)?;
        trace.warning().into_iter().for_each(warn);
        let written = if suffix.as_deref() == Some("ron") {
            // Setting the match up finds a scenario that would not play.
            let (battle, mut plays) = (trace.play(self.data.apply(builder))?, trace.plays()?.clone());
            plays.scenario.season = Some(battle.engine().season());
            plays.notes.iter().for_each(warn);
            Draft::holding(&self.out, plays.to_ron())?.commit()?;
            let scenario = plays.scenario;
            let (plays, presses, last) = (scenario.plays.len(), scenario.abilities.len(), scenario.ticks.unwrap_or(0));
            format!("{plays} plays and {presses} abilities, from tick {} to {last}", scenario.start)
        } else {
            trace.save(&self.out)?;
            let frames = trace.frames();
            format!("{} frames, from tick {} to {}", frames.len(), frames[0].tick, frames[frames.len() - 1].tick)
        };
        let line = format!("{}: {written}, recorded by {}", self.out.display(), trace.source().unwrap_or("Crowntick"));
        // The line would become part of a trace that is written to standard output.
        if self.out.is_file() && suffix.is_some() {
            writeln!(out, "{}", crowntick_files::printable(&line))?;
        }
        Ok(())
    }
}
