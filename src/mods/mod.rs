//! Loading, checking and describing mods. [`EngineBuilder::check`](crate::EngineBuilder::check) gives a [`Report`].

mod doubts;
mod edit;
mod endless;
mod folder;
mod load;
mod sheet;

pub(crate) use doubts::idle_orderings;
pub(crate) use edit::Edit;
pub(crate) use folder::files;
pub(crate) use load::Loaded;
pub use load::Report;
pub use sheet::{sheet, source};

/// Compiles and runs the code in the modding guide.
#[cfg(doctest)]
#[doc = include_str!("../../docs/modding.md")]
struct Guide;
