//! The sandbox without its window: changes to a match, undo, and where a held card would land.
//!
//! A [`Sandbox`] keeps a scenario. Each [`Change`] rewrites that scenario and plays it again to the frame in hand, so the
//! battle on screen is always the one that the saved file plays. Nothing here needs a thread, a clock or a terminal.

mod change;
mod facts;
mod plan;
mod question;
mod sandbox;
mod shelf;
mod trial;

pub use change::{Change, Thing};
pub use facts::{facts, seen_cards, towers};
pub use plan::Waiting;
pub use question::{Question, advice};
pub use sandbox::{Sandbox, empty_arena};
pub use shelf::{Item, Shelf};
pub use trial::Trials;
