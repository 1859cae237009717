//! A part of a board under a title and a line that explains it.

use crowntick_core::data::Fault;
use crowntick_pictures::{Align, Camera, Colour, Picture, Rect, Scene, Shape, Spot, Stage, Theme};

/// A colour of the theme.
pub fn ink(theme: &Theme, name: &str) -> Colour {
    theme.colour(name).unwrap_or(Colour::WHITE)
}

/// A picture that is yet to be taken.
#[derive(Clone)]
pub struct Poster {
    /// Its board.
    pub stage: Stage,
    /// What is on the board. Add shapes to it.
    pub scene: Scene,
    /// The part that shows.
    pub view: Rect,
    /// The length of the picture's longer side.
    pub pixels: f32,
    /// Its title, and the line below.
    pub caption: [String; 2],
}

impl Poster {
    /// The whole of a stage, with no caption yet.
    pub fn new(stage: Stage, scene: Scene) -> Self {
        let view = Rect::between(Spot::default(), stage.size());
        Self { stage, scene, view, pixels: 1000.0, caption: Default::default() }
    }

    /// The same, under a title and a line.
    pub fn captioned(self, title: impl Into<String>, note: impl Into<String>) -> Self {
        Self { caption: [title.into(), note.into()], ..self }
    }

    pub(crate) fn title(&self) -> &str {
        &self.caption[0]
    }

    /// Where the caption lies. A tall picture shows smaller, so it gets larger letters.
    fn band(&self) -> Rect {
        let size = self.view.size();
        let height = 0.1 * size.x.max(size.y.min(1.4 * size.x));
        Rect::sized(self.view.min - Spot::new(0.0, height), size.x, height)
    }

    /// A camera for it, and for later scenes of its stage.
    pub fn camera(&self) -> Result<Camera, Fault> {
        let view = Rect::between(self.band().min, self.view.max);
        Camera::cropped(&self.stage, self.pixels / view.size().x.max(view.size().y), view)
    }

    /// Its scene, with the caption.
    pub fn captioned_scene(&self) -> Scene {
        let (theme, band, mut scene) = (self.stage.theme(), self.band(), self.scene.clone());
        let Spot { x: width, y: height } = band.size();
        // The picture's last column of pixels may lie partly beyond the view.
        let cover = Rect::between(band.min - Spot::new(1.0, 1.0), band.max + Spot::new(1.0, 0.0));
        scene.shapes.push(Shape::rect(cover, 0.0).fill(theme.background()));
        for (text, (colour, size, depth)) in self.caption.iter().zip([("text", 0.34, 0.35), ("muted", 0.21, 0.75)]) {
            let size = (height * size).min(width * 0.94 / theme.text_width(text, 1.0).max(1.0));
            let at = band.min + Spot::new(0.03 * width, depth * height);
            scene.shapes.push(Shape::text(text, at, size, Align::Left).fill(ink(theme, colour)));
        }
        scene
    }

    /// Takes the picture.
    pub fn shoot(&self) -> Result<Picture, Fault> {
        Ok(self.camera()?.shoot(&self.captioned_scene()))
    }
}
