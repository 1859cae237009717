//! The pieces that the abilities of champions and heroes are made of.

pub(crate) fn plugin(_: &mut bevy_app::App) {}
