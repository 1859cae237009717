//! What the window has to tell: a notice, a fault, and the help. Only the help covers the board.

use std::time::Duration;

use bevy_egui::egui::{Color32, Context, Frame, Grid, Modal, Panel, RichText, Ui, vec2};
use crowntick_probe::KEYS;

use crate::desk::{Tab, View};
use crate::look;

const NOTICE_LASTS: Duration = Duration::from_secs(6);

pub(super) fn refresh(context: &Context, view: &mut View) {
    // A breakpoint is announced once, as it stops the battle.
    let (id, stop) = ("stop".into(), view.debugger.stopped_by().map(|breakpoint| format!("Stopped at {breakpoint}")));
    if context.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), stop.is_some())) != stop.is_some()
        && let Some(stop) = stop
    {
        view.desk.tell(stop);
        view.desk.tab = if view.debugger.inside().is_some() { Tab::Changes } else { view.desk.tab };
    }
    view.desk.notice.take_if(|notice| notice.since.elapsed() > NOTICE_LASTS);
}

/// Each lasting fault has a strip of its own, for which the rest of the window makes room.
pub(super) fn faults(ui: &mut Ui, view: &View) {
    let runaway = view.debugger.run().soundness().err().map(|fault| fault.to_string());
    for (title, fault) in
        [("That save is broken, so the last good data stays", &view.desk.fault), ("A mod has run away", &runaway)]
    {
        let Some(fault) = fault else { continue };
        let frame = look::padded(12, 6).fill(Color32::from_rgb(66, 26, 42));
        Panel::top(title).frame(frame).resizable(false).show(ui, |ui| {
            ui.label(RichText::new(title).font(look::bold(13.0)).color(look::ALARM));
            look::line(ui, look::code(), &[(&fault.chars().take(600).collect::<String>(), look::TEXT)]);
        });
    }
}

pub(super) fn help(context: &Context, view: &mut View) {
    if view.desk.shows_help {
        let frame = Frame::popup(&context.global_style()).inner_margin(20.0);
        view.desk.shows_help = !Modal::new("help".into()).frame(frame).show(context, keys).backdrop_response.clicked();
    }
}

fn keys(ui: &mut Ui) {
    let groups: Vec<_> = KEYS.chunk_by(|one, next| one.group == next.group).collect();
    ui.set_max_width(900.0);
    ui.horizontal_top(|ui| {
        for column in [&groups[..3], &groups[3..]] {
            ui.vertical(|ui| {
                Grid::new(column[0][0].group).spacing(vec2(14.0, 3.0)).show(ui, |ui| {
                    for group in column {
                        look::title(ui, group[0].group);
                        ui.end_row();
                        for binding in *group {
                            let keys: Vec<_> = binding.keys.iter().map(|(key, _)| *key).collect();
                            ui.label(RichText::new(keys.join("  ")).font(look::code()).color(look::GOLD));
                            ui.label(binding.meaning);
                            ui.end_row();
                        }
                    }
                });
            });
            ui.add_space(16.0);
        }
    });
    ui.add_space(8.0);
    look::hint(
        ui,
        "On the board, the wheel zooms and a drag moves it. A click pins a unit, or plays the card that you hold.",
    );
}
