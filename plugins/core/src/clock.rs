//! The tick counter, and what starts every tick.

use crate::budget::Budget;
use crate::conditions::expire_conditions;
use crate::prelude::*;

/// The length of a tick.
pub const TICK_MS: i32 = 50;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("tick")
        .about("Counts ticks, orders the phases and ends timed conditions.")
        .always()
        .rules::<TickRules>()
        .resource::<Clock>("clock")
        .resource::<Chance>("chance")
        .resource::<Expiries>("expiries")
        .resource::<Outcome>("outcome")
        .resource::<Budget>("budget")
        .cache::<Events>()
        .sustains(Expiries::lists)
        .systems(Phase::Upkeep, || expire_conditions)
        .only_if(Expiries::are_pending);
}

/// The battle's clock.
#[derive(Resource, Clone, Copy, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clock {
    /// The ticks finished so far. Tick T runs while this reads T.
    pub tick: u32,
}

#[derive(Resource, Clone, Deserialize)]
pub(crate) struct TickRules {
    pub order: PhaseOrder,
}
