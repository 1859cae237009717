//! Gates: cheap tests that let a tick pass over a turn with nothing to do.

use std::sync::Arc;

use bevy_ecs::archetype::ArchetypeId;
use bevy_ecs::component::{ComponentId, StorageType};

use crate::direct::Handle;
use crate::prelude::*;

type Test = Box<dyn FnMut(&World) -> bool + Send + Sync>;

/// What a turn needs in order to have any work.
#[derive(Clone)]
pub(crate) enum Need {
    /// A unit with the component that this registers.
    Component(fn(&mut World) -> ComponentId),
    /// Makes the test for one world.
    Test(Arc<dyn Fn() -> Test + Send + Sync>),
}

impl Need {
    pub fn test<R: Resource>(has_work: impl Fn(&R) -> bool + Send + Sync + 'static) -> Self {
        let has_work = Arc::new(has_work);
        Self::Test(Arc::new(move || {
            let (has_work, mut resource) = (has_work.clone(), Handle::<R>::default());
            match R::STORAGE_TYPE {
                StorageType::SparseSet => Box::new(move |world| has_work(resource.get(world))),
                StorageType::Table => Box::new(move |world| has_work(world.resource())),
            }
        }))
    }
}

/// A [`Need`], bound to one world.
#[derive(Default)]
pub(super) struct Gate {
    /// This is looked for only when units come, go or change.
    pub component: Option<ComponentId>,
    /// The archetypes with that component, among the first `known` of the world.
    holders: Vec<ArchetypeId>,
    known: usize,
    test: Option<Test>,
}

impl Gate {
    pub fn new(need: Option<&Need>, world: &mut World) -> Self {
        match need {
            None => Self::default(),
            Some(Need::Test(make)) => Self { test: Some(make()), ..Self::default() },
            Some(Need::Component(register)) => Self { component: Some(register(world)), ..Self::default() },
        }
    }

    #[inline]
    pub fn passes_test(&mut self, world: &World) -> bool {
        self.test.as_mut().is_none_or(|test| test(world))
    }

    pub fn has_its_component(&mut self, world: &World) -> bool {
        let (Some(component), all) = (self.component, world.archetypes()) else { return true };
        if std::mem::replace(&mut self.known, all.len()) != all.len() {
            self.holders.clear();
            self.holders.extend(all.component_index().get(&component).into_iter().flat_map(|holders| holders.keys()));
        }
        self.holders.iter().any(|&it| !all[it].is_empty())
    }
}
