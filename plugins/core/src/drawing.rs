//! Makes the frame of a battle.

use bevy_ecs::prelude::{Component, EntityRef, World};

use crate::clock::Clock;
use crate::conditions::{Conditions, Flags};
use crate::data::Catalogue;
use crate::events::{BattleEvent, Events};
use crate::field::Field;
use crate::frame::{Frame, UnitView};
use crate::game::Outcome;
use crate::seats::Team;
use crate::unit::{Body, Facing, Health, Position, Unit, UnitId};
use crate::world_units::WorldUnits;

impl Frame {
    /// The battle as it stands, without its hash.
    pub fn of(world: &World) -> Self {
        let units = world.resource::<Field>().iter().map(|unit| UnitView::of(world.entity(unit.entity))).collect();
        Self::around(world, units, world.resource::<Events>().to_vec())
    }

    /// As [`of`](Self::of), less the units and the events, which cost the most.
    #[doc(hidden)]
    pub fn without_units(world: &World) -> Self {
        Self::around(world, Vec::new(), Vec::new())
    }

    fn around(world: &World, units: Vec<UnitView>, events: Vec<BattleEvent>) -> Self {
        let outcome = world.resource::<Outcome>();
        let mut frame = Self {
            tick: world.resource::<Clock>().tick,
            crowns: outcome.score,
            over: outcome.over,
            winner: outcome.winner,
            units,
            events,
            ..Self::default()
        };
        for draw in world.resource::<Catalogue>().active().iter().flat_map(|mechanic| &mechanic.draws) {
            draw(world, &mut frame);
        }
        frame
    }

    /// Each view with its unit's `T`, for a mechanic that adds to the frame.
    pub fn units_with<'a, T: Component>(
        &'a mut self,
        world: &'a World,
    ) -> impl Iterator<Item = (&'a mut UnitView, &'a T)> {
        self.units.iter_mut().filter_map(|view| world.unit(view.id)?.get::<T>().map(|component| (view, component)))
    }
}

impl UnitView {
    fn of(unit: EntityRef) -> Self {
        let (&id, &team, identity, body) = unit.components::<(&UnitId, &Team, &Unit, &Body)>();
        let (position, facing, health, conditions) = unit.components::<(&Position, &Facing, &Health, &Conditions)>();
        Self {
            hp: health.hp,
            max_hp: health.max_hp,
            shield: health.shield,
            radius: body.radius.0,
            flies: body.flies && !conditions.any(Flags::GROUNDED),
            facing: facing.0,
            tags: conditions.iter().map(|condition| condition.name).collect(),
            ..Self::bare(id, team, body.kind, identity.name, position.0)
        }
    }
}
