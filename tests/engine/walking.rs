//! Routes, steps and contact.

use crowntick::{RouteQuery, plan_route};

use super::support::*;

#[test]
fn a_knight_stands_for_twenty_ticks_and_then_steps_toward_his_waypoints() {
    let log = Fight::new().play(0, Blue, "Knight", (3200, 10_700)).start().watch(23);
    let places = stretches(log.track("Knight").iter().map(|knight| (knight.x, knight.y)));
    let steps = [(20..=20, (3481, 10_556)), (21..=21, (3470, 10_614)), (22..=22, (3459, 10_672))];
    assert_eq!(places, [&[(0..=19, (3499, 10_500))], &steps[..]].concat());
}

#[test]
fn among_equal_routes_the_clients_is_chosen() {
    let princesses = [(3500, 6500), (14_500, 6500), (3500, 25_500), (14_500, 25_500)].map(|(x, y)| (x, y, 1000));
    let buildings = [&princesses[..], &[(9000, 3000, 1400), (9000, 29_000, 1400)]].concat();
    let query =
        RouteQuery { start: Point::new(9500, 8500), target: Point::new(14_500, 25_500), reach: 1700, buildings };
    let diagonal = (20..=27).zip(18..=25);
    let lane = (26..=48).map(|row| (if (31..=43).contains(&row) { 28 } else { 27 }, row));
    let mut expected: Vec<(u8, u8)> = diagonal.chain(lane).collect();
    expected.reverse();
    assert_eq!(plan_route(Engine::new().library(), &query), Some(expected));
}

#[test]
fn heavy_walkers_stop_and_wait() {
    let gaits = [("Giant", 52, 13..=14), ("Golem", 54, 21..=23), ("Ice Golem", 52, 10..=10)];
    for (card, speed, paused) in gaits {
        let steps = Fight::new().unit(Blue, card, (3250, 9250)).start().watch(25).steps(card);
        let (first, last) = (paused.start() - 1, paused.end() - 1);
        assert_eq!(stretches(steps)[..2], [(0..=first - 1, speed), (first..=last, 0)], "{card}");
    }
}

#[test]
fn a_flyer_goes_straight_over_the_river() {
    let log = range().unit(Blue, "Baby Dragon", (7500, 13_500)).start().watch(50);
    let midstream = log.track("Baby Dragon").into_iter().find(|unit| unit.y >= 16_000).expect("it crosses");
    assert!(midstream.x > 6000, "it crossed at x {}", midstream.x);
}

#[test]
fn a_light_body_barely_moves_a_heavy_one_and_a_flyer_not_at_all() {
    for (other, push) in [("Skeleton", 17), ("Minion", 0)] {
        let fight = range().set("Knight.walk.speed=0").unit(Blue, "Knight", (9000, 10_000));
        let log = fight.unit(Blue, other, (8100, 10_000)).start().watch(1);
        assert_eq!(log.track("Knight")[1].position(), Point::new(9000 + push, 10_000), "{other}");
    }
}

#[test]
fn a_walker_goes_round_a_building_in_its_lane() {
    let log = range().unit(Blue, "Knight", (3500, 8500)).unit(Blue, "Cannon", (3500, 11_500)).start().watch(110);
    let track = log.track("Knight");
    assert!(track.iter().all(|knight| !knight.position().within(Point::new(3500, 11_500), 900)));
    assert!(track[110].y > 13_500);
}

#[test]
fn with_its_lanes_princess_down_a_walker_makes_for_the_king() {
    let fight = range().data(TOOLS).unit(Blue, "Knight", (3500, 20_500)).play(0, Blue, "Meteor", (3500, 25_500));
    let log = fight.start().watch(160);
    assert_eq!(log.hits("Knight", "Princess Tower"), []);
    assert!(!log.hits("Knight", "King Tower").is_empty());
}
