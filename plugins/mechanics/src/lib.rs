//! The mechanics that games share, one to a file. They use only the API that mods have.
#![deny(clippy::float_arithmetic)]

mod areas;
mod attack;
mod births;
mod buffs;
mod charge;
mod damage;
mod deploy;
mod gait;
mod knockback;
mod lifetime;
mod ramp;
mod reap;
mod roll;
mod selection;
mod shots;
mod spawn;
mod spawner;
mod stomp;
mod strike;
mod timers;
mod triggers;

/// The components, queues and effects through which other mechanics meet these.
pub mod prelude {
    pub use crate::attack::{Attack, Swing, Target};
    pub use crate::births::Births;
    pub use crate::buffs::{Buff, Buffs};
    pub use crate::charge::Charge;
    pub use crate::damage::{Damage, Heal, Hit, Hits};
    pub use crate::gait::{Drive, Gait, Walk};
    pub use crate::knockback::Push;
    pub use crate::selection::{Filter, Layers};
    pub use crate::shots::{Shot, Shots};
    pub use crate::strike::{Blow, Strike, Strikes};
    pub use crowntick_core::prelude::*;
}

/// Registers every shared mechanic.
pub fn plugin(app: &mut bevy_app::App) {
    for register in [
        areas::plugin,
        attack::plugin,
        births::plugin,
        buffs::plugin,
        charge::plugin,
        damage::plugin,
        deploy::plugin,
        gait::plugin,
        knockback::plugin,
        lifetime::plugin,
        ramp::plugin,
        reap::plugin,
        roll::plugin,
        selection::plugin,
        shots::plugin,
        spawn::plugin,
        spawner::plugin,
        stomp::plugin,
        strike::plugin,
        timers::plugin,
        triggers::plugin,
    ] {
        register(app);
    }
}

/// For `#[serde(default = "crate::yes")]`.
fn yes() -> bool {
    true
}
