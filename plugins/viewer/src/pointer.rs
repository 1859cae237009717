//! What the pointer does on the board. Bevy draws the board itself, behind the panels.

use bevy_egui::egui::{CursorIcon, PointerButton, Response, Sense, Ui};
use crowntick_core::prelude::*;
use crowntick_probe::Mode;
use crowntick_sandbox::{Change, Thing};
use crowntick_scene::{Control, Spot};

use crate::desk::{Held, View};

pub(crate) fn follow(ui: &mut Ui, view: &mut View) {
    let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let pressed = ui.input(|input| input.pointer.press_origin()).zip(view.desk.lens).map(|(at, lens)| lens.spot(at));
    if let Some(spot) = pressed.filter(|_| response.drag_started_by(PointerButton::Primary)) {
        lift(view, spot);
    }
    let is_dragging = view.desk.sandbox().is_some_and(|workshop| workshop.dragged.is_some());
    let lens = match view.desk.mode {
        Mode::Play => view.desk.framing.lens(ui, area, &view.desk.stage),
        _ => view.desk.framing.follow(ui, &response, &view.desk.stage, !is_dragging && !view.desk.is_carrying),
    };
    let place = ui.input(|input| input.pointer.latest_pos()).filter(|_| ui.rect_contains_pointer(area));
    let (pointer, is_exact) = (place.map(|place| lens.spot(place)), ui.input(|input| input.modifiers.shift));
    let point = pointer.and_then(|spot| view.desk.stage.point(spot));
    let size = view.debugger.run().board().size();
    let inside = point.map(|at| Point::new(at.x.min(size.x - 1), at.y.min(size.y - 1)));
    let centre = pointer.and_then(|spot| view.desk.stage.tile_at(spot));
    view.desk.tap = if is_exact && view.desk.mode == Mode::Sandbox { inside } else { centre };
    (view.desk.lens, view.desk.pointer) = (Some(lens), pointer);

    let may_hover = !view.is_holding() && view.desk.mode != Mode::Play;
    view.desk.hovered =
        point.and(pointer).filter(|_| may_hover).and_then(|at| view.desk.stage.unit_at(view.debugger.frame(), at));
    let control = pointer.and_then(|spot| control_at(view, spot));
    if is_dragging || view.desk.is_carrying {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    } else if control.is_some() || view.desk.hovered.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    press(ui, &response, view, control);
}

fn control_at(view: &View, spot: Spot) -> Option<Control> {
    view.desk.controls.iter().find(|(rect, _)| rect.contains(spot)).map(|&(_, control)| control)
}

/// Starts to drag what is at a spot: a card of a hand, or in the sandbox a unit or a play that waits.
fn lift(view: &mut View, spot: Spot) {
    if let Some(Control::Slot { team, slot, .. }) = control_at(view, spot) {
        view.desk.held = None;
        view.pick(team, slot);
        view.desk.is_carrying = view.desk.held.is_some();
    } else if view.desk.mode == Mode::Sandbox {
        let is_tower = |unit| view.debugger.frame().unit(unit).is_some_and(|unit| unit.kind == Kind::Tower);
        let thing = view.thing_at(spot).filter(|&thing| !matches!(thing, Thing::Unit(unit) if is_tower(unit)));
        view.debugger.playing &= thing.is_none();
        view.desk.sandbox().into_iter().for_each(|workshop| workshop.dragged = thing);
    }
}

fn press(ui: &Ui, response: &Response, view: &mut View, control: Option<Control>) {
    if !ui.input(|input| input.pointer.primary_down()) {
        let (dragged, tap) = (view.desk.sandbox().and_then(|workshop| workshop.dragged.take()), view.desk.tap);
        if let Some((thing, to)) = dragged.zip(tap) {
            view.change(Change::Move(thing, to));
        } else if std::mem::take(&mut view.desk.is_carrying) {
            put_down(view);
        }
    }
    if response.secondary_clicked() {
        view.let_go();
    } else if response.clicked() {
        match control {
            Some(Control::Slot { team, slot, .. }) => view.pick(team, slot),
            Some(Control::Ability { team, card }) => _ = view.act(team, Action::Ability { card }),
            _ if put_down(view) => {}
            _ => view.desk.pinned = view.desk.hovered,
        }
    }
}

/// Plays or places what is held at the pointer. Returns false if nothing is held, or the pointer is off the board.
fn put_down(view: &mut View) -> bool {
    let Some(tap) = view.desk.tap else { return false };
    if let Some(Held { team, card, .. }) = view.desk.held {
        view.act(team, Action::Play { card, at: tap });
        return true;
    }
    let Some((team, Some(item), level)) = view.desk.sandbox().map(|it| (it.team, it.picked, it.level)) else {
        return false;
    };
    match view.desk.trials.of_shelf(view.world, team, item, level, tap).map(|preview| preview.at) {
        Ok(at) if item.is_card() => _ = view.change(Change::Play { team, card: item.name, level, at }),
        Ok(at) => _ = view.change(Change::Place { team, unit: item.name, level, at }),
        Err(fault) => view.desk.tell(fault),
    }
    true
}
