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

pub use crowntick_study::{
    Aspect, CardRecord, CardTally, Ending, Entrant, Estimate, GameRecord, GameResult, Mean, Measure, Panic, Runner,
    Score, Study, Subject, Summary, Tally, Workers, game_seed, load_decks,
};
