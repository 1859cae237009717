//! Every behaviour test, through the public API, linked as one binary.

mod abilities;
mod answers;
mod batch;
mod cards;
mod debugger;
mod desk;
mod engine;
mod evolutions;
mod files;
mod formats;
mod import;
mod live;
mod mods;
mod observe;
mod pages;
mod pictures;
mod raid;
mod recordings;
mod sandbox;
mod seasons;
mod soak;
mod structure;
mod surface;
mod video;
