//! Aims a duel's spells by trying them, so that a mod's spells are aimed as well as any.

use std::ops::Range;

use crowntick_battle::FreePlay;
use crowntick_battle::describe::brought;
use crowntick_battle::prelude::*;
use crowntick_royale::TileMask;

use super::places::{BEFORE_KING, TOWER, for_team};
use crate::driver::Work;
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
pub(super) fn aim(
    battle: &mut Battle,
    scenario: &Scenario,
    team: Team,
    spell: Order,
    work: &Work,
    span: Range<f32>,
) -> Result<FreePlay, Fault> {
    let last_enemy = scenario.free_plays.iter().filter(|play| play.team != team).map(|play| play.tick).max();
    let first = spell.after.or(last_enemy).unwrap_or(scenario.start);
    let brings_units = !brought(battle.engine(), spell.card).is_empty();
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

    let mut plays = Vec::new();
    for moment in 0..moments {
        let mut points = Vec::from_iter(spell.at);
        let ahead = targets[moment as usize..][..=LEAD as usize].iter().flatten().copied();
        for point in ahead.chain(fixed.iter().copied()).filter(|_| spell.at.is_none()) {
            points.extend((!points.contains(&point)).then_some(point));
        }
        plays.extend(points.into_iter().map(|at| spell.played(team, first + moment * PACE, at)));
    }
    let gains = work.map(&plays, span, |battle, &play| {
        let mut tried = scenario.clone();
        tried.free_plays.push(play);
        battle.reset(&tried).map(|()| gain(battle, team, first + moments * PACE + WATCH, brings_units))
    })?;
    // The earlier ones are the plainer, so a later one must be clearly better.
    let tries = gains.into_iter().zip(plays);
    let best = tries.reduce(|best, next| if next.0 > best.0 + best.0.abs() / 100 { next } else { best });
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
/// With `is_bold`, only its towers' losses count, or a spell's own units would do best to stay out of the fight.
fn gain(battle: &mut Battle, team: Team, end: u32, is_bold: bool) -> i64 {
    let mut gain = 0;
    while battle.tick() < end && battle.step() {
        for event in battle.events() {
            if let &BattleEvent::Hit { source, amount, victim_kind, .. } = event
                && (source.team == team || victim_kind == Kind::Tower || !is_bold)
            {
                let weight = i64::from(3 * end - battle.tick());
                gain += i64::from(amount) * if source.team == team { weight } else { -weight };
            }
        }
    }
    gain
}
