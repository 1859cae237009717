//! Puts the turns of a tick in order.

use super::Step;
use crate::data::Fault;
use crate::mechanic::Slot;
use crate::prelude::*;

/// Every registered turn, by phase, then declared order, then name.
pub(crate) fn order(mechanics: &Mechanics, phases: PhaseOrder) -> Result<Vec<Step>, Fault> {
    let mut steps = Vec::new();
    for phase in phases.phases() {
        let mut waiting: Vec<_> =
            mechanics.iter().filter_map(|mechanic| Some((mechanic.name, mechanic.slot(phase)?))).collect();
        while !waiting.is_empty() {
            let blocker = |&(name, slot): &(Name, &Slot)| {
                waiting.iter().position(|(other, theirs)| slot.after.contains(other) || theirs.before.contains(&name))
            };
            let first_free =
                |hurried: bool| waiting.iter().position(|turn| (turn.1.hurries || !hurried) && blocker(turn).is_none());
            let Some(next) = first_free(true).or_else(|| first_free(false)) else {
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
