//! Every declared component of the unit that is pinned or under the pointer. It knows none of them by name.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align, CollapsingHeader, FontId, Layout, RichText, Ui};
use crowntick_core::frame::UnitView;
use crowntick_core::prelude::*;
use crowntick_core::state::State;
use crowntick_probe::{Breakpoint, Change, brief};
use serde_json::Value;

use crate::desk::View;
use crate::look;

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    let Some(id) = view.desk.hovered.or(view.desk.pinned) else {
        look::title(ui, "Inspector");
        return look::hint(ui, "Point at a unit to see all its components. Click it to pin it here.");
    };
    let Some(unit) = view.debugger.frame().unit(id).cloned() else {
        look::title(ui, "Inspector");
        return look::hint(ui, format!("Unit {id} is not on the field here. Step back to see it, or press Escape."));
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("{} {id}", unit.name)).font(look::bold(15.0)).color(look::team(unit.team)));
        ui.label(RichText::new(format!("{} / {}", unit.hp, unit.max_hp)).color(look::DIM));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let death = Breakpoint::Death(Some(id));
            if look::chip(ui, view.debugger.breakpoints.contains(&death), "Stop at its death").clicked() {
                view.toggle(death);
            }
        });
    });
    let changes = view.debugger.turns().iter().flat_map(|turn| &turn.changes);
    let changes: Vec<Change> = changes.filter(|change| change.unit.is_some_and(|it| it.id == id)).cloned().collect();
    let mut fields: Vec<(String, Value)> = Vec::new();
    for (name, value) in components(view, &unit) {
        match value {
            Value::Object(parts) => fields.extend(parts.into_iter().map(|(key, part)| (format!("{name}.{key}"), part))),
            whole => fields.push((name, whole)),
        }
    }
    let is_changed = |field: &str| changes.iter().any(|change| change.is_within(field));
    fields.sort_by_key(|(field, _)| !is_changed(field));
    look::list(ui, "inspector", |ui| {
        for (field, value) in &fields {
            let watch = Breakpoint::Change(field.clone(), Some(id));
            let mark = if view.debugger.breakpoints.contains(&watch) { "● " } else { "" };
            let colour = if is_changed(field) { look::GOLD } else { look::TEXT };
            let row = look::field(ui, field, &[(mark, look::ALARM), (&brief(field, value), colour)]);
            if !view.debugger.run().is_trace() && row.on_hover_text("Click to stop when it changes").clicked() {
                view.toggle(watch);
            }
        }
        let catalogue = view.world.get_resource::<Catalogue>().filter(|_| !view.debugger.run().is_trace());
        if let Some(definition) = catalogue.and_then(|catalogue| catalogue.get(unit.name)) {
            CollapsingHeader::new("Card data").show(ui, |ui| {
                look::line(ui, FontId::monospace(11.0), &[(&format!("{:#}", definition.source()), look::TEXT)]);
            });
        }
    });
}

/// The unit's state as the step in hand left it. A trace tells only what its frame holds.
fn components(view: &View, unit: &UnitView) -> BTreeMap<String, Value> {
    match view.debugger.turns().last() {
        Some(turn) => turn.state.units.get(&unit.id).cloned(),
        None if view.debugger.run().is_trace() => Some(crowntick_probe::recorded_fields(view.debugger.frame(), unit)),
        None => State::of(view.world).units.remove(&unit.id),
    }
    .unwrap_or_default()
}
