//! The window's layout in each mode. Each panel has a file.

mod breakpoints;
mod changes;
mod compare;
mod counter;
mod events;
pub(crate) mod header;
mod inspector;
mod messages;
mod player;
mod schedule;
mod shelf;
mod sides;
pub(crate) mod transport;

use bevy::prelude::{Window, With, World};
use bevy_egui::egui::{self, CentralPanel, Frame, LayerId, Margin, Panel, Ui, UiBuilder};
use bevy_egui::{EguiContext, PrimaryEguiContext};
use crowntick_probe::Mode;
use crowntick_scene::Theme;

use crate::desk::{Tab, View};
use crate::look::padded;
use crate::{look, pointer};

/// The smallest layout. A smaller window shows it shrunk, and a much larger one enlarged.
const SMALLEST: egui::Vec2 = egui::vec2(1280.0, 720.0);

pub(crate) fn draw(world: &mut World) {
    View::with(world, |view| {
        if let Some(mut ui) = whole_window(view.world, &view.desk.theme) {
            lay_out(&mut ui, view);
            view.desk.is_typing = ui.ctx().text_edit_focused();
            view.world.insert_resource(look::Buttons::take(ui.ctx()));
        }
    });
}

/// The window to lay panels in, at a scale that suits its size. The first frame has none, since it only sets the fonts.
pub(crate) fn whole_window(world: &mut World, theme: &Theme) -> Option<Ui> {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let context = contexts.single_mut(world).ok()?.get_mut().clone();
    if let Ok(window) = world.query::<&Window>().single(world) {
        let fit = (window.width() / SMALLEST.x).min(window.height() / SMALLEST.y);
        context.set_zoom_factor(fit.min((fit * 10.0 / 3.0).round().max(4.0) / 4.0).max(0.5));
    }
    if !context.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default("dressed".into()), true)) {
        look::dress(&context, theme);
        return None;
    }
    let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    Some(Ui::new(context, "window".into(), whole))
}

fn lay_out(ui: &mut Ui, view: &mut View) {
    messages::refresh(ui.ctx(), view);
    if view.desk.mode != Mode::Play {
        Panel::top("header").frame(padded(12, 5)).show(ui, |ui| header::show(ui, view));
        Panel::bottom("transport").frame(padded(12, 2)).show(ui, |ui| transport::show(ui, view));
    }
    messages::faults(ui, view);
    if view.desk.mode != Mode::Play {
        side_panels(ui, view);
    }
    CentralPanel::no_frame().show(ui, |ui| pointer::follow(ui, view));
    if view.desk.mode == Mode::Play {
        player::show(ui.ctx(), view);
    }
    messages::help(ui.ctx(), view);
}

fn side_panels(ui: &mut Ui, view: &mut View) {
    let (width, height, is_sandbox) = (ui.available_width(), ui.available_height(), view.desk.mode == Mode::Sandbox);
    let section = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
    let fixed = |panel: Panel, share: f32| panel.frame(padded(12, 10)).resizable(false).exact_size(width * share);
    if !view.desk.folded[0] {
        fixed(Panel::left("left"), 0.2).show(ui, |ui| {
            if is_sandbox {
                return shelf::show(ui, view);
            }
            Panel::bottom("breakpoints").frame(section).exact_size(130.0).show(ui, |ui| breakpoints::show(ui, view));
            schedule::show(ui, view);
        });
    }
    if !view.desk.folded[1] {
        fixed(Panel::right("right"), 0.32).show(ui, |ui| {
            let lower = Panel::bottom("inspector").frame(section).resizable(false);
            lower.exact_size(height * if is_sandbox { 0.34 } else { 0.44 }).show(ui, |ui| inspector::show(ui, view));
            if is_sandbox { sandbox_tabs(ui, view) } else { debugger_tabs(ui, view) }
        });
    }
}

fn sandbox_tabs(ui: &mut Ui, view: &mut View) {
    let Some(workshop) = view.desk.sandbox() else { return };
    ui.horizontal(|ui| {
        for (name, is_counter) in [("Sides", false), ("Counter", true)] {
            if look::chip(ui, workshop.shows_counter == is_counter, name).clicked() {
                workshop.shows_counter = is_counter;
            }
        }
    });
    ui.add_space(4.0);
    let show = if workshop.shows_counter { counter::show } else { sides::show };
    egui::ScrollArea::vertical().id_salt("sandbox").auto_shrink(false).show(ui, |ui| show(ui, view));
}

fn debugger_tabs(ui: &mut Ui, view: &mut View) {
    ui.horizontal(|ui| {
        for (tab, name) in Tab::ALL {
            let waiting =
                view.debugger.turns().last().iter().flat_map(|turn| &turn.queues).map(|it| it.entries.len()).sum();
            let name = match (tab, waiting) {
                (Tab::Queues, 1usize..) => format!("{name} {waiting}"),
                _ => name.to_owned(),
            };
            if look::chip(ui, view.desk.tab == tab, name).clicked() {
                view.desk.tab = tab;
            }
        }
        if let Some(unit) = view.desk.pinned {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let chip = look::chip(ui, view.desk.keeps_to_pinned, format!("Only {unit}"));
                view.desk.keeps_to_pinned ^= chip.on_hover_text("Keep the lists to the pinned unit").clicked();
            });
        }
    });
    ui.add_space(4.0);
    match view.desk.tab {
        Tab::Events => events::show(ui, view),
        Tab::Changes => changes::show(ui, view),
        Tab::Queues => changes::show_queues(ui, view),
        Tab::Compare => compare::show(ui, view),
    }
}
