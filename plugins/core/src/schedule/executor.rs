//! Runs a tick's systems in order, as Bevy's single-threaded executor does, but with gates in place of run conditions.
//! A run condition costs nearly as much as the idle system that it skips.

use std::any::TypeId;

use bevy_ecs::error::{BevyError, ErrorContext};
use bevy_ecs::schedule::{ApplyDeferred, FixedBitSet, SystemExecutor, SystemSchedule};
use bevy_ecs::system::{RunSystemError, ScheduleSystem, System};

use super::gate::Gate;
use crate::prelude::*;

/// What to do at one place in the schedule.
pub(super) enum Stop {
    Run { gate: Option<Gate>, defers: bool },
    ApplyDeferred,
}

impl Stop {
    pub fn new(system: &ScheduleSystem, gate: Option<Gate>) -> Self {
        if system.system_type() == TypeId::of::<ApplyDeferred>() {
            Self::ApplyDeferred
        } else {
            Self::Run { gate, defers: system.has_deferred() }
        }
    }
}

pub(super) struct GatedExecutor {
    stops: Vec<Stop>,
    /// The systems that have run, and whose deferred work waits.
    waiting: Vec<usize>,
}

impl GatedExecutor {
    pub fn new(stops: Vec<Stop>) -> Self {
        Self { stops, waiting: Vec::new() }
    }
}

impl SystemExecutor for GatedExecutor {
    fn init(&mut self, _: &SystemSchedule) {}

    fn run(
        &mut self,
        schedule: &mut SystemSchedule,
        world: &mut World,
        _: Option<&FixedBitSet>,
        on_error: fn(BevyError, ErrorContext),
    ) {
        #[allow(unsafe_code, reason = "it is Bevy's only way for an executor to reach the systems")]
        // SAFETY: only methods of `System` are called, and no system is replaced.
        let systems = unsafe { schedule.systems_mut() };
        for (index, stop) in self.stops.iter_mut().enumerate() {
            let Stop::Run { gate, defers } = stop else {
                self.waiting.drain(..).for_each(|index| systems[index].apply_deferred(world));
                continue;
            };
            if gate.as_mut().is_some_and(|gate| !gate.is_open(world)) {
                continue;
            }
            let system = &mut systems[index];
            if let Err(RunSystemError::Failed(error)) = system.run_without_applying_deferred((), world) {
                on_error(error, ErrorContext::System { name: system.name(), last_run: system.get_last_run() });
            }
            if *defers {
                self.waiting.push(index);
            }
        }
        self.waiting.drain(..).for_each(|index| systems[index].apply_deferred(world));
    }

    fn set_apply_final_deferred(&mut self, _: bool) {}
}
