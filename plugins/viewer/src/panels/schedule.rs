//! The schedule: the phases, the mechanics in each, their times, and how much each changed in the open tick.

use std::ops::Range;

use bevy_egui::egui::{Align, Align2, FontId, Layout, Rect, Response, Sense, Ui, pos2, vec2};
use crowntick_core::prelude::*;
use crowntick_probe::{Control, Timing, Timings, Turn};

use crate::desk::{Tab, View};
use crate::{keyboard, look};

/// The times are means over a stretch of this many ticks.
const STRETCH: u32 = 200;

/// A line of the list.
struct Row {
    name: String,
    is_phase: bool,
    microseconds: f64,
    /// Its turns in the open tick.
    turns: Option<Range<usize>>,
}

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    let tick = view.debugger.tick();
    ui.horizontal(|ui| {
        look::title(
            ui,
            &if view.debugger.inside().is_some() { format!("Inside tick {tick}") } else { "The tick".into() },
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let all = look::chip(ui, view.desk.shows_all_mechanics, "Mechanics");
            view.desk.shows_all_mechanics ^= all.on_hover_text("List the mechanics of every phase").clicked();
        });
    });
    let Some(timings) = measure(view) else {
        let excuse = match view.debugger.run().is_trace() {
            true => "A trace holds frames and no phases. Open the scenario or the replay to step through a tick.",
            false => "A battle that has run away is not timed. The keys Up and Down still step through its ticks.",
        };
        return look::hint(ui, excuse);
    };
    ui.horizontal(|ui| {
        for (text, control) in [
            ("↑", Control::Phase { forward: false }),
            ("Phase ↓", Control::Phase { forward: true }),
            ("Mechanic ↓", Control::Mechanic { forward: true }),
        ] {
            if look::chip(ui, false, text).on_hover_text(keyboard::hint(control)).clicked() {
                view.obey(control);
            }
        }
    });
    ui.add_space(2.0);
    look::list(ui, "schedule", |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        list(ui, view, &timings);
    });
}

/// Times the stretch that the frame lies in. While time runs it keeps the last figures, so as not to stutter.
fn measure(view: &mut View) -> Option<Timings> {
    let span = view.debugger.run().span();
    let from = (view.debugger.tick() / STRETCH * STRETCH).min(span.end().saturating_sub(STRETCH)).max(*span.start());
    let ticks = STRETCH.min(span.end() - from);
    if view
        .desk
        .notes
        .timings
        .as_ref()
        .is_none_or(|old| (old.from, old.ticks) != (from, ticks) && !view.debugger.playing)
    {
        view.desk.notes.timings = view.debugger.run_mut().timings(from..from + ticks).ok();
    }
    view.desk.notes.timings.clone()
}

fn list(ui: &mut Ui, view: &mut View, timings: &Timings) {
    let longest = timings.phases().map(Timings::microseconds).fold(0.001, f64::max);
    let mut chosen = None;
    let find = |wanted: &dyn Fn(&Turn) -> bool| {
        let turns = &view.debugger.inside()?.0.turns;
        Some(turns.iter().position(wanted)?..turns.iter().rposition(wanted)? + 1)
    };
    if let Some(turns) = find(&|turn| turn.phase == "Commands") {
        let commands = Row { name: "Commands".into(), is_phase: true, microseconds: 0.0, turns: Some(turns) };
        chosen = row(ui, view, &commands, longest).clicked().then_some((name!("Commands"), None));
    }
    for members in timings.phases() {
        let phase = Name::new(&members[0].phase.to_string());
        let (microseconds, turns) = (Timings::microseconds(members), find(&|turn| turn.phase == phase));
        if row(ui, view, &Row { name: phase.to_string(), is_phase: true, microseconds, turns }, longest).clicked() {
            chosen = Some((phase, None));
        }
        if !view.desk.shows_all_mechanics && view.debugger.turns().iter().all(|turn| turn.phase != phase) {
            continue;
        }
        for &member in members {
            let Timing { mechanic, about, .. } = member;
            let turns = find(&|turn| (turn.phase, turn.mechanic) == (phase, mechanic));
            let line = Row {
                name: mechanic.to_string(),
                is_phase: false,
                microseconds: Timings::microseconds(&[member]),
                turns,
            };
            if row(ui, view, &line, longest).on_hover_text(about).clicked() {
                chosen = Some((phase, Some(mechanic)));
            }
        }
    }
    if timings.ticks > 0 {
        ui.add_space(4.0);
        let (whole, from, to) = (Timings::microseconds(&timings.turns), timings.from, timings.from + timings.ticks);
        look::hint(ui, format!("{whole:.1} µs a tick, frames {from} to {to}"));
    }
    if let Some((phase, mechanic)) = chosen {
        let wanted = |turn: &Turn| turn.phase == phase && mechanic.is_none_or(|mechanic| turn.mechanic == mechanic);
        let tick = view.debugger.tick();
        view.debugger.enter(view.world, tick, |it| {
            Some(it.turns.iter().position(wanted)?..it.turns.iter().rposition(wanted)? + 1)
        });
        view.desk.tab = Tab::Changes;
    }
}

fn row(ui: &mut Ui, view: &View, row: &Row, longest: f64) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), if row.is_phase { 21.0 } else { 17.0 }), Sense::CLICK);
    let inside = view.debugger.inside().zip(row.turns.clone());
    let is_here = inside.as_ref().is_some_and(|((_, shown), own)| shown == own);
    let is_ahead = inside.as_ref().is_some_and(|((_, shown), own)| own.start >= shown.end);
    let painter = ui.painter();
    if is_here || response.hovered() {
        painter.rect_filled(rect, 4.0, if is_here { look::DARK_GOLD } else { look::RAISED });
    }
    let colour = match (is_here, is_ahead) {
        (true, _) => look::GOLD,
        (_, true) => look::DIM,
        _ => look::TEXT,
    };
    let (indent, font) = if row.is_phase { (6.0, look::bold(13.0)) } else { (16.0, FontId::monospace(11.0)) };
    let name = painter.text(rect.left_center() + vec2(indent, 0.0), Align2::LEFT_CENTER, &row.name, font, colour);
    let changes = inside.map_or(0, |((report, _), own)| report.turns[own].iter().map(|turn| turn.changes.len()).sum());
    if changes > 0 {
        let (fill, ink) = if is_ahead { (look::LIT, look::TEXT) } else { (look::GOLD, look::WELL) };
        let count = painter.layout_no_wrap(changes.to_string(), look::bold(10.5), ink);
        let pill =
            Rect::from_min_size(pos2(name.right() + 6.0, rect.center().y - 6.5), vec2(count.size().x + 9.0, 13.0));
        painter.rect_filled(pill, 6.5, fill);
        painter.galley(pill.center() - count.size() / 2.0, count, ink);
    }
    if row.microseconds > 0.0 {
        let (end, time) = (rect.right_center() - vec2(4.0, 0.0), format!("{:.1}", row.microseconds));
        let length = (30.0 * row.microseconds / longest).max(1.0) as f32;
        painter.rect_filled(Rect::from_min_size(end - vec2(30.0, 3.0), vec2(length, 6.0)), 2.0, look::DIM);
        painter.text(end - vec2(35.0, 0.0), Align2::RIGHT_CENTER, time, FontId::monospace(10.5), look::DIM);
    }
    // Follow the step when it moves, and otherwise leave the scrolling to the person.
    let (id, place) = (ui.id(), (view.debugger.tick(), row.turns.clone()));
    if is_here && ui.data_mut(|data| data.get_temp(id).as_ref() != Some(&place)) {
        ui.data_mut(|data| data.insert_temp(id, place));
        response.scroll_to_me(None);
    }
    response
}
