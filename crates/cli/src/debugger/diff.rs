//! `crowntick diff`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use crowntick_battle::debugger::Opened;
use crowntick_battle::prelude::*;
use crowntick_battle::{EngineBuilder, Trace};
use crowntick_probe::{Comparison, Tolerance};

use super::print;
use super::sources::{self, SecondData};
use crate::options::DataOptions;
use crate::{Stop, warn};

/// Find the first difference between two runs: its tick, phase, mechanic, unit and field
///
/// --rules, --mod and --set apply to both runs, and --b-rules, --b-mod and --b-set to the second. Given one file and none
/// of the latter, it compares that file without the former and with them. The exit status is 1 if the runs differ.
///
/// Given only a RoyaleGym trace or a RoyaleLive capture, it plays that recording's plays in this engine, and finds the first
/// unit and tick that differ by more than the tolerance.
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick diff fight.ron --set tick.order=MoveFirst
  crowntick diff fight.ron --mod old.ron --b-mod new.ron
  crowntick diff fight.ron recorded.jsonl --json
  crowntick diff battle.msgpack --tolerance 100")]
pub(crate) struct Diff {
    /// A scenario, a raid, a replay, a snapshot, a trace or another program's recording
    a: PathBuf,
    /// Another [default: A again]
    b: Option<PathBuf>,
    /// How far apart a unit's two places may be: millitiles, or tiles such as 0.25 [default: 250 for a recording]
    #[arg(long, value_name = "DISTANCE", value_parser = distance)]
    tolerance: Option<i32>,
    /// How far apart its hitpoints may be. With either tolerance, only what is on the board is compared
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..))]
    hp_tolerance: Option<i32>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: DataOptions,
    #[command(flatten)]
    second: SecondData,
}

impl Diff {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        if self.b.is_none() && Trace::is_trace(&self.a) {
            let engine = self.data.engine(builder.clone())?;
            if let Some(recording) = sources::recording_to_play(&engine, Some(&self.a), false)? {
                return self.against_its_plays(recording, self.second.apply(self.data.apply(builder)), out);
            }
        }
        let against_plain = self.b.is_none() && self.second.is_empty();
        if against_plain && self.data.is_empty() {
            return Err(Fault::new("nothing to compare: give a second file, or --rules, --mod or --set").into());
        }
        let engine = if against_plain { builder.clone().build()? } else { self.data.engine(builder.clone())? };
        let a = Opened::file(&engine, &self.a)?;
        let file = self.b.as_ref().unwrap_or(&self.a);
        let mut b = self.second.open(self.data.apply(builder), Some(file), &Scenario::between_bots())?;
        if against_plain {
            sources::require_data(&b)?;
            b.run.rename("the same with the options".into());
        }
        let [mut a, mut b] = [a, b].map(|opened| sources::announce(opened, &self.data));
        let comparison = match self.tolerance.or(self.hp_tolerance) {
            Some(_) => Comparison::within(&mut a, &mut b, self.tolerance())?,
            None => Comparison::of(&mut a, &mut b)?,
        };
        self.report(&comparison, out)
    }

    fn against_its_plays(&self, recording: Trace, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let (mut battle, mut tolerance) = (recording.play(builder.clone())?, self.tolerance());
        tolerance.elixir += if recording.plays()?.rounds_elixir { 1000 } else { 0 };
        let mut b = Opened::plays(builder, &recording)?;
        let mut a = Opened::trace(&self.a.display().to_string(), recording)?;
        a.warning.iter().chain(&b.warning).for_each(warn);
        let comparison = Comparison::within(&mut a.run, &mut b.run, tolerance)?;
        // A refusal before the first difference is its likely cause, and one after it only follows from it.
        battle.run_to(comparison.first.as_ref().map_or(u32::MAX, |first| first.frame));
        battle.refused().iter().for_each(warn);
        self.report(&comparison, out)
    }

    fn tolerance(&self) -> Tolerance {
        let mut tolerance = Tolerance::default();
        tolerance.distance = self.tolerance.unwrap_or(tolerance.distance);
        tolerance.hitpoints = self.hp_tolerance.unwrap_or(tolerance.hitpoints);
        tolerance
    }

    fn report(&self, comparison: &Comparison, out: &mut dyn Write) -> Result<(), Stop> {
        print(comparison, self.json, out)?;
        if comparison.first.is_some() { Err(Stop::Differs) } else { Ok(()) }
    }
}

fn distance(text: &str) -> Result<i32, &'static str> {
    let millitiles = text.trim().parse::<f64>().map(|size| if text.contains('.') { size * 1000.0 } else { size });
    let distance = millitiles.ok().filter(|size| (0.0..=100_000.0).contains(size)).map(|size| size.round() as i32);
    distance.ok_or("write millitiles such as 250, or tiles such as 0.25, up to 100 tiles")
}
