//! Turns a battle's mechanics into a schedule, and runs it.

mod executor;
mod gate;

use std::any::Any;

use bevy_ecs::schedule::{LogLevel, Schedule, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor, SystemSet};

use executor::{GatedExecutor, Stop};
use gate::Gate;
pub(crate) use gate::Need;

use crate::data::Fault;
use crate::mechanic::Slot;
use crate::prelude::*;

/// One mechanic's turn in one phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The phase.
    pub phase: Phase,
    /// The mechanic.
    pub mechanic: Name,
}

/// Watches a tick from inside. It only reads, so it cannot change a hash.
pub trait Probe: Any + Send + Sync {
    /// Called after each mechanic's turn.
    fn after(&mut self, step: Step, world: &World);
}

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Variant {
    Plain,
    Probed,
    CatchUp,
}

/// The systems of one turn that has a [`Need`], by its place among those.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Needy(usize);

/// The schedules for one list of steps, each built when it is first run.
struct Program {
    steps: Vec<Step>,
    schedules: [Option<Box<Schedule>>; 3],
}

/// The programs that this world has run, the current one last. Building one costs as much as hundreds of ticks.
#[derive(Resource, Default)]
struct Programs(Vec<Program>);

const PROGRAMS_KEPT: usize = 32;

#[derive(Resource)]
struct Watcher(Option<Box<dyn Probe>>);

/// Every registered turn, by phase, then declared order, then name.
pub(crate) fn order(mechanics: &Mechanics, phases: PhaseOrder) -> Result<Vec<Step>, Fault> {
    let mut steps = Vec::new();
    for phase in phases.phases() {
        let mut waiting: Vec<_> =
            mechanics.iter().filter_map(|mechanic| Some((mechanic.name, slot(mechanic, phase)?))).collect();
        while !waiting.is_empty() {
            let blocker = |&(name, slot): &(Name, &Slot)| {
                waiting.iter().position(|(other, theirs)| slot.after.contains(other) || theirs.before.contains(&name))
            };
            let Some(next) = waiting.iter().position(|turn| blocker(turn).is_none()) else {
                // Following blockers for long enough ends inside the cycle.
                let first = waiting.iter().fold(0, |at, _| blocker(&waiting[at]).unwrap_or(at));
                let (first, second) = (waiting[first].0, waiting[blocker(&waiting[first]).unwrap_or(first)].0);
                return Err(Fault::new(format!(
                    "in {phase}, the mechanics `{first}` and `{second}` each wait for the other"
                )));
            };
            steps.push(Step { phase, mechanic: waiting.remove(next).0 });
        }
    }
    Ok(steps)
}

fn slot(mechanic: &MechanicInfo, phase: Phase) -> Option<&Slot> {
    mechanic.slots.iter().find(|slot| slot.phase == phase)
}

/// Makes the catalogue's program the current one.
pub(crate) fn select(world: &mut World, catalogue: &Catalogue) -> Result<(), Fault> {
    let programs = &mut world.get_resource_or_init::<Programs>().into_inner().0;
    let program = match programs.iter().position(|program| program.steps == catalogue.steps()) {
        Some(index) => programs.remove(index),
        None => Program {
            steps: catalogue.steps().to_vec(),
            schedules: [Some(build(world, catalogue, Variant::Plain)?), None, None],
        },
    };
    let programs = &mut world.resource_mut::<Programs>().into_inner().0;
    if programs.len() == PROGRAMS_KEPT {
        programs.remove(0);
    }
    programs.push(program);
    Ok(())
}

fn build(world: &mut World, catalogue: &Catalogue, variant: Variant) -> Result<Box<Schedule>, Fault> {
    let mut schedule = Schedule::new(variant);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        hierarchy_detection: LogLevel::Ignore,
        ..ScheduleBuildSettings::default()
    });
    let (mut turns, mut needs) = (None, Vec::new());
    for &step in catalogue.steps() {
        let mechanic = catalogue.active().iter().find(|mechanic| mechanic.name == step.mechanic);
        let slot = mechanic.and_then(|mechanic| slot(mechanic, step.phase)).expect("steps come from active slots");
        let turn = match variant {
            Variant::CatchUp if !slot.catches_up => continue,
            Variant::Probed => ((slot.systems)(), move |world: &mut World| report(step, world)).chain(),
            _ => (slot.systems)(),
        };
        let mut turn = turn.in_set(step.phase);
        if let Some(need) = &slot.need {
            turn = turn.in_set(Needy(needs.len()));
            needs.push(need);
        }
        turns = Some(match turns {
            Some(earlier) => (earlier, turn).chain(),
            None => turn,
        });
    }
    if let Some(turns) = turns {
        schedule.add_systems(turns);
    }
    // A probe sees every turn, which also tests the gates. Only Bevy's executor can read a mod's run conditions.
    let gated = variant != Variant::Probed && !has_run_conditions(&schedule);
    schedule.initialize(world).map_err(|error| Fault::new(error.to_string(schedule.graph(), world)))?;
    if gated {
        let stops = stops(&schedule, &needs, world);
        schedule.set_executor(GatedExecutor::new(stops));
    }
    Ok(Box::new(schedule))
}

fn has_run_conditions(schedule: &Schedule) -> bool {
    let graph = schedule.graph();
    graph.systems.iter().any(|(.., conditions)| !conditions.is_empty())
        || graph.system_sets.iter().any(|(.., conditions)| !conditions.is_empty())
}

fn stops(schedule: &Schedule, needs: &[&Need], world: &mut World) -> Vec<Stop> {
    let members = |index| schedule.graph().systems_in_set(Needy(index).intern()).expect("each need has its set");
    let needy: Vec<_> = needs.iter().enumerate().map(|(index, need)| (members(index), need)).collect();
    let stop = |(key, system)| {
        let need = needy.iter().find(|(members, _)| members.contains(&key));
        Stop::new(system, need.map(|(_, need)| Gate::new(need, world)))
    };
    schedule.systems().expect("the schedule is built").map(stop).collect()
}

fn report(step: Step, world: &mut World) {
    let mut probe = world.resource_mut::<Watcher>().0.take().expect("a probed tick has a probe");
    probe.after(step, world);
    world.resource_mut::<Watcher>().0 = Some(probe);
}

fn run(world: &mut World, variant: Variant) {
    fn kept(world: &mut World, variant: Variant) -> &mut Option<Box<Schedule>> {
        let current = world.resource_mut::<Programs>().into_inner().0.last_mut();
        &mut current.expect("a battle has started").schedules[variant as usize]
    }
    let mut schedule = kept(world, variant).take().unwrap_or_else(|| {
        let catalogue = world.resource::<Catalogue>().clone();
        build(world, &catalogue, variant).expect("the plain schedule was built from the same systems")
    });
    schedule.run(world);
    *kept(world, variant) = Some(schedule);
}

fn run_tick(world: &mut World, variant: Variant) {
    world.resource_mut::<Events>().0.clear();
    run(world, variant);
    world.resource_mut::<Clock>().tick += 1;
}

/// Runs one tick.
pub fn tick(world: &mut World) {
    run_tick(world, Variant::Plain);
}

/// Runs one tick with a probe after each mechanic, and hands the probe back.
pub fn tick_probed<P: Probe>(world: &mut World, probe: P) -> P {
    world.insert_resource(Watcher(Some(Box::new(probe))));
    run_tick(world, Variant::Probed);
    let probe: Box<dyn Any> = world.resource_mut::<Watcher>().0.take().expect("the probe was put back");
    *probe.downcast().expect("the probe keeps its type")
}

/// The turns of this battle's tick, in order.
pub fn steps(world: &World) -> &[Step] {
    world.resource::<Catalogue>().steps()
}

/// Lets newborns target, attack and step after those phases have passed. It is the one exception to the phase order.
pub fn catch_up(world: &mut World, newborns: &[UnitId]) {
    Field::invalidate(world);
    Field::fresh(world);
    world.resource_mut::<Field>().let_act(|id| newborns.contains(&id));
    run(world, Variant::CatchUp);
    world.resource_mut::<Field>().let_act(|_| true);
}
