//! Runs a tick: the turns of a battle's mechanics, in order.

mod gate;
mod order;
mod turn;

use std::any::Any;
use std::collections::HashMap;

pub(crate) use gate::Need;
pub(crate) use order::order;
use turn::Turn;

use crate::budget::Budget;
use crate::data::Fault;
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

/// A probe that makes every turn run, whatever its gate says. The hashes change only if a gate's promise is false.
pub struct Ungated;

impl Probe for Ungated {
    fn after(&mut self, _: Step, _: &World) {}
}

/// Every turn that this world has made. Each is made once, when a battle first reaches it.
#[derive(Resource, Default)]
struct Turns {
    /// This battle's, in order. They are out of the world while a tick runs.
    playing: Vec<Turn>,
    resting: HashMap<(Phase, Name), Turn>,
}

/// Lines up the turns of a catalogue.
pub(crate) fn select(world: &mut World, catalogue: &Catalogue) -> Result<(), Fault> {
    let mut turns = std::mem::take(&mut *world.get_resource_or_init::<Turns>());
    turns.resting.extend(turns.playing.drain(..).map(|turn| ((turn.step.phase, turn.step.mechanic), turn)));
    let lined_up = catalogue.steps().iter().try_for_each(|&step| {
        let turn = turns.resting.remove(&(step.phase, step.mechanic)).map(Ok).unwrap_or_else(|| {
            let mechanic = catalogue.active().iter().find(|mechanic| mechanic.name == step.mechanic);
            Turn::new(step, mechanic.and_then(|it| it.slot(step.phase)).expect("steps come from active slots"), world)
        });
        turn.map(|turn| turns.playing.push(turn))
    });
    *world.resource_mut::<Turns>() = turns;
    lined_up
}

fn run_tick(world: &mut World, gated: bool, mut after: impl FnMut(Step, &World)) {
    world.check_change_ticks();
    world.resource_mut::<Events>().0.clear();
    world.resource_mut::<Budget>().start_tick();
    let mut turns = std::mem::take(&mut world.resource_mut::<Turns>().playing);
    assert!(!turns.is_empty(), "no battle has started, or its last tick panicked");
    for index in 0..turns.len() {
        if !gated || turns[index].is_due(world) {
            turns[index].run(world);
            if turns[index].step.mechanic == name!("births") && world.resource::<Field>().has_newborns() {
                run_catch_up(&mut turns, world);
            }
        }
        after(turns[index].step, world);
    }
    world.resource_mut::<Turns>().playing = turns;
    if world.resource::<Budget>().was_used() {
        Field::despawn_retired(world);
        Budget::audit(world);
    }
    world.resource_mut::<Clock>().tick += 1;
}

fn run_catch_up(turns: &mut [Turn], world: &mut World) {
    for turn in turns.iter_mut().filter(|turn| turn.catches_up) {
        if turn.is_due(world) {
            turn.run(world);
        }
    }
    world.resource_mut::<Field>().let_act(None);
}

/// Runs one tick.
pub fn tick(world: &mut World) {
    run_tick(world, true, |_, _| {});
}

/// Runs one tick with a probe after each mechanic, and hands the probe back.
pub fn tick_probed<P: Probe>(world: &mut World, mut probe: P) -> P {
    run_tick(world, !(&probe as &dyn Any).is::<Ungated>(), |step, world| probe.after(step, world));
    probe
}

/// The turns of this battle's tick, in order.
pub fn steps(world: &World) -> &[Step] {
    world.resource::<Catalogue>().steps()
}

/// Lets newborns target, attack and step as soon as this turn ends, though those phases have passed. It is the one
/// exception to the phase order.
pub fn catch_up(world: &mut World, newborns: &[UnitId]) {
    Field::invalidate(world);
    Field::fresh(world);
    world.resource_mut::<Field>().let_act(Some(newborns));
}
