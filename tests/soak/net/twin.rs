//! A second battle that must keep step with the first. It runs every turn under a probe, is restored from a snapshot or forked on
//! the way, and under symmetric rules has the seats swapped.

use crowntick::Snapshot;
use crowntick::bevy_ecs::query::QueryState;
use crowntick::prelude::*;
use crowntick_core::Ungated;

use super::Dice;

pub const CORNER: Point = Point::new(18_000, 32_000);
/// Units are compared on every tick, and all the rest after this many.
const THOROUGH: u32 = 200;
/// A snapshot costs a third of a game, so one game in this many has one, and the others have a fork.
const SNAPSHOT_EVERY: u64 = 3;

type Looks = QueryState<(
    &'static Team,
    &'static Unit,
    &'static Position,
    &'static Facing,
    &'static Health,
    &'static Conditions,
)>;

pub struct Twin {
    battle: Battle,
    is_swapped: bool,
    restored_at: u32,
    /// For the first battle, and for this one.
    looks: [Looks; 2],
}

pub fn turned(action: Action) -> Action {
    match action {
        Action::Play { card, at } => Action::Play { card, at: CORNER - at },
        press => press,
    }
}

/// The same battle with the seats swapped and every point turned.
pub fn swapped(scenario: &Scenario) -> Scenario {
    let mut twin = scenario.clone();
    std::mem::swap(&mut twin.blue, &mut twin.red);
    twin.abilities.iter_mut().for_each(|press| press.team = press.team.enemy());
    twin.plays.iter_mut().for_each(|play| (play.team, play.at) = (play.team.enemy(), CORNER - play.at));
    twin.units.iter_mut().for_each(|unit| (unit.team, unit.at) = (unit.team.enemy(), CORNER - unit.at));
    twin
}

/// All that a frame shows of one side, as that side sees it, in an order that owes nothing to the seat.
pub fn side_of(frame: &Frame, team: Team) -> Vec<String> {
    let place = |at: Point| if team == Team::Blue { at } else { CORNER - at };
    let units = frame.units.iter().filter(|unit| unit.team == team).map(|unit| {
        let target = unit.target.and_then(|id| frame.unit(id)).map(|target| place(target.position()).to_string());
        let mut tags: Vec<_> = unit.tags.iter().map(|tag| tag.as_str()).collect();
        tags.sort_unstable();
        let (at, facing) = (place(unit.position()), team.turn(unit.facing));
        format!("{} at {at} facing {facing}, {}+{} hp, {tags:?}, after {target:?}", unit.name, unit.hp, unit.shield)
    });
    let shots = frame.shots.iter().filter(|shot| shot.team == team).map(|shot| (shot.card, shot.at));
    let areas = frame.areas.iter().filter(|area| area.team == team).map(|area| (area.card, area.at));
    let things = shots.chain(areas).map(|(card, at)| format!("a shot or area of {card} at {}", place(at)));
    let seat = team.index();
    let score = (frame.elixir[seat], frame.crowns[seat], frame.winner == Some(team), &frame.hands[seat]);
    let mut lines: Vec<_> = units.chain(things).chain([format!("{score:?}")]).collect();
    lines.sort_unstable();
    lines
}

impl Twin {
    /// A mod's scripts can undo each other, and then the one that runs first wins. So its twin keeps the seats.
    pub fn of(first: &Battle, is_modded: bool, dice: &mut Dice) -> Self {
        let (scenario, is_swapped) = (first.scenario(), first.world().resource::<Seats>().symmetric && !is_modded);
        let own = if is_swapped { swapped(scenario) } else { scenario.clone() };
        let battle = Battle::new(first.engine(), &own).unwrap();
        let restored_at = scenario.start + 1 + dice.below(scenario.ticks.map_or(600, |end| end - scenario.start));
        Self { looks: [looks(first), looks(&battle)], battle, is_swapped, restored_at }
    }

    fn seat(&self, team: Team) -> Team {
        if self.is_swapped { team.enemy() } else { team }
    }

    pub fn act(&mut self, team: Team, action: Action) -> Result<(), String> {
        let given = self.battle.act(self.seat(team), if self.is_swapped { turned(action) } else { action });
        given.map_err(|refusal| format!("the twin refused {action:?}: {refusal}"))
    }

    fn restored(&self) -> Result<Battle, Fault> {
        if !self.battle.scenario().seed.is_multiple_of(SNAPSHOT_EVERY) {
            return Ok(self.battle.fork());
        }
        Battle::load(self.battle.engine(), &Snapshot::from_json(&self.battle.save().to_json())?)
    }

    pub fn keep_up(&mut self, first: &Battle) -> Result<(), String> {
        self.battle.step_probed(Ungated);
        let tick = first.tick();
        if tick == self.restored_at {
            self.battle = self.restored().map_err(|fault| format!("its snapshot does not load: {fault}"))?;
            self.looks[1] = looks(&self.battle);
        }
        let [ours, theirs] = &mut self.looks;
        let look_alike = glance(ours, first, false) == glance(theirs, &self.battle, self.is_swapped);
        if look_alike && !tick.is_multiple_of(THOROUGH) && !first.is_finished() {
            return Ok(());
        }
        if !self.is_swapped && first.hash() == self.battle.hash() {
            return Ok(());
        }
        let (ours, theirs) = (first.frame(), self.battle.frame());
        let differences = Team::BOTH.into_iter().flat_map(|team| {
            let sides = [side_of(&ours, team), side_of(&theirs, self.seat(team))];
            let only_in =
                |one: usize| sides[one].iter().filter(|line| !sides[1 - one].contains(line)).cloned().collect();
            let lines: [Vec<_>; 2] = [only_in(0), only_in(1)];
            (sides[0] != sides[1]).then(|| format!("\n  {team} has {:?}\n  its twin {:?}", lines[0], lines[1]))
        });
        match differences.collect::<String>() {
            none if none.is_empty() && self.is_swapped && look_alike => Ok(()),
            some if self.is_swapped => Err(format!("the seat-swapped twin differs{some}")),
            some => Err(format!("the probed and restored twin differs{some}")),
        }
    }
}

fn looks(battle: &Battle) -> Looks {
    battle.world().try_query().expect("the towers stand")
}

/// A sum over the units, whatever their order.
fn glance(looks: &mut Looks, battle: &Battle, is_swapped: bool) -> u64 {
    let each = looks.iter(battle.world()).map(|(&team, unit, &Position(at), &Facing(facing), health, conditions)| {
        let (team, at, facing) = if is_swapped { (team.enemy(), CORNER - at, -facing) } else { (team, at, facing) };
        let parts = [team as i32, at.x, at.y, facing.x, facing.y, health.hp, health.shield];
        let start = unit.name.key() ^ u64::from(conditions.flags().bits());
        parts.iter().fold(start, |sum, &part| (sum ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
    });
    each.fold(0, u64::wrapping_add)
}
