//! What troops and defences pick.

use super::*;

/// From west to east: a hut, a mine and an Air Defense, which harms none of these troops.
fn street(troop: &str) -> Yard {
    Yard::new().with('H', 12, 24).with('O', 17, 24).with('D', 23, 24).land(0, troop, (9500, 24500))
}

#[test]
fn each_troop_takes_the_nearest_building_of_its_class() {
    for (troop, first) in [
        ("Barbarian", "Builder's Hut"),
        ("Archer", "Builder's Hut"),
        ("Wizard", "Builder's Hut"),
        ("Dragon", "Builder's Hut"),
        ("Goblin", "Gold Mine"),
        ("Giant", "Air Defense"),
        ("Balloon", "Air Defense"),
    ] {
        assert_eq!(street(troop).watch(1).target(1, troop).name, first, "{troop}");
    }
}

#[test]
fn a_troop_takes_any_class_once_its_own_is_gone() {
    let film = street("Giant").set("Air Defense.body.hitpoints=10").watch(260);
    assert_eq!(film.target(film.deaths("Air Defense")[0] + 2, "Giant").name, "Gold Mine");
}

#[test]
fn distance_is_to_the_footprint_and_ignores_walls() {
    // The hut's centre is nearer, and so is the way to it.
    let yard = Yard::new().with('K', 25, 22).wall(23, 10..=40).with('H', 14, 23).land(0, "Barbarian", (20600, 24000));
    assert_eq!(yard.watch(1).target(1, "Barbarian").name, "Army Camp");
}

#[test]
fn equal_distances_go_to_the_lowest_id() {
    let film = Yard::new().with('H', 14, 23).with('H', 24, 23).land(0, "Barbarian", (20000, 24000)).watch(1);
    assert_eq!(film.target(1, "Barbarian").id, film.unit(1, "Builder's Hut").id);
}

#[test]
fn a_troop_keeps_its_target_though_its_route_passes_another() {
    let yard = Yard::new().with('H', 22, 24).wall(20, 22..=40).with('O', 19, 17).land(0, "Barbarian", (18500, 24500));
    let film = yard.watch(140);
    assert_eq!(film.hits("Barbarian", "Gold Mine"), []);
    assert!(!film.hits("Barbarian", "Builder's Hut").is_empty());
}

#[test]
fn a_wall_breaker_passes_an_open_building_for_a_wall_that_guards_another() {
    let yard =
        Yard::new().with('H', 12, 24).with('O', 24, 24).wall(22, 10..=40).land(0, "Wall Breaker", (15600, 24500));
    assert_eq!(yard.watch(1).target(1, "Wall Breaker").name, "Wall");
    let one_route = yard.set("march.breaker_routes=1").watch(1);
    assert_eq!(one_route.target(1, "Wall Breaker").name, "Builder's Hut");
}

#[test]
fn a_wall_breaker_ignores_a_wall_that_is_in_nobodys_way() {
    let film = Yard::new().with('H', 25, 24).with('#', 17, 22).land(0, "Wall Breaker", (17500, 24500)).watch(80);
    assert_eq!(film.hits("Wall Breaker", "Wall"), []);
    assert_eq!(film.hits("Wall Breaker", "Builder's Hut").iter().map(|hit| hit.1).sum::<i32>(), 100 + 60);
}

#[test]
fn a_defence_measures_from_its_centre() {
    let shot_at = |x| {
        let yard = Yard::new().with('C', 20, 20).set("Giant.march.speed=0").land(0, "Giant", (x, 21500));
        !yard.watch(20).hits("Cannon", "Giant").is_empty()
    };
    assert_eq!([shot_at(21500 - 9000), shot_at(21500 - 9001)], [true, false]);
}

#[test]
fn a_defence_keeps_its_target_until_it_leaves_range() {
    // The Goblin runs off to the Town Hall.
    let yard = Yard::new().with('C', 20, 20).set("Giant.march.speed=0").set("Goblin.body.hitpoints=9000");
    let film = yard.land(0, "Goblin", (26500, 24500)).land(1, "Giant", (17000, 21500)).watch(60);
    let in_range = |frame| film.unit(frame, "Goblin").position().within(Point::new(21500, 21500), 9000);
    assert!(in_range(5) && !in_range(59));
    for frame in 2..60 {
        assert_eq!(film.target(frame + 1, "Cannon").name, if in_range(frame) { "Goblin" } else { "Giant" }, "{frame}");
    }
}

#[test]
fn a_mortar_cannot_hit_what_stands_beside_it() {
    let hits = |distance: i32| {
        let yard = Yard::new().with('M', 20, 20).set("Giant.march.speed=0");
        yard.land(0, "Giant", (21500 - distance, 21500)).watch(140).hits("Mortar", "Giant")
    };
    assert_eq!(hits(3999), []);
    assert_eq!(hits(4000), [(30, 200), (130, 200)]);
    assert_eq!(hits(11000), [(30, 200), (130, 200)]);
}

#[test]
fn only_air_hitting_defences_harm_a_balloon_and_only_the_others_a_giant() {
    for (symbol, name, air, ground) in [
        ('C', "Cannon", false, true),
        ('M', "Mortar", false, true),
        ('A', "Archer Tower", true, true),
        ('W', "Wizard Tower", true, true),
        ('D', "Air Defense", true, false),
    ] {
        let yard = Yard::new().with(symbol, 20, 20).set("Balloon.march.speed=0").set("Giant.march.speed=0");
        let harms = |troop| !yard.clone().land(0, troop, (16000, 21500)).watch(40).hits(name, troop).is_empty();
        assert_eq!((harms("Balloon"), harms("Giant")), (air, ground), "{name}");
    }
}
