//! The Clash Royale match: arena, elixir, hand, deploys, targeting, routes, contact, towers and the judge.
#![deny(clippy::float_arithmetic)]

mod abilities;
mod arena;
mod buckets;
mod button;
mod card;
mod deploying;
mod economy;
mod elixir;
mod forms;
mod judge;
mod movement;
mod offer;
mod outlines;
mod pace;
mod players;
mod plays;
mod redeal;
pub mod refusal;
mod setup;
mod tally;
mod targeting;
mod tower_troops;
mod towers;
pub mod turns;

use crowntick_mechanics::prelude::*;

pub use arena::check_inside;
pub use button::{Ability, Button};
pub use card::{Card, CardKind, Form, Rarity};
pub use deploying::{TileMask, TileMemo, legal_tap};
pub use elixir::{card_view, elixir_cap, elixir_income, hand_view};
pub use forms::check_forms;
pub use judge::{is_overtime, show_clock};
pub use movement::{Path, RouteQuery, ashore, cell_centre, plan_route};
pub use offer::cards_behind;
pub use pace::Pace;
pub use players::{DECK_SIZE, DeckCard, HAND_SIZE, Player, Players};
pub use plays::{conceal, landing, pending, play_free, ready_to_play};
pub use redeal::redeal;
pub use setup::{Lineup, LineupCard, last_start, place_unit, start};
pub use tally::{Shown, Tally};
pub use targeting::Targets;
pub use tower_troops::TowerTroop;
pub use towers::{idle_towers, rebuild_tower, set_tower, standing_towers};

/// The name of this game, for [`Data`](crowntick_core::data::Data) and [`MechanicBuilder::always_in`].
pub const ROYALE: Name = name!("royale");

/// The match's side of the commands.
pub const GAME: ActiveGame = ActiveGame(&plays::Royale);

/// Registers the match's mechanics.
pub fn plugin(app: &mut App) {
    abilities::plugin(app);
    arena::plugin(app);
    card::plugin(app);
    deploying::plugin(app);
    economy::plugin(app);
    elixir::plugin(app);
    forms::plugin(app);
    judge::plugin(app);
    movement::plugin(app);
    offer::plugin(app);
    plays::plugin(app);
    targeting::plugin(app);
    tower_troops::plugin(app);
    towers::plugin(app);
    crowntick_core::declare_order(app, ROYALE, turns::ORDER, turns::HOOKS);
}
