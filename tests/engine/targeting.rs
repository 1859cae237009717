//! Who picks whom, and for how long.

use super::support::*;

fn musketeer() -> Fight {
    range().unit(Blue, "Musketeer", (9000, 10_000))
}

#[test]
fn the_nearest_wins_over_the_weakest() {
    let fight = musketeer().unit(Red, "Giant", (9000, 13_000)).unit(Red, "Skeleton", (12_001, 10_000));
    assert_eq!(targets(&fight.start().watch(1), "Musketeer"), [Some("Giant")]);
}

#[test]
fn of_two_equally_near_the_later_created_wins() {
    for [earlier, later] in [["Giant", "Golem"], ["Golem", "Giant"]] {
        let fight = musketeer().unit(Red, earlier, (6000, 10_000)).unit(Red, later, (12_000, 10_000));
        assert_eq!(targets(&fight.start().watch(1), "Musketeer"), [Some(later)]);
    }
}

#[test]
fn an_attacker_keeps_its_target_when_a_nearer_one_arrives() {
    let fight = range().unit(Blue, "Musketeer", (9500, 19_000)).unit(Red, "Giant", (9500, 24_000));
    let log = fight.play(5, Red, "Knight", (9500, 20_500)).start().watch(60);
    assert_eq!(stretches(targets(&log, "Musketeer")), [(0..=59, Some("Giant"))]);
    assert!(!log.hits("Knight", "Musketeer").is_empty());
}

#[test]
fn a_walker_switches_to_a_nearer_enemy_on_the_tick_that_it_appears() {
    let fight = range().unit(Blue, "Knight", (9500, 18_000)).unit(Red, "Giant", (9500, 23_500));
    let log = fight.play(5, Red, "Golem", (6500, 18_500)).start().watch(10);
    assert_eq!(stretches(targets(&log, "Knight")), [(0..=4, Some("Giant")), (5..=9, Some("Golem"))]);
}

#[test]
fn sight_is_measured_edge_to_edge() {
    let sees = |gap: i32| {
        let fight = range().unit(Blue, "Knight", (2000, 12_000)).unit(Red, "Giant", (2000 + gap, 12_000));
        targets(&fight.start().watch(1), "Knight")[0]
    };
    assert_eq!([sees(5500 + 500 + 750), sees(5500 + 500 + 751)], [Some("Giant"), None]);
}

#[test]
fn only_those_who_hit_air_pick_a_flyer() {
    let log = musketeer().unit(Blue, "Knight", (10_500, 10_000)).unit(Red, "Minion", (10_000, 12_000)).start().watch(1);
    assert_eq!([targets(&log, "Musketeer"), targets(&log, "Knight")], [[Some("Minion")], [None]]);
}

#[test]
fn a_building_seeker_passes_troops_by() {
    let fight = range().unit(Blue, "Hog Rider", (9000, 18_000)).unit(Red, "Knight", (9000, 19_500));
    let log = fight.unit(Red, "Cannon", (9500, 22_500)).start().watch(1);
    assert_eq!(targets(&log, "Hog Rider"), [Some("Cannon")]);
}

#[test]
fn a_deploying_unit_is_targeted_at_once_and_picks_on_its_twenty_first_tick() {
    let log = range().unit(Red, "Musketeer", (9500, 14_500)).play(0, Blue, "Knight", (9500, 11_500)).start().watch(22);
    assert_eq!(stretches(targets(&log, "Musketeer")), [(0..=21, Some("Knight"))]);
    assert_eq!(stretches(targets(&log, "Knight")), [(0..=19, None), (20..=21, Some("Musketeer"))]);
}

#[test]
fn after_a_kill_it_pauses_five_ticks_and_hits_again_on_the_twenty_third() {
    let fight = range().set("Skeleton.walk.speed=0").unit(Blue, "Knight", (9000, 10_000));
    let log = fight.unit(Red, "Skeleton", (9000, 11_800)).unit(Red, "Giant", (11_000, 10_000)).start().watch(40);
    assert_eq!(log.deaths("Skeleton"), [9]);
    assert_eq!(stretches(targets(&log, "Knight")).last(), Some(&(9 + 6..=39, Some("Giant"))));
    assert_eq!(log.hits("Knight", "Giant"), [(9 + 23, 202)]);
}

#[test]
fn a_shooter_leaves_a_unit_that_anothers_shot_has_doomed() {
    // The Musketeer shoots on tick 13, and the Wizard, who is deploying until tick 15, finds that shot in flight.
    let fight = musketeer().set("Skeleton.walk.speed=0").set("deploy.time=750").unit(Red, "Skeleton", (9000, 14_500));
    let log = fight.unit(Red, "Giant", (14_500, 14_500)).play(0, Blue, "Wizard", (10_500, 12_500)).start().watch(16);
    assert!(log.deaths("Skeleton").is_empty());
    assert_eq!(targets(&log, "Wizard")[15], Some("Giant"));
}
