//! The mechanics that games share, one to a file. They use only the API that mods have.
#![deny(clippy::float_arithmetic)]

mod areas;
mod attack;
mod births;
mod buffs;
mod chain;
mod charge;
mod charm;
mod clone;
mod counter;
mod damage;
mod deploy;
mod enchant;
mod flow;
mod fork;
mod gait;
mod hide;
mod knockback;
mod lifetime;
mod pierce;
mod protection;
mod pull;
mod ramp;
mod reap;
mod rider;
mod roll;
mod scatter;
mod selection;
mod sentry;
mod shots;
mod sidearm;
mod spawn;
mod spawner;
mod stealth;
mod stomp;
mod strike;
mod timers;
mod transform;
mod triggers;
mod wind_up;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::{Resource, World};

/// The components, queues and effects through which other mechanics meet these.
pub mod prelude {
    pub use crate::attack::{Attack, Swing, Target};
    pub use crate::births::Births;
    pub use crate::buffs::{Buff, Buffs};
    pub use crate::charge::Charge;
    pub use crate::clone::is_clone;
    pub use crate::damage::{Damage, Heal, Hit, Hits};
    pub use crate::gait::{Drive, Gait, Walk};
    pub use crate::knockback::Push;
    pub use crate::selection::{Filter, Layers, Sort};
    pub use crate::shots::{Shot, Shots};
    pub use crate::strike::{Blow, Strike, Strikes};
    pub use crowntick_core::prelude::*;
}

/// The prelude, with the quicker ways to resources and components that the built-in mechanics use.
pub mod kit {
    pub use crowntick_core::kit::*;

    pub use crate::prelude::*;
}

/// Registers every shared mechanic.
pub fn plugin(app: &mut bevy_app::App) {
    for register in [
        areas::plugin,
        protection::plugin,
        attack::plugin,
        births::plugin,
        buffs::plugin,
        chain::plugin,
        charge::plugin,
        charm::plugin,
        clone::plugin,
        counter::plugin,
        damage::plugin,
        deploy::plugin,
        enchant::plugin,
        flow::plugin,
        fork::plugin,
        gait::plugin,
        hide::plugin,
        knockback::plugin,
        lifetime::plugin,
        pierce::plugin,
        pull::plugin,
        ramp::plugin,
        reap::plugin,
        rider::plugin,
        roll::plugin,
        scatter::plugin,
        selection::plugin,
        sentry::plugin,
        shots::plugin,
        sidearm::plugin,
        spawn::plugin,
        spawner::plugin,
        stealth::plugin,
        stomp::plugin,
        strike::plugin,
        timers::plugin,
        transform::plugin,
        triggers::plugin,
        wind_up::plugin,
    ] {
        register(app);
    }
}

/// Advances each thing that a resource lists, with the whole world in hand, and drops those for which `advance` returns
/// false. Things that are added meanwhile get their turn in the same pass.
#[inline]
pub fn advance_all<R: Resource<Mutability = Mutable>, T>(
    world: &mut World,
    list: impl Fn(&mut R) -> &mut Vec<T>,
    mut advance: impl FnMut(&mut T, &mut World) -> bool,
) {
    let mut kept = Vec::new();
    loop {
        let listed = list(world.resource_mut::<R>().into_inner());
        if listed.is_empty() {
            if kept.capacity() > 0 {
                *listed = kept;
            }
            return;
        }
        let mut batch = std::mem::take(listed);
        batch.retain_mut(|thing| advance(thing, world));
        if kept.is_empty() { kept = batch } else { kept.append(&mut batch) }
    }
}

/// For `#[serde(default = "crate::yes")]`.
fn yes() -> bool {
    true
}
