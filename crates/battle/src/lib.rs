//! Battles of either game: the engine that they are made from, their set-ups, and the files that store them.
//!
//! It needs no terminal and no threads. Programs reach it through the crate `crowntick`.

mod alter;
mod battle;
pub mod builtin;
mod check;
pub mod debugger;
pub mod deck;
pub mod describe;
mod director;
mod engine;
pub mod mods;
mod origin;
mod plugin;
pub mod raid;
mod released_order;
mod result;
mod scenario;
pub mod season;
pub mod stored;
pub mod testing;

pub use battle::Battle;
#[doc(hidden)]
pub use bevy_app;
pub use crowntick_core::TickSchedule;
pub use deck::Deck;
pub use director::{Refused, Setup};
pub use engine::{Engine, EngineBuilder};
pub use plugin::BattlePlugin;
pub use result::{CardRecord, GameResult};
pub use scenario::{
    Edit, EditKind, FreePlay, Placement, Scenario, Side, Site, Takeover, TimedAbility, TimedPlay, TowerHitpoints,
};
pub use stored::{Mismatch, RecordedMatch, Replay, Snapshot, Trace, TraceWriter};

/// What code that plays battles needs, in one import.
pub mod prelude {
    pub use crowntick_bots::{Bot, Seat};
    pub use crowntick_core::data::Fault;
    pub use crowntick_mechanics::prelude::*;
    pub use crowntick_royale::{Path, Player, Players};

    pub use crate::{Battle, BattlePlugin, Deck, Engine, Scenario, Side};
}
