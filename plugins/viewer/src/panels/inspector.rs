//! The unit that is pinned or under the pointer: first what a player would look for, and then every declared component.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align, Align2, CollapsingHeader, FontId, Layout, Rect, RichText, Sense, Slider, Ui, vec2};
use crowntick_core::frame::UnitView;
use crowntick_core::prelude::*;
use crowntick_core::state::State;
use crowntick_probe::{Breakpoint, Debugger, Mode, brief};
use crowntick_sandbox::{Change, Thing, facts};
use serde_json::Value;

use crate::desk::View;
use crate::{icons, look};

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    let is_sandbox = view.desk.mode == Mode::Sandbox;
    let Some(id) = view.desk.hovered.or(view.desk.pinned) else {
        look::title(ui, "Inspector");
        look::hint(ui, "Point at a unit to see its figures. Click it to pin it here.");
        if is_sandbox {
            look::hint(ui, "Drag a unit to move it, and press Delete over it to remove it. Z undoes.");
            look::hint(ui, "Things go on the centre of a tile, or with Shift exactly on the pointer.");
        }
        return;
    };
    let Some(unit) = view.debugger.frame().unit(id).cloned() else {
        look::title(ui, "Inspector");
        return look::hint(ui, format!("Unit {id} is not on the field here. Step back to see it, or press Escape."));
    };
    heading(ui, view, &unit);
    if is_sandbox {
        set_hitpoints(ui, view, &unit)
    } else {
        hitpoints(ui, &unit)
    }
    // The sandbox may have taken it away just now.
    if view.debugger.frame().unit(id).is_none() {
        return;
    }
    look::list(ui, "inspector", |ui| {
        let (debugger, world) = (&*view.debugger, &*view.world);
        figures(ui, view.desk.notes.facts.get((debugger.revision(), id), || facts(debugger, world, &unit)));
        if view.debugger.inside().is_some() {
            ui.add_space(4.0);
            components(ui, view, &unit, true);
        }
        ui.add_space(2.0);
        let all = CollapsingHeader::new("Components").show_unindented(ui, |ui| components(ui, view, &unit, false));
        look::Buttons::note(ui, "Components", all.header_response.rect);
        let catalogue = view.world.get_resource::<Catalogue>().filter(|_| !view.debugger.run().is_trace());
        if let Some(definition) = catalogue.and_then(|catalogue| catalogue.get(unit.name)) {
            CollapsingHeader::new("Card data").show_unindented(ui, |ui| {
                look::line(ui, FontId::monospace(11.0), &[(&format!("{:#}", definition.source()), look::TEXT)]);
            });
        }
    });
}

fn heading(ui: &mut Ui, view: &mut View, unit: &UnitView) {
    ui.horizontal(|ui| {
        let (icon, _) = ui.allocate_exact_size(vec2(24.0, 24.0), Sense::hover());
        icons::paint(ui, &view.desk.theme, unit.name, icon);
        ui.label(
            RichText::new(format!("{} {}", unit.name, unit.id)).font(look::bold(15.0)).color(look::team(unit.team)),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let death = Breakpoint::Death(Some(unit.id));
            if view.desk.mode == Mode::Sandbox {
                if look::chip(ui, false, "Delete").clicked() && view.change(Change::Remove(Thing::Unit(unit.id))) {
                    view.desk.pinned = None;
                }
            } else if look::chip(ui, view.debugger.breakpoints.contains(&death), "Stop at its death").clicked() {
                view.toggle(death);
            }
        });
    });
}

fn hitpoints(ui: &mut Ui, unit: &UnitView) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::hover());
    let (painter, share) = (ui.painter(), (unit.hp as f32 / unit.max_hp.max(1) as f32).clamp(0.0, 1.0));
    painter.rect_filled(rect, 5.0, look::WELL);
    let left = Rect::from_min_size(rect.min, vec2(rect.width() * share, rect.height()));
    painter.rect_filled(left, 5.0, look::team(unit.team).gamma_multiply(0.55));
    let known = |field: &str, value: i32| if unit.knows(field) { value.to_string() } else { "unknown".to_owned() };
    let text = format!("{} / {}", known("hp", unit.hp), known("max_hp", unit.max_hp));
    painter.text(rect.center(), Align2::CENTER_CENTER, text, look::bold(12.5), look::TEXT);
}

fn set_hitpoints(ui: &mut Ui, view: &mut View, unit: &UnitView) {
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new("Hitpoints").color(look::DIM));
        ui.spacing_mut().slider_width = ui.available_width() - 112.0;
        let set = look::number(ui, "Hitpoints", unit.hp, |ui, hitpoints| {
            ui.add(Slider::new(hitpoints, 1..=unit.max_hp.max(1)).smart_aim(false).update_while_editing(false))
        });
        ui.label(RichText::new(format!("of {}", unit.max_hp)).color(look::DIM));
        set
    });
    row.inner.into_iter().for_each(|hitpoints| _ = view.change(Change::Hitpoints(unit.id, hitpoints)));
}

/// The figures, in two columns.
fn figures(ui: &mut Ui, facts: &[(&'static str, String)]) {
    for pair in facts.chunks(2) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
        for (column, (heading, value)) in pair.iter().enumerate() {
            let width = rect.width() / 2.0;
            let cell = Rect::from_min_size(rect.min + vec2(width * column as f32, 0.0), vec2(width - 4.0, 16.0));
            ui.painter().text(cell.left_center(), Align2::LEFT_CENTER, heading, FontId::proportional(12.0), look::DIM);
            look::fitted(ui, cell.with_min_x(cell.left() + 66.0), value, look::bold(12.5), look::TEXT);
        }
    }
}

/// Its fields, or only those that the step in hand has changed. The inspector knows none of them by name.
fn components(ui: &mut Ui, view: &mut View, unit: &UnitView, only_changed: bool) {
    let (id, debugger, world) = (unit.id, &*view.debugger, &*view.world);
    let changes = debugger.turns().iter().flat_map(|turn| &turn.changes);
    let changes: Vec<_> = changes.filter(|change| change.unit.is_some_and(|it| it.id == id)).collect();
    let mut clicked = None;
    for (field, value) in view.desk.notes.components.get((debugger.revision(), id), || fields(debugger, world, unit)) {
        let is_changed = changes.iter().any(|change| change.is_within(field));
        if only_changed && !is_changed {
            continue;
        }
        let watch = Breakpoint::Change(field.clone(), Some(id));
        let mark = if debugger.breakpoints.contains(&watch) { "● " } else { "" };
        let colour = if is_changed { look::GOLD } else { look::TEXT };
        let row = look::field(ui, field, &[(mark, look::ALARM), (&brief(field, value), colour)]);
        if !debugger.run().is_trace() && row.on_hover_text("Click to stop when it changes").clicked() {
            clicked = Some(watch);
        }
    }
    clicked.into_iter().for_each(|watch| view.toggle(watch));
}

/// The unit's state as the step in hand left it. A trace tells only what its frame holds.
fn fields(debugger: &Debugger, world: &World, unit: &UnitView) -> Vec<(String, Value)> {
    let components: Option<BTreeMap<String, Value>> = match debugger.turns().last() {
        Some(turn) => turn.state.units.get(&unit.id).cloned(),
        None if debugger.run().is_trace() => Some(crowntick_probe::recorded_fields(debugger.frame(), unit)),
        None => State::of(world).units.remove(&unit.id),
    };
    let mut fields = Vec::new();
    for (name, value) in components.unwrap_or_default() {
        match value {
            Value::Object(parts) => fields.extend(parts.into_iter().map(|(key, part)| (format!("{name}.{key}"), part))),
            whole => fields.push((name, whole)),
        }
    }
    fields
}
