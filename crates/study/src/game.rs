//! What is kept of one game.

use crowntick_battle::GameResult;
use crowntick_battle::prelude::*;

use crate::Panic;

/// One game of a study. It is a line of the results file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// Its number, from 0.
    pub game: u64,
    /// Its scenario's seed.
    pub seed: u64,
    /// How it went.
    #[serde(flatten)]
    pub ending: Ending,
}

impl GameRecord {
    #[doc(hidden)]
    pub fn new(game: u64, seed: u64, ending: Ending) -> Self {
        Self { game, seed, ending }
    }
}

/// A game's result, or why it has none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// It was played to its end.
    Played(GameResult),
    /// It panicked, as in a faulty mod.
    Panic(Panic),
}
