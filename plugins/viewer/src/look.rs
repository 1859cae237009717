//! The panels' colours and type, and the small widgets that they share.

use bevy::prelude::Resource;
use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{self, Color32, FontFamily, FontId, Response, RichText, Stroke, TextFormat, TextStyle, Ui, vec2};
use bevy_egui::egui::{Align2, Pos2, Rect};
use crowntick_core::prelude::Team;
use crowntick_scene::Theme;

pub(crate) const PANEL: Color32 = Color32::from_rgb(25, 29, 52);
pub(crate) const WELL: Color32 = Color32::from_rgb(15, 18, 34);
pub(crate) const RAISED: Color32 = Color32::from_rgb(41, 47, 80);
pub(crate) const LIT: Color32 = Color32::from_rgb(60, 68, 110);
pub(crate) const TEXT: Color32 = Color32::from_rgb(226, 231, 240);
pub(crate) const DIM: Color32 = Color32::from_rgb(148, 156, 190);
pub(crate) const GOLD: Color32 = Color32::from_rgb(255, 200, 80);
pub(crate) const DARK_GOLD: Color32 = Color32::from_rgb(78, 64, 40);
pub(crate) const OLD: Color32 = Color32::from_rgb(240, 160, 140);
pub(crate) const NEW: Color32 = Color32::from_rgb(130, 220, 160);
pub(crate) const GHOST: Color32 = Color32::from_rgb(92, 255, 240);
pub(crate) const ELIXIR: Color32 = Color32::from_rgb(205, 70, 216);
pub(crate) const ALARM: Color32 = Color32::from_rgb(255, 110, 100);

pub(crate) fn team(team: Team) -> Color32 {
    [Color32::from_rgb(110, 175, 255), Color32::from_rgb(255, 120, 125)][team.index()]
}

/// A panel's frame.
pub(crate) fn padded(x: i8, y: i8) -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(egui::Margin::symmetric(x, y))
}

pub(crate) fn body() -> FontId {
    FontId::proportional(13.0)
}

/// The board's own font.
pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub(crate) fn code() -> FontId {
    FontId::monospace(11.5)
}

/// Sets the fonts and the style, which take effect in the next frame.
pub(crate) fn dress(context: &egui::Context, theme: &Theme) {
    let mut fonts = egui::FontDefinitions::default();
    fonts.font_data.insert("board".into(), egui::FontData::from_owned(theme.font_bytes().to_vec()).into());
    let plain = fonts.families.entry(FontFamily::Proportional).or_default();
    // The code font has the arrows.
    plain.insert(1, "Hack".into());
    let bold = [&["board".to_owned()], &plain[..]].concat();
    fonts.families.insert(FontFamily::Name("bold".into()), bold);
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        let sizes = [(TextStyle::Body, body()), (TextStyle::Button, body()), (TextStyle::Monospace, code())];
        style.text_styles.extend(sizes);
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.scroll = egui::style::ScrollStyle { bar_width: 5.0, ..egui::style::ScrollStyle::solid() };
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.weak_text_color, visuals.window_stroke) = (Some(DIM), Stroke::new(1.0, LIT));
        visuals.slider_trailing_fill = true;
        (visuals.selection.bg_fill, visuals.selection.stroke) = (DARK_GOLD, Stroke::new(1.0, GOLD));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
        let fills = [(&mut widgets.inactive, RAISED), (&mut widgets.hovered, LIT), (&mut widgets.active, LIT)];
        for (widget, fill) in fills.into_iter().chain([(&mut widgets.noninteractive, PANEL)]) {
            (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) = (fill, fill, 5.into());
            widget.fg_stroke.color = TEXT;
        }
    });
}

/// A section's title.
pub(crate) fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).font(bold(11.0)).extra_letter_spacing(1.0).color(DIM));
}

/// A sentence that says why a place is empty, or how to use it.
pub(crate) fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).size(12.0).color(DIM)).wrap());
}

/// A button that is lit while its setting is on.
pub(crate) fn chip(ui: &mut Ui, is_on: bool, text: impl Into<String>) -> Response {
    let (fill, colour) = if is_on { (DARK_GOLD, GOLD) } else { (RAISED, TEXT) };
    let text = text.into();
    let response = ui.add(egui::Button::new(RichText::new(&text).font(bold(12.0)).color(colour)).fill(fill));
    Buttons::note(ui, &text, response.rect);
    response
}

/// The buttons of the last frame by name, for the journal.
#[derive(Resource, Clone, Default)]
pub(crate) struct Buttons {
    pub places: Vec<(String, Rect)>,
    /// Where that frame had the pointer, and whether its button was down.
    pub pointer: Option<Pos2>,
    pub is_pressed: bool,
}

impl Buttons {
    pub fn note(ui: &Ui, name: &str, place: Rect) {
        if !ui.is_sizing_pass() {
            ui.data_mut(|data| {
                data.get_temp_mut_or_default::<Self>(egui::Id::NULL).places.push((name.to_owned(), place))
            });
        }
    }

    pub fn take(context: &egui::Context) -> Self {
        let Self { places, .. } = context.data_mut(|data| std::mem::take(data.get_temp_mut_or_default(egui::Id::NULL)));
        let (pointer, is_pressed) = context.input(|input| (input.pointer.latest_pos(), input.pointer.primary_down()));
        Self { places, pointer, is_pressed }
    }
}

/// A widget for a number of the battle. It gives the new number only once it is let go, since each one plays the battle
/// again.
pub(crate) fn number(
    ui: &mut Ui,
    name: &str,
    current: i32,
    widget: impl FnOnce(&mut Ui, &mut i32) -> Response,
) -> Option<i32> {
    let id = ui.id().with(name);
    let dragged_to = ui.data_mut(|data| data.remove_temp::<i32>(id));
    let mut number = dragged_to.unwrap_or(current);
    let response = widget(ui, &mut number);
    Buttons::note(ui, name, response.rect);
    if response.is_pointer_button_down_on() || response.dragged() {
        ui.data_mut(|data| data.insert_temp(id, number));
        return None;
    }
    (number != current && (dragged_to.is_some() || response.changed())).then_some(number)
}

/// A cost in elixir, on its disc.
pub(crate) fn cost(ui: &Ui, centre: Pos2, cost: i32) {
    ui.painter().circle_filled(centre, 9.0, ELIXIR);
    ui.painter().text(centre, Align2::CENTER_CENTER, cost, bold(12.0), Color32::WHITE);
}

/// Text from the left of a box. What does not fit is cut, and shows under the pointer.
pub(crate) fn fitted(ui: &Ui, place: Rect, text: &str, font: FontId, colour: Color32) {
    let mut job = LayoutJob::single_section(text.to_owned(), TextFormat::simple(font.clone(), colour));
    let max_rows = (place.height() / (font.size * 1.1)).max(1.0) as usize;
    job.wrap = TextWrapping { max_width: place.width(), max_rows, break_anywhere: max_rows == 1, ..Default::default() };
    let lines = ui.painter().layout_job(job);
    if lines.elided {
        ui.interact(place, ui.id().with(text), egui::Sense::hover()).on_hover_text(text);
    }
    ui.painter().galley(place.left_center() - vec2(0.0, lines.size().y / 2.0), lines, colour);
}

/// Pieces of text in one font and several colours, which wrap as one.
pub(crate) fn line(ui: &mut Ui, font: FontId, pieces: &[(&str, Color32)]) -> Response {
    let mut job = LayoutJob::default();
    pieces.iter().for_each(|&(text, colour)| job.append(text, 0.0, TextFormat::simple(font.clone(), colour)));
    ui.add(egui::Label::new(job).wrap().sense(egui::Sense::CLICK))
}

/// A field's name, and beside it its value, which wraps in its own column.
pub(crate) fn field(ui: &mut Ui, name: &str, value: &[(&str, Color32)]) -> Response {
    let row = ui.horizontal_top(|ui| {
        let width = ui.available_width() * 0.4;
        let name = ui.allocate_ui_with_layout(vec2(width, 0.0), egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.set_width(width);
            line(ui, code(), &[(name, DIM)])
        });
        name.inner.union(ui.vertical(|ui| line(ui, code(), value)).inner)
    });
    row.inner
}

/// A list that fills the rest of its panel, with close rows.
pub(crate) fn list(ui: &mut Ui, id: impl egui::AsIdSalt, rows: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 14.0;
        rows(ui);
    });
}
