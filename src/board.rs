//! The board in your own Bevy app, and the way to draw on it. It needs the feature `viewer`.
//!
//! [`BoardPlugin`] draws the battle of [`BattlePlugin`](crate::BattlePlugin) with meshes and gizmos. The resource
//! [`Board`] says where each unit is drawn, in your app and in `crowntick view` alike. `examples/mod-crate` does both.

pub use crowntick_viewer::{Board, BoardPlugin, Piece, bevy};
