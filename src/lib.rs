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

pub mod answers;
pub mod batch;
#[cfg(feature = "viewer")]
pub mod board;
pub mod debugger;
pub mod import;
pub mod live;
pub mod mods;
pub mod pictures;
pub mod raid;
pub mod testing;
pub mod video;

pub use crowntick_battle::{
    Battle, BattlePlugin, Deck, Edit, EditKind, Engine, EngineBuilder, FreePlay, Mismatch, Placement, RecordedMatch,
    Refused, Replay, Scenario, Setup, Side, Site, Snapshot, Takeover, TickSchedule, TimedAbility, TimedPlay,
    TowerHitpoints, Trace, TraceWriter,
};
pub use crowntick_bots::{Bot, Seat};
pub use crowntick_cli::Cli;
pub use crowntick_core::data::{Fault, Library};
pub use crowntick_core::state::State;
// `Step` is the released name of `turns::Turn`.
pub use crowntick_core::{Probe, Turn as Step, frame};
pub use crowntick_royale::{Ability, Button, Card, CardKind, DeckCard, Form, ROYALE, Rarity, TileMask, refusal, turns};
// For the example that checks the planner against recorded routes.
#[doc(hidden)]
pub use crowntick_royale::{RouteQuery, plan_route};
pub use {bevy_app, bevy_ecs, serde};

/// What programs and mods need, in one import.
pub mod prelude {
    pub use crowntick_battle::prelude::*;

    pub use crate::Cli;
    // Derive macros name these crates.
    pub use crate::{bevy_ecs, serde};
}

/// Compiles and runs the code in the tutorial.
#[cfg(doctest)]
#[doc = include_str!("../docs/tutorial.md")]
struct Tutorial;
