//! Puts the frame in hand on the board, with all that the person holds, has pinned or has asked.

use bevy::prelude::{Fixed, Time};
use crowntick_core::prelude::*;
use crowntick_probe::{Debugger, Mode};
use crowntick_sandbox::{Thing, Trials, advice, seen_cards};
use crowntick_scene::{Ground, Moment, Overlay, Preview};

use crate::board;
use crate::desk::{Desk, Load, View};
use crate::workshop::Workshop;

pub(crate) fn show(world: &mut World) {
    View::with(world, |view| {
        view.listen();
        // The hand moves on, and a card that has left its slot cannot stay picked.
        let hands = &view.debugger.frame().hands;
        view.desk.held.take_if(|held| {
            let card = hands[held.team.index()].slots.get(held.slot).copied().flatten();
            card.is_none_or(|card| card.name != held.card || card.left == Some(0))
        });
        take_notes(view);
        compose(view);
    });
}

/// What would go down at the pointer.
fn load(debugger: &Debugger, desk: &mut Desk) -> Option<Load> {
    let in_hand = desk.held.map(|held| Load::Hand(held.team, held.card));
    let Some(workshop) = desk.sandbox() else { return in_hand };
    match workshop.dragged {
        Some(Thing::Unit(unit)) => Some(Load::Unit(unit)),
        Some(Thing::Waiting(index)) => {
            workshop.sandbox.waiting(debugger).get(index).map(|it| Load::Waiting(it.team, it.card))
        }
        None => in_hand.or(workshop.picked.map(|item| Load::Shelf(workshop.team, item, workshop.level))),
    }
}

fn take_notes(view: &mut View) {
    let (world, debugger, desk) = (&*view.world, &*view.debugger, &mut *view.desk);
    let (load, frame) = (load(debugger, desk), debugger.frame());
    // Where a card lands changes only with the buildings, and asking about every tile of a village is slow.
    let buildings = frame.units.iter().filter(|unit| unit.kind != Kind::Troop).map(|it| (it.id, it.position()));
    let has_overlay = desk.overlays.contains(Overlay::NoDeploy) && !debugger.run().is_trace();
    let hand = frame.hands[desk.bottom.index()].slots.iter().flatten().filter(|_| has_overlay);
    let loads = load.map_or_else(|| hand.map(|card| Load::Hand(desk.bottom, card.name)).collect(), |load| vec![load]);
    let Desk { notes, trials, workshop, .. } = desk;

    // With no card in hand, the overlay shows the ground of the most restricted one.
    notes.ground.get((loads.clone(), buildings.clone().collect()), || {
        let grounds = loads.iter().filter_map(|&load| ground(world, trials, load));
        grounds.filter(|ground| load.is_some() || ground.legal_tiles() > 0).min_by_key(Ground::legal_tiles)
    });
    let wanted = load.zip(desk.tap);
    notes.preview.get(wanted.map(|(load, tap)| (load, tap, buildings.collect())), || {
        wanted.and_then(|(load, tap)| preview(world, frame, trials, load, tap))
    });
    let is_still = !debugger.playing && debugger.inside().is_none();
    notes.waiting.get((debugger.revision(), is_still), || match is_still {
        true => waiting(world, debugger, trials, workshop.as_ref()),
        false => Vec::new(),
    });
}

fn ground(world: &World, trials: &mut Trials, load: Load) -> Option<Ground> {
    match load {
        Load::Hand(team, card) => Some(Trials::ground_of_hand(world, team, card)),
        Load::Shelf(team, item, _) => trials.ground(world, team, item).ok(),
        Load::Waiting(..) | Load::Unit(_) => None,
    }
}

fn preview(world: &World, frame: &Frame, trials: &mut Trials, load: Load, tap: Point) -> Option<Preview> {
    match load {
        Load::Hand(team, card) => Some(trials.of_hand(world, team, card, tap)),
        Load::Shelf(team, item, level) => trials.of_shelf(world, team, item, level, tap).ok(),
        Load::Waiting(team, card) => trials.of_free_play(world, team, card, tap).ok(),
        Load::Unit(id) => {
            let mut unit = frame.unit(id)?.clone();
            let mut preview = Preview::new(unit.team, unit.name, tap);
            (unit.x, unit.y) = (tap.x, tap.y);
            preview.units.push(unit);
            Some(preview)
        }
    }
}

/// The plays of the next tick: in a sandbox all that are listed, and elsewhere a person's own.
fn waiting(world: &World, debugger: &Debugger, trials: &mut Trials, workshop: Option<&Workshop>) -> Vec<Preview> {
    let Some(workshop) = workshop else {
        let plays = debugger.waiting().iter().filter_map(|command| match command.action {
            Action::Play { card, at } => Some(trials.of_hand(world, command.team, card, at)),
            _ => None,
        });
        return plays.collect();
    };
    let plays = workshop.sandbox.waiting(debugger).into_iter().map(|play| match play.is_from_hand {
        true => trials.of_hand(world, play.team, play.card, play.at),
        false => (trials.of_free_play(world, play.team, play.card, play.at))
            .unwrap_or_else(|_| Preview::new(play.team, play.card, play.at)),
    });
    plays.collect()
}

fn compose(view: &mut View) {
    let bots = view.bots();
    let (debugger, desk) = (&*view.debugger, &mut *view.desk);
    let Some(lens) = desk.lens else { return };
    let is_playing_seat = desk.mode == Mode::Play;
    let marked = debugger.changed_units();
    let seen = if is_playing_seat { seen_cards(debugger, desk.bottom.enemy()) } else { Vec::new() };
    let answered = desk.sandbox().and_then(|workshop| Some((workshop.answer.as_ref()?, workshop.chosen)));
    let advice = answered.filter(|(it, _)| it.since == debugger.tick()).map(|(it, chosen)| advice(it, chosen));
    let waiting = desk.notes.waiting.last().into_iter().flatten();
    let waiting: Vec<_> = waiting.filter(|play| !is_playing_seat || play.team == desk.bottom).cloned().collect();

    let mut moment = Moment::new(debugger.frame());
    moment.earlier = debugger.earlier().collect();
    moment.progress = if debugger.playing { view.world.resource::<Time<Fixed>>().overstep_fraction() } else { 1.0 };
    (moment.overlays, moment.marked, moment.zoom) = (desk.overlays, &marked, desk.framing.zoom());
    moment.selected = desk.hovered.or(desk.pinned);
    moment.ghost = debugger.ghost_frame().filter(|_| !is_playing_seat);
    moment.ground = desk.notes.ground.last().and_then(Option::as_ref);
    moment.held = desk.held.map(|held| (held.team, held.slot));
    moment.preview = desk.notes.preview.last().and_then(Option::as_ref);
    (moment.waiting, moment.advice, moment.seen) = (&waiting, advice.as_deref().unwrap_or_default(), &seen);
    for team in Team::BOTH {
        match bots[team.index()] {
            _ if debugger.is_seated(team) => moment.names[team.index()] = "You",
            Some(bot) if is_playing_seat => moment.names[team.index()] = bot.as_str(),
            _ => {}
        }
    }
    lens.aim(view.world, &desk.stage);
    desk.controls = board::show(view.world, &desk.stage, &moment, lens.pixels());
}
