//! The few buttons and the messages of the mode for playing. They stand under the clock, clear of the board and the hand.

use bevy_egui::egui::{Align2, Area, Context, Label, RichText};
use crowntick_probe::{Control, Mode};
use crowntick_scene::Spot;

use super::header::button;
use crate::desk::View;
use crate::look;

/// The border round the scene's parts, in tiles.
const MARGIN: f32 = 0.7;

pub(super) fn show(context: &Context, view: &mut View) {
    let (Some(lens), field) = (view.desk.lens, view.desk.stage.field()) else { return };
    let (corner, width) = (lens.place(Spot::new(MARGIN, field.max.y)), (field.min.x - 2.0 * MARGIN) * lens.scale);
    let (is_playing, is_over) = (view.debugger.playing, view.debugger.frame().over);
    let area = Area::new("player".into()).pivot(Align2::LEFT_BOTTOM).fixed_pos(corner).fade_in(false);
    let shown = area.show(context, |ui| {
        ui.set_width(width);
        let (text, colour) = match &view.desk.notice {
            Some(notice) => (notice.text.as_str(), look::GOLD),
            None if is_over => ("Save the replay, or look back at the battle in the debugger.", look::DIM),
            None if !is_playing => ("Paused. Space plays on.", look::GOLD),
            None => ("Pick a card with 1 to 4, or drag it to the board.", look::DIM),
        };
        ui.add(Label::new(RichText::new(text).font(look::bold(15.0)).color(colour)).wrap());
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            let clicks = [
                button(ui, !is_playing, if is_playing { "Pause" } else { "Resume" }, Control::PlayOrPause),
                button(ui, false, "Save replay", Control::SaveReplay),
                button(ui, false, "Debugger", Control::Enter(Mode::Debugger)),
                button(ui, false, "Sandbox", Control::Enter(Mode::Sandbox)),
                button(ui, view.desk.shows_help, "Keys", Control::Help),
            ];
            clicks.into_iter().flatten().next()
        })
    });
    shown.inner.inner.into_iter().for_each(|control| view.obey(control));
}
