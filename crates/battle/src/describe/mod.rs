//! Describes a card: for a player to read, or as the text of a mod.

mod family;
mod sheet;
mod source;
mod stats;

pub use family::{brought, family};
pub use sheet::sheet;
pub use source::{source, source_over};
pub use stats::stats;
