//! Checking and describing mods.

mod folder;

pub use folder::files;
