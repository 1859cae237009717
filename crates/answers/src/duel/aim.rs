//! Aims a duel's spells by trying them, so that a mod's spells are aimed as well as any.

use crowntick_battle::FreePlay;
use crowntick_battle::prelude::*;
use crowntick_royale::TileMask;

use super::places::{BEFORE_KING, TOWER, for_team};
use crate::order::Order;
use crate::units::army;

/// The ticks between two moments that are tried, and how many are. A push needs longer to reach the towers.
const PACE: u32 = 10;
const MOMENTS: u32 = 7;
const MOMENTS_WITH_TOWERS: u32 = 14;
/// How many of those moments a spell may take to arrive.
const LEAD: u32 = 5;
/// How long a try is watched.
const WATCH: u32 = 200;

/// The time and tile at which a spell gains the most, with the scenario's plays as they are.
pub(super) fn aim(battle: &mut Battle, scenario: &Scenario, team: Team, spell: Order) -> Result<FreePlay, Fault> {
    let last_enemy = scenario.free_plays.iter().filter(|play| play.team != team).map(|play| play.tick).max();
    let first = spell.after.or(last_enemy).unwrap_or(0);
    let (usual, fixed) =
        if scenario.idle_towers { (MOMENTS, &[TOWER][..]) } else { (MOMENTS_WITH_TOWERS, &[TOWER, BEFORE_KING][..]) };
    let (moments, fixed) =
        (spell.after.map_or(usual, |_| 1), Vec::from_iter(fixed.iter().map(|&it| for_team(battle, team, it))));
    battle.reset(scenario)?;
    let mut targets = Vec::new();
    for moment in 0..moments + LEAD {
        battle.run_to(first + moment * PACE + 1);
        targets.push(targets_of(battle, team));
    }

    let (mut tried, mut best, end) = (scenario.clone(), None, first + moments * PACE + WATCH);
    for moment in 0..moments {
        let mut points = Vec::from_iter(spell.at);
        let ahead = targets[moment as usize..][..=LEAD as usize].iter().flatten().copied();
        for point in ahead.chain(fixed.iter().copied()).filter(|_| spell.at.is_none()) {
            points.extend((!points.contains(&point)).then_some(point));
        }
        for play in points.into_iter().map(|at| spell.played(team, first + moment * PACE, at)) {
            tried.free_plays.push(play);
            battle.reset(&tried)?;
            tried.free_plays.pop();
            let gain = gain(battle, team, end);
            // The earlier ones are the plainer, so a later one must be clearly better.
            best = best.filter(|&(most, _): &(i64, _)| most + most.abs() / 100 >= gain).or(Some((gain, play)));
        }
    }
    Ok(best.expect("each moment has a point").1)
}

/// The tiles that a spell might go on now: the middle of the enemies, the foremost of them, and the middle of its friends.
fn targets_of(battle: &Battle, team: Team) -> Vec<Point> {
    let middle = |side| {
        let (sum, count) = army(battle, side).fold((Point::ZERO, 0), |(sum, count), it| (sum + it.position, count + 1));
        (count > 0).then(|| sum.ratio(1, count))
    };
    let foremost = army(battle, team.enemy()).map(|unit| unit.position).min_by_key(|at| at.y * team.forward());
    let tile = |at: Point| TileMask::centre(at.x as usize / 1000, at.y as usize / 1000);
    [middle(team.enemy()), foremost, middle(team)].into_iter().flatten().map(tile).collect()
}

/// The damage that a side deals less what it takes. Sooner counts for a little more, which settles a tie.
fn gain(battle: &mut Battle, team: Team, end: u32) -> i64 {
    let mut gain = 0;
    while battle.tick() < end && battle.step() {
        for event in battle.events() {
            if let &BattleEvent::Hit { source, amount, .. } = event {
                let weight = i64::from(3 * end - battle.tick());
                gain += i64::from(amount) * if source.team == team { weight } else { -weight };
            }
        }
    }
    gain
}
