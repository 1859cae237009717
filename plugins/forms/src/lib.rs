//! The mechanics that only champions, heroes and evolutions use. They are written as any mod is.
#![deny(clippy::float_arithmetic)]

mod abilities;
mod evolutions;

/// Registers them.
pub fn plugin(app: &mut bevy_app::App) {
    abilities::plugin(app);
    evolutions::plugin(app);
}
