//! What people paste or export from elsewhere: decks, links, files of decks and match logs.

use crowntick::batch;
use crowntick::import::{Import, Options};
use crowntick::prelude::*;

use super::Target;
use super::uses::{ENGINE, file, file_called, text};

/// Its target.
pub const TARGET: Target =
    Target { name: "decks", pages: &["import.md", "batch.md"], samples: &["decks.csv", "log.csv"], read };

/// Every reader has its turn, since people give each the wrong kind of text.
fn read(bytes: &[u8]) -> Result<(), Fault> {
    let path = file_called(if bytes.starts_with(b"{") { "decks.ron" } else { "decks.csv" }, bytes);
    deck(bytes).or(batch::load_decks(&ENGINE, path, None).map(drop)).or(log(bytes))
}

fn deck(bytes: &[u8]) -> Result<(), Fault> {
    let side = Side::new(text(bytes).parse()?);
    Battle::new(&ENGINE, &Scenario::new(side.clone(), side)).map(drop)
}

/// A log whose title starts with `T` is in seconds and tiles.
fn log(bytes: &[u8]) -> Result<(), Fault> {
    let mut options = Options::default();
    (options.seconds, options.tiles) = (bytes.starts_with(b"T"), bytes.starts_with(b"T"));
    let written = Import::load(&ENGINE, file(bytes), &options)?.to_ron();
    Battle::new(&ENGINE, &Scenario::from_ron(&written).unwrap()).map(drop)
}
