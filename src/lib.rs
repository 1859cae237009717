//! A deterministic, integer-only battle engine for Clash Royale matches, on Bevy's ECS.
//!
//! ```
//! use crowntick::prelude::*;
//!
//! let engine = Engine::new();
//! let mut battle = Battle::new(&engine, &Scenario::between_bots())?;
//! battle.finish();
//! assert!(battle.outcome().over);
//! # Ok::<(), Fault>(())
//! ```
//!
//! An [`Engine`] holds the mechanics and the data. A [`Scenario`] says who plays what, and a [`Battle`] plays it. To write
//! a mechanic, start from [`MechanicBuilder`](prelude::MechanicBuilder).
//!
//! The public API is what these pages show. Items that they hide, and the `crowntick-*` crates, may change in any release.

pub mod batch;
mod battle;
mod bots;
mod builtin;
mod cli;
pub mod debugger;
mod deck;
mod director;
mod engine;
mod files;
pub mod import;
pub mod live;
pub mod mods;
mod origin;
pub mod pictures;
mod plugin;
pub mod raid;
mod scenario;
mod stored;
pub mod testing;

pub use battle::Battle;
pub use bots::{Bot, Seat};
pub use cli::Cli;
pub use crowntick_core::data::{Fault, Library};
pub use crowntick_core::state::State;
pub use crowntick_core::{Probe, Step, frame};
pub use crowntick_royale::{Ability, Button, Card, CardKind, DeckCard, Form, ROYALE, Rarity, TileMask, refusal};
// For the example that checks the planner against recorded routes.
#[doc(hidden)]
pub use crowntick_royale::{RouteQuery, plan_route};
pub use deck::Deck;
pub use director::{Refused, Setup};
pub use engine::{Engine, EngineBuilder};
pub use plugin::BattlePlugin;
pub use scenario::{Placement, Scenario, Side, TimedAbility, TimedPlay, TowerHitpoints};
pub use stored::{Mismatch, Replay, Snapshot, Trace, TraceWriter};
pub use {bevy_app, bevy_ecs, serde};

/// What programs and mods need, in one import.
pub mod prelude {
    pub use crowntick_mechanics::prelude::*;
    pub use crowntick_royale::{Path, Player, Players};

    pub use crate::{Battle, BattlePlugin, Bot, Cli, Deck, Engine, Fault, Scenario, Seat, Side};
    // Derive macros name these crates.
    pub use crate::{bevy_ecs, serde};
}
