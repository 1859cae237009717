//! Evolutions that hold, slow or move their enemies.

use super::*;

const POST: (i32, i32) = (3500, 8500);

/// The ticks that the oldest unit of a name spent with a tag.
fn ticks_with(log: &Log, of: &str, tag: &str) -> usize {
    log.track(of).iter().filter(|unit| unit.tags.iter().any(|held| *held == tag)).count()
}

#[test]
fn the_baby_dragons_wind_slows_an_enemy() {
    let [evo, base] = against("Knight", (3500, 14000), "Baby Dragon", POST, 45);
    let last_step = |log: Log| *log.steps("Knight").last().unwrap();
    assert!(last_step(evo) <= 42 && last_step(base) >= 58);
}

#[test]
fn the_valkyrie_draws_in_an_enemy_beyond_her_swing() {
    let fight = || range().unit(Red, "Giant", (3500, 10000)).unit(Red, "Musketeer", (7500, 8500));
    let [evo, base] = both(fight, "Valkyrie", POST, 40).map(|log| log.track("Musketeer").last().unwrap().x);
    assert!(evo < base - 1000, "{evo} and {base}");
}

#[test]
fn the_second_hit_of_the_mega_knight_throws_even_a_golem_home() {
    let [evo, base] = against("Golem", (3500, 10500), "Mega Knight", POST, 100);
    assert!(last_y(&evo, "Golem") > last_y(&base, "Golem") + 3000);
}

#[test]
fn the_tesla_stuns_as_it_arrives() {
    let [evo, base] = against("Golem", (3500, 12500), "Tesla", (3500, 9500), 20);
    assert_eq!([damage(&evo, "Golem"), damage(&base, "Golem")], [vec![148], vec![]]);
    assert!(ticks_with(&evo, "Golem", "stun") > 0);
}

#[test]
fn the_hunter_nets_a_flyer_to_the_ground() {
    let [evo, base] = against("Lava Hound", (3500, 13500), "Hunter", POST, 110);
    assert_eq!([evo, base].map(|log| ticks_with(&log, "Lava Hound", "netted")), [60, 0]);
}

#[test]
fn the_cage_drags_a_troop_in_and_beats_it() {
    let [evo, base] = against("Golem", (3500, 12500), "Goblin Cage", (3500, 9500), 80);
    assert_eq!((last_y(&evo, "Golem"), damage(&evo, "Golem")), (9500, vec![366; 2]));
    assert_eq!((last_y(&base, "Golem"), damage(&base, "Golem")), (12500, vec![]));
}

#[test]
fn the_ice_spirit_freezes_again_after_three_seconds() {
    let [evo, base] = against("Golem", (3500, 11500), "Ice Spirit", POST, 110).map(|log| wounds(&log, "Golem"));
    assert_eq!(evo, [base[0], (base[0].0 + 60, 110)]);
    assert_eq!(base.len(), 1);
}

#[test]
fn the_first_volley_of_the_princess_slows() {
    let [evo, base] = against("Golem", (3500, 14500), "Princess", POST, 60);
    assert!(ticks_with(&evo, "Golem", "slow") > 0);
    assert_eq!(ticks_with(&base, "Golem", "slow"), 0);
}
