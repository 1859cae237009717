//! The top bar: what is open, the overlays, and the seat.

use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};
use crowntick_probe::Control;
use crowntick_scene::Overlay;

use crate::desk::View;
use crate::{keyboard, look};

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            button(ui, view, view.desk.shows_help, "Keys", Control::Help);
            if !view.debugger.run().is_trace() {
                button(ui, view, false, "Save replay", Control::SaveReplay);
                let (team, is_seated) = (view.desk.bottom, view.debugger.is_seated(view.desk.bottom));
                let verb = if is_seated { "You play" } else { "Play" };
                button(ui, view, is_seated, &format!("{verb} {team}"), Control::TakeSeat);
            }
            button(ui, view, false, "Flip", Control::Flip);
            ui.add_space(14.0);
            for overlay in Overlay::ALL.into_iter().rev() {
                let (initial, rest) = overlay.name().split_at(1);
                let (is_on, name) = (view.desk.overlays.contains(overlay), initial.to_uppercase() + rest);
                button(ui, view, is_on, &name, Control::Overlay(overlay.name()));
            }
            ui.add_space(14.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(RichText::new("Crowntick").font(look::bold(18.0)).color(look::GOLD));
                ui.add_space(8.0);
                ui.add(Label::new(RichText::new(view.debugger.run().name()).color(look::DIM)).truncate());
            });
        });
    });
}

fn button(ui: &mut Ui, view: &mut View, is_on: bool, text: &str, control: Control) {
    if look::chip(ui, is_on, text).on_hover_text(keyboard::hint(control)).clicked() {
        view.obey(control);
    }
}
