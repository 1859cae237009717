//! What a mechanic declared.

use std::sync::Arc;

use bevy_ecs::prelude::{Entity, EntityRef, World};
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use super::data_kinds::{DataKind, EffectKind};
use super::gate_recipe::GateRecipe;
use super::state_kinds::{ComponentKind, ResourceKind};
use crate::birth::Birth;
use crate::conditions::Condition;
use crate::direct::Outfit;
use crate::frame::Frame;
use crate::name::Name;
use crate::phase::Phase;

/// What a mechanic declared for its turn in one phase.
#[derive(Clone)]
pub(crate) struct TurnInfo {
    pub phase: Phase,
    pub is_builtin: bool,
    /// Each game that lists it, with its place in that list. A mod's turn has none.
    pub listed: Vec<(Name, usize)>,
    /// Whether it is a built-in turn of the first release, and so has that release's `after` and `before`.
    pub is_released: bool,
    pub after: Vec<Name>,
    pub before: Vec<Name>,
    /// Whether it goes ahead of the other turns that are free to run.
    pub hurries: bool,
    pub catches_up: bool,
    pub gate: Option<GateRecipe>,
    /// A schedule consumes its systems, so they are made anew for each.
    pub systems: Arc<dyn Fn() -> ScheduleConfigs<ScheduleSystem> + Send + Sync>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    OnDemand,
    Game(Name),
    Always,
}

/// What a mechanic declared.
#[derive(Clone)]
pub struct MechanicInfo {
    pub(crate) name: Name,
    /// Its key in a definition, as `key` or `group.key`. Only a built-in one may differ from the name.
    pub(crate) key: &'static str,
    pub(crate) about: &'static str,
    pub(crate) scope: Scope,
    pub(super) removed: bool,
    pub(crate) is_builtin: bool,
    /// Each readies a world for one of its types, before any value of that type is there.
    pub(crate) types: Vec<fn(&mut World)>,
    pub(crate) needs: Vec<Name>,
    pub(crate) beside: Vec<Name>,
    pub(crate) card_data: Option<DataKind>,
    pub(crate) rules: Option<DataKind>,
    pub(crate) effects: Vec<EffectKind>,
    pub(crate) components: Vec<ComponentKind>,
    pub(crate) resources: Vec<ResourceKind>,
    pub(crate) caches: Vec<fn(&mut World)>,
    pub(crate) on_every_unit: Vec<fn(&mut Outfit)>,
    pub(crate) turns: Vec<TurnInfo>,
    /// The phases in which it had a turn until a mod removed it.
    pub(crate) vacated: Vec<Phase>,
    /// Each game that lists its hooks, with its place in that list.
    pub(crate) hooks_listed: Vec<(Name, usize)>,
    pub(crate) on_birth: Vec<fn(&mut World, Entity, &Birth)>,
    pub(crate) on_death: Vec<fn(&mut World, Entity)>,
    pub(crate) on_become: Vec<fn(&mut World, Entity)>,
    pub(crate) sustains: Option<fn(&World, EntityRef, Condition) -> bool>,
    pub(crate) draws: Vec<fn(&World, &mut Frame)>,
}

impl MechanicInfo {
    /// Whether the engine brings it, and not a mod.
    #[doc(hidden)]
    pub fn is_builtin(&self) -> bool {
        self.is_builtin
    }

    /// Takes its card data off a unit, on which it then does nothing more.
    #[doc(hidden)]
    pub fn strip(&self, unit: &mut bevy_ecs::world::EntityWorldMut) {
        self.card_data.iter().for_each(|kind| (kind.strip)(unit));
    }

    pub(super) fn new(name: Name) -> Self {
        Self {
            name,
            key: name.as_str(),
            about: "",
            scope: Scope::OnDemand,
            removed: false,
            is_builtin: false,
            types: Vec::new(),
            needs: Vec::new(),
            beside: Vec::new(),
            card_data: None,
            rules: None,
            effects: Vec::new(),
            components: Vec::new(),
            resources: Vec::new(),
            caches: Vec::new(),
            on_every_unit: Vec::new(),
            turns: Vec::new(),
            vacated: Vec::new(),
            hooks_listed: Vec::new(),
            on_birth: Vec::new(),
            on_death: Vec::new(),
            on_become: Vec::new(),
            sustains: None,
            draws: Vec::new(),
        }
    }

    /// Its name.
    pub fn name(&self) -> Name {
        self.name
    }

    /// What it does, in a line.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The phases in which it has a turn.
    pub fn phases(&self) -> impl Iterator<Item = Phase> {
        self.turns.iter().map(|turn| turn.phase)
    }

    pub(crate) fn turn(&self, phase: Phase) -> Option<&TurnInfo> {
        self.turns.iter().find(|turn| turn.phase == phase)
    }

    /// The mechanics that it orders its turns against, with the phase.
    #[doc(hidden)]
    pub fn neighbours(&self) -> impl Iterator<Item = (Phase, Name)> {
        self.turns.iter().flat_map(|turn| turn.after.iter().chain(&turn.before).map(|&other| (turn.phase, other)))
    }

    /// The declared names of its state: its components, then its resources.
    pub fn state_names(&self) -> impl Iterator<Item = Name> {
        self.components.iter().map(|kind| kind.name).chain(self.resources.iter().map(|kind| kind.name))
    }

    /// The keys that a definition must have beside this one.
    #[doc(hidden)]
    pub fn beside(&self) -> &[Name] {
        &self.beside
    }

    /// The Rust type that it reads from a definition.
    #[doc(hidden)]
    pub fn card_type(&self) -> Option<&'static str> {
        self.card_data.as_ref().map(|kind| kind.type_name)
    }

    /// The Rust type that it reads from the rules.
    #[doc(hidden)]
    pub fn rules_type(&self) -> Option<&'static str> {
        self.rules.as_ref().map(|kind| kind.type_name)
    }

    /// The name and the Rust type of each of its effects.
    #[doc(hidden)]
    pub fn effect_types(&self) -> impl Iterator<Item = (Name, &'static str)> {
        self.effects.iter().filter(|kind| !kind.is_retired).map(|kind| (kind.name, kind.type_name))
    }

    /// Its key in a definition, as `key` or `group.key`.
    #[doc(hidden)]
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// Whether nothing is left of it but a released name, for some forms of another mechanic's effects.
    #[doc(hidden)]
    pub fn is_retired(&self) -> bool {
        self.is_builtin && self.about.is_empty()
    }
}

/// The mechanics that one battle runs, by name.
pub(crate) type Active = [Arc<MechanicInfo>];
