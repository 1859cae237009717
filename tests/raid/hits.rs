//! Swings, shots, splash and death blasts.

use super::*;

fn still(yard: Yard, troops: &[&str]) -> Yard {
    troops.iter().fold(yard, |yard, troop| yard.set(&format!("{troop}.march.speed=0")))
}

#[test]
fn melee_and_breath_land_at_once_and_then_at_the_interval() {
    let dragon = Yard::new().with('D', 20, 20).land(0, "Dragon", (18000, 21500)).watch(55);
    assert_eq!(dragon.hits("Dragon", "Air Defense"), [(0, 1750), (25, 1750), (50, 1750)]);
    // Fifteen steps of 110 bring it within 400.
    let barbarian = Yard::new().with('D', 20, 20).land(0, "Barbarian", (18000, 21500)).watch(60);
    assert_eq!(barbarian.hits("Barbarian", "Air Defense"), [(15, 90), (35, 90), (55, 90)]);
}

#[test]
fn a_new_target_does_not_hasten_the_next_hit() {
    let yard = Yard::new().with('O', 20, 20).with('X', 19, 24).set("Gold Mine.body.hitpoints=10");
    let film = yard.land(0, "Dragon", (18000, 21500)).watch(30);
    assert_eq!(
        (film.hits("Dragon", "Gold Mine"), film.hits("Dragon", "Elixir Collector")),
        (vec![(0, 10)], vec![(25, 750)])
    );
}

#[test]
fn a_corner_is_in_reach_as_an_edge_is() {
    let hit_from =
        |at| !still(Yard::new(), &["Archer"]).land(0, "Archer", at).watch(15).hits("Archer", "Town Hall").is_empty();
    assert_eq!([hit_from((42000 - 2100, 42000 - 2800)), hit_from((42000 - 2101, 42000 - 2800))], [true, false]);
}

#[test]
fn a_shot_lands_after_its_flight_and_no_sooner_than_120_ms() {
    let first_hit = |yard: Yard| {
        still(yard, &["Giant"]).with('C', 20, 20).land(0, "Giant", (13500, 21500)).watch(20).hits("Cannon", "Giant")[0]
    };
    assert_eq!(first_hit(Yard::new()), (8000 / 800, 56));
    assert_eq!(first_hit(Yard::new().set("Cannon.attack.shot.speed=50000")), (3, 56));
}

#[test]
fn a_shot_lands_though_its_shooter_has_died() {
    let yard = still(Yard::new(), &["Giant"]).with('C', 20, 20).set("Cannon.body.hitpoints=10");
    let film = yard.land(0, "Giant", (13500, 21500)).land(1, "Dragon", (25000, 21500)).watch(20);
    assert_eq!((film.deaths("Cannon"), film.hits("Cannon", "Giant")), (vec![1], vec![(10, 56)]));
}

#[test]
fn a_shot_is_wasted_if_its_target_dies_first() {
    let yard =
        still(Yard::new(), &["Giant", "Goblin"]).with('C', 20, 20).with('C', 10, 20).set("Goblin.body.hitpoints=10");
    let film = yard.land(0, "Goblin", (15000, 21500)).land(1, "Giant", (15000, 22300)).watch(15);
    assert_eq!(film.0[1].shots.len(), 2);
    assert_eq!((film.hits("Cannon", "Goblin").len(), film.hits("Cannon", "Giant").len()), (1, 0));
}

#[test]
fn a_mortar_shell_lands_where_its_target_stood() {
    let yard = still(Yard::new(), &["Giant"]).with('M', 20, 20).land(0, "Goblin", (26500, 24500));
    let film = yard.land(1, "Giant", (26500, 23500)).land(1, "Giant", (27500, 24000)).watch(40);
    assert_eq!((film.hits("Mortar", "Goblin"), film.hits("Mortar", "Giant")), (vec![], vec![(30, 200); 2]));
}

#[test]
fn wizard_tower_splash_hits_only_its_targets_layer() {
    for (first, other) in [("Giant", "Balloon"), ("Balloon", "Giant")] {
        let yard = still(Yard::new(), &[first, other]).with('W', 20, 20).land(0, first, (17000, 21500));
        let film = yard.land(1, first, (17000, 22400)).land(1, other, (17000, 21500)).watch(20);
        assert_eq!((film.hits("Wizard Tower", first), film.hits("Wizard Tower", other)), (vec![(6, 143); 2], vec![]));
    }
}

#[test]
fn a_goblin_deals_double_to_resources_alone() {
    let damage = |symbol, name| {
        let yard = Yard::new().with(symbol, 20, 20).set("Goblin.troop.prefers=None");
        yard.land(0, "Goblin", (18000, 21500)).watch(20).hits("Goblin", name)[0].1
    };
    assert_eq!([damage('G', "Gold Storage"), damage('K', "Army Camp")], [220, 110]);
}

fn breach() -> Yard {
    Yard::new().wall(20, 10..=40).set("Wall.body.hitpoints=50000").land(0, "Wall Breaker", (18800, 24500))
}

#[test]
fn a_wall_breaker_deals_its_hit_and_its_blast_together_times_40() {
    let film = breach().with('H', 25, 24).watch(40);
    let (hits, death) = (film.hits("Wall Breaker", "Wall"), film.deaths("Wall Breaker"));
    assert!(hits.iter().all(|(tick, _)| [*tick] == *death), "{hits:?} {death:?}");
    let lost = |wall: &UnitView| wall.max_hp - wall.hp;
    let losses: Vec<_> = film.0.last().unwrap().units.iter().map(lost).filter(|&lost| lost > 0).collect();
    assert_eq!(losses, [(100 + 60) * 40; 3]);
}

#[test]
fn a_wall_breaker_that_is_killed_deals_its_blast_alone() {
    let film = still(breach(), &["Wall Breaker"]).with('C', 23, 23).watch(100);
    assert_eq!(film.hits("Wall Breaker", "Wall"), [(film.deaths("Wall Breaker")[0] + 1, 60 * 40); 3]);
}

#[test]
fn a_balloons_bomb_falls_for_330_ms_and_splashes_round_the_balloon() {
    let yard = Yard::new().with('C', 20, 20).with('#', 18, 21).with('#', 23, 21).land(0, "Balloon", (18000, 21500));
    let film = yard.watch(100);
    // 24 steps of 65 bring it within 500.
    assert_eq!(film.hits("Balloon", "Cannon"), [(24 + 7, 750), (84 + 7, 750)]);
    assert_eq!(
        film.0[100].units.iter().filter(|unit| unit.name == "Wall").map(|wall| wall.x).collect::<Vec<_>>(),
        [23500]
    );
}

#[test]
fn a_balloons_death_blast_comes_after_416_ms_and_the_raid_waits_for_it() {
    let yard = still(Yard::new(), &["Balloon"]).with('D', 20, 20).with('#', 17, 21);
    let film = yard.land(0, "Balloon", (18200, 21500)).watch(100);
    assert_eq!(film.hits("Balloon", "Wall"), [(film.deaths("Balloon")[0] + 9, 250)]);
}
