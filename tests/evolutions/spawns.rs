//! Evolutions that bring more units.

use super::*;

const POST: (i32, i32) = (3500, 9500);

#[test]
fn the_skeletons_multiply_up_to_eight() {
    let [evo, base] = against("Golem", (3500, 12000), "Skeletons", POST, 150);
    assert_eq!([evo.births("Evo Skeleton").len(), base.births("Skeleton").len()], [8, 3]);
}

#[test]
fn the_ghost_calls_two_more_only_as_he_leaves_hiding() {
    let [evo, base] = against("Golem", (3500, 11500), "Royal Ghost", POST, 120);
    assert_eq!([evo, base].map(|log| log.births("Souldier").len()), [2, 0]);
}

#[test]
fn fallen_soldiers_are_shadows_until_the_general_falls() {
    let fight = || range().play(25, Red, "Zap", (3500, 10500)).play(35, Red, "Freeze", (3500, 9500));
    let [evo, base] = both(fight, "Skeleton Army", POST, 40);
    let shadows = evo.births("Skeleton Shadow").len();
    assert!(shadows > 5 && base.births("Skeleton Shadow").is_empty());
    assert_eq!(evo.deaths("Skeleton General"), [35]);
    let left_in = |frame: usize| evo.frames()[frame].units.iter().filter(|unit| unit.name == "Skeleton Shadow").count();
    assert_eq!([left_in(35), left_in(36)], [shadows, 0]);
}

#[test]
fn the_skeleton_barrel_drops_one_barrel_while_it_flies_on() {
    let [evo, base] = both(|| range().play(25, Red, "Zap", POST), "Skeleton Barrel", POST, 50);
    assert_eq!([&evo, &base].map(|log| log.births("Skeleton").len()), [7, 0]);
    assert!(evo.deaths("Evo Skeleton Barrel").is_empty());
}

#[test]
fn each_mortar_shell_brings_a_goblin() {
    let [evo, base] = against("Golem", (3500, 14500), "Mortar", POST, 130);
    assert_eq!(evo.births("Goblin"), [wounds(&evo, "Golem")[0].0]);
    assert!(base.births("Goblin").is_empty());
}

#[test]
fn only_a_wall_breaker_that_is_killed_leaves_a_runner() {
    let [evo, base] =
        both(|| range().play(0, Red, "Rocket", POST).set("Wall Breaker.walk.speed=0"), "Wall Breakers", POST, 80);
    let [spent, _] = against("Goblin Cage", (3500, 13000), "Wall Breakers", POST, 80);
    assert_eq!(spent.deaths("Evo Wall Breaker").len(), 2);
    assert_eq!([evo, spent, base].map(|log| log.births("Wall Runner").len()), [2, 0, 0]);
}

#[test]
fn the_goblin_giant_sheds_goblins_only_when_he_is_worn_down() {
    let [evo, base] = against("P.E.K.K.A", (3500, 11500), "Goblin Giant", POST, 60);
    assert!(evo.births("Goblin")[0] > wounds(&evo, "Evo Goblin Giant")[1].0);
    assert!(base.births("Goblin").is_empty());
}

#[test]
fn the_furnace_is_quicker_while_it_attacks() {
    let [evo, base] = against("Golem", (3500, 14500), "Furnace", POST, 140);
    assert_eq!([evo, base].map(|log| log.births("Fire Spirit").len()), [3, 2]);
}

#[test]
fn the_drill_hides_twice_and_leaves_three_goblins() {
    let [evo, base] = both(|| range().set("Goblin Drill.spawner.first=60000"), "Goblin Drill", (9500, 10500), 400);
    assert_eq!(evo.births("Goblin").len(), base.births("Goblin").len() + 3);
    assert!(evo.deaths("Evo Goblin Drill")[0] > base.deaths("Goblin Drill")[0] + 70);
}

#[test]
fn the_lumberjacks_ghost_lasts_as_long_as_his_rage() {
    let fight = || range().set("Lumberjack.walk.speed=0").play(0, Red, "Rocket", POST);
    let [evo, base] = both(fight, "Lumberjack", POST, 200);
    assert_eq!(evo.deaths("Lumberjack Ghost"), [evo.births("Lumberjack Ghost")[0] + 116]);
    assert!(base.births("Lumberjack Ghost").is_empty());
}
