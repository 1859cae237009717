//! Turns a screen recording of a match into what each frame shows, a match log and a scenario. It only reads files.

mod board;
mod cards;
mod frame;
mod hands;
mod log;
mod played;
mod reader;
mod report;
mod show;
mod source;
mod still;
mod timeline;
mod towers;

pub use crowntick_screen::View;
pub use frame::Frame;
pub use log::{Play, Source};
pub use played::Match;
pub use reader::{Found, Reader, Recording, videos_in};
pub use towers::TowerCheck;
