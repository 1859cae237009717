//! The top bar: the modes, what is open or the latest message, and the buttons.

use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{Align, Button, Label, Layout, PopupCloseBehavior, RichText, Sense, StrokeKind, Ui, vec2};
use crowntick_probe::{Control, Mode};
use crowntick_scene::{Overlay, Overlays};

use crate::desk::View;
use crate::{keyboard, look};

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    let mut clicks = Vec::new();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        name(ui);
        for (mode, text) in [(Mode::Play, "Play"), (Mode::Debugger, "Debugger"), (Mode::Sandbox, "Sandbox")] {
            clicks.push(button(ui, view.desk.mode == mode, text, Control::Enter(mode)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            clicks.extend([1, 0].map(|side| fold(ui, side, view.desk.folded[side])));
            clicks.push(button(ui, view.desk.shows_help, "Keys", Control::Help));
            clicks.push(button(ui, false, "Flip", Control::Flip));
            clicks.push(overlay_menu(ui, view.desk.overlays));
            ui.add_space(10.0);
            actions(ui, view, &mut clicks);
            message(ui, view);
        });
    });
    clicks.into_iter().flatten().for_each(|control| view.obey(control));
}

/// The buttons of the mode in hand, from the right.
fn actions(ui: &mut Ui, view: &mut View, clicks: &mut Vec<Option<Control>>) {
    let has_seat = view.debugger.has_seat();
    if let Some(workshop) = view.desk.sandbox() {
        let (can_undo, can_redo) = (workshop.sandbox.can_undo() || has_seat, workshop.sandbox.can_redo());
        clicks.push(button(ui, false, "Save scenario", Control::SaveReplay));
        clicks.push(button(ui, false, "Clear", Control::Clear));
        clicks.push(ui.add_enabled_ui(can_redo, |ui| button(ui, false, "Redo", Control::Redo)).inner);
        clicks.push(ui.add_enabled_ui(can_undo, |ui| button(ui, false, "Undo", Control::Undo)).inner);
    } else if !view.debugger.run().is_trace() {
        clicks.push(button(ui, false, "Save replay", Control::SaveReplay));
        let (team, is_seated) = (view.desk.bottom, view.debugger.is_seated(view.desk.bottom));
        let verb = if is_seated { "You play" } else { "Take" };
        clicks.push(button(ui, is_seated, &format!("{verb} {team}"), Control::TakeSeat));
    }
}

/// A message takes the title's place, so that it covers nothing.
fn message(ui: &mut Ui, view: &View) {
    let place = ui.available_rect_before_wrap().shrink2(vec2(10.0, 0.0)).expand2(vec2(0.0, 4.0));
    match &view.desk.notice {
        Some(notice) => look::fitted(ui, place, &notice.text, look::bold(12.0), look::GOLD),
        None => look::fitted(ui, place.shrink2(vec2(0.0, 5.0)), view.debugger.run().name(), look::body(), look::DIM),
    }
}

/// A picture of the window, whose left or right panel is lit while it is open.
fn fold(ui: &mut Ui, side: usize, is_folded: bool) -> Option<Control> {
    let (rect, response) = ui.allocate_exact_size(vec2(27.0, 22.0), Sense::CLICK);
    look::Buttons::note(ui, ["Left panel", "Right panel"][side], rect);
    let (painter, window) = (ui.painter(), rect.shrink2(vec2(6.0, 5.0)));
    painter.rect_filled(rect, 5.0, if response.hovered() { look::LIT } else { look::RAISED });
    let panel = [window.with_max_x(window.left() + 6.0), window.with_min_x(window.right() - 6.0)][side];
    painter.rect_filled(panel, 1.0, if is_folded { look::WELL } else { look::TEXT });
    painter.rect_stroke(window, 2.0, (1.0, look::TEXT), StrokeKind::Inside);
    let control = Control::Fold { right: side == 1 };
    response.on_hover_text(keyboard::hint(control)).clicked().then_some(control)
}

fn overlay_menu(ui: &mut Ui, on: Overlays) -> Option<Control> {
    let count = Overlay::ALL.into_iter().filter(|&overlay| on.contains(overlay)).count();
    let (text, colour) =
        if count > 0 { (format!("Overlays {count}"), look::GOLD) } else { ("Overlays".into(), look::TEXT) };
    let menu = MenuButton::from_button(Button::new(RichText::new(text).font(look::bold(12.0)).color(colour)));
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (response, list) = menu.config(config).ui(ui, |ui| {
        Overlay::ALL.into_iter().fold(None, |clicked, overlay| {
            let (control, name) = (Control::Overlay(overlay.name()), keyboard::hint(Control::Overlay(overlay.name())));
            let line = ui.checkbox(&mut on.contains(overlay), name).on_hover_text(overlay.meaning());
            look::Buttons::note(ui, overlay.name(), line.rect);
            clicked.or(line.clicked().then_some(control))
        })
    });
    look::Buttons::note(ui, "Overlays", response.rect);
    list.and_then(|list| list.inner)
}

fn name(ui: &mut Ui) {
    ui.label(RichText::new("Crowntick").font(look::bold(18.0)).color(look::GOLD));
    ui.add_space(8.0);
}

/// The program's name and a title, and buttons from the right. Gives the control of the one that was clicked.
pub(crate) fn bar(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui) -> Option<Control>) -> Option<Control> {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let clicked = buttons(ui);
        ui.add_space(14.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            name(ui);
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
