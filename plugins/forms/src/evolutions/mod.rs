//! The pieces that evolutions are made of.

pub(crate) fn plugin(_: &mut bevy_app::App) {}
