//! The network. `python/crowntick/learn/_generalist.py` is the same one in floating point, layer for layer.

use std::array;

use crowntick_observe::actions::{BUTTONS, COLUMNS, ROWS, TILES};
use crowntick_observe::sight::{CARD, LANE, ONE, STATE, Sight, THING, ZONES};
use crowntick_royale::HAND_SIZE;

use super::layer::{Layer, rectified};

/// Waiting, each slot and each button.
pub(super) const CHOICES: usize = 1 + HAND_SIZE + BUTTONS;
/// The most that a zone's things add up to, so that a crowd looks like a large swarm.
const FULLEST: i16 = 8 * ONE as i16;
/// The tiles that a thing has a say in: so many rows from the first, by so many columns toward the middle.
const NEAR_ROWS: (isize, usize) = (-9, 17);
const NEAR_COLUMNS: (isize, usize) = (-6, 15);

/// The widths of the layers that read a thing or a card, a lane, the whole match, and a play.
pub(super) type Widths = [usize; 4];

macro_rules! network {
    ([$($width:ident),*] $($layer:ident: $inputs:expr => $outputs:expr,)*) => {
        /// A trained policy with its value head.
        pub struct Network {
            $($layer: Layer,)*
        }

        impl Network {
            /// Makes each layer in turn, from its name, its outputs and its inputs.
            pub(super) fn build<E>(
                [$($width),*]: Widths,
                mut layer: impl FnMut(&'static str, usize, usize) -> Result<Layer, E>,
            ) -> Result<Self, E> {
                Ok(Self { $($layer: layer(stringify!($layer), $outputs, $inputs)?,)* })
            }
        }
    };
}

network! {
    [unit, lane, trunk, placing]
    thing_in: THING => unit,
    thing_out: unit => unit,
    card_in: CARD => unit,
    card_out: unit => unit,
    player: STATE + unit => unit,
    lane: ZONES * unit + LANE => lane,
    trunk: 2 * lane + unit => trunk,
    core: trunk => trunk,
    choice: trunk => 2 + 2 * unit,
    value_in: trunk => unit,
    value_out: unit => 2,
    place_play: trunk + unit => placing,
    place_lane: lane => placing,
    half_in: placing => placing,
    half_out: placing => TILES / 2,
    place_thing: unit => placing,
    near_in: placing => placing,
    near_out: placing => NEAR_ROWS.1 * NEAR_COLUMNS.1,
}

/// What a network has made of a sight. Its heads give logits, in parts of [`ONE`].
pub struct Thought<'a> {
    network: &'a Network,
    sight: &'a Sight,
    things: Vec<Vec<i16>>,
    cards: [Vec<i16>; HAND_SIZE],
    lanes: [Vec<i16>; 2],
    core: Vec<i16>,
}

fn each_pair(first: &[i16], second: &[i16], merge: impl Fn(i16, i16) -> i16) -> Vec<i16> {
    first.iter().zip(second).map(|(&first, &second)| merge(first, second)).collect()
}

fn sum(first: Vec<i32>, second: &[i32]) -> Vec<i32> {
    first.into_iter().zip(second).map(|(first, second)| first + second).collect()
}

impl Network {
    /// Runs the layers that every head needs.
    pub fn think<'a>(&'a self, sight: &'a Sight) -> Thought<'a> {
        let thing = |figures: &[i16]| self.thing_out.rectify(&[&self.thing_in.rectify(&[figures])]);
        let things: Vec<_> = sight.things.iter().map(|it| thing(&it.figures)).collect();
        let cards = sight.cards.each_ref().map(|card| self.card_out.rectify(&[&self.card_in.rectify(&[card])]));
        let width = cards[0].len();
        let in_hand = |place: usize| cards.iter().map(|card| i32::from(card[place])).sum::<i32>() / HAND_SIZE as i32;
        let hand: Vec<_> = (0..width).map(in_hand).map(rectified).collect();
        let player = self.player.rectify(&[&sight.state, &hand]);

        let mut zones = vec![0_i16; 2 * ZONES * width];
        for (seen, thing) in sight.things.iter().zip(&things) {
            let totals = zones[seen.zone * width..].iter_mut().zip(thing);
            totals.for_each(|(total, &part)| *total = total.saturating_add(part).min(FULLEST));
        }
        let lane =
            |lane: usize| self.lane.rectify(&[&zones[lane * ZONES * width..][..ZONES * width], &sight.lanes[lane]]);
        let lanes = [0, 1].map(lane);
        let mean = each_pair(&lanes[0], &lanes[1], i16::midpoint);
        let difference = each_pair(&lanes[0], &lanes[1], |low, high| (low - high).abs());
        let whole = self.trunk.rectify(&[&mean, &difference, &player]);
        let core = each_pair(&whole, &self.core.rectify(&[&whole]), i16::saturating_add);
        Thought { network: self, sight, things, cards, lanes, core }
    }
}

impl Thought<'_> {
    /// Of waiting, of each slot and of each button.
    pub fn choices(&self) -> [i32; CHOICES] {
        let asked = self.network.choice.apply(&[&self.core]);
        let ([wait, press], (for_slots, for_buttons)) =
            ([asked[0], asked[1]], asked[2..].split_at(asked.len() / 2 - 1));
        let fit = |query: &[i32], key: &[i16]| {
            let product: i64 = query.iter().zip(key).map(|(&query, &key)| i64::from(query) * i64::from(key)).sum();
            (product / i64::from(ONE)).clamp(-1 << 24, 1 << 24) as i32
        };
        array::from_fn(|choice| match choice {
            0 => wait,
            1..=HAND_SIZE => fit(for_slots, &self.cards[choice - 1]),
            _ => press + self.sight.holders[choice - 1 - HAND_SIZE].map_or(0, |it| fit(for_buttons, &self.things[it])),
        })
    }

    /// Of each tile, for a slot's card. Each lane rates its half of the arena, and each thing the tiles round it.
    pub fn tiles(&self, slot: usize) -> [i32; TILES] {
        let network = self.network;
        let play = network.place_play.apply(&[&self.core, &self.cards[slot]]);
        let lanes = self.lanes.each_ref().map(|lane| sum(network.place_lane.apply(&[lane]), &play));
        let rate = |hidden: &[i32], first: &Layer, last: &Layer| {
            last.apply(&[&first.rectify(&[&Vec::from_iter(hidden.iter().copied().map(rectified))])])
        };
        let halves = lanes.each_ref().map(|lane| rate(lane, &network.half_in, &network.half_out));
        // A lane counts its columns from its own edge.
        let from_edge = |lane: usize, column: usize| if lane == 0 { column } else { COLUMNS - 1 - column };
        let mut tiles = array::from_fn(|tile| {
            let (row, column, lane) = (tile / COLUMNS, tile % COLUMNS, tile % COLUMNS / (COLUMNS / 2));
            halves[lane][row * COLUMNS / 2 + from_edge(lane, column)]
        });
        for (seen, thing) in self.sight.things.iter().zip(&self.things) {
            let lane = seen.zone / ZONES;
            let near =
                rate(&sum(network.place_thing.apply(&[thing]), &lanes[lane]), &network.near_in, &network.near_out);
            let moved = |from: usize, first: isize, by: usize, end| {
                (from + by).checked_add_signed(first).filter(|&it| it < end)
            };
            for (ahead, logits) in near.chunks(NEAR_COLUMNS.1).enumerate() {
                let Some(row) = moved(seen.tile / COLUMNS, NEAR_ROWS.0, ahead, ROWS) else { continue };
                for (inward, logit) in logits.iter().enumerate() {
                    if let Some(column) = moved(from_edge(lane, seen.tile % COLUMNS), NEAR_COLUMNS.0, inward, COLUMNS) {
                        tiles[row * COLUMNS + from_edge(lane, column)] += logit;
                    }
                }
            }
        }
        tiles
    }

    /// Half the logit of the chance that its side wins.
    pub fn lead(&self) -> i32 {
        self.network.value_out.apply(&[&self.network.value_in.rectify(&[&self.core])])[0]
    }
}
