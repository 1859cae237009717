//! Looks for the plays where another did much better.
//!
//! Each choice is followed by a short game between bots, whose end the `learned` bot judges. Many choices get a few games,
//! and the most promising get more. Every round has seeds of its own, so that luck in one is not reported by the next.

use std::ops::Range;

use crowntick_battle::prelude::*;
use crowntick_report::{Estimate, Mean, Poster};
use crowntick_royale::ready_to_play;

use super::{Odds, Review};
use crate::Play;
use crate::branch::{WAIT, choice};
use crate::driver::Work;
use crate::units::army;

const BOT: Name = name!("learned");
/// The length of a short game.
pub(super) const HORIZON: u32 = 300;
/// About how many are played at the usual effort.
const GAMES: u32 = 2400;
/// Each round's games for a choice, and its share of all the games, in percent.
const ROUNDS: [(u32, u32); 3] = [(1, 35), (6, 30), (32, 35)];
/// About how many other choices a play has, and how often the bot is asked for one.
const CHOICES: u32 = 14;
const SUGGESTIONS: u64 = 8;
/// The most mistakes that are told of, and the least that each must cost, in thousandths of a win.
const MOST: usize = 4;
const MUCH: f64 = 30.0;

/// A play, and another choice that did much better.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// What was played.
    pub played: Play,
    /// What did better. If it is none, waiting for 3 s did.
    pub better: Option<Play>,
    /// The side's mean chance of winning 15 s after the play, and after the better choice.
    pub chances: [f64; 2],
    /// The second less the first, game by game.
    pub gain: Estimate,
    #[serde(skip)]
    pub(super) board: Poster,
}

/// A play of the match, and the battle just before it.
struct Turning {
    played: Play,
    battle: Battle,
}

/// Another choice at a turning, with the chances after the real play and after it in the last round, game by game.
struct Rival {
    turning: usize,
    play: Option<Play>,
    chances: [Vec<i64>; 2],
}

impl Rival {
    fn gain(&self) -> Mean {
        self.chances[0].iter().zip(&self.chances[1]).map(|(played, other)| other - played).collect()
    }
}

pub(super) fn mistakes(
    start: &Battle,
    team: Team,
    odds: &[Odds],
    review: &Review,
    work: &Work,
) -> Result<Vec<Mistake>, Fault> {
    let room = |(games, share): (u32, u32)| (GAMES * review.effort / 100 * share).div_ceil(100 * games) as usize;
    let mut turnings = turnings(start, team, odds, room(ROUNDS[0]).div_ceil(CHOICES as usize + 1));
    let mut rivals = Vec::new();
    for (index, turning) in turnings.iter_mut().enumerate() {
        let others = turning.choices(team)?.into_iter();
        rivals.extend(others.map(|play| Rival { turning: index, play, chances: Default::default() }));
    }
    let (mut seeds, mut done) = (review.seed..review.seed, 0.0);
    for (number, round @ (games, share)) in ROUNDS.into_iter().enumerate() {
        if number + 1 == ROUNDS.len() {
            let mut seen = std::collections::HashSet::new();
            rivals.retain(|rival| seen.insert(rival.turning));
        }
        if number > 0 {
            // The real play needs its games too.
            rivals.truncate(room(round).div_ceil(2));
        }
        seeds = seeds.end..seeds.end.saturating_add(games.into());
        judge(&mut rivals, &turnings, team, seeds.clone(), work, done..done + share as f32 / 100.0)?;
        rivals.sort_by(|one, other| other.gain().value().total_cmp(&one.gain().value()));
        done += share as f32 / 100.0;
    }

    let mistake = |rival: &Rival| {
        let gain = rival.gain().estimate().filter(|gain| gain.value >= MUCH && gain.low > 0.0)?.times(0.001);
        let Turning { played, battle } = &turnings[rival.turning];
        let chances = rival.chances.each_ref().map(|games| Mean::from_iter(games.iter().copied()).value() / 1000.0);
        let board = choice(battle, team, &[*played], rival.play.as_slice());
        Some(Mistake { played: *played, better: rival.play, chances, gain, board })
    };
    let mut mistakes: Vec<_> = rivals.iter().filter_map(mistake).take(MOST).collect();
    mistakes.sort_by_key(|mistake| mistake.played.tick);
    Ok(mistakes)
}

/// At most so many of a side's plays: those after which its chance fell the most.
fn turnings(start: &Battle, team: Team, odds: &[Odds], most: usize) -> Vec<Turning> {
    let mut battle = start.fork();
    battle.finish();
    let mut plays: Vec<_> = battle.commands().iter().filter(|it| it.team == team).filter_map(Play::of).collect();
    let chance = |tick| odds.iter().rfind(|it| it.tick <= tick).map_or(0.5, |it| it.chance);
    plays.sort_by_key(|play| (1000.0 * (chance(play.tick + HORIZON) - chance(play.tick))) as i32);
    plays.truncate(most);
    plays.sort_by_key(|play| play.tick);
    start.fork_into(&mut battle);
    let turning = |played: Play| {
        battle.run_to(played.tick);
        let mut battle = battle.fork();
        battle.lift_time_limit();
        Turning { played, battle }
    };
    plays.into_iter().map(turning).collect()
}

impl Turning {
    /// Waiting, what the bot would play, and each card on the same tile, on the foremost enemy, before the king and on the weakest tower.
    fn choices(&mut self, team: Team) -> Result<Vec<Option<Play>>, Fault> {
        let (tick, battle, mut plays) = (self.played.tick, &mut self.battle, vec![self.played]);
        let mut add = |play: Play| {
            plays.extend(plays.iter().all(|it| it.card != play.card || !it.at.within(play.at, 1500)).then_some(play))
        };
        for seed in 0..SUGGESTIONS {
            battle.seed_bots(seed);
            let action = battle.engine().bot(BOT)?.act(&mut battle.seat(team).asked_every(u32::MAX));
            action.and_then(|action| Play::of(&Command { tick, team, action })).into_iter().for_each(&mut add);
        }
        let threat = army(battle, team.enemy()).map(|unit| unit.position).min_by_key(|at| at.y * team.forward());
        let centre = battle.world().resource::<Seats>().own_view(team).point(Point::new(9000, 10_500));
        let aims = [Some(self.played.at), threat, threat.map(|at| centre + Point::new((at.x - centre.x).signum(), 0))];
        let towers = battle.world().resource::<Field>().iter().filter(|it| it.team != team && it.kind == Kind::Tower);
        let weakest = towers.min_by_key(|tower| tower.hp).map(|tower| tower.position);
        for card in battle.player(team).hand().iter().flatten().map(|card| card.name) {
            let tiles = ready_to_play(battle.world(), team, card).map_or(Vec::new(), |_| battle.landings(team, card));
            let nearest = |aim: &Point| tiles.iter().copied().min_by_key(|&tile| (tile - *aim).length_squared());
            aims.iter().chain([&weakest]).flatten().filter_map(nearest).for_each(|at| add(Play { tick, card, at }));
        }
        Ok(plays.into_iter().skip(1).map(Some).chain([None]).collect())
    }

    /// The side's chance at the end of a short game that follows a choice, in thousandths.
    fn play_on(&self, battle: &mut Battle, team: Team, play: Option<Play>, seed: u64) -> Result<i64, Fault> {
        let tick = self.played.tick;
        self.battle.fork_into(battle);
        battle.vacate(team);
        battle.set_bot(team.enemy(), Some(BOT))?;
        battle.seed_bots(seed);
        // Each choice was legal when it was listed.
        play.into_iter().for_each(|play| _ = battle.act(team, play.action()));
        battle.run_to(tick + if play.is_some() { 1 } else { WAIT });
        battle.set_bot(team, Some(BOT))?;
        battle.run_to(tick + HORIZON);
        battle.soundness().map(|()| battle.winning_chance(team).unwrap_or(500).into())
    }
}

/// Plays a game on each seed after each rival, and after the real play of its turning.
fn judge(
    rivals: &mut [Rival],
    turnings: &[Turning],
    team: Team,
    seeds: Range<u64>,
    work: &Work,
    span: Range<f32>,
) -> Result<(), Fault> {
    let pair = |rival: &Rival| [Some(turnings[rival.turning].played), rival.play].map(|play| (rival.turning, play));
    let mut choices = Vec::new();
    for choice in rivals.iter().flat_map(pair) {
        choices.extend((!choices.contains(&choice)).then_some(choice));
    }
    let games: Vec<_> = choices.iter().flat_map(|&choice| seeds.clone().map(move |seed| (choice, seed))).collect();
    let chances =
        work.map(&games, span, |battle, &((turning, play), seed)| turnings[turning].play_on(battle, team, play, seed))?;
    let of =
        |choice| games.iter().zip(&chances).filter(|(game, _)| game.0 == choice).map(|(_, &chance)| chance).collect();
    rivals.iter_mut().for_each(|rival| rival.chances = pair(rival).map(of));
    Ok(())
}
