//! RON text, laid over other RON text, and read into serde types.
//!
//! Text is parsed into a [`Node`] tree that remembers its places, and [`Data`] stacks such trees. Nothing here knows a mechanic.

mod blank;
mod changes;
mod fault;
mod layers;
mod lazy;
mod mend;
mod nesting;
mod node;
mod older;
mod outline;
mod parse;
mod patch;
mod reader;
mod relative;
mod rewrites;
mod special;

pub(crate) use fault::Cause;
pub use fault::{Fault, Place};
pub use layers::Data;
pub use node::Node;
pub(crate) use node::{Entry, Value, same};
pub(crate) use older::read_saved;
pub(crate) use outline::Mark;
pub use outline::Outline;
pub(crate) use reader::{Collector, Reader};
pub use rewrites::Rewrites;
pub use special::UnitName;
pub(crate) use special::{NOTATION, SCRIPT, special_name};
