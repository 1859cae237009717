//! Finds a side's plays from how its hand changes. A slot empties on a drag too, so the elixir says when a card was let go.

use crowntick_battle::prelude::*;
use crowntick_royale::{DECK_SIZE, HAND_SIZE};
use crowntick_screen::{Hand, Slot};

use crate::cards::{Card, Cards};
use crate::timeline::Sample;

/// A card that was drawn flies over other slots for less than this, in seconds.
const FLIGHT: f64 = 0.9;
/// The longest that a card with a portrait is taken to go unrecognised, in seconds.
const LAPSE: f64 = 3.0;

/// A card in a hand.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Held {
    /// With whether its name is a guess.
    Named(Card, bool),
    /// By its cost.
    Nameless(u8),
}

impl Held {
    pub fn cost(self) -> u8 {
        match self {
            Self::Named(Card { cost, .. }, _) | Self::Nameless(cost) => cost,
        }
    }

    pub fn card(self) -> Option<Card> {
        if let Self::Named(card, _) = self { Some(card) } else { None }
    }

    /// What stays the same of it from one turn of the cycle to the next.
    fn identity(self) -> Result<Name, u8> {
        self.card().map(|card| card.base).ok_or(self.cost())
    }
}

/// A card's time in one slot.
#[derive(Clone, Copy)]
struct Stay {
    held: Held,
    /// The first sample that shows it, and the last.
    first: usize,
    last: usize,
}

/// A card that left the hand.
pub(crate) struct Release {
    pub held: Held,
    /// The first sample after it.
    pub sample: usize,
    /// Whether the elixir fell by about its cost.
    pub is_paid: bool,
    slot: usize,
}

/// One side's hand through a match.
pub(crate) struct Hands<'a> {
    samples: &'a [Sample],
    side: usize,
    /// The base cards that are seen most.
    pub deck: Vec<Name>,
    /// Those of them that have no portrait, and so are not named in every frame.
    guessed: Vec<Card>,
    cards: &'a Cards,
    stays: [Vec<Stay>; HAND_SIZE],
}

impl<'a> Hands<'a> {
    pub fn follow(samples: &'a [Sample], side: usize, cards: &'a Cards) -> Self {
        let mut counts: Vec<(Name, usize)> = Vec::new();
        let slots = samples.iter().flat_map(|it| &it.reading.hands[side]).flat_map(|hand| &hand.slots);
        for base in slots.clone().filter_map(|slot| Some(cards.get(slot.name())?.base)) {
            match counts.iter_mut().find(|count| count.0 == base) {
                Some(count) => count.1 += 1,
                None => counts.push((base, 1)),
            }
        }
        counts.sort_by_key(|count| std::cmp::Reverse(count.1));
        let deck = counts.iter().take(DECK_SIZE).map(|count| count.0).collect();
        let mut hands = Self { samples, side, deck, guessed: Vec::new(), cards, stays: Default::default() };
        let guessed = slots.filter(|slot| matches!(slot, Slot::Card { is_guess: true, .. }));
        hands.guessed = guessed.filter_map(|slot| hands.of_deck(slot.name())).collect();
        hands.guessed.dedup();
        hands.stays = std::array::from_fn(|slot| hands.stays_in(slot));
        hands
    }

    pub fn hand(&self, sample: usize) -> Option<&'a Hand> {
        self.samples.get(sample)?.reading.hands[self.side].as_ref()
    }

    fn of_deck(&self, name: &str) -> Option<Card> {
        self.cards.get(name).filter(|card| self.deck.contains(&card.base))
    }

    pub fn next(&self, sample: usize) -> Option<Card> {
        self.of_deck(self.hand(sample)?.next.as_ref()?)
    }

    /// What one frame shows in a slot, if it can be a card of the deck.
    fn shown(&self, sample: usize, slot: usize) -> Option<Held> {
        match &self.hand(sample)?.slots[slot] {
            Slot::Card { name, is_guess, .. } => Some(Held::Named(self.of_deck(name)?, *is_guess)),
            &Slot::Unknown { cost: Some(cost) } => match self.guessed.iter().find(|card| card.cost == cost) {
                Some(&card) => Some(Held::Named(card, true)),
                None => (self.deck.len() < DECK_SIZE).then_some(Held::Nameless(cost)),
            },
            _ => None,
        }
    }

    /// The cards of the hand in a frame, less those that are being dragged.
    pub fn held(&self, sample: usize) -> Vec<Held> {
        let stays = |slot: usize| self.stays[slot].iter().find(|stay| (stay.first..=stay.last).contains(&sample));
        let form =
            |slot: usize, stay: &Stay| self.shown(sample, slot).filter(|it| it.identity() == stay.held.identity());
        (0..HAND_SIZE).filter_map(|slot| stays(slot).map(|stay| form(slot, stay).unwrap_or(stay.held))).collect()
    }

    fn stays_in(&self, slot: usize) -> Vec<Stay> {
        let shown = (0..self.samples.len()).filter_map(|sample| Some((sample, self.shown(sample, slot)?)));
        let mut stays = joined(shown.map(|(sample, held)| Stay { held, first: sample, last: sample }));
        let time = |sample: usize| self.samples[sample.min(self.samples.len() - 1)].seconds;
        let is_real = |index: usize| {
            let (stay, before, after) = (stays[index], index.checked_sub(1).map(|it| stays[it]), stays.get(index + 1));
            let is_brief =
                time(stay.last + 1) - time(stay.first.saturating_sub(1)) < 2.0 * FLIGHT && stay.last - stay.first < 4;
            let is_between = before.zip(after).is_some_and(|(a, b)| {
                a.held.identity() == b.held.identity() && time(b.first) - time(a.last) < 8.0 * FLIGHT
            });
            let is_alike = |other: Option<Held>| other.is_some_and(|it| it.identity() == stay.held.identity());
            let lands_elsewhere =
                (0..HAND_SIZE).any(|other| other != slot && is_alike(self.shown(stay.last + 1, other)));
            // A known card may go unrecognised for a while, and then has only its cost.
            let is_lapse = |it: &Stay| {
                time(stay.last) - time(stay.first) < LAPSE
                    && it.held.cost() == stay.held.cost()
                    && (it.last + 1 == stay.first || stay.last + 1 == it.first)
            };
            match stay.held {
                Held::Nameless(_) | Held::Named(_, true) => {
                    !(is_brief || is_between || before.iter().chain(after).any(is_lapse))
                }
                Held::Named(..) => !(is_between || is_brief && lands_elsewhere),
            }
        };
        // The briefest go first, since a real stay may lie between two false ones.
        let mut suspects: Vec<_> = (0..stays.len()).filter(|&index| !is_real(index)).collect();
        suspects.sort_by_key(|&index| (stays[index].held.card().is_some(), stays[index].last - stays[index].first));
        let mut gone: Vec<usize> = Vec::new();
        for index in suspects {
            let is_explained = stays[index].held.card().is_some() && gone.iter().any(|it| it.abs_diff(index) == 1);
            gone.extend((!is_explained).then_some(index));
        }
        stays = (0..stays.len()).filter(|index| !gone.contains(index)).map(|index| stays[index]).collect();
        joined(stays.into_iter())
    }

    /// The elixir that went between a sample and the one before it. `gain` is what a side is given between two times.
    fn spent(&self, sample: usize, gain: &dyn Fn(f64, f64) -> f64) -> Option<f64> {
        let [before, now] =
            [sample - 1, sample].map(|it| Some((f64::from(self.hand(it)?.elixir), self.samples[it].elapsed)));
        let ((before, from), (now, to)) = (before?, now?);
        let gained = from.zip(to).map_or(0.0, |(from, to)| gain(from, to));
        Some((before + gained).min(10.0) - now)
    }

    /// The plays, in order.
    pub fn releases(&self, gain: &dyn Fn(f64, f64) -> f64) -> Vec<Release> {
        let mut releases = Vec::new();
        for (slot, stays) in self.stays.iter().enumerate() {
            for (index, stay) in stays.iter().enumerate() {
                let (cost, successor) = (f64::from(stay.held.cost()), stays.get(index + 1));
                let gap = stay.last + 1..=successor.map_or(self.samples.len() - 1, |it| it.first);
                let spent = gap.clone().filter_map(|sample| Some((sample, self.spent(sample, gain)?)));
                // The number is whole, so it may seem to fall by one less. Other plays may add to the fall.
                let paid = spent.filter(|it| it.1 >= (cost - 1.0).max(0.05) && (it.1 >= 0.5 || self.is_coarse(it.0)));
                let misfit = |&(sample, fall): &(usize, f64)| {
                    if self.is_coarse(sample) { 0 } else { (fall - cost).abs().round() as u32 }
                };
                let paid = paid.min_by_key(misfit);
                let is_gone = |sample: usize| self.hand(sample).is_some_and(|hand| hand.slots[slot] == Slot::Empty);
                let sample = match (paid, successor) {
                    (_, None) if !gap.clone().any(is_gone) => None,
                    (Some((sample, _)), _) => Some(sample),
                    (None, Some(_)) => Some(stay.last + 1),
                    (None, None) => None,
                };
                releases.extend(sample.map(|sample| Release {
                    held: stay.held,
                    sample,
                    is_paid: paid.is_some(),
                    slot,
                }));
            }
        }
        releases.sort_by_cached_key(|release| (release.sample, self.precedence(release)));
        releases
    }

    /// Whether so much time passed before a sample that a cheap card's cost can come back unseen.
    fn is_coarse(&self, sample: usize) -> bool {
        self.samples[sample].seconds - self.samples[sample - 1].seconds > 0.5
    }

    /// Orders the plays between two frames. The first comes back first, and its slot got the card that was next.
    fn precedence(&self, release: &Release) -> (usize, bool) {
        let is_it = |held: Held| held.identity() == release.held.identity();
        let back = (release.sample + 1..self.samples.len()).find_map(|sample| {
            let is_next = self.next(sample).is_some_and(|card| is_it(Held::Named(card, false)));
            self.held(sample).into_iter().any(is_it).then_some(2 * sample).or(is_next.then_some(2 * sample + 1))
        });
        let drawn = self.stays[release.slot].iter().find(|stay| stay.first >= release.sample);
        let next = self.next(release.sample - 1).map(|card| card.base);
        (back.unwrap_or(usize::MAX), drawn.is_none_or(|stay| stay.held.identity().ok() != next))
    }
}

/// Makes one stay of each run of the same card, which keeps the form that it had last.
fn joined(stays: impl Iterator<Item = Stay>) -> Vec<Stay> {
    stays.fold(Vec::new(), |mut joined: Vec<Stay>, stay| {
        match joined.last_mut().filter(|last| last.held.identity() == stay.held.identity()) {
            Some(last) => (last.held, last.last) = (stay.held, stay.last),
            None => joined.push(stay),
        }
        joined
    })
}
