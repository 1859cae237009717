//! Turns a Crowntick frame into shapes, and shapes into pictures.
//!
//! A [`Stage`] lays out a board. It turns a [`Moment`], which is a frame and what to show with it, into a [`Scene`]: a
//! flat list of shapes. A [`Camera`] paints those on the CPU. The window takes the same shapes in [`Layers`].

mod animation;
mod camera;
mod colour;
mod edge;
mod layers;
mod lines;
mod moment;
mod paint;
mod plane;
mod plans;
mod raster;
mod shape;
mod stage;
mod theme;

pub use animation::GifWriter;
pub use camera::{Camera, Picture};
pub use colour::Colour;
pub use layers::{Guide, Layers, Piece, sides};
pub use moment::{Ground, Moment, Overlay, Overlays};
pub use plane::{Rect, Spot};
pub use plans::{Advice, Preview};
pub use shape::{Align, Control, Figure, Outline, Scene, Shape};
pub use stage::{Panel, Stage};
pub use theme::Theme;
