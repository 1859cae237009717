//! Other programs' recordings, as frames of ours.

mod cards;
mod cell;
pub mod gym;
pub mod live;
mod reel;
mod script;

use crowntick_core::frame::Board;

use crate::prelude::*;

pub use script::RecordedMatch;

/// What has been read of one.
pub struct Recording {
    /// The program that made it.
    pub source: &'static str,
    pub board: Board,
    /// At least one, in the order of their ticks.
    pub frames: Vec<Frame>,
    pub is_cut: bool,
    pub warnings: Vec<String>,
    pub plays: Result<RecordedMatch, String>,
}
