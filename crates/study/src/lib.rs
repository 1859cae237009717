//! Many battles at once: batches, tournaments and sweeps.
//!
//! The modules that these pages hide are what the command line writes its files and tables with.

mod dead_cards;
mod decks;
mod game;
mod heat;
#[doc(hidden)]
pub mod journal;
mod page;
mod plots;
pub mod raids;
mod report;
#[doc(hidden)]
pub mod rows;
pub mod runner;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod sheet;
mod statistics;
mod study;
mod summary;
mod tally;
mod workers;

pub use decks::load_decks;
pub use game::{CardRecord, Ending, GameRecord, GameResult};
pub use runner::{Panic, Runner, game_seed};
pub use settings::Shard;
pub use settings::{Entrant, Measure};
pub use statistics::{Estimate, Mean};
pub use study::{Study, Subject};
pub use summary::Summary;
pub use tally::{CardTally, Score, Tally};
pub use workers::Workers;
