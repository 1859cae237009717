//! Gates: cheap tests that let a tick pass over a turn with nothing to do.

use std::sync::Arc;

use bevy_ecs::archetype::{ArchetypeGeneration, ArchetypeId};
use bevy_ecs::component::ComponentId;

use crate::prelude::*;

/// What a turn needs in order to have any work.
#[derive(Clone)]
pub(crate) enum Need {
    /// A unit with the component that this registers.
    Component(fn(&mut World) -> ComponentId),
    Test(Arc<dyn Fn(&World) -> bool + Send + Sync>),
}

/// A [`Need`], bound to one world.
pub(super) enum Gate {
    Component { id: ComponentId, seen: ArchetypeGeneration, holders: Vec<ArchetypeId> },
    Test(Arc<dyn Fn(&World) -> bool + Send + Sync>),
}

impl Gate {
    pub fn new(need: &Need, world: &mut World) -> Self {
        match need {
            Need::Component(register) => {
                Self::Component { id: register(world), seen: ArchetypeGeneration::initial(), holders: Vec::new() }
            }
            Need::Test(test) => Self::Test(test.clone()),
        }
    }

    #[inline]
    pub fn is_open(&mut self, world: &World) -> bool {
        match self {
            Self::Test(test) => test(world),
            Self::Component { id, seen, holders } => {
                let all = world.archetypes();
                if *seen != all.generation() {
                    holders.extend(all[*seen..].iter().filter(|new| new.contains(*id)).map(|new| new.id()));
                    *seen = all.generation();
                }
                holders.iter().any(|&holder| !all[holder].is_empty())
            }
        }
    }
}
