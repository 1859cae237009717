//! The village raid.
#![deny(clippy::float_arithmetic)]

/// Registers the raid's mechanics.
pub fn plugin(_: &mut bevy_app::App) {}
