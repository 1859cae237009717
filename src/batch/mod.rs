//! Many battles at once: batches, tournaments and sweeps.

mod runner;
mod statistics;

pub use runner::{Panic, Runner, game_seed};
pub use statistics::{Estimate, Mean};
