//! The push: how it goes if nothing is played, and how it goes against some plays.

use crowntick_battle::prelude::*;
use crowntick_core::notation::clock;
use crowntick_pictures::Panel;
use crowntick_report::Poster;
use crowntick_royale::{card_view, ready_to_play};

use crate::Play;
use crate::play::{poster, wound};
use crate::units::{army, hitpoints, is_spell, towers};

/// How long a push is watched after its last play, unless its scenario stops within the longest.
const USUAL_WATCH: u32 = 900;
const LONGEST_WATCH: u32 = 2400;
/// Listed plays are a match, and no push, if the attacker's are further apart than this or the defender has more than this.
const LONGEST_PUSH: u32 = 1200;
const MOST_DEFENCES: usize = 4;
/// A play is tried until this long after the towers are first hurt, and within the longest time of the first moment.
const TOO_LATE: u32 = 70;
const LONGEST_WAIT: u32 = 1500;
/// The ticks between two looks at whether the push is over, and between two copies of the unanswered battle.
pub(super) const STEP: u32 = 5;
const WAYPOINT: u32 = 20;

/// How a push went against some plays.
#[derive(Clone, Default)]
pub(super) struct Try {
    /// As they were made. A card that could not be paid for has waited.
    pub plays: Vec<Play>,
    pub cost: i32,
    pub damage: i32,
    /// The defender's hitpoints on the field, towers aside.
    pub left: i32,
    pub wakes_king: bool,
    pub ends: u32,
    /// The units of every tick, which is a measure of time that is the same on any machine.
    pub work: u64,
}

pub(super) struct Push {
    pub team: Team,
    pub since: u32,
    pub until: u32,
    /// The ticks on which an answer is tried.
    pub first: u32,
    pub last: u32,
    pub unanswered: Try,
    pub is_king_awake: bool,
    /// The unanswered battle, every [`WAYPOINT`] ticks from `first`.
    waypoints: Vec<Battle>,
    /// Where the attackers are in that battle, every [`STEP`] ticks from `first`.
    trail: Vec<Vec<Point>>,
    whole_towers: [i32; 3],
    /// Until this tick, the push's spells may still bring something.
    busy_until: u32,
    /// The listed commands that are refused anyway.
    refusals: usize,
}

impl Push {
    pub fn new(battle: &Battle, team: Team, at: Option<u32>) -> Result<Self, Fault> {
        let mut battle = wound(battle, at.unwrap_or(battle.tick()))?;
        let (since, whole_towers) = (battle.tick(), towers(&battle, team));
        let is_king_awake = !is_asleep(&battle, team);
        let (first, until) = if at.is_some() { cut_off(&mut battle, team) } else { listed_span(&battle, team)? };
        battle.dismiss_bots();
        battle.lift_time_limit();
        let opening = crowntick_royale::Pace::of(battle.engine().library()).map_or(0, |pace| pace.plays().start);
        battle.run_to(first.max(opening).min(until));
        let first = battle.tick();
        let (unanswered, waypoints, trail) = Default::default();
        let (last, busy_until, refusals) = (until.min(first + LONGEST_WAIT), first, 0);
        let mut push = Self {
            team,
            since,
            until,
            first,
            last,
            unanswered,
            is_king_awake,
            waypoints,
            trail,
            whole_towers,
            busy_until,
            refusals,
        };
        push.watch(&mut battle)?;
        push.unanswered = push.play(&mut battle, &[], i32::MAX)?.expect("no play is refused");
        Ok(push)
    }

    /// Plays the unanswered push, and notes its course.
    fn watch(&mut self, battle: &mut Battle) -> Result<(), Fault> {
        let (enemy, damage_before) = (self.team.enemy(), self.damage(battle));
        let (mut first_harm, mut last_play) = (None, self.first);
        loop {
            let (tick, engine) = (battle.tick(), battle.engine());
            if (tick - self.first).is_multiple_of(STEP) {
                self.trail.push(army(battle, enemy).map(|unit| unit.position).collect());
            }
            if (tick - self.first).is_multiple_of(WAYPOINT) && tick <= self.last {
                self.waypoints.push(battle.fork());
            }
            for event in battle.events() {
                let card = match *event {
                    BattleEvent::Played { team, .. } if team == enemy => {
                        last_play = tick;
                        continue;
                    }
                    BattleEvent::Spawned { unit, team, .. } if team == enemy => {
                        battle.world().unit(unit).and_then(|unit| Some(unit.get::<Unit>()?.card))
                    }
                    BattleEvent::Hit { source, .. } if source.team == enemy && source.unit.is_none() => {
                        Some(source.card)
                    }
                    _ => None,
                };
                if card.is_some_and(|card| is_spell(engine, card)) {
                    self.busy_until = tick;
                }
            }
            first_harm = first_harm.or((self.damage(battle) > damage_before).then_some(tick));
            if first_harm.is_some() && !battle.has_script(enemy) {
                self.last = self.last.min(first_harm.max(Some(last_play + TOO_LATE)).unwrap_or(tick) + TOO_LATE);
            }
            if tick >= self.until || !battle.step() {
                break;
            }
        }
        (self.busy_until, self.refusals) = (self.busy_until.max(last_play + WAYPOINT), battle.refused().len());
        battle.soundness()
    }

    /// The unanswered battle at the first tick on which an answer is tried.
    pub fn start(&self) -> &Battle {
        &self.waypoints[0]
    }

    /// Where the attackers are at a tick, or where they last were or will first be.
    pub fn attackers(&self, tick: u32) -> &[Point] {
        let (before, after) = self.trail.split_at((((tick - self.first) / STEP) as usize).min(self.trail.len()));
        after.iter().chain(before.iter().rev()).find(|points| !points.is_empty()).map_or(&[], Vec::as_slice)
    }

    /// What the defender's towers have lost.
    pub fn damage(&self, battle: &Battle) -> i32 {
        self.whole_towers.iter().sum::<i32>() - towers(battle, self.team).iter().sum::<i32>()
    }

    /// Overwrites a battle with the unanswered one at a tick.
    fn rewind(&self, battle: &mut Battle, tick: u32) {
        self.waypoints[(((tick - self.first) / WAYPOINT) as usize).min(self.waypoints.len() - 1)].fork_into(battle);
        battle.run_to(tick);
    }

    pub fn board_at(&self, battle: &mut Battle, tick: u32) -> Poster {
        self.rewind(battle, tick);
        poster(battle, &battle.frame(), self.team, Panel::None)
    }

    /// Makes some plays in order, and goes on until the push is over or its damage passes `bound`. It is none if a play is
    /// refused, or has a listed one refused.
    pub fn play(&self, battle: &mut Battle, plan: &[Play], bound: i32) -> Result<Option<Try>, Fault> {
        self.rewind(battle, plan.first().map_or(self.first, |play| play.tick));
        let mut tried = Try::default();
        while battle.tick() < self.until {
            let tick = battle.tick();
            match plan.get(tried.plays.len()) {
                Some(next) if tick > next.tick.max(self.last) + TOO_LATE => return Ok(None),
                Some(&next) if tick >= next.tick && ready_to_play(battle.world(), self.team, next.card).is_some() => {
                    tried.cost += self.cost(battle, next.card);
                    if battle.act(self.team, next.action()).is_err() {
                        return Ok(None);
                    }
                    tried.plays.push(Play { tick, ..next });
                }
                None if tick.is_multiple_of(STEP) && (self.damage(battle) > bound || self.is_over(battle)) => break,
                _ => {}
            }
            tried.work += battle.world().resource::<Field>().len() as u64;
            if !battle.step() {
                break;
            }
        }
        battle.soundness()?;
        let [king, princesses @ ..] = towers(battle, self.team);
        tried.wakes_king = !self.is_king_awake && king < self.whole_towers[0] && !princesses.contains(&0);
        tried.left = army(battle, self.team).map(|unit| hitpoints(battle, unit.id)).fold(0, i32::saturating_add);
        (tried.damage, tried.ends) = (self.damage(battle), battle.tick());
        Ok((tried.plays.len() == plan.len() && battle.refused().len() <= self.refusals).then_some(tried))
    }

    fn cost(&self, battle: &Battle, card: Name) -> i32 {
        let player = battle.player(self.team);
        let held = player.hand().iter().flatten().find(|held| held.name == card);
        held.map_or(0, |held| card_view(held, player, battle.world().resource()).cost)
    }

    /// Whether nothing of the attacker's is on the field, in the air or still to come.
    fn is_over(&self, battle: &Battle) -> bool {
        let enemy = self.team.enemy();
        let is_clear = |frame: Frame| {
            frame.shots.iter().map(|shot| shot.team).chain(frame.areas.iter().map(|it| it.team)).all(|it| it != enemy)
        };
        let is_spent = battle.tick() >= self.busy_until && army(battle, enemy).next().is_none();
        is_spent && Team::BOTH.iter().all(|&team| !battle.has_script(team)) && is_clear(battle.frame())
    }
}

/// Whether nothing has yet hurt a side's king or taken one of its towers.
fn is_asleep(battle: &Battle, team: Team) -> bool {
    let king = crowntick_royale::standing_towers(battle.world(), team)[0]
        .and_then(|id| battle.world().unit(id)?.get::<Health>());
    king.is_some_and(|king| king.hp == king.max_hp) && !towers(battle, team).contains(&0)
}

/// Leaves out all later plays, but for the attacker's on this very tick. Gives the first and the last tick of the push.
fn cut_off(battle: &mut Battle, team: Team) -> (u32, u32) {
    let tick = battle.tick();
    battle.vacate(team);
    battle.step();
    battle.vacate(team.enemy());
    (tick + 1, tick + USUAL_WATCH)
}

/// The first tick on which the defender can see a listed push, and the last on which it is watched.
fn listed_span(battle: &Battle, team: Team) -> Result<(u32, u32), Fault> {
    let (scenario, now) = (battle.scenario(), battle.tick());
    let listed = scenario
        .plays
        .iter()
        .map(|it| (it.tick, it.team))
        .chain(scenario.free_plays.iter().map(|it| (it.tick, it.team)));
    let ticks = listed.filter(|&(tick, side)| tick >= now && side != team).map(|(tick, _)| tick);
    let (earliest, latest) = (ticks.clone().min().unwrap_or(now), ticks.clone().max().unwrap_or(now));
    let is_on_field = army(battle, team.enemy()).next().is_some();
    let defences = scenario.plays.iter().filter(|play| play.tick >= now && play.team == team).count();
    if latest - earliest > LONGEST_PUSH || defences > MOST_DEFENCES && latest > earliest {
        let [from, to] = [earliest, latest].map(clock);
        return Err(Fault::new(format!("{} plays from {from} to {to}: say at what time the push is", team.enemy())));
    } else if !is_on_field && ticks.count() == 0 {
        let advice = "list its units or plays, say at what time it is, or let the other side defend";
        return Err(Fault::new(format!("{} has no push: {advice}", team.enemy())));
    }
    let until = scenario.ticks.filter(|&end| end <= latest + LONGEST_WATCH).unwrap_or(latest + USUAL_WATCH);
    Ok((if is_on_field { now } else { earliest + 1 }, until))
}
