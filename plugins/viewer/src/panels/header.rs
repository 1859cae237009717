//! The top bar: what is open, the overlays, and the seat.

use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};
use crowntick_probe::Control;
use crowntick_scene::{Overlay, Overlays};

use crate::desk::View;
use crate::{keyboard, look};

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    let buttons = |ui: &mut Ui| {
        let mut clicked = button(ui, view.desk.shows_help, "Keys", Control::Help);
        if !view.debugger.run().is_trace() {
            clicked = clicked.or(button(ui, false, "Save replay", Control::SaveReplay));
            let (team, is_seated) = (view.desk.bottom, view.debugger.is_seated(view.desk.bottom));
            let verb = if is_seated { "You play" } else { "Play" };
            clicked = clicked.or(button(ui, is_seated, &format!("{verb} {team}"), Control::TakeSeat));
        }
        clicked = clicked.or(button(ui, false, "Flip", Control::Flip));
        ui.add_space(14.0);
        clicked.or(overlays(ui, view.desk.overlays, |_| true))
    };
    if let Some(control) = bar(ui, view.debugger.run().name(), buttons) {
        view.obey(control);
    }
}

/// The program's name and a title, and buttons from the right. Gives the control of the one that was clicked.
pub(crate) fn bar(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui) -> Option<Control>) -> Option<Control> {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let clicked = buttons(ui);
        ui.add_space(14.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(RichText::new("Crowntick").font(look::bold(18.0)).color(look::GOLD));
            ui.add_space(8.0);
            ui.add(Label::new(RichText::new(title).color(look::DIM)).truncate());
        });
        clicked
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

pub(crate) fn overlays(ui: &mut Ui, on: Overlays, is_offered: fn(Overlay) -> bool) -> Option<Control> {
    Overlay::ALL.into_iter().rev().filter(|&overlay| is_offered(overlay)).fold(None, |clicked, overlay| {
        let (initial, rest) = overlay.name().split_at(1);
        clicked.or(button(ui, on.contains(overlay), &(initial.to_uppercase() + rest), Control::Overlay(overlay.name())))
    })
}

pub(crate) fn button(ui: &mut Ui, is_on: bool, text: &str, control: Control) -> Option<Control> {
    look::chip(ui, is_on, text).on_hover_text(keyboard::hint(control)).clicked().then_some(control)
}
