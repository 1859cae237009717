//! Under `symmetric`, a battle turned 180 degrees is its twin on every tick.

use super::support::*;

/// The same battle with the seats swapped and every point turned.
fn turned(scenario: &Scenario) -> Scenario {
    let (mut twin, corner) = (scenario.clone(), Point::new(18_000, 32_000));
    std::mem::swap(&mut twin.blue, &mut twin.red);
    twin.abilities.iter_mut().for_each(|press| press.team = press.team.enemy());
    twin.plays.iter_mut().for_each(|play| (play.team, play.at) = (play.team.enemy(), corner - play.at));
    twin.units.iter_mut().for_each(|unit| (unit.team, unit.at) = (unit.team.enemy(), corner - unit.at));
    twin
}

/// All that a frame shows of one side, as that side sees it.
fn side_of(frame: &Frame, team: Team) -> impl PartialEq + std::fmt::Debug {
    let place = |at: Point| own(team, (at.x, at.y));
    let units = frame.units.iter().filter(|unit| unit.team == team).map(|unit| {
        let target = unit.target.and_then(|id| frame.unit(id)).map(|target| place(target.position()));
        (unit.name, place(unit.position()), team.turn(unit.facing), unit.hp, unit.shield, unit.tags.clone(), target)
    });
    let shots = frame.shots.iter().filter(|shot| shot.team == team).map(|shot| (shot.card, place(shot.at)));
    let areas = frame.areas.iter().filter(|area| area.team == team).map(|area| (area.card, place(area.at)));
    let seat = team.index();
    let score = (frame.elixir[seat], frame.crowns[seat], frame.winner == Some(team), frame.hands[seat].clone());
    (units.collect::<Vec<_>>(), shots.chain(areas).collect::<Vec<_>>(), score)
}

pub(super) fn first_difference(engine: &Engine, scenario: &Scenario) -> Option<String> {
    let (mut battle, mut twin) = (start(engine, scenario), start(engine, &turned(scenario)));
    loop {
        let (ours, theirs) = (battle.frame(), twin.frame());
        for team in Team::BOTH {
            let (ours, theirs) = (side_of(&ours, team), side_of(&theirs, team.enemy()));
            if ours != theirs {
                return Some(format!("frame {}, {team}:\n{ours:?}\n{theirs:?}", battle.tick()));
            }
        }
        if !(battle.step() | twin.step()) {
            return None;
        }
    }
}

pub(super) fn symmetric() -> Engine {
    crowded().rules("symmetric").build().unwrap()
}

const SWARMS: [&str; 8] = ["Skeleton Army", "Goblins", "Minions", "Fireball", "Archers", "Zap", "The Log", "Golem"];

/// Groups on the centre line and on tile edges, and both seats casting on one tick.
fn scripted() -> Scenario {
    let mut scenario = unshuffled(SWARMS, SWARMS);
    let plays = [
        (0, Blue, "Skeleton Army", (9000, 14_000)),
        (0, Red, "Goblins", (9000, 18_000)),
        (25, Blue, "Goblins", (3500, 6500)),
        (25, Red, "Skeleton Army", (14_000, 19_000)),
        (50, Blue, "Minions", (8500, 500)),
        (60, Red, "Minions", (9000, 26_000)),
        (90, Blue, "Fireball", (14_000, 16_000)),
        (90, Red, "Fireball", (3000, 15_000)),
        (120, Blue, "Zap", (14_500, 14_000)),
        (120, Red, "Zap", (9000, 16_000)),
        (150, Blue, "The Log", (14_000, 11_000)),
        (150, Red, "The Log", (4000, 21_000)),
        (180, Blue, "Archers", (9000, 9000)),
        (180, Red, "Golem", (9000, 17_500)),
    ];
    for (tick, team, card, at) in plays {
        scenario.add(Command { tick, team, action: Action::Play { card: card.into(), at: at.into() } });
    }
    scenario.units.push(crowntick::Placement::new(Blue, "Knight", (9000, 12_000)));
    scenario.units.push(crowntick::Placement::new(Red, "Prince", (9000, 22_000)));
    scenario.ticks = Some(700);
    scenario
}

#[test]
fn a_scripted_battle_has_a_twin() {
    let mut battle = start(&symmetric(), &scripted());
    battle.finish();
    assert_eq!(battle.refused(), []);
    first_difference(&symmetric(), &scripted()).inspect(|difference| panic!("{difference}"));
}

#[test]
fn under_the_clients_rules_it_has_none() {
    assert!(first_difference(&crowded().rules("client").build().unwrap(), &scripted()).is_some());
}

/// The plays of a random match as a script.
fn random_script(engine: &Engine, seed: u64) -> Scenario {
    let mut battle = start(engine, &random_match(seed));
    battle.run_to(800);
    battle.replay().setup().scenario().unwrap().clone()
}

#[test]
fn random_battles_have_twins() {
    let engine = symmetric();
    for seed in 0..4 {
        let mut scenario = random_script(&engine, seed);
        // Bots tap the centres of tiles. Corners are where the seats are likeliest to part.
        scenario.plays.iter_mut().step_by(3).for_each(|play| play.at += Point::new(500, -500));
        first_difference(&engine, &scenario).inspect(|difference| panic!("seed {seed}, {difference}"));
    }
}

#[test]
fn seats_that_mirror_each_others_plays_stay_level() {
    let engine = symmetric();
    for seed in 4..8 {
        let mut scenario = random_script(&engine, seed);
        scenario.plays.retain(|play| play.team == Blue);
        scenario.red = scenario.blue.clone();
        scenario.plays.extend(turned(&scenario).plays);
        let mut battle = start(&engine, &scenario);
        while battle.step() {
            let frame = battle.frame();
            assert_eq!(side_of(&frame, Blue), side_of(&frame, Red), "seed {seed}, frame {}", frame.tick);
        }
        assert!(battle.commands().len() > 20);
    }
}
