//! What units leave behind.

use super::support::*;

const SPOT: (i32, i32) = (9500, 11_500);

/// A Red unit that dies on tick 0.
fn dying(card: &str) -> Fight {
    range().data(TOOLS).set(&format!("{card}.walk.speed=0")).unit(Red, card, SPOT).play(0, Blue, "Meteor", SPOT)
}

#[test]
fn a_golems_burst_lands_on_the_next_tick_on_bodies_that_touch_it() {
    let fight = dying("Golem").unit(Blue, "Giant", (9500, 11_500 + 2750)).unit(Blue, "Giant", (9500, 11_500 - 2751));
    assert_eq!(fight.start().watch(5).hits("Golem", "Giant"), [(1, 225)]);
}

#[test]
fn a_tower_takes_all_of_a_burst() {
    let fight = range().data(TOOLS).unit(Red, "Golem", (3500, 8500)).play(0, Blue, "Meteor", (3500, 8500));
    assert_eq!(fight.start().watch(5).hits("Golem", "Princess Tower"), [(1, 225)]);
}

#[test]
fn golemites_slide_apart_for_five_ticks_and_then_pick_a_target() {
    let log = dying("Golem").start().watch(8);
    let offsets = |frame: usize| {
        let golemites = log.frames()[frame].units.iter().filter(|unit| unit.name == "Golemite");
        let mut offsets: Vec<_> = golemites.map(|unit| unit.x - SPOT.0).collect();
        offsets.sort();
        offsets
    };
    assert_eq!([offsets(1), offsets(6)], [[-250, 250], [-1500, 1500]]);
    assert_eq!(targets(&log, "Golemite").iter().position(Option::is_some), Some(6));
}

#[test]
fn a_death_spawn_is_not_targeted_before_the_seventh_tick() {
    let log = dying("Golem").play(1, Blue, "Knight", (9500, 6500)).set("deploy.time=50").start().watch(9);
    assert_eq!(targets(&log, "Knight").iter().position(|target| *target == Some("Golemite")), Some(7));
}

#[test]
fn a_battle_ram_breaks_on_a_tower_and_frees_two_barbarians() {
    let log = range().unit(Blue, "Battle Ram", (3500, 18_000)).start().watch(90);
    let [(tick, 573)] = log.hits("Battle Ram", "Princess Tower")[..1] else { panic!("no charged hit") };
    assert_eq!((log.deaths("Battle Ram"), log.births("Barbarian")), (vec![tick], vec![tick; 2]));
}

#[test]
fn an_ice_golem_hurts_and_slows_for_fifty_ticks() {
    let fight = slow_walker().data(TOOLS).unit(Red, "Ice Golem", (5500, 8500)).play(0, Blue, "Meteor", (5500, 8500));
    let log = fight.start().watch(60);
    assert_eq!(log.hits("Ice Golem", "Knight"), [(1, 84)]);
    let slowed = log.track("Knight").into_iter().filter(|knight| knight.tags.contains(&name!("slow")));
    assert_eq!(slowed.count(), 50);
}
