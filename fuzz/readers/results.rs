//! The results of batches, tournaments and sweeps, which only `merge` and `--resume` read.

use std::io;
use std::ops::Range;

use crowntick::batch::Workers;
use crowntick::prelude::*;

use super::Target;
use super::uses::{file, scratch};

/// Its target.
pub const TARGET: Target = Target { name: "results", pages: &["batch.md"], samples: &["results-1.jsonl"], read };

/// Lets a command run in this process.
struct Idle;

impl Workers for Idle {
    fn play(&self, _: &str, _: Range<u64>, _: &mut dyn FnMut(&str) -> Result<(), Fault>) -> Result<(), Fault> {
        unreachable!("a merge plays no game")
    }
}

fn read(bytes: &[u8]) -> Result<(), Fault> {
    let mut arguments = vec!["crowntick".into(), "merge".into(), file(bytes)];
    arguments.extend(["--html".into(), scratch("page.html"), "--csv".into(), scratch("rows.csv")]);
    Cli::new().run_on(Idle, &arguments, &mut io::sink())?;
    arguments.truncate(3);
    arguments.push("--json".into());
    Cli::new().run_on(Idle, &arguments, &mut io::sink()).map(drop)
}
