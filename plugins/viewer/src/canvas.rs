//! The texture that shows the board. The camera of `capture` paints it, so the two cannot drift apart.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::{Assets, Handle, Image, World};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::egui::{self, Color32, Pos2, Ui};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};
use crowntick_scene::{Camera, Rect, Scene, Shape, Stage};

use crate::lens::Lens;

#[derive(Default)]
pub(crate) struct Canvas {
    /// The camera, with the scale and the view that it was made for.
    camera: Option<((f32, Rect), Camera)>,
    /// What the texture shows. A paused board is not painted again.
    shown: Option<Vec<Shape>>,
    image: Option<Handle<Image>>,
}

impl Canvas {
    /// Forgets the terrain, for another stage.
    pub fn wipe(&mut self) {
        self.camera = None;
    }

    /// Shows the part of a scene that the lens sees.
    pub fn show(&mut self, ui: &Ui, world: &mut World, stage: &Stage, scene: Scene, lens: Lens) {
        // Whole pixels, so that the texture is shown as it was painted.
        let (seen, density) = (lens.area.intersect(lens.scene), ui.ctx().pixels_per_point());
        let [min, max] = [seen.min, seen.max].map(|corner| (corner * density).round() / density);
        let part = Rect::between(lens.spot(min), lens.spot(max));
        if let Some(texture) = self.paint(world, stage, scene, lens.scale * density, part) {
            let whole = egui::Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
            ui.painter().image(texture, egui::Rect::from_min_max(min, max), whole, Color32::WHITE);
        }
    }

    /// Paints a part of a scene at `scale` pixels to a tile, unless that leaves no pixel or too many.
    fn paint(
        &mut self,
        world: &mut World,
        stage: &Stage,
        scene: Scene,
        scale: f32,
        view: Rect,
    ) -> Option<egui::TextureId> {
        if self.camera.as_ref().is_none_or(|(made_for, _)| *made_for != (scale, view)) {
            self.camera = Camera::cropped(stage, scale, view).ok().map(|camera| ((scale, view), camera));
            self.shown = None;
        }
        let mut images = world.resource_mut::<Assets<Image>>();
        let handle = self.image.get_or_insert_with(|| images.reserve_handle());
        if self.shown.as_ref() != Some(&scene.shapes) {
            let picture = self.camera.as_ref()?.1.shoot(&scene);
            let ((width, height), format) = (picture.size(), TextureFormat::Rgba8UnormSrgb);
            let size = Extent3d { width, height, depth_or_array_layers: 1 };
            let image = Image::new(
                size,
                TextureDimension::D2,
                picture.rgba().to_vec(),
                format,
                RenderAssetUsages::RENDER_WORLD,
            );
            images.insert(handle.id(), image).ok()?;
            self.shown = Some(scene.shapes);
        }
        Some(world.resource_mut::<EguiUserTextures>().add_image(EguiTextureHandle::Weak(handle.id())))
    }
}
