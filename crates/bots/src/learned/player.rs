//! A network in a seat.

use std::array;
use std::sync::Arc;

use crowntick_core::data::Library;
use crowntick_mechanics::prelude::*;
use crowntick_observe::actions::{FIRST_PLAY, FIRST_PRESS, TILES, WAIT, action_of};
use crowntick_observe::sight::Sight;
use crowntick_observe::{Observations, Observer, Version};
use crowntick_royale::HAND_SIZE;

use super::network::{CHOICES, Network};
use super::odds::{draw, thousandths};
use crate::scripted::can_act;
use crate::seat::{Bot, Seat};

/// The ticks between two thoughts, in training and in play.
pub const PACE: u32 = 20;
/// Multiplies the logits of the tiles. Training needs varied tiles, and play is better with the likeliest.
const SHARPNESS: i64 = 3;

pub(crate) struct Learned {
    network: Arc<Network>,
    observer: Observer<i16>,
}

impl Learned {
    pub fn new(network: Arc<Network>) -> Self {
        Self { network, observer: Observer::default() }
    }
}

fn sight(seen: &Observations<i16>) -> Sight {
    let Observations { units, unit_features, spells, cards, enemy_cards, towers, clock, elixir, enemy_elixir, .. } =
        seen;
    Sight::of(
        [units, unit_features, spells, cards, enemy_cards, towers, clock, elixir, enemy_elixir].map(Vec::as_slice),
    )
}

/// What a network is given of a match, for one side.
pub fn sight_of(world: &World, library: &Library, team: Team) -> Sight {
    sight(&Observer::default().observation(world, library, team, Version::Two))
}

/// A side's chance of winning a match that is under way, in thousandths. Each side's view of it has half the say.
pub fn winning_chance(world: &World, library: &Library, team: Team) -> u32 {
    let [own, enemy] =
        [team, team.enemy()].map(|side| Network::shipped().think(&sight_of(world, library, side)).lead());
    thousandths(own - enemy).clamp(1, 999)
}

impl Bot for Learned {
    fn act(&mut self, seat: &mut Seat) -> Option<Action> {
        if !seat.is_due(PACE) || !can_act(seat) {
            return None;
        }
        let seen = self.observer.observation(seat.world, seat.host.library(), seat.team, Version::Two);
        let actions: [_; CHOICES] = array::from_fn(|choice| match choice {
            0 => WAIT..FIRST_PLAY,
            1..=HAND_SIZE => FIRST_PLAY + (choice - 1) * TILES..FIRST_PLAY + choice * TILES,
            _ => FIRST_PRESS + choice - 1 - HAND_SIZE..FIRST_PRESS + choice - HAND_SIZE,
        });
        let legal = |choice: usize| actions[choice].clone().filter(|&number| seen.action_mask[number] == 1);
        let sight = sight(&seen);
        let thought = self.network.think(&sight);
        let choices = (0..).zip(thought.choices().map(i64::from)).filter(|it| legal(it.0).next().is_some());
        let choice = draw(&Vec::from_iter(choices), |bound| seat.chance(bound))?;
        let mut number = actions[choice].start;
        if (1..=HAND_SIZE).contains(&choice) {
            let logits = thought.tiles(choice - 1);
            let tiles = legal(choice).map(|play| (play, SHARPNESS * i64::from(logits[play - number])));
            number = draw(&Vec::from_iter(tiles), |bound| seat.chance(bound))?;
        }
        action_of(seat.world, seat.team, number).ok().flatten()
    }
}
