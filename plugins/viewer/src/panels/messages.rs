//! What floats over the board: a notice, the fault in a saved file, and the help.

use std::time::Duration;

use bevy_egui::egui::{Align2, Area, Color32, Context, Frame, Grid, Modal, Pos2, Rect, RichText, Ui, vec2};
use crowntick_probe::KEYS;

use crate::desk::{Tab, View};
use crate::look;

const NOTICE_LASTS: Duration = Duration::from_secs(5);

pub(super) fn show(context: &Context, board: Rect, view: &mut View) {
    // A breakpoint is announced once, as it stops the battle.
    let (id, stop) = ("stop".into(), view.debugger.stopped_by().map(|breakpoint| format!("Stopped at {breakpoint}")));
    if context.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), stop.is_some())) != stop.is_some()
        && let Some(stop) = stop
    {
        view.desk.tell(stop);
        view.desk.tab = if view.debugger.inside().is_some() { Tab::Changes } else { view.desk.tab };
    }
    view.desk.notice.take_if(|notice| notice.since.elapsed() > NOTICE_LASTS);
    if let Some(notice) = &view.desk.notice {
        banner(context, board, Align2::CENTER_BOTTOM, look::GOLD, |ui| _ = ui.label(&notice.text));
    }
    if let Some(fault) = &view.desk.fault {
        banner(context, board, Align2::CENTER_TOP, look::ALARM, |ui| {
            ui.label(RichText::new("That save is broken, so the last good data stays").color(look::ALARM));
            look::line(ui, look::code(), &[(&fault.chars().take(600).collect::<String>(), look::TEXT)]);
        });
    }
    if view.desk.shows_help {
        let frame = Frame::popup(&context.global_style()).inner_margin(20.0);
        view.desk.shows_help = !Modal::new("help".into()).frame(frame).show(context, help).backdrop_response.clicked();
    }
}

fn banner(context: &Context, board: Rect, edge: Align2, colour: Color32, content: impl FnOnce(&mut Ui)) {
    let place: Pos2 = edge.pos_in_rect(&board.shrink(12.0));
    let area = Area::new(format!("{edge:?}").into()).pivot(edge).fixed_pos(place).interactable(false).fade_in(false);
    area.show(context, |ui| {
        ui.set_max_width(board.width() - 48.0);
        Frame::popup(ui.style()).stroke((1.0, colour)).inner_margin(vec2(12.0, 8.0)).show(ui, content);
    });
}

fn help(ui: &mut Ui) {
    let groups: Vec<_> = KEYS.chunk_by(|one, next| one.group == next.group).collect();
    ui.set_max_width(980.0);
    ui.horizontal_top(|ui| {
        for column in [&groups[..2], &groups[2..]] {
            ui.vertical(|ui| {
                Grid::new(column[0][0].group).spacing(vec2(14.0, 5.0)).show(ui, |ui| {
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
