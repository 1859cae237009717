//! The `learned` bot: a trained network, run in integers. `docs/learning.md` says how it is trained.

mod file;
mod layer;
mod network;
mod odds;
mod player;

pub use file::pack;
pub use layer::WEIGHT_ONE;
pub use network::{Network, Thought};
pub(crate) use player::Learned;
pub use player::{PACE, sight_of, winning_chance};
