//! Many battles at once: batches, tournaments and sweeps.
//!
//! The modules that these pages hide are what the command line writes its files and tables with.

mod dead_cards;
mod decks;
mod findings;
mod game;
mod heat;
#[doc(hidden)]
pub mod journal;
pub mod raids;
mod report;
#[doc(hidden)]
pub mod rows;
pub mod runner;
#[doc(hidden)]
pub mod settings;
mod study;
mod summary;
mod tally;
mod variation;
mod workers;

pub use crowntick_battle::{CardRecord, GameResult};
pub use crowntick_report::{Estimate, Mean};
pub use decks::load_decks;
pub use game::{Ending, GameRecord};
pub use runner::{Panic, Runner, game_seed};
pub use settings::Shard;
pub use settings::{Entrant, Measure};
pub use study::{Study, Subject};
pub use summary::Summary;
pub use tally::{CardTally, Score, Tally};
pub use variation::Aspect;
pub use workers::Workers;
