//! The list of breakpoints.

use bevy_egui::egui::{Key, TextEdit, Ui};
use crowntick_probe::Breakpoint;

use crate::desk::View;
use crate::look;

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    look::title(ui, "Breakpoints");
    let entry = TextEdit::singleline(&mut view.desk.breakpoint_text).char_limit(80).font(look::code());
    let entry = ui.add(entry.hint_text("add: 140, death#7, health").desired_width(f32::INFINITY));
    if entry.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        let typed = view.desk.breakpoint_text.parse::<Breakpoint>();
        match typed.and_then(|breakpoint| breakpoint.check(view.debugger.run_mut()).map(|()| breakpoint)) {
            Ok(breakpoint) => {
                view.toggle(breakpoint);
                view.desk.breakpoint_text.clear();
            }
            Err(fault) => view.desk.tell(fault),
        }
    }
    look::list(ui, "breakpoints", |ui| {
        if view.debugger.breakpoints.is_empty() {
            look::hint(ui, "Type one, or click a field in the inspector to stop when it changes.");
            if look::chip(ui, false, "Stop at any death").clicked() {
                view.toggle(Breakpoint::Death(None));
            }
        }
        for breakpoint in view.debugger.breakpoints.clone() {
            let colour = if view.debugger.stopped_by() == Some(&breakpoint) { look::GOLD } else { look::TEXT };
            let line = look::line(ui, look::body(), &[("● ", look::ALARM), (&breakpoint.to_string(), colour)]);
            if line.on_hover_text("Click to remove it").clicked() {
                view.toggle(breakpoint);
            }
        }
    });
}
