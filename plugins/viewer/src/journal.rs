//! A line of JSON for each thing that the window has shown, by which a script can follow it and find its way in it.

use std::fs::File;
use std::io::Write;

use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use crowntick_core::prelude::{Point, UnitId};
use crowntick_core::state;
use crowntick_probe::Debugger;
use crowntick_scene::{Control, Preview};
use serde_json::{Map, Value, json};

use crate::board::Piece;
use crate::desk::Desk;
use crate::look::Buttons;

pub(crate) fn keep(app: &mut App, mut file: File, describe: fn(&World) -> Value) {
    let mut last = Value::Null;
    app.add_systems(Update, move |world: &World| {
        let line = describe(world);
        if line != last {
            // A journal that cannot be written is no reason to lose the battle.
            _ = file.write_all(format!("{line}\n").as_bytes());
            last = line;
        }
    });
}

fn count<C: Component>(world: &World) -> usize {
    world.try_query::<&C>().map_or(0, |mut found| found.iter(world).count())
}

pub(crate) fn describe(world: &World) -> Value {
    let (debugger, desk) = (world.resource::<Debugger>(), world.resource::<Desk>());
    let (turns, workshop) = (debugger.turns(), desk.workshop.as_ref());
    let picked = workshop.and_then(|workshop| workshop.picked).map(|item| item.name);
    let answer = workshop.and_then(|workshop| workshop.answer.as_ref());
    json!({
        "tick": debugger.tick(),
        "playing": debugger.playing,
        "mode": format!("{:?}", desk.mode).to_lowercase(),
        "phase": turns.first().map(|turn| turn.phase),
        "mechanics": turns.iter().map(|turn| turn.mechanic).collect::<Vec<_>>(),
        "changes": turns.iter().map(|turn| turn.changes.len()).sum::<usize>(),
        "hash": (!debugger.run().is_trace()).then(|| format!("{:016x}", state::hash(world))),
        "entities": count::<UnitId>(world),
        "pieces": count::<Piece>(world),
        "pinned": desk.pinned,
        "breakpoints": debugger.breakpoints.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "bots": desk.notes.bots.last(),
        "held": desk.held.map(|held| held.card).or(picked),
        "preview": desk.notes.preview.last().and_then(Option::as_ref).map(preview),
        "waiting": desk.notes.waiting.last().into_iter().flatten().map(preview).collect::<Vec<_>>(),
        "typing": desk.is_typing,
        "searching": workshop.is_some_and(|workshop| workshop.search_job.is_some()),
        "answers": answer.map(|answer| &answer.answers),
        "notice": desk.notice.as_ref().map(|notice| &notice.text),
        "fault": desk.fault.clone().or_else(|| Some(debugger.run().soundness().err()?.to_string())),
        "pixels": pixels(world, desk),
    })
}

fn preview(preview: &Preview) -> Value {
    let Preview { card, at, radius, objection, units, .. } = preview;
    json!({"card": card, "at": at, "radius": radius, "units": units.len(), "objection": objection})
}

/// Where things are in the window: the board's points (0, 0) and (1000, 1000), the hands' cards, the buttons and the pointer.
fn pixels(world: &World, desk: &Desk) -> Option<Value> {
    let lens = desk.lens?;
    let pixel =
        |place: Pos2| json!([place.x, place.y].map(|it| (f64::from(it * lens.density) * 100.0).round() / 100.0));
    let board = [0, 1000].map(|it| pixel(lens.place(desk.stage.spot(Point::new(it, it)))));
    let cards = desk.controls.iter().filter_map(|(rect, control)| match control {
        Control::Slot { team, card, .. } => Some((format!("{team} {card}"), pixel(lens.place(rect.centre())))),
        _ => None,
    });
    let Buttons { places, pointer, is_pressed } = world.resource();
    let buttons = places.iter().map(|(name, rect)| (name.clone(), pixel(rect.center())));
    let (cards, buttons, pointer) = (Map::from_iter(cards), Map::from_iter(buttons), pointer.map(pixel));
    Some(json!({"board": board, "cards": cards, "buttons": buttons, "pointer": pointer, "pressed": is_pressed}))
}
