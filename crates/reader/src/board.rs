//! What the board says of plays: where a card went, and what an opponent with no hand on show may have played.

use crowntick_screen::{Mark, Unit};

use crate::cards::{Card, Cards};
use crate::timeline::Sample;

type Place = [f32; 2];

/// How far above a play its drop of elixir rises, in tiles, and how long it shows, in seconds.
const RISE: f32 = 3.0;
const DROP_LASTS: f64 = 1.0;
/// The seconds after a release within which its deploy clock is seen, and within which its units are.
const CLOCK_BY: f64 = 2.4;
const UNITS_BY: f64 = 3.6;
/// Marks that are closer than this, in tiles, are one.
const SAME: f32 = 1.3;
/// The summed confidence that a name needs for a play to be guessed, for each frame in which it could be seen.
const GUESS: f32 = 0.12;

fn distance(a: Place, b: Place) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Whether a place is straight above another, by so many tiles.
fn is_above(place: Place, other: Place, by: std::ops::Range<f32>) -> bool {
    (place[0] - other[0]).abs() < SAME && by.contains(&(place[1] - other[1]))
}

/// A mark that stays in one place through some frames.
struct Sign {
    mark: Mark,
    /// The first sample and the last.
    first: usize,
    last: usize,
    /// The sum of its confidences.
    weight: f32,
    is_claimed: bool,
}

/// A play that only the board shows.
pub(crate) struct Guess {
    pub card: Card,
    pub sample: usize,
    pub place: Place,
    pub confidence: f32,
}

pub(crate) struct Board<'a> {
    samples: &'a [Sample],
    cards: &'a Cards,
    signs: Vec<Sign>,
}

impl<'a> Board<'a> {
    pub fn new(samples: &'a [Sample], cards: &'a Cards) -> Self {
        let mut signs: Vec<Sign> = Vec::new();
        for (index, sample) in samples.iter().enumerate() {
            for &mark in &sample.reading.marks {
                let lasts = if mark.clock.is_some() { 4.0 } else { DROP_LASTS };
                let goes_on = |sign: &&mut Sign| {
                    let is_recent = sign.last + 1 >= index || sample.seconds - samples[sign.last].seconds < 0.5;
                    let is_same = match (sign.mark.clock, mark.clock) {
                        (Some(_), Some(_)) => distance(sign.mark.place, mark.place) < SAME,
                        (None, None) => is_above(mark.place, sign.mark.place, -0.5..RISE),
                        _ => false,
                    };
                    is_same && is_recent && sample.seconds - samples[sign.first].seconds < 0.7 * lasts
                };
                match signs.iter_mut().rev().take(50).find(goes_on) {
                    Some(sign) => {
                        // A clock is white as it appears, so its surest frame tells its side. A drop is taken at its highest.
                        let is_better = match mark.clock {
                            Some(_) => mark.confidence > sign.mark.confidence,
                            None => mark.place[1] > sign.mark.place[1],
                        };
                        sign.mark = if is_better { mark } else { sign.mark };
                        (sign.last, sign.weight) = (index, sign.weight + mark.confidence);
                    }
                    None => {
                        signs.push(Sign { mark, first: index, last: index, weight: mark.confidence, is_claimed: false })
                    }
                }
            }
        }
        Self { samples, cards, signs }
    }

    fn between(&self, earlier: usize, later: usize) -> f64 {
        self.samples[later].seconds - self.samples[earlier].seconds
    }

    /// The samples from one on, for so many seconds.
    fn following(&self, sample: usize, seconds: f64) -> impl Iterator<Item = &'a Sample> + use<'a> {
        let until = self.samples[sample].seconds + seconds;
        self.samples[sample..].iter().take_while(move |it| it.seconds <= until)
    }

    /// The sign that scores best, if any scores.
    fn best(&self, score: impl Fn(&Sign) -> Option<f32>) -> Option<usize> {
        let scored = self.signs.iter().enumerate().filter_map(|(index, sign)| Some((index, score(sign)?)));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
    }

    /// Where a card went that was let go just before a sample. Call it for plays in their order.
    pub fn place(&mut self, side: usize, card: Option<Card>, sample: usize) -> Option<Place> {
        let is_spell = card.is_some_and(|card| card.is_spell);
        let starts_within = |sign: &Sign, seconds: f64| (-0.3..=seconds).contains(&self.between(sample, sign.first));
        let drop = self.best(|sign| {
            let fits = sign.mark.clock.is_none() && !sign.is_claimed && starts_within(sign, 0.6 * DROP_LASTS);
            // What was there before is more likely scenery, or an earlier play's.
            let before = self.samples[..sign.first].last().into_iter().flat_map(|it| &it.reading.marks);
            let is_old = before.filter(|it| it.clock.is_none()).any(|it| distance(it.place, sign.mark.place) < SAME);
            fits.then_some(if is_old { 0.3 * sign.weight } else { sign.weight })
        });
        let under_drop = drop.map(|it| self.signs[it].mark.place).map(|[x, y]| [x, y - RISE]);
        let is_own_half = |place: Place| [place[1] < 17.0, place[1] > 15.0][side];
        let clock = self.best(|sign| {
            let (place, wait) = (sign.mark.place, self.between(sample, sign.first) as f32);
            let is_its = match under_drop {
                Some(under) => is_above(place, under, -2.0..RISE) && sign.last >= sample && wait <= CLOCK_BY as f32,
                None => sign.mark.clock == Some(side) && !sign.is_claimed && starts_within(sign, CLOCK_BY),
            };
            let odds = sign.weight.min(1.0) + f32::from(is_own_half(place)) - 0.4 * (wait - 0.9).abs();
            (is_its && sign.mark.clock.is_some() && !is_spell).then_some(odds)
        });
        drop.into_iter().chain(clock).for_each(|sign| self.signs[sign].is_claimed = true);
        clock.map(|it| self.signs[it].mark.place).or(under_drop).or_else(|| self.newcomer(side, card?, sample))
    }

    fn is_of(&self, unit: &Unit, card: Card) -> bool {
        self.cards.of_unit(&unit.name).is_some_and(|it| it.base == card.base)
    }

    /// Where a card's own unit first shows, away from any that was there already.
    fn newcomer(&self, side: usize, card: Card, sample: usize) -> Option<Place> {
        let is_its = |unit: &&Unit| self.is_of(unit, card) && (card.is_spell || unit.side == side);
        let before = || self.samples[sample.saturating_sub(1)].reading.units.iter().filter(is_its);
        let mut units = self.following(sample, UNITS_BY).flat_map(|it| &it.reading.units).filter(is_its);
        units.find(|unit| before().all(|old| distance(old.place, unit.place) > 4.0)).map(|unit| unit.place)
    }

    /// The card that the units near a place are most often named for in the next seconds, with the share of that vote.
    pub fn card_at(&self, place: Place, sample: usize, may_be: impl Fn(Card, &Unit) -> bool) -> Option<(Card, f32)> {
        let (mut votes, mut frames) = (Vec::<(Card, f32)>::new(), 0.0);
        for sample in self.following(sample, CLOCK_BY) {
            frames += 1.0;
            for unit in sample.reading.units.iter().filter(|unit| distance(unit.place, place) < 2.2) {
                let Some(card) = self.cards.of_unit(&unit.name).filter(|&card| may_be(card, unit)) else { continue };
                let vote = unit.confidence * unit.name_confidence;
                match votes.iter_mut().find(|known| known.0 == card) {
                    Some(known) => known.1 += vote,
                    None => votes.push((card, vote)),
                }
            }
        }
        let all: f32 = votes.iter().map(|vote| vote.1).sum();
        let (card, best) = votes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        (best >= GUESS * frames).then_some((card, best / all))
    }

    /// Whether a troop is being deployed at a place. Some land with a blast that looks like a spell.
    fn is_landing(&self, place: Place, sample: usize) -> bool {
        let is_near = |it: &Sign| distance(it.mark.place, place) < 2.0 && self.between(sample, it.first).abs() < 1.5;
        self.signs.iter().any(|sign| sign.mark.clock.is_some() && is_near(sign))
    }

    /// Red's plays: a troop or a building at each of its clocks, and each spell that is seen and is none of `blue`'s.
    pub fn guesses(&self, blue: &[(Card, usize)]) -> Vec<Guess> {
        let clocks = self.signs.iter().filter(|sign| sign.mark.clock == Some(1) && !sign.is_claimed);
        let troop = |sign: &Sign| {
            let Sign { mark: Mark { place, confidence, .. }, first: sample, .. } = *sign;
            let (card, share) = self.card_at(place, sample, |card, unit| !card.is_spell && unit.side == 1)?;
            (confidence > 0.4 && place[1] > 11.0).then_some(Guess { card, sample, place, confidence: 0.6 * share })
        };
        let mut guesses: Vec<_> = clocks.filter_map(troop).collect();
        for (sample, unit) in
            self.samples.iter().enumerate().flat_map(|(at, it)| it.reading.units.iter().map(move |unit| (at, unit)))
        {
            let Some(card) = self.cards.of_unit(&unit.name).filter(|card| card.is_spell) else { continue };
            // No spell lasts longer than this, and no card comes round sooner.
            let is_known =
                |other: Card, at: usize| other.base == card.base && (-2.0..12.0).contains(&self.between(at, sample));
            if !(blue.iter().any(|it| is_known(it.0, it.1)) || guesses.iter().any(|it| is_known(it.card, it.sample)))
                && unit.confidence * unit.name_confidence > 0.2
                && !self.is_landing(unit.place, sample)
                && self.card_at(unit.place, sample, |it, _| it == card).is_some()
            {
                guesses.push(Guess { card, sample, place: unit.place, confidence: 0.4 * unit.name_confidence });
            }
        }
        guesses.sort_by_key(|guess| guess.sample);
        // Some cards show a clock for each of their units.
        guesses
            .dedup_by(|later, earlier| later.card == earlier.card && self.between(earlier.sample, later.sample) < 3.0);
        guesses
    }
}
