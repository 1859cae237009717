//! What a player of a match knows and may do, as arrays for a policy. `docs/observations.md` describes them.
//!
//! It reads a battle's world and needs no engine, so a bot can use it as well as an environment. Every figure is a
//! ratio of two integers, which a caller takes as an `i16` in fixed point or as an `f32`.
#![deny(clippy::float_arithmetic)]

pub mod actions;
mod arrays;
mod basics;
mod cards;
mod features;
mod figure;
pub mod kinds;
mod observer;
mod scene;
mod scripts;
pub mod sight;
mod tables;

pub use arrays::{Array, CHANNELS, Observation, Observations, Values, Version, columns};
pub use features::card_features;
pub use figure::{Figure, ONE};
pub use observer::Observer;
