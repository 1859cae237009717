//! The Clash Royale match: arena, elixir, hand, deploys, targeting, routes, contact, towers and the judge.
#![deny(clippy::float_arithmetic)]

mod arena;
mod card;
mod deploying;
mod judge;
mod movement;
mod players;
mod plays;
pub mod refusal;
mod setup;
mod targeting;
mod towers;

use crowntick_mechanics::prelude::*;

pub use card::{Card, CardKind, Rarity};
pub use deploying::TileMask;
pub use movement::{Path, RouteQuery, plan_route};
pub use players::{DECK_SIZE, DeckCard, HAND_SIZE, Player, Players, elixir_cap};
pub use setup::{Lineup, place_unit, start};

/// The name of this game, for [`Data`](crowntick_core::data::Data) and [`MechanicBuilder::always_in`].
pub const ROYALE: Name = name!("royale");

/// The match's side of the commands.
pub const GAME: ActiveGame = ActiveGame(&plays::Royale);

/// Registers the match's mechanics.
pub fn plugin(app: &mut App) {
    arena::plugin(app);
    card::plugin(app);
    deploying::plugin(app);
    judge::plugin(app);
    movement::plugin(app);
    players::plugin(app);
    plays::plugin(app);
    targeting::plugin(app);
    towers::plugin(app);
}
