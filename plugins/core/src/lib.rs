//! The part of Crowntick that knows no game: phases, the mechanic registry, state, integer geometry, data loading and
//! frames.
//!
//! A few released items here bear the match's words: `BattleEvent::KingActivated`, and a frame's `elixir`, `crowns`, hands and
//! buttons. This crate only carries them, and none of its rules reads them.
#![deny(clippy::float_arithmetic)]

mod basics;
mod birth;
mod budget;
mod chance;
mod clock;
mod conditions;
mod context;
mod cue;
pub mod data;
mod digest;
mod direct;
mod drawing;
mod effect;
mod events;
mod expiries;
mod field;
mod figures;
pub mod frame;
mod game;
mod geometry;
mod level;
mod mechanic;
mod name;
pub mod notation;
mod phase;
mod recorded;
mod root;
mod schedule;
mod script;
mod seats;
pub mod state;
mod text;
mod unit;
mod world_units;

pub use basics::plugin;
pub use budget::Budget;
pub use expiries::causeless;
pub use mechanic::{declare_order, declare_released_order};
pub use name::Spelling;
pub use phase::Turn;
pub use root::{square, square_root};
pub use schedule::{Probe, TickSchedule, Ungated, catch_up, tick, tick_probed, turns};

/// What a mechanic needs, in one import.
pub mod prelude {
    pub use crate::birth::Birth;
    pub use crate::chance::Chance;
    pub use crate::clock::Clock;
    pub use crate::conditions::{Condition, Conditions, Flags};
    pub use crate::cue::{Cue, Delivery, Source};
    pub use crate::data::{Catalogue, Definition, UnitName};
    pub use crate::effect::{Effect, Script};
    pub use crate::events::{BattleEvent, Events};
    pub use crate::expiries::Expiries;
    pub use crate::field::{Field, Presence};
    pub use crate::figures::{Count, Hitpoints, Length, Level, Millis, Percent, TICK_MS};
    pub use crate::frame::Frame;
    pub use crate::game::{Action, ActiveGame, Command, Game, Outcome, Refusal};
    pub use crate::geometry::Point;
    pub use crate::level::Levels;
    pub use crate::mechanic::{AppMechanics, MechanicBuilder, MechanicInfo, Mechanics};
    pub use crate::name;
    pub use crate::name::Name;
    pub use crate::phase::{Phase, PhaseOrder};
    pub use crate::script::Effects;
    pub use crate::seats::{Seats, Team, View};
    pub use crate::unit::{Body, Facing, Health, Kind, Position, Unit, UnitId};
    pub use crate::world_units::WorldUnits;
    pub use bevy_app::{App, Plugin};
    pub use bevy_ecs::prelude::{
        Component, Entity, EntityRef, Has, IntoScheduleConfigs, Local, Query, Res, ResMut, Resource, With, Without,
        World,
    };
    pub use serde::{Deserialize, Serialize};
}

/// What the built-in mechanics use beside the prelude: quicker ways to the same resources and components.
pub mod kit {
    pub use crate::budget::Budget;
    pub use crate::context::Context;
    pub use crate::direct::{Cached, CachedMut, Handle, Parts, Roster, Rows, watch};
    pub use crate::prelude::*;
}
