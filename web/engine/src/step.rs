//! One phase of a tick, and what its mechanics changed.

use crowntick_battle::prelude::*;
use crowntick_probe::{Debugger, TickReport, Turn, describe};
use tsify::Tsify;

/// The most lines for a mechanic. A tick of a crowd can change thousands of fields.
const LINES: usize = 60;

#[derive(Serialize, Tsify)]
pub struct Step {
    tick: u32,
    phase: Name,
    /// Each phase of the tick, and whether it did anything.
    phases: Vec<(Name, bool)>,
    turns: Vec<Told>,
}

#[derive(Serialize, Tsify)]
pub struct Told {
    mechanic: Name,
    events: Vec<String>,
    changes: Vec<Changed>,
    /// How many more lines it has.
    more: usize,
}

#[derive(Serialize, Tsify)]
pub struct Changed {
    unit: Option<String>,
    team: Option<Team>,
    field: String,
    values: [Option<String>; 2],
}

impl Step {
    pub fn of(debugger: &Debugger) -> Option<Self> {
        let ((report, _), turns) = (debugger.inside()?, debugger.turns());
        let phases = report.turns.chunk_by(|one, next| one.phase == next.phase);
        Some(Self {
            tick: report.tick,
            phase: turns.first()?.phase,
            phases: phases.map(|phase| (phase[0].phase, !phase.iter().all(Turn::is_quiet))).collect(),
            turns: turns.iter().filter(|turn| !turn.is_quiet()).map(|turn| Told::of(report, turn)).collect(),
        })
    }
}

impl Told {
    fn of(report: &TickReport, Turn { mechanic, events, changes, .. }: &Turn) -> Self {
        let changed = changes.iter().take(LINES).map(|change| Changed {
            unit: change.unit.map(|unit| format!("{} {}", unit.name, unit.id)),
            team: change.unit.map(|unit| unit.team),
            field: change.field.clone(),
            values: change.sides(),
        });
        Self {
            mechanic: *mechanic,
            events: events.iter().take(LINES).map(|event| describe(event, |id| report.name_of(id))).collect(),
            changes: changed.collect(),
            more: events.len().saturating_sub(LINES) + changes.len().saturating_sub(LINES),
        }
    }
}
