//! The run beside its ghost.

use bevy_egui::egui::{FontId, Ui};
use crowntick_probe::Difference;

use super::changes;
use crate::desk::View;
use crate::look;

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    let Some(comparison) = view.debugger.comparison().cloned() else {
        return look::hint(
            ui,
            match (view.debugger.ghost(), view.debugger.has_seat()) {
                (None, _) => {
                    "Open a second run as a ghost with --ghost FILE, or with other rules: --b-set tick.order=MoveFirst."
                }
                (_, true) => "You have taken a seat, so the ghost shows what would have happened without you.",
                (_, false) => "The two runs share no frame.",
            },
        );
    };
    look::list(ui, "compare", |ui| {
        for (ending, (label, colour)) in
            comparison.endings.iter().zip([("Board  ", look::TEXT), ("Ghost  ", look::GHOST)])
        {
            let story = format!("{}: {ending}", ending.name);
            look::line(ui, FontId::proportional(12.0), &[(label, colour), (&story, look::DIM)]);
        }
        match &comparison.first {
            Some(first) => difference(ui, view, "First difference (D)", first),
            None => look::hint(ui, "The two runs are the same."),
        }
        if let Some(visible) = &comparison.visible {
            difference(ui, view, "First on the board", visible);
        }
    });
}

fn difference(ui: &mut Ui, view: &mut View, title: &str, difference: &Difference) {
    ui.add_space(8.0);
    if look::chip(ui, difference.tick == Some(view.debugger.tick()), title).on_hover_text("Go there").clicked() {
        view.show(difference);
    }
    look::line(ui, look::body(), &[("In ", look::TEXT), (&difference.when(), look::TEXT)]);
    changes::table(ui, view.desk, &difference.fields.iter().take(12).collect::<Vec<_>>(), true);
    if let Some((phase, mechanic, change)) = &difference.origin {
        ui.add_space(4.0);
        look::hint(ui, format!("It starts in {phase} / {mechanic}:"));
        changes::table(ui, view.desk, &[change], true);
    }
}
