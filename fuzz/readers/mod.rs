//! Every reader, in one target for each family of formats. A target may refuse its input, but must not panic.
//!
//! Both the fuzzers and `tests/formats/fuzzed.rs` compile this module, and both run in the repository's root.

pub mod decks;
pub mod frames;
pub mod mods;
pub mod results;
pub mod setups;
pub mod stored;
pub mod theme;
mod uses;

use std::path::PathBuf;

use crowntick::Fault;
use miette::{GraphicalReportHandler, GraphicalTheme};

const SAMPLES: &str = "tests/formats/samples";

/// Every target.
pub const TARGETS: [Target; 7] =
    [setups::TARGET, mods::TARGET, stored::TARGET, frames::TARGET, theme::TARGET, results::TARGET, decks::TARGET];

/// The readers of one family of formats, and what a search of them starts from.
pub struct Target {
    /// The name of its module, its fuzzer and its folders.
    pub name: &'static str,
    /// The pages under `docs` whose words go into its dictionary.
    pub pages: &'static [&'static str],
    /// The files of [`SAMPLES`] that are among its seeds.
    samples: &'static [&'static str],
    read: fn(&[u8]) -> Result<(), Fault>,
}

impl Target {
    /// Reads an input and uses it. A fault is laid out as the command line does it, since its place could be wrong.
    pub fn run(&self, bytes: &[u8]) -> Result<(), String> {
        (self.read)(bytes).map_err(|fault| {
            let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none()).with_wrap_lines(false);
            let mut report = String::new();
            if handler.render_report(&mut report, &fault).is_ok() { report } else { fault.to_string() }
        })
    }

    /// Inputs that it accepts.
    pub fn seeds(&self) -> Vec<PathBuf> {
        self.samples.iter().map(|name| format!("{SAMPLES}/{name}").into()).chain(self.files_in("seeds")).collect()
    }

    /// Inputs that once made it panic or hang.
    pub fn findings(&self) -> Vec<PathBuf> {
        self.files_in("found")
    }

    fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(format!("fuzz/{folder}/{}", self.name)).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}
