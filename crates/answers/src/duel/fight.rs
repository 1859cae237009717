//! Plays a duel: when it is over, and what happened in it.

use std::collections::HashMap;

use crowntick_battle::Refused;
use crowntick_battle::prelude::*;
use crowntick_core::notation::seconds;

use crate::units::{army, is_spell, towers};

/// A fight in which nothing is hit for this long is over, and none lasts longer than the limit.
const QUIET: u32 = 300;
const LIMIT: u32 = 3500;
/// How long the units of a troop card take to appear.
const ARRIVAL: u32 = 20;

/// A troop or a building that is left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of a frame's unit")]
pub struct Survivor {
    pub team: Team,
    pub name: Name,
    pub hp: i32,
    pub max_hp: i32,
    pub shield: i32,
}

/// All the hits of one card on the units of one name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Exchange {
    /// The side that dealt them.
    pub team: Team,
    /// Its card, or its tower.
    pub attacker: Name,
    /// The unit that took them.
    pub victim: Name,
    /// How many there were. Each pellet, wave or pulse is one.
    pub hits: u32,
    /// The hitpoints and shields that they took.
    pub damage: i64,
}

pub(super) struct Ending {
    pub winner: Option<Team>,
    pub survivors: Vec<Survivor>,
    pub hits: Vec<Exchange>,
    pub tower_damage: [i32; 2],
    pub king_activated: [bool; 2],
}

/// The frame after the fight's last hit or arrival, and the side that defends. The counter-push of a defence that has won is
/// no part of the fight.
pub(super) fn length(battle: &mut Battle, scenario: &Scenario) -> Result<(u32, Option<Team>), Fault> {
    battle.reset(scenario)?;
    let last_play = scenario.free_plays.iter().map(|play| play.tick).max().unwrap_or(0);
    let last_press = scenario.abilities.iter().map(|press| press.tick).max().unwrap_or(0);
    // The defender is the side in whose half the first hit lands.
    let (mut last, mut defender) = (last_play.max(last_press) + 1, None);
    while battle.tick() < LIMIT.min(last + QUIET) && battle.step() {
        let world = battle.world();
        let mut is_part = |event: &BattleEvent| match *event {
            BattleEvent::Hit { source, victim, victim_kind, .. } => {
                let struck = world.resource::<Field>().get(victim).map(|unit| unit.position);
                let died = battle.events().iter().find_map(|event| match *event {
                    BattleEvent::Died { unit, at, .. } if unit == victim => Some(at),
                    _ => None,
                });
                let is_in_red = struck.or(died).is_some_and(|at| 2 * at.y > world.resource::<Seats>().size.y);
                let attacker = defender.get_or_insert(Team::BOTH[usize::from(is_in_red)]).enemy();
                let is_by_tower = source.unit.and_then(|id| world.resource::<Field>().get(id)).map(|it| it.kind);
                let is_counter_push = match source.team == attacker {
                    true => is_by_tower == Some(Kind::Tower),
                    false => victim_kind == Kind::Tower && source.unit.is_some(),
                };
                !is_counter_push || army(battle, attacker).next().is_some()
            }
            BattleEvent::Spawned { unit, .. } => {
                let card = world.unit(unit).and_then(|unit| unit.get::<Unit>()).map(|unit| unit.card);
                battle.tick() <= last_play + ARRIVAL || card.is_some_and(|card| is_spell(battle.engine(), card))
            }
            _ => false,
        };
        if battle.events().iter().filter(|event| is_part(event)).count() > 0 {
            last = last.max(battle.tick());
        }
    }
    if let Some(Refused { tick, team, card, reason, .. }) = battle.refused().first() {
        let time = seconds(tick - scenario.start);
        return Err(Fault::new(format!(
            "the press of {team}'s {card} after {time} is refused: {reason}. Try another time"
        )));
    }
    battle.soundness().map(|()| (last, defender))
}

/// Plays the scenario to its end. `defender` is the side whose towers fight.
pub(super) fn play(battle: &mut Battle, scenario: &Scenario, defender: Option<Team>) -> Result<Ending, Fault> {
    battle.reset(scenario)?;
    let whole = Team::BOTH.map(|team| towers(battle, team).iter().sum::<i32>());
    let mut names: HashMap<_, _> = battle.frame().units.iter().map(|tower| (tower.id, tower.name)).collect();
    let (mut hits, mut king_activated, mut had_units) = (Vec::<Exchange>::new(), [false; 2], [false; 2]);
    while battle.step() {
        for event in battle.events() {
            match *event {
                BattleEvent::Spawned { unit, team, name, .. } => {
                    names.insert(unit, name);
                    had_units[team.index()] = true;
                }
                BattleEvent::Hit { source: Source { team, card: attacker, .. }, victim, amount, .. } => {
                    let Some(&victim) = names.get(&victim) else { continue };
                    match hits.iter_mut().find(|it| (it.team, it.attacker, it.victim) == (team, attacker, victim)) {
                        Some(known) => (known.hits, known.damage) = (known.hits + 1, known.damage + i64::from(amount)),
                        None => hits.push(Exchange { team, attacker, victim, hits: 1, damage: amount.into() }),
                    }
                }
                BattleEvent::KingActivated { team, .. } => king_activated[team.index()] = true,
                _ => {}
            }
        }
    }
    hits.sort_by_key(|exchange| exchange.team);
    let left = battle.frame().units.into_iter().filter(|unit| unit.kind != Kind::Tower && !is_marker(battle, unit.id));
    let survivors: Vec<_> = left
        .map(|it| Survivor { team: it.team, name: it.name, hp: it.hp, max_hp: it.max_hp, shield: it.shield })
        .collect();
    // A side with units left stands above one that had only spells, and that above one whose units are dead.
    let [blue, red] = Team::BOTH.map(|team| (survivors.iter().any(|it| it.team == team), !had_units[team.index()]));
    let winner = (blue != red).then_some(if blue > red { Team::Blue } else { Team::Red });
    let winner = winner.or(defender.filter(|team| survivors.is_empty() && had_units[team.enemy().index()]));
    let tower_damage = Team::BOTH.map(|team| whole[team.index()] - towers(battle, team).iter().sum::<i32>());
    Ok(Ending { winner, survivors, hits, tower_damage, king_activated })
}

/// Whether a unit only marks a place for an ability, as the Hero Goblins' flag does. One that digs is idle as well.
fn is_marker(battle: &Battle, unit: UnitId) -> bool {
    battle.world().unit(unit).is_some_and(|unit| {
        let has = |flag| unit.get::<Conditions>().is_some_and(|conditions| conditions.any(flag));
        has(Flags::UNTOUCHABLE) && has(Flags::BODILESS) && !has(Flags::IDLE) && !unit.contains::<Attack>()
    })
}
