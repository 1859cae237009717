//! Where a scene lies in the window, and how the pointer zooms and moves it.

use bevy_egui::egui::{Pos2, Rect, Response, Ui, Vec2, vec2};
use crowntick_scene::{Spot, Stage};

const MAX_ZOOM: f32 = 8.0;

/// The part of a scene that a person has chosen to see.
#[derive(Clone, Copy)]
pub(crate) struct Framing {
    zoom: f32,
    pub pan: Vec2,
}

#[derive(Clone, Copy)]
pub(crate) struct Lens {
    /// The part of the window that is the board's.
    pub area: Rect,
    /// The whole scene, which may reach beyond that.
    pub scene: Rect,
    /// Points to a tile.
    pub scale: f32,
}

impl Framing {
    pub const WHOLE: Self = Self { zoom: 1.0, pan: Vec2::ZERO };

    fn lens(self, area: Rect, size: Vec2) -> Lens {
        let scale = (area.size() / size).min_elem().max(0.01) * self.zoom;
        Lens { area, scene: Rect::from_center_size(area.center() - self.pan * scale, size * scale), scale }
    }

    /// Obeys the wheel and a drag.
    pub fn follow(&mut self, ui: &Ui, response: &Response, stage: &Stage) -> Lens {
        let (area, size) = (response.rect, vec2(stage.size().x, stage.size().y));
        if let Some(place) = response.hover_pos() {
            let before = self.lens(area, size).spot(place);
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 250.0).exp());
            self.zoom = (self.zoom * factor).clamp(1.0, MAX_ZOOM);
            let slip = before - self.lens(area, size).spot(place);
            self.pan += vec2(slip.x, slip.y);
        }
        let scale = self.lens(area, size).scale;
        let slack = ((size - area.size() / scale) / 2.0).max(Vec2::ZERO);
        self.pan = (self.pan - response.drag_delta() / scale).clamp(-slack, slack);
        self.lens(area, size)
    }
}

impl Lens {
    pub fn spot(self, place: Pos2) -> Spot {
        let offset = (place - self.scene.min) / self.scale;
        Spot::new(offset.x, offset.y)
    }
}
