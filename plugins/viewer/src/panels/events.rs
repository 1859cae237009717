//! The event log, newest first. A click on an event opens its tick at the turn that raised it.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align2, FontId, ScrollArea, Sense, TextFormat, Ui, text, vec2};
use crowntick_core::prelude::*;
use crowntick_probe::{clock, describe};

use crate::desk::{Tab, View};
use crate::look;

const ROW: f32 = 15.0;

/// The unit that an event befalls.
fn subject(event: &BattleEvent) -> Option<UnitId> {
    use BattleEvent::*;
    match *event {
        Spawned { unit, .. } | Hit { victim: unit, .. } | Healed { unit, .. } | Died { unit, .. } => Some(unit),
        KingActivated { unit, .. } => Some(unit),
        _ => None,
    }
}

pub(super) fn concerns(event: &BattleEvent, unit: Option<UnitId>) -> bool {
    unit.is_none() || subject(event) == unit || matches!(event, BattleEvent::Hit { source, .. } if source.unit == unit)
}

fn side(event: &BattleEvent) -> Option<Team> {
    use BattleEvent::*;
    match *event {
        Played { team, .. } | Spawned { team, .. } | Died { team, .. } | KingActivated { team, .. } => Some(team),
        Burst { team, .. } => Some(team),
        Hit { source, .. } => Some(source.team),
        _ => None,
    }
}

fn is_minor(event: &BattleEvent) -> bool {
    use BattleEvent::*;
    matches!(event, Hit { .. } | Healed { .. } | Spawned { .. } | Burst { .. })
}

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    ui.horizontal(|ui| {
        view.desk.shows_hits ^= look::chip(ui, view.desk.shows_hits, "Hits and births").clicked();
        look::hint(ui, "Click an event to open its tick.");
    });
    let (all, filter) = (view.debugger.run().events(), view.desk.filter());
    let past = &all[..all.partition_point(|(tick, _)| *tick <= view.debugger.tick())];
    let shows_all = view.desk.shows_hits || filter.is_some();
    let shown: Vec<_> =
        past.iter().rev().filter(|(_, it)| (shows_all || !is_minor(it)) && concerns(it, filter)).collect();
    let dead = all.iter().filter(|_| shows_all).filter_map(|(_, event)| match *event {
        BattleEvent::Died { unit, name, .. } => Some((unit, name)),
        _ => None,
    });
    let names: BTreeMap<_, _> =
        dead.chain(view.debugger.frame().units.iter().map(|unit| (unit.id, unit.name))).collect();

    let mut chosen = None;
    ScrollArea::vertical().id_salt("events").auto_shrink(false).show_rows(ui, ROW, shown.len(), |ui, rows| {
        for (tick, event) in &shown[rows] {
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
            let painter = ui.painter();
            if response.hovered() {
                painter.rect_filled(rect.expand(1.0), 4.0, look::RAISED);
            }
            painter.text(rect.left_center(), Align2::LEFT_CENTER, clock(*tick), FontId::monospace(11.0), look::DIM);
            painter.circle_filled(rect.left_center() + vec2(40.0, 0.0), 3.5, side(event).map_or(look::DIM, look::team));
            let colour = match event {
                BattleEvent::Died { kind: Kind::Tower, .. } | BattleEvent::KingActivated { .. } => look::GOLD,
                BattleEvent::Played { .. } => look::TEXT,
                _ => look::DIM,
            };
            let format = TextFormat::simple(FontId::proportional(12.0), colour);
            let mut job = text::LayoutJob::single_section(describe(event, |id| names.get(&id).copied()), format);
            job.wrap = text::TextWrapping::truncate_at_width(rect.width() - 52.0);
            let line = painter.layout_job(job);
            painter.galley(rect.left_center() + vec2(50.0, -line.size().y / 2.0), line, colour);
            if response.clicked() {
                chosen = Some((*tick, event.clone()));
            }
        }
    });
    if let Some((frame, event)) = chosen {
        let opened = view.debugger.enter(view.world, frame.saturating_sub(1), |report| {
            report.turns.iter().position(|turn| turn.events.contains(&event)).map(|turn| turn..turn + 1)
        });
        if opened {
            view.desk.tab = Tab::Changes;
        } else {
            view.pause_at(frame);
        }
        view.desk.pinned = subject(&event).or(view.desk.pinned);
    }
}
