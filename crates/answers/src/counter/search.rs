//! The search. Each card, and each pair, first tries plays near the push at random, and then varies its best ones.

use std::collections::HashMap;
use std::ops::Range;

use crowntick_battle::prelude::*;

use super::goal::{Goal, Standard};
use super::push::{Push, STEP, Try};
use super::slack::{self, Slack};
use crate::Play;
use crate::driver::Work;

/// The rounds of a search, and how many of the first are all at random.
const ROUNDS: u32 = 12;
const RANDOM_ROUNDS: u32 = 4;
/// The work of one round for one card, and for a pair. A try against one troop takes some thousands.
const CARD_WORK: u64 = 70_000;
const PAIR_WORK: u64 = 400_000;
const LEAST_WORK: u64 = 1000;
/// The tries that a line keeps to vary, and how many of them may compete for being the most forgiving.
const KEPT: usize = 6;
const TILE: i32 = 1000;

/// The answers with one card, or with one pair.
struct Line {
    cards: Vec<Name>,
    /// Best first.
    best: Vec<Try>,
    /// The work of its last tries, on average.
    work: u64,
}

pub(super) struct Search<'a> {
    push: &'a Push,
    standard: Standard,
    work: &'a Work<'a>,
    /// Where each card of the hand can land.
    tiles: Vec<(Name, Vec<Point>)>,
    known: HashMap<Vec<Play>, Option<Try>>,
    chance: Chance,
}

impl<'a> Search<'a> {
    pub fn new(push: &'a Push, standard: Standard, work: &'a Work<'a>) -> Self {
        let hand = push.start().player(push.team).hand().iter().flatten();
        let tiles = hand.map(|card| (card.name, push.start().landings(push.team, card.name)));
        let tiles = tiles.filter(|(_, tiles)| !tiles.is_empty()).collect();
        Self { push, standard, work, tiles, known: HashMap::new(), chance: Chance::new(0) }
    }

    pub fn tried(&self) -> usize {
        self.known.len()
    }

    /// The most forgiving of the best tries of each line that does better than fewer cards do.
    pub fn run(&mut self, most_cards: u8, effort: u64) -> Result<Vec<(Try, Vec<Slack>)>, Fault> {
        let (standard, nothing) = (self.standard, &self.push.unanswered);
        if nothing.damage == 0 && standard.goal != Goal::King || self.push.first >= self.push.until {
            return Ok(Vec::new());
        }
        let line = |cards| Line { cards, best: Vec::new(), work: nothing.work };
        let cards: Vec<_> = self.tiles.iter().map(|(card, _)| *card).collect();
        let mut singles: Vec<_> = cards.iter().map(|&card| line(vec![card])).collect();
        let pairs = (0..cards.len()).flat_map(|one| (0..one).map(move |other| (other, one)));
        let mut pairs: Vec<_> = pairs.filter(|_| most_cards > 1).map(|(a, b)| line(vec![cards[a], cards[b]])).collect();
        let split = if pairs.is_empty() { 0.8 } else { 0.1 };
        self.explore(&mut singles, &[], CARD_WORK * effort / 100, 0.0..split)?;
        self.explore(&mut pairs, &singles, PAIR_WORK * effort / 100, split..0.8)?;

        let best_of = |line: &Line| line.best.first().map(|best| standard.rank(best));
        let mut found = Vec::new();
        for line in singles.iter().chain(&pairs) {
            let parts = singles.iter().filter(|single| line.cards.len() > 1 && line.cards.contains(&single.cards[0]));
            let to_beat = parts.filter_map(best_of).chain([standard.rank(nothing)]).min();
            if best_of(line).is_some_and(|best| Some(best) < to_beat && best[0] < i32::MAX) {
                let level = line.best.iter().filter(|it| Some(standard.rank(it)) == best_of(line));
                found.push(self.most_forgiving(level.collect())?);
            }
        }
        Ok(found)
    }

    fn explore(&mut self, lines: &mut [Line], singles: &[Line], budget: u64, span: Range<f32>) -> Result<(), Fault> {
        let (standard, done) =
            (self.standard, |round| span.start + (span.end - span.start) * round as f32 / ROUNDS as f32);
        for round in 0..ROUNDS {
            for line in &mut *lines {
                let count = (budget / line.work.max(1)).min(budget / LEAST_WORK).max(2);
                let plans: Vec<_> = (0..count).map(|_| self.propose(line, singles, round)).collect();
                let bound = line.best.get(KEPT - 1).map_or(i32::MAX, |worst| standard.bound(worst));
                let tries: Vec<_> = self.play_all(&plans, bound, done(round))?.into_iter().flatten().collect();
                line.work =
                    tries.iter().map(|it| it.work).sum::<u64>().checked_div(tries.len() as u64).unwrap_or(line.work);
                for tried in tries {
                    line.best.extend(line.best.iter().all(|kept| kept.plays != tried.plays).then_some(tried));
                }
                // Of equals, those that leave the most have the widest margin.
                line.best.sort_by_key(|it| (standard.rank(it), -it.left));
                line.best.truncate(KEPT);
            }
        }
        Ok(())
    }

    /// How each plan goes. One whose damage passes `bound` is cut short.
    fn play_all(&mut self, plans: &[Vec<Play>], bound: i32, done: f32) -> Result<Vec<Option<Try>>, Fault> {
        let (push, mut new) = (self.push, Vec::new());
        for plan in plans.iter().filter(|&plan| !self.known.contains_key(plan)) {
            new.extend((!new.contains(plan)).then(|| plan.clone()));
        }
        let tries = self.work.map(&new, done..done, |battle, plan| push.play(battle, plan, bound))?;
        self.known.extend(new.into_iter().zip(tries));
        Ok(plans.iter().map(|plan| self.known[plan].clone()).collect())
    }

    fn propose(&mut self, line: &Line, singles: &[Line], round: u32) -> Vec<Play> {
        let is_fresh = round < RANDOM_ROUNDS || line.best.is_empty() || self.below(4) == 0;
        let mut plan: Vec<_> = match is_fresh {
            true => line.cards.iter().map(|&card| self.fresh(card, singles)).collect(),
            false => {
                // The better ones are varied more often.
                let parent = self.below(line.best.len()).min(self.below(line.best.len()));
                let mut plan = line.best[parent].plays.clone();
                let varied = self.below(plan.len());
                plan[varied] = self.nudged(plan[varied]);
                plan
            }
        };
        plan.sort_by_key(|play| play.tick);
        plan
    }

    /// A play near where an attacker is or soon will be. In a pair, it is often one that did well alone.
    fn fresh(&mut self, card: Name, singles: &[Line]) -> Play {
        let alone = singles.iter().find(|single| single.cards == [card]).map_or(&[][..], |single| &single.best);
        if !alone.is_empty() && self.below(2) == 0 {
            return alone[self.below(alone.len())].plays[0];
        }
        let push = self.push;
        let tick = push.first + STEP * self.below(((push.last - push.first) / STEP + 1) as usize) as u32;
        let king = push.start().world().resource::<Seats>().own_view(push.team).point(Point::new(9000, 3000));
        let attackers = push.attackers(tick + self.below(60) as u32);
        let attacker = attackers.get(self.below(attackers.len())).copied().unwrap_or(king);
        // A building or a pull draws the push aside, toward the king.
        let aside = (king - attacker).ratio([0, 0, 1, 2][self.below(4)], 4);
        let reach = [1, 2, 3, 5][self.below(4)];
        Play { tick, card, at: self.tile_near(card, attacker + aside, reach) }
    }

    fn nudged(&mut self, play: Play) -> Play {
        let (reach, steps) = [(1, 0), (1, 1), (2, 0), (0, 2), (0, 6), (2, 4)][self.below(6)];
        let tick = play.tick.saturating_add_signed(self.within(steps) * STEP as i32);
        Play { tick: tick.max(self.push.first), at: self.tile_near(play.card, play.at, reach), ..play }
    }

    /// The tile that is nearest to a random point within so many tiles of another.
    fn tile_near(&mut self, card: Name, point: Point, reach: i32) -> Point {
        let point = point + Point::new(self.within(reach) * TILE, self.within(reach) * TILE);
        self.tiles_of(card).iter().copied().min_by_key(|&tile| (tile - point).length_squared()).unwrap_or(point)
    }

    fn tiles_of(&self, card: Name) -> &[Point] {
        self.tiles.iter().find(|(held, _)| *held == card).map_or(&[], |(_, tiles)| tiles)
    }

    fn below(&mut self, bound: usize) -> usize {
        self.chance.below(Team::Blue, bound.max(1) as u32) as usize
    }

    fn within(&mut self, reach: i32) -> i32 {
        self.below(2 * reach as usize + 1) as i32 - reach
    }

    /// Of tries that are equally good, the one whose next neighbours hold most often, with all its slack.
    fn most_forgiving(&mut self, level: Vec<&Try>) -> Result<(Try, Vec<Slack>), Fault> {
        let mut best = (i64::MIN, level[0]);
        for &tried in level.iter().filter(|_| level.len() > 1) {
            let ease = slack::ease(&self.slack(tried, slack::NEXT)?);
            best = std::cmp::max_by_key((ease, tried), best, |(ease, _)| *ease);
        }
        Ok((best.1.clone(), self.slack(best.1, slack::WIDE)?))
    }

    fn slack(&mut self, tried: &Try, reach: slack::Reach) -> Result<Vec<Slack>, Fault> {
        let (standard, first) = (self.standard, self.push.first);
        let of_play = |index: usize| {
            let tiles = self.tiles_of(tried.plays[index].card).to_vec();
            Slack::of(tried.plays[index], &tiles, first, reach, |others| {
                let with = |&other: &Play| {
                    let mut plan = tried.plays.clone();
                    plan[index] = other;
                    plan.sort_by_key(|play| play.tick);
                    plan
                };
                let plans: Vec<_> = others.iter().map(with).collect();
                let tries = self.play_all(&plans, standard.bound(tried), 0.9)?;
                let holds =
                    |it: Try, other| it.plays.contains(other) && standard.rank(&it)[0] <= standard.rank(tried)[0];
                Ok(tries.into_iter().zip(others).map(|(it, other)| it.is_some_and(|it| holds(it, other))).collect())
            })
        };
        (0..tried.plays.len()).map(of_play).collect()
    }
}
