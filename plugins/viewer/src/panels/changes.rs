//! What the step in hand changed, and what waits in the queues.

use bevy_egui::egui::{FontId, Ui};
use crowntick_probe::{Change, Control, Queue, Turn, brief, describe};

use crate::desk::{Desk, View};
use crate::look;

/// The most rows of a list. A tick of a crowd can change thousands of fields.
const ROWS: usize = 250;

/// Offers to open the tick, if none is open. Returns whether one is.
fn require_step(ui: &mut Ui, view: &mut View) -> bool {
    if view.debugger.inside().is_none() {
        look::hint(
            ui,
            "Step through a tick to see what each phase and mechanic changes, and what waits in the queues.",
        );
        if look::chip(ui, false, format!("Step into tick {} ↓", view.debugger.tick())).clicked() {
            view.obey(Control::Phase { forward: true });
        }
    }
    view.debugger.inside().is_some()
}

fn heading(ui: &mut Ui, turns: &[Turn], summary: &str) {
    let mechanic = if let [only] = turns { format!(" / {}", only.mechanic) } else { String::new() };
    let pieces =
        [(turns[0].phase.as_str(), look::GOLD), (&mechanic, look::TEXT), ("   ", look::DIM), (summary, look::DIM)];
    look::line(ui, look::bold(15.0), &pieces);
}

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    if !require_step(ui, view) {
        return;
    }
    let Some((report, shown)) = view.debugger.inside() else { return };
    let (turns, filter) = (view.debugger.turns(), view.desk.filter());
    heading(
        ui,
        turns,
        &match turns.iter().map(|turn| turn.changes.len()).sum::<usize>() {
            0 => "changed nothing".to_owned(),
            1 => "changed 1 field".to_owned(),
            fields => format!("changed {fields} fields"),
        },
    );
    look::list(ui, ("changes", report.tick, shown), |ui| {
        for turn in turns.iter().filter(|turn| !turn.is_quiet()) {
            if turns.len() > 1 {
                ui.add_space(4.0);
                look::line(ui, look::code(), &[("▸ ", look::GOLD), (turn.mechanic.as_str(), look::GOLD)]);
            }
            for event in turn.events.iter().filter(|event| super::events::concerns(event, filter)).take(ROWS) {
                look::line(ui, FontId::proportional(12.0), &[(&describe(event, |id| report.name_of(id)), look::TEXT)]);
            }
            let kept = |change: &&Change| filter.is_none_or(|id| change.unit.is_some_and(|unit| unit.id == id));
            table(ui, view.desk, &turn.changes.iter().filter(kept).collect::<Vec<_>>(), false);
        }
    });
}

/// Changes under the names of their units, which pin them. Between two runs, the values stand side by side.
pub(super) fn table(ui: &mut Ui, desk: &mut Desk, changes: &[&Change], compares: bool) {
    for group in changes[..changes.len().min(ROWS)].chunk_by(|one, next| one.unit == next.unit) {
        ui.add_space(3.0);
        let (name, colour) = group[0].unit.map_or(("Shared".into(), look::TEXT), |unit| {
            (format!("{} {}", unit.name, unit.id), look::team(unit.team))
        });
        if look::line(ui, look::bold(12.5), &[(&name, colour)]).clicked() {
            desk.pinned = group[0].unit.map(|unit| unit.id);
        }
        for change in group {
            let [old, new] = change.sides();
            let pieces: &[_] = match (old.as_deref(), new.as_deref()) {
                (old, new) if compares => {
                    &[(old.unwrap_or("absent"), look::TEXT), (" ≠ ", look::DIM), (new.unwrap_or("absent"), look::GHOST)]
                }
                (Some(old), Some(new)) => &[(old, look::OLD), (" → ", look::DIM), (new, look::NEW)],
                (Some(old), None) => &[("− ", look::OLD), (old, look::OLD)],
                (None, new) => &[("+ ", look::NEW), (new.unwrap_or_default(), look::NEW)],
            };
            look::field(ui, &change.field, pieces);
        }
    }
    if changes.len() > ROWS {
        look::hint(ui, format!("And {} more. Pin a unit, and keep the list to it.", changes.len() - ROWS));
    }
}

pub(super) fn show_queues(ui: &mut Ui, view: &mut View) {
    if !require_step(ui, view) {
        return;
    }
    let turns = view.debugger.turns();
    let queues = turns.last().map_or(&[][..], |turn| &turn.queues);
    heading(ui, turns, if queues.is_empty() { "leaves nothing waiting" } else { "leaves these waiting" });
    look::list(ui, "queues", |ui| {
        for Queue { name, entries, until: (phase, mechanic), .. } in queues {
            ui.add_space(4.0);
            look::line(ui, look::code(), &[(name, look::GOLD), (&format!("  until {phase} / {mechanic}"), look::DIM)]);
            for entry in entries.iter().take(ROWS) {
                look::line(ui, look::code(), &[("· ", look::DIM), (&brief("", entry), look::TEXT)]);
            }
        }
    });
}
