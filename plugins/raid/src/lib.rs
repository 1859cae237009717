//! The village raid.
#![deny(clippy::float_arithmetic)]

use crowntick_core::prelude::*;

/// The name of this game, for [`Data`](crowntick_core::data::Data) and [`MechanicBuilder::always_in`].
pub const RAID: Name = name!("raid");

/// Registers the raid's mechanics.
pub fn plugin(_: &mut bevy_app::App) {}
