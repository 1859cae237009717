//! The bottom bar: play, pause, speed, and the timeline.

use bevy_egui::egui::{Align, Align2, FontId, Layout, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};
use crowntick_core::prelude::*;
use crowntick_core::state;
use crowntick_probe::{Breakpoint, Control, Mode, clock, describe};

use crate::desk::View;
use crate::{keyboard, look};

const SECOND: u32 = 1000 / TICK_MS as u32;

/// Icons, as triangles and bars from one x to another, in a box from -1 to 1.
enum Part {
    Triangle(f32, f32),
    Bar(f32),
}

pub(super) fn show(ui: &mut Ui, view: &mut View) {
    ui.horizontal(|ui| {
        ui.set_height(46.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        if let Some(control) = buttons(ui, view.debugger.playing) {
            view.obey(control);
        }
        ui.add_space(6.0);
        speed(ui, view, false);
        let text = if view.speed() < 1.0 { format!("1/{}", 1.0 / view.speed()) } else { format!("{}×", view.speed()) };
        ui.add_sized(vec2(28.0, 20.0), bevy_egui::egui::Label::new(RichText::new(text)));
        speed(ui, view, true);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            counter(ui, view);
            timeline(ui, view);
        });
    });
}

/// The buttons that move through time. Gives the control of the one that was clicked.
pub(crate) fn buttons(ui: &mut Ui, is_playing: bool) -> Option<Control> {
    use Part::*;
    let play = if is_playing { &[Bar(-0.5), Bar(0.5)][..] } else { &[Triangle(-0.7, 1.0)] };
    let clicks = [
        icon(ui, Control::Edge { forward: false }, &[Bar(-1.1), Triangle(0.1, -0.9), Triangle(1.2, 0.1)]),
        icon(ui, Control::Tick { forward: false }, &[Bar(0.8), Triangle(0.3, -1.0)]),
        icon(ui, Control::PlayOrPause, play),
        icon(ui, Control::Tick { forward: true }, &[Bar(-0.8), Triangle(-0.3, 1.0)]),
        icon(ui, Control::Edge { forward: true }, &[Bar(1.1), Triangle(-0.1, 0.9), Triangle(-1.2, -0.1)]),
    ];
    clicks.into_iter().flatten().next()
}

fn icon(ui: &mut Ui, control: Control, parts: &[Part]) -> Option<Control> {
    let is_main = control == Control::PlayOrPause;
    let (rect, response) =
        ui.allocate_exact_size(if is_main { vec2(42.0, 34.0) } else { vec2(28.0, 28.0) }, Sense::CLICK);
    let quiet = if response.hovered() { look::LIT } else { look::RAISED };
    let (fill, ink, size) = if is_main { (look::GOLD, look::WELL, 8.0) } else { (quiet, look::TEXT, 5.5) };
    ui.painter().rect_filled(rect, 6.0, fill);
    let at = |x: f32, y: f32| rect.center() + vec2(x, y) * size;
    ui.painter().extend(parts.iter().map(|part| match *part {
        Part::Triangle(base, tip) => {
            Shape::convex_polygon(vec![at(base, -1.0), at(tip, 0.0), at(base, 1.0)], ink, Stroke::NONE)
        }
        Part::Bar(x) => Shape::rect_filled(Rect::from_min_max(at(x - 0.22, -1.0), at(x + 0.22, 1.0)), 0.0, ink),
    }));
    response.on_hover_text(keyboard::hint(control)).clicked().then_some(control)
}

fn speed(ui: &mut Ui, view: &mut View, up: bool) {
    let control = Control::Speed { up };
    if look::chip(ui, false, if up { "+" } else { "−" }).on_hover_text(keyboard::hint(control)).clicked() {
        view.obey(control);
    }
}

fn counter(ui: &mut Ui, view: &mut View) {
    let (rect, _) = ui.allocate_exact_size(vec2(130.0, 34.0), Sense::hover());
    let (painter, tick) = (ui.painter(), view.debugger.tick());
    let hash = view.desk.notes.hash.get(view.debugger.revision(), || match view.debugger.run().is_trace() {
        true => view.debugger.frame().hash.chars().take(16).collect(),
        false => format!("{:016x}", state::hash(view.world)),
    });
    painter.text(rect.right_top(), Align2::RIGHT_TOP, format!("frame {tick}"), FontId::monospace(15.0), look::TEXT);
    painter.text(rect.right_bottom(), Align2::RIGHT_BOTTOM, hash, FontId::monospace(11.0), look::DIM);
}

fn timeline(ui: &mut Ui, view: &mut View) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 46.0), Sense::CLICK | Sense::DRAG);
    let track = Rect::from_min_size(rect.min + vec2(16.0, 4.0), vec2(rect.width() - 28.0, 26.0));
    let (first, played) = (*view.debugger.run().span().start(), view.debugger.last_frame());
    // A battle that a person plays or changes has no known end, so its scale grows by minutes.
    let last =
        if view.debugger.is_finished() { played.max(first + 1) } else { (played + 1).next_multiple_of(60 * SECOND) };
    // A sandbox is played as far as it is asked to.
    let played = if view.desk.mode == Mode::Sandbox { last } else { played };
    let x_of =
        |tick: u32| track.left() + track.width() * (tick.clamp(first, last) - first) as f32 / (last - first) as f32;
    let (painter, middle, now) = (ui.painter().clone(), track.center().y, x_of(view.debugger.tick()));
    painter.rect_filled(track, 5.0, look::WELL);
    painter.rect_filled(track.with_max_x(now), 5.0, look::RAISED);
    let step = [1, 5, 15, 30, 60, 300, 900]
        .map(|seconds| seconds * SECOND)
        .into_iter()
        .find(|step| (last - first) / step < 14);
    for tick in step.into_iter().flat_map(|step| (first.next_multiple_of(step)..=last).step_by(step as usize)) {
        painter.text(
            pos2(x_of(tick), rect.bottom()),
            Align2::CENTER_BOTTOM,
            clock(tick),
            FontId::proportional(10.5),
            look::DIM,
        );
    }

    let pointer = response.hover_pos().or(response.interact_pointer_pos());
    let mut story = Vec::new();
    for (tick, event) in view.debugger.run().events() {
        let x = x_of(*tick);
        match *event {
            BattleEvent::Played { team, .. } => {
                let side = if team == view.desk.bottom { 1.0 } else { -1.0 };
                painter.line_segment(
                    [pos2(x, middle + 2.0 * side), pos2(x, middle + 10.0 * side)],
                    (2.0, look::team(team)),
                );
            }
            BattleEvent::Died { team, kind: Kind::Tower, .. } => {
                let corners =
                    [(0.0, -8.0), (7.0, 0.0), (0.0, 8.0), (-7.0, 0.0)].map(|(dx, dy)| pos2(x + dx, middle + dy));
                painter.add(Shape::convex_polygon(corners.into(), look::team(team), (1.5, look::TEXT)));
            }
            _ => continue,
        }
        if pointer.is_some_and(|pointer| (pointer.x - x).abs() < 5.0) && story.len() < 6 {
            story.push(describe(event, |_| None));
        }
    }
    for breakpoint in &view.debugger.breakpoints {
        if let &Breakpoint::Tick(tick) = breakpoint {
            painter.circle_filled(pos2(x_of(tick), track.top()), 4.0, look::ALARM);
        }
    }
    if let Some(difference) = view.debugger.comparison().and_then(|comparison| comparison.first.as_ref()) {
        painter.hline(x_of(difference.frame)..=track.right(), track.bottom(), (2.0, look::GHOST));
    }
    painter.vline(now, track.y_range().expand(2.0), (2.0, look::GOLD));
    painter.circle_filled(pos2(now, track.top() - 1.0), 4.0, look::GOLD);

    look::Buttons::note(ui, "Timeline", track);
    let Some(pointer) = pointer else { return };
    let tick =
        first + (((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0) * (last - first) as f32).round() as u32;
    if (response.clicked() || response.dragged()) && tick.min(played) != view.debugger.tick() {
        view.debugger.seek(view.world, tick.min(played));
    }
    story.insert(0, format!("{}, frame {tick}", clock(tick)));
    response.on_hover_text_at_pointer(story.join("\n"));
}
