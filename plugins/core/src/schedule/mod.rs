//! Runs a tick: the turns of a battle's mechanics, in order.

mod gate;
mod order;
mod runner;
mod turn;

use std::any::Any;

pub(crate) use gate::Need;
pub(crate) use order::order;
use runner::Runner;
pub(crate) use runner::select;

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

/// Runs one tick.
pub fn tick(world: &mut World) {
    Runner::tick(world, Runner::play);
}

/// Runs one tick with a probe after each mechanic, and hands the probe back.
pub fn tick_probed<P: Probe>(world: &mut World, mut probe: P) -> P {
    run_probed(world, &mut probe);
    probe
}

fn run_probed(world: &mut World, probe: &mut dyn Probe) {
    let is_ungated = (probe as &dyn Any).is::<Ungated>();
    Runner::tick(world, |runner, world| runner.play_probed(world, (!is_ungated).then_some(probe)));
}

/// The turns of this battle's tick, in order.
pub fn steps(world: &World) -> &[Step] {
    world.resource::<Catalogue>().steps()
}

/// Lets newborns target, attack and step as soon as this turn ends, though those phases have passed. It is the one
/// exception to the phase order.
pub fn catch_up(world: &mut World, newborns: &[UnitId]) {
    Field::fresh(world);
    world.resource_mut::<Field>().let_act(Some(newborns));
}
