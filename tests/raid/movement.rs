//! Routes, walls, flight and crowds.

use super::*;

/// A hut due east of the landing, behind a wall that reaches far north, and south to `end`.
fn behind_a_wall(troop: &str, end: usize) -> Yard {
    Yard::new().with('H', 25, 24).wall(20, end..=40).land(0, troop, (15500, 24500))
}

#[test]
fn a_troop_walks_six_extra_tiles_round_a_wall() {
    let film = behind_a_wall("Barbarian", 22).watch(200);
    assert_eq!(film.unit(1, "Barbarian").route.len(), 9 + 6);
    assert_eq!(film.hits("Barbarian", "Wall"), []);
    assert!(!film.hits("Barbarian", "Builder's Hut").is_empty());
}

#[test]
fn a_troop_breaks_the_wall_when_the_way_round_is_longer() {
    let film = behind_a_wall("Barbarian", 21).watch(400);
    assert_eq!(film.unit(1, "Barbarian").route.len(), 9);
    assert_eq!((film.hits("Barbarian", "Wall").len(), film.deaths("Wall").len()), (12, 1));
    assert!(film.hits("Barbarian", "Builder's Hut")[0].0 > film.deaths("Wall")[0]);
}

#[test]
fn the_cost_of_a_wall_is_a_rule() {
    assert!(!behind_a_wall("Barbarian", 22).set("march.wall_cost=6").watch(60).hits("Barbarian", "Wall").is_empty());
}

#[test]
fn routes_are_four_way_and_go_round_buildings() {
    let film = Yard::new().with('K', 19, 22).with('D', 26, 23).land(0, "Giant", (15500, 24500)).watch(220);
    let route = &film.unit(1, "Giant").route;
    assert!(route.windows(2).all(|pair| (pair[1] - pair[0]).length_squared() == 1000 * 1000), "{route:?}");
    assert!(film.all("Giant").all(|giant| !(19000..23000).contains(&giant.x) || !(22000..26000).contains(&giant.y)));
    assert_eq!(film.hits("Giant", "Army Camp"), []);
    assert!(!film.hits("Giant", "Air Defense").is_empty());
}

#[test]
fn routes_change_on_the_tick_after_a_wall_falls() {
    // The Barbarian is hacking at one wall when a Wall Breaker opens another, three tiles north.
    let film = behind_a_wall("Barbarian", 10).with('H', 25, 27).land(45, "Wall Breaker", (18500, 27500)).watch(250);
    let breach = film.deaths("Wall")[0];
    assert_eq!(film.target(breach, "Barbarian").name, "Wall");
    let through = |frame| *film.unit(frame, "Barbarian").route.iter().find(|tile| tile.x == 20500).unwrap();
    assert_eq!(through(breach + 1).y, 24500);
    assert!(through(breach + 2).y > 24500);
    assert!(film.hits("Barbarian", "Wall").iter().all(|&(tick, _)| tick <= breach + 1));
    assert!(!film.hits("Barbarian", "Builder's Hut").is_empty());
}

#[test]
fn routes_are_planned_again_every_1500_ms() {
    let mut battle = Yard::new().land(0, "Giant", (5500, 5500)).start();
    let mut ends = std::collections::BTreeSet::new();
    while battle.tick() < 70 && battle.step() {
        ends.insert(battle.state().units.values().last().unwrap()["trail"]["expires"].as_u64().unwrap());
    }
    assert_eq!(Vec::from_iter(ends), [30, 60, 90]);
}

#[test]
fn a_short_range_ends_with_a_step_inside_the_last_tile() {
    let film = Yard::new().with('H', 25, 24).land(0, "Barbarian", (20500, 24500)).watch(60);
    assert!((24600..25000).contains(&film.unit(60, "Barbarian").x));
    assert!(!film.hits("Barbarian", "Builder's Hut").is_empty());
}

#[test]
fn an_archer_shoots_over_a_wall() {
    let film = Yard::new().with('H', 22, 24).wall(20, 10..=40).land(0, "Archer", (15500, 24500)).watch(80);
    assert_eq!(film.hits("Archer", "Wall"), []);
    assert!(!film.hits("Archer", "Builder's Hut").is_empty());
}

#[test]
fn a_flying_troop_goes_straight_over_walls_and_buildings() {
    let yard = Yard::new().wall(12, 10..=40).with('K', 14, 22).with('C', 20, 23);
    let film = yard.land(0, "Balloon", (10000, 24500)).watch(170);
    assert!(film.all("Balloon").all(|balloon| balloon.y == 24500));
    assert_eq!(film.unit(100, "Balloon").x, 10000 + 100 * 65);
    assert!(!film.hits("Balloon", "Cannon").is_empty());
}

#[test]
fn a_troop_breaks_through_buildings_that_shut_its_goal_in() {
    let ring = (0..9).map(|index| (if index == 4 { 'D' } else { 'O' }, 20 + index % 3 * 3, 20 + index / 3 * 3));
    let film = ring.fold(Yard::new(), |yard, (symbol, x, y)| yard.with(symbol, x, y));
    let film = film.land(0, "Giant", (18000, 24500)).watch(240);
    assert_eq!(film.deaths("Gold Mine").len(), 1);
    assert!(!film.hits("Giant", "Air Defense").is_empty());
}

#[test]
fn overlapping_troops_each_give_way_by_a_quarter_and_at_most_70() {
    let gap_after = |first: &str, second: &str, gap: i32| {
        let yard = ["Barbarian", "Archer", "Giant", "Balloon"]
            .iter()
            .fold(Yard::new(), |yard, troop| yard.set(&format!("{troop}.march.speed=0")));
        let film = yard.land(0, first, (10000, 10000)).land(0, second, (10000 + gap, 10000)).watch(1);
        (film.unit(1, first).x - 10000, film.unit(1, second).x - 10000 - gap)
    };
    assert_eq!(gap_after("Barbarian", "Archer", 300), (-50, 50));
    assert_eq!(gap_after("Barbarian", "Giant", 100), (-70, 70));
    assert_eq!(gap_after("Barbarian", "Archer", 500), (0, 0));
    assert_eq!(gap_after("Barbarian", "Balloon", 100), (0, 0));
}

#[test]
fn a_crowd_pushes_nobody_into_a_wall_or_a_building() {
    let mut battle = Battle::new(&Engine::new(), &Raid::default()).unwrap();
    while battle.step() {
        let (troops, buildings): (Vec<&Presence>, Vec<_>) =
            battle.world().resource::<Field>().iter().partition(|it| it.is_troop());
        for troop in troops {
            let covers = |it: &&Presence| {
                (troop.position.x - it.position.x).abs().max((troop.position.y - it.position.y).abs()) < it.radius
            };
            assert!(!buildings.iter().any(covers), "tick {}: {troop:?}", battle.tick());
        }
    }
}
