//! Where a scene lies in the window, how the pointer zooms and moves it, and the camera that follows.

use bevy::camera::ScalingMode;
use bevy::prelude::{Camera2d, OrthographicProjection, Projection, Transform, With, World};
use bevy_egui::egui::{Pos2, Rect, Response, Ui, Vec2, vec2};
use crowntick_scene::{Spot, Stage};

use crate::board::in_world;

const MAX_ZOOM: f32 = 8.0;

/// The part of a scene that a person has chosen to see.
#[derive(Clone, Copy)]
pub(crate) struct Framing {
    zoom: f32,
    pub pan: Vec2,
}

/// Its lengths are in the points of the panels.
#[derive(Clone, Copy)]
pub(crate) struct Lens {
    window: Rect,
    /// The whole scene, which may reach under the panels.
    scene: Rect,
    /// Points to a tile.
    pub scale: f32,
    /// Pixels to a point.
    pub density: f32,
}

impl Framing {
    pub const WHOLE: Self = Self { zoom: 1.0, pan: Vec2::ZERO };

    pub fn zoom(self) -> f32 {
        self.zoom
    }

    /// The lens on a stage that has this part of the window.
    pub fn lens(self, ui: &Ui, area: Rect, stage: &Stage) -> Lens {
        let size = vec2(stage.size().x, stage.size().y);
        let scale = (area.size() / size).min_elem().max(0.01) * self.zoom;
        let scene = Rect::from_center_size(area.center() - self.pan * scale, size * scale);
        Lens { window: ui.ctx().viewport_rect(), scene, scale, density: ui.ctx().pixels_per_point() }
    }

    /// Obeys the wheel, and a drag if that is free to move the board.
    pub fn follow(&mut self, ui: &Ui, response: &Response, stage: &Stage, may_pan: bool) -> Lens {
        let (area, size) = (response.rect, vec2(stage.size().x, stage.size().y));
        if let Some(place) = response.hover_pos() {
            let before = self.lens(ui, area, stage).spot(place);
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 250.0).exp());
            self.zoom = (self.zoom * factor).clamp(1.0, MAX_ZOOM);
            let slip = before - self.lens(ui, area, stage).spot(place);
            self.pan += vec2(slip.x, slip.y);
        }
        let (scale, drag) =
            (self.lens(ui, area, stage).scale, if may_pan { response.drag_delta() } else { Vec2::ZERO });
        let slack = ((size - area.size() / scale) / 2.0).max(Vec2::ZERO);
        self.pan = (self.pan - drag / scale).clamp(-slack, slack);
        self.lens(ui, area, stage)
    }
}

impl Lens {
    pub fn spot(self, place: Pos2) -> Spot {
        let offset = (place - self.scene.min) / self.scale;
        Spot::new(offset.x, offset.y)
    }

    pub fn place(self, spot: Spot) -> Pos2 {
        self.scene.min + vec2(spot.x, spot.y) * self.scale
    }

    /// Pixels to a tile.
    pub fn pixels(self) -> f32 {
        self.scale * self.density
    }

    /// Makes the camera, which fills the window, see the scene where the lens has it.
    pub fn aim(self, world: &mut World, stage: &Stage) {
        let (Vec2 { x: width, y: height }, middle) = (self.window.size() / self.scale, self.spot(self.window.center()));
        let mut cameras = world.query_filtered::<(&mut Transform, &mut Projection), With<Camera2d>>();
        let Some((mut transform, mut projection)) = cameras.iter_mut(world).next() else { return };
        transform.translation = in_world(stage, middle).extend(0.0);
        if let Projection::Orthographic(OrthographicProjection { scaling_mode, .. }) = &mut *projection {
            *scaling_mode = ScalingMode::Fixed { width, height };
        }
    }
}
