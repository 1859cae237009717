//! Many battles at once: batches, tournaments and sweeps.
//!
//! ```
//! use crowntick::batch::{Entrant, Runner, Study};
//! use crowntick::prelude::*;
//!
//! let entrant = |deck: &str| Ok::<_, Fault>(Entrant::new(deck, deck.parse()?, "scripted"));
//! let study = Study::batch(&Engine::new(), [entrant("hog-cycle")?, entrant("barrel-bait")?], 4, 7)?;
//! let summary = study.run(&Runner::new())?;
//! assert_eq!(summary.total().score.games(), 4);
//! println!("{summary}");
//! # Ok::<(), Fault>(())
//! ```

mod decks;
mod game;
mod heat;
pub(crate) mod journal;
mod page;
mod plots;
mod report;
pub(crate) mod rows;
pub(crate) mod runner;
pub(crate) mod settings;
pub(crate) mod sheet;
mod statistics;
mod study;
mod summary;
mod tally;
mod workers;

pub use decks::load_decks;
pub use game::{CardRecord, Ending, GameRecord, GameResult};
pub use runner::{Panic, Runner, game_seed};
pub(crate) use settings::Shard;
pub use settings::{Entrant, Measure};
pub use statistics::{Estimate, Mean};
pub use study::{Study, Subject};
pub use summary::Summary;
pub use tally::{CardTally, Score, Tally};
pub use workers::Workers;
