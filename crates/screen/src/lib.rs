//! Reads the hands, the numbers and the units in a picture of a Clash Royale match. It knows nothing of the engine.

mod arena;
mod detector;
mod digits;
mod hand;
mod layout;
mod likeness;
mod network;
mod numbers;
mod picture;
mod portraits;
mod reading;
mod screen;

pub use arena::{Arena, TOWERS};
pub use detector::Detector;
pub use layout::View;
pub use picture::{Area, Pixels, Rgb, Rgba};
pub use portraits::Portraits;
pub use reading::{Hand, Mark, Reading, Slot, Timer, Unit, tile};
pub use screen::Screen;
