//! One turn's systems, made for one world.

use bevy_ecs::error::ErrorContext;
use bevy_ecs::schedule::{
    ApplyDeferred, LogLevel, Schedule, ScheduleBuildSettings, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor,
    SystemWithAccess,
};
use bevy_ecs::system::{RunSystemError, System};

use super::Step;
use super::gate::Gate;
use crate::data::Fault;
use crate::mechanic::Slot;
use crate::prelude::*;

pub(super) struct Turn {
    pub step: Step,
    pub catches_up: bool,
    gate: Option<Gate>,
    systems: Systems,
}

enum Systems {
    /// One system with no run condition is called directly, since a schedule would cost more than most turns do.
    Lone { system: SystemWithAccess, defers: bool },
    /// Bevy's executor runs anything else.
    Scheduled(Box<Schedule>),
}

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Label(Phase, Name);

impl Turn {
    pub fn new(step: Step, slot: &Slot, world: &mut World) -> Result<Self, Fault> {
        let gate = slot.need.as_ref().map(|need| Gate::new(need, world));
        Ok(Self { step, catches_up: slot.catches_up, gate, systems: Systems::new(step, slot, world)? })
    }

    /// Whether it has work. One answer serves for all its systems.
    #[inline]
    pub fn is_due(&mut self, world: &World) -> bool {
        self.gate.as_mut().is_none_or(|gate| gate.is_open(world))
    }

    #[inline]
    pub fn run(&mut self, world: &mut World) {
        match &mut self.systems {
            Systems::Scheduled(schedule) => schedule.run(world),
            Systems::Lone { system, defers } => {
                if let Err(RunSystemError::Failed(error)) = system.run_without_applying_deferred((), world) {
                    let context = ErrorContext::System { name: system.name(), last_run: system.get_last_run() };
                    world.fallback_error_handler()(error, context);
                }
                if *defers {
                    system.apply_deferred(world);
                }
            }
        }
    }
}

impl Systems {
    fn new(step: Step, slot: &Slot, world: &mut World) -> Result<Self, Fault> {
        let configs = (slot.systems)();
        let is_lone = matches!(configs, ScheduleConfigs::ScheduleConfig(_));
        let mut schedule = Schedule::new(Label(step.phase, step.mechanic));
        schedule.add_systems(configs);
        let systems = &mut schedule.graph_mut().systems;
        let lone = systems.iter().find(|(.., conditions)| is_lone && conditions.is_empty()).map(|(key, ..)| key);
        if let Some(system) = lone.and_then(|key| systems.get_mut(key)) {
            let mut system = std::mem::replace(system, SystemWithAccess::new(Box::new(ApplyDeferred)));
            system.initialize(world);
            return Ok(Self::Lone { defers: system.has_deferred(), system });
        }
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..ScheduleBuildSettings::default()
        });
        schedule.initialize(world).map_err(|error| Fault::new(error.to_string(schedule.graph(), world)))?;
        Ok(Self::Scheduled(Box::new(schedule)))
    }
}
