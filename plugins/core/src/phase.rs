//! The eleven phases of a tick.

use bevy_ecs::schedule::SystemSet;
use serde::{Deserialize, Serialize};

/// A phase of the tick. Each is a system set, and they are chained in the order of [`PhaseOrder`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    /// Clocks that belong to no unit: elixir, the hand, timed conditions.
    Upkeep,
    /// Damage over time and lifetime drain are queued as hits.
    Status,
    /// The cards played on this tick act, and their units appear.
    Spawn,
    /// Every unit picks its target, on start-of-tick positions and hitpoints.
    Target,
    /// Swings advance. Melee hits are queued, and shots are created.
    Attack,
    /// Each unit's gait is prepared. Nothing moves yet.
    Path,
    /// Troops step, one at a time. Then deploy timers run and spawners emit.
    Move,
    /// Shots fly and land, then areas act, all on positions after the move.
    Projectile,
    /// The queues of hits, healing, buffs and pushes drain. Damage and healing land only here.
    Resolve,
    /// The dead are removed, and what they leave appears.
    Reap,
    /// The score, and the end of the battle.
    Judge,
}

/// Which of Attack and Move comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PhaseOrder {
    /// The client's order: a unit that steps into reach starts its swing on the next tick.
    #[default]
    AttackFirst,
    /// A unit that steps into reach starts its swing on the same tick.
    MoveFirst,
}

impl PhaseOrder {
    /// The phases as they run.
    pub fn phases(self) -> [Phase; 11] {
        use Phase::*;
        match self {
            Self::AttackFirst => [Upkeep, Status, Spawn, Target, Attack, Path, Move, Projectile, Resolve, Reap, Judge],
            Self::MoveFirst => [Upkeep, Status, Spawn, Target, Path, Move, Attack, Projectile, Resolve, Reap, Judge],
        }
    }
}

impl std::fmt::Display for Phase {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(&format!("{self:?}"))
    }
}
