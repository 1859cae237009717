//! Lays presets, data mods and assignments over the built-in data, and notes what they change or get wrong.

mod changes;
mod doubts;
mod edit;
mod endless;
mod folder;
mod load;
mod units;

pub use changes::Changes;
pub(crate) use doubts::{idle_orderings, out_of_reach};
pub(crate) use edit::Edit;
pub(crate) use endless::endless_spawns;
pub use folder::files;
pub(crate) use load::Loaded;
pub use load::Report;
