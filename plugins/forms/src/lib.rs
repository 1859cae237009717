//! The mechanics that only champions, heroes and evolutions use. They are written as any mod is.
#![deny(clippy::float_arithmetic)]

mod abilities;
mod evolutions;

use crowntick_mechanics::kit::*;

/// For a turn in which each of some actors searches the field and then changes it. The field would show the work of all
/// but the last, so under symmetric rules it is brought up to date.
fn even_out(world: &mut World, actors: usize) {
    if actors > 1 && Context::of(world).seats.symmetric {
        Field::fresh(world);
    }
}

/// Registers them.
pub fn plugin(app: &mut bevy_app::App) {
    abilities::plugin(app);
    evolutions::plugin(app);
}
