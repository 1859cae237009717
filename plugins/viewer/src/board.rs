//! The board in the middle of the window, and what the pointer does on it.

use bevy::prelude::{Fixed, Time};
use bevy_egui::egui::{CursorIcon, Sense, Ui};
use crowntick_core::prelude::*;
use crowntick_scene::{Control, Ground, Moment, Overlay, Scene, Spot};

use crate::desk::{Desk, Held, View};
use crate::look;

pub(crate) fn show(ui: &mut Ui, view: &mut View) {
    let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    ui.painter().rect_filled(area, 0.0, look::backdrop(&view.desk.theme));
    let lens = view.desk.framing.follow(ui, &response, &view.desk.stage);
    let pointer = response.hover_pos().map(|place| lens.spot(place));

    // The hand moves on, and a card that has left its slot cannot stay picked.
    let frame = view.debugger.frame();
    let card_in = |held: &Held| frame.hands[held.team.index()].slots.get(held.slot).copied().flatten();
    view.desk.held.take_if(|held| card_in(held).is_none_or(|card| card.name != held.card || card.left == Some(0)));
    view.desk.hovered =
        pointer.filter(|_| view.desk.held.is_none()).and_then(|spot| view.desk.stage.unit_at(frame, spot));
    survey_ground(view);
    let scene = compose(view, pointer);
    let control = pointer.and_then(|spot| scene.control_at(spot));
    if control.is_some() || view.desk.hovered.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }

    view.desk.canvas.show(ui, view.world, &view.desk.stage, scene, lens);
    if response.secondary_clicked() {
        view.desk.held = None;
    } else if response.clicked() {
        click(view, control, pointer);
    }
}

/// Surveys the ground for the card that is held, or for the overlay, for the most restricted card of the bottom hand.
fn survey_ground(view: &mut View) {
    let View { world, debugger, desk } = view;
    let has_overlay = desk.overlays.contains(Overlay::NoDeploy) && !debugger.run().is_trace();
    let (team, cards): (_, Vec<_>) = match desk.held {
        Some(held) => (held.team, vec![held.card]),
        None => {
            let hand = debugger.frame().hands[desk.bottom.index()].slots.iter().flatten();
            (desk.bottom, hand.filter(|_| has_overlay).map(|card| card.name).collect())
        }
    };
    // The ground changes only with the buildings, and asking about every tile of a village is slow.
    let buildings = debugger.frame().units.iter().filter(|unit| unit.kind != Kind::Troop).map(|unit| unit.id);
    let wanted = (team, cards, buildings.collect());
    if desk.surveyed != wanted {
        let survey = |&card: &Name| {
            let game = world.resource::<ActiveGame>().0;
            Ground::survey(debugger.run().board(), |at| game.check_ground(world, team, card, at).is_ok())
        };
        let grounds = wanted.1.iter().map(survey).filter(|ground| desk.held.is_some() || ground.legal_tiles() > 0);
        desk.ground = grounds.min_by_key(Ground::legal_tiles);
        desk.surveyed = wanted;
    }
}

/// The centre of the tile at a spot, which is what the legal ground was surveyed at.
fn tile_at(desk: &Desk, spot: Spot) -> Option<Point> {
    desk.stage.point(spot).map(|at| Point::new(at.x / 1000 * 1000 + 500, at.y / 1000 * 1000 + 500))
}

fn compose(view: &View, pointer: Option<Spot>) -> Scene {
    let View { world, debugger, desk } = view;
    let changes = debugger.turns().iter().flat_map(|turn| &turn.changes);
    let mut marked: Vec<_> = changes.filter_map(|change| change.unit).map(|unit| unit.id).collect();
    marked.dedup();
    let mut moment = Moment::new(debugger.frame());
    moment.earlier = debugger.earlier().collect();
    moment.progress = if debugger.playing { world.resource::<Time<Fixed>>().overstep_fraction() } else { 1.0 };
    moment.overlays = desk.overlays;
    moment.marked = &marked;
    moment.selected = desk.hovered.or(desk.pinned);
    moment.ghost = debugger.ghost_frame();
    moment.ground = desk.ground.as_ref();
    moment.held = desk.held.map(|held| (held.team, held.slot));
    moment.pointer = pointer.filter(|_| desk.held.is_some()).and_then(|spot| tile_at(desk, spot));
    for team in Team::BOTH.into_iter().filter(|&team| debugger.is_seated(team)) {
        moment.names[team.index()] = "You";
    }
    desk.stage.scene(&moment)
}

fn click(view: &mut View, control: Option<Control>, pointer: Option<Spot>) {
    match (control, view.desk.held.zip(pointer.and_then(|spot| tile_at(view.desk, spot)))) {
        (Some(Control::Slot { team, slot, .. }), _) => view.pick(team, slot),
        (Some(Control::Ability { team, card }), _) => _ = view.act(team, Action::Ability { card }),
        (_, Some((Held { team, card, .. }, at))) => _ = view.act(team, Action::Play { card, at }),
        _ => view.desk.pinned = view.desk.hovered,
    }
}
