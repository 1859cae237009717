//! The likeliest plays of a side, given what was seen of its hand and elixir.
//!
//! The order of the four cards that are out of the hand is all the state that a cycle has, and a deck has 1,680 such
//! queues. So this is Viterbi's algorithm over them. Each queue keeps the elixir of the cheapest way to reach it.

use std::collections::BTreeMap;

use crowntick_royale::{DECK_SIZE, HAND_SIZE, Pace};

use crate::repair::{CardId, QUEUE};

/// What speaks against a repair, in rough tenths of a log of odds. A removal costs [`removal`].
const INSERTION: i64 = 50;
/// Beside the removal, for a play that was of another card.
const RENAMING: i64 = 20;
/// For each card that was seen in the hand and is not there, and for a wrong next card.
const WRONG_CARD: i64 = 55;
const WRONG_NEXT: i64 = 35;
/// For each elixir that is amiss, up to a limit, since a collector or an ability can be the cause.
const WRONG_ELIXIR: i64 = 15;
const MOST_FOR_ELIXIR: i64 = 45;
/// How far the elixir may be from what was seen at no cost, in thousandths.
const SLACK: i64 = 500;
/// The most plays that are inserted between two rows.
const MOST_MISSED: usize = 8;
/// A way is given up if it costs this much more than the best would after the next moment, with no insertion.
const HOPELESS: i64 = 140;

type Queue = [CardId; QUEUE];

fn removal(confidence: i64) -> i64 {
    10 + confidence * 6 / 10
}

/// One row of a side. A card that is not in the deck is [`CardId::MAX`].
pub(crate) struct Moment {
    pub tick: u32,
    pub hand: Vec<CardId>,
    pub next: Option<CardId>,
    pub elixir: Option<i64>,
    /// Its play's card, and the confidence in that play, in percent.
    pub play: Option<(CardId, i64)>,
}

/// What a repair does at a moment.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    /// Before it, plays a card on a tick.
    Insert(CardId, u32),
    /// Gives its play, of this card.
    Play(CardId),
    /// Gives no play.
    Pass,
}

pub(crate) struct Verdict {
    /// Each step, with the index of its moment.
    pub steps: Vec<(usize, Step)>,
    /// The starting queues that fit those steps best.
    pub queues: Vec<Queue>,
}

#[derive(Clone, Copy)]
struct Way {
    cost: i64,
    /// The elixir in thousandths on a tick, which is that of the last moment or insertion.
    elixir: i64,
    tick: u32,
    /// Its latest step, in the list of all ways' steps.
    last: Option<usize>,
    /// Whether it has inserted a play since the last moment. That may have come later than it says.
    has_guessed: bool,
}

struct Solver<'a> {
    pace: &'a Pace<'a>,
    /// Each card's cost, in thousandths.
    costs: &'a [i64],
    /// Each step, with its moment and the step before it.
    steps: Vec<(usize, Step, Option<usize>)>,
}

fn after(queue: Queue, card: CardId) -> Queue {
    std::array::from_fn(|place| queue.get(place + 1).copied().unwrap_or(card))
}

fn hand(queue: Queue) -> impl Iterator<Item = CardId> {
    (0..DECK_SIZE as CardId).filter(move |card| !queue.contains(card))
}

impl Moment {
    /// What its cards say against a queue.
    fn against(&self, queue: Queue) -> i64 {
        let absent = self.hand.iter().filter(|card| queue.contains(card)).count() as i64;
        // While a slot waits for its card, the screen still shows that card as next.
        let is_awaited = |card| self.hand.len() < HAND_SIZE && !queue.contains(&card) && !self.hand.contains(&card);
        let is_wrong = |card| card != CardId::MAX && card != queue[0] && !is_awaited(card);
        WRONG_CARD * absent + WRONG_NEXT * i64::from(self.next.is_some_and(is_wrong))
    }
}

fn amiss(thousandths: i64) -> i64 {
    ((thousandths - SLACK).max(0) * WRONG_ELIXIR / 1000).min(MOST_FOR_ELIXIR)
}

impl Solver<'_> {
    fn waited(&self, way: Way, tick: u32) -> Way {
        let gained = self.pace.given(tick.max(way.tick)) - self.pace.given(way.tick);
        Way { elixir: (way.elixir + gained).min(self.pace.cap()), tick: tick.max(way.tick), ..way }
    }

    fn paid(&self, way: Way, card: CardId, extra: i64) -> Way {
        let left = way.elixir - self.costs[usize::from(card)];
        Way { cost: way.cost + extra + amiss(-left), elixir: left.max(0), ..way }
    }

    /// Keeps a way if it is the cheapest to its queue so far, and says whether it is.
    fn offer(&mut self, ways: &mut BTreeMap<Queue, Way>, queue: Queue, way: Way, step: (usize, Step)) -> bool {
        let is_better = ways.get(&queue).is_none_or(|known| way.cost < known.cost);
        if is_better {
            self.steps.push((step.0, step.1, way.last));
            ways.insert(queue, Way { last: Some(self.steps.len() - 1), ..way });
        }
        is_better
    }

    /// Adds the ways that have missed plays before a moment. Each goes on the first tick that can pay for it.
    fn insert(&mut self, ways: &mut BTreeMap<Queue, Way>, index: usize, moment: &Moment) {
        let until = moment.tick;
        let barred =
            |queue: &Queue| moment.play.filter(|play| queue.contains(&play.0)).map_or(0, |play| removal(play.1));
        let plain = ways.iter().map(|(queue, way)| way.cost + moment.against(*queue) + barred(queue));
        let limit = plain.min().unwrap_or(0) + HOPELESS;
        ways.retain(|_, way| way.cost <= limit);
        let mut fresh = ways.clone();
        for _ in 0..MOST_MISSED {
            for (queue, way) in std::mem::take(&mut fresh).into_iter().filter(|it| it.1.cost + INSERTION <= limit) {
                for card in hand(queue) {
                    let lacking = self.costs[usize::from(card)] - way.elixir + self.pace.given(way.tick);
                    let (mut low, mut high) = ((way.tick + 1).max(self.pace.plays().start).min(until), until);
                    while low < high {
                        let middle = low.midpoint(high);
                        (low, high) =
                            if self.pace.given(middle) < lacking { (middle + 1, high) } else { (low, middle) };
                    }
                    let way = Way { has_guessed: true, ..self.paid(self.waited(way, low), card, INSERTION) };
                    let to = after(queue, card);
                    if self.offer(ways, to, way, (index, Step::Insert(card, low))) {
                        fresh.insert(to, ways[&to]);
                    }
                }
            }
        }
    }

    fn pass(&mut self, ways: BTreeMap<Queue, Way>, index: usize, moment: &Moment) -> BTreeMap<Queue, Way> {
        let mut next = BTreeMap::new();
        for (queue, way) in ways {
            let mut way = self.waited(way, moment.tick);
            way.cost += moment.against(queue);
            if let Some(seen) = moment.elixir.map(|whole| 1000 * whole) {
                let excess = if way.has_guessed && way.elixir == self.pace.cap() { 0 } else { way.elixir - seen - 999 };
                way.cost += amiss(excess.max(seen - way.elixir));
                way.elixir = way.elixir.clamp(seen, seen + 999);
            }
            way.has_guessed = false;
            let doubt = moment.play.map_or(0, |(_, confidence)| removal(confidence));
            self.offer(&mut next, queue, Way { cost: way.cost + doubt, ..way }, (index, Step::Pass));
            for (card, (logged, _)) in hand(queue).filter_map(|card| Some((card, moment.play?))) {
                let way = self.paid(way, card, if card == logged { 0 } else { doubt + RENAMING });
                self.offer(&mut next, after(queue, card), way, (index, Step::Play(card)));
            }
        }
        next
    }
}

/// `costs` has the elixir of each of the deck's eight cards, and `late` those that never start in the hand.
pub(crate) fn likeliest(moments: &[Moment], costs: &[i64], late: &[CardId], pace: &Pace) -> Verdict {
    let digits =
        |number: usize| std::array::from_fn(|place| (number / DECK_SIZE.pow(place as u32) % DECK_SIZE) as CardId);
    let is_deal =
        |queue: &Queue| hand(*queue).count() == HAND_SIZE && late.iter().take(QUEUE).all(|it| queue.contains(it));
    let deals: Vec<Queue> = (0..DECK_SIZE.pow(QUEUE as u32)).map(digits).filter(is_deal).collect();
    let start = Way { cost: 0, elixir: pace.given(0), tick: 0, last: None, has_guessed: false };
    let mut ways: BTreeMap<_, _> = deals.iter().map(|&queue| (queue, start)).collect();
    let mut solver = Solver { pace, costs, steps: Vec::new() };
    for (index, moment) in moments.iter().enumerate() {
        // Any deal can explain the first moment, so nothing need be inserted before it but to draw a late card.
        if index > 0 || !late.is_empty() {
            solver.insert(&mut ways, index, moment);
        }
        ways = solver.pass(ways, index, moment);
    }
    let best = ways.values().min_by_key(|way| way.cost).and_then(|way| way.last);
    let backward = std::iter::successors(best, |&step| solver.steps[step].2).map(|step| solver.steps[step]);
    let mut steps: Vec<_> = backward.map(|(index, step, _)| (index, step)).collect();
    steps.reverse();

    let cost = |mut queue: Queue| {
        steps.iter().try_fold(0, |sum, &(index, step)| {
            let against = if matches!(step, Step::Insert(..)) { 0 } else { moments[index].against(queue) };
            if let Step::Insert(card, _) | Step::Play(card) = step {
                queue = (!queue.contains(&card)).then(|| after(queue, card))?;
            }
            Some(sum + against)
        })
    };
    let least = deals.iter().filter_map(|&queue| cost(queue)).min();
    Verdict { queues: deals.into_iter().filter(|&queue| cost(queue) == least).collect(), steps }
}
