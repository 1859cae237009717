//! Loading, checking and describing mods. [`EngineBuilder::check`](crate::EngineBuilder::check) gives a [`Report`].

mod changes;
mod doubts;
mod edit;
mod endless;
mod folder;
mod load;
mod sheet;
mod source;
mod trial;

pub(crate) use changes::Changes;
pub(crate) use doubts::idle_orderings;
pub(crate) use edit::Edit;
pub(crate) use folder::files;
pub(crate) use load::Loaded;
pub use load::Report;
pub(crate) use sheet::family;
pub use sheet::sheet;
pub use source::source;
pub(crate) use source::source_over;

/// Compiles and runs the code in the modding guide.
#[cfg(doctest)]
#[doc = include_str!("../../docs/modding.md")]
struct Guide;
