//! The emblems of cards in the panels, which the camera of `capture` paints.

use std::sync::Arc;

use bevy_egui::egui::{ColorImage, Id, Image, Rect, TextureHandle, TextureOptions, Ui};
use crowntick_core::prelude::Name;
use crowntick_scene::{Camera, Spot, Stage, Theme};

pub(crate) fn paint(ui: &Ui, theme: &Arc<Theme>, card: Name, place: Rect) {
    let pixels = (place.width() * ui.pixels_per_point()).round();
    let id = Id::new(("icon", card.key(), pixels as u32));
    let texture = ui.data(|data| data.get_temp::<TextureHandle>(id)).or_else(|| {
        let stage = Stage::blank(theme.clone(), Spot::new(1.0, 1.0));
        let picture = Camera::new(&stage, pixels).ok()?.shoot(&stage.icon(card));
        let image = ColorImage::from_rgba_unmultiplied([picture.size().0 as usize; 2], picture.rgba());
        let texture = ui.ctx().load_texture(card.as_str(), image, TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        Some(texture)
    });
    texture.iter().for_each(|texture| Image::new(texture).corner_radius(5).paint_at(ui, place));
}
