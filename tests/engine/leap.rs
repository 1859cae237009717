//! The river leap.

use super::support::*;

/// The frames in which a unit is in the air.
fn flight(log: &Log, card: &str) -> Vec<usize> {
    let track = log.track(card);
    (0..track.len()).filter(|&frame| track[frame].tags.contains(&name!("leaping"))).collect()
}

fn at_the_bank(card: &str) -> Fight {
    range().unit(Blue, card, (8250, 13_750))
}

#[test]
fn jumpers_cross_the_water_at_160_a_tick() {
    for card in ["Hog Rider", "Prince", "Dark Prince"] {
        let log = at_the_bank(card).start().watch(60);
        let (flight, steps) = (flight(&log, card), log.steps(card));
        assert!(flight.len() > 10, "{card}: {flight:?}");
        assert!(flight.iter().all(|&frame| (157..=160).contains(&steps[frame])), "{card}: {steps:?}");
        assert!(log.track(card)[flight[flight.len() - 1] + 1].y > 17_250 - 320, "{card}");
    }
}

#[test]
fn the_others_go_round_by_the_bridge() {
    for card in ["Knight", "Battle Ram"] {
        let log = at_the_bank(card).start().watch(150);
        let midstream = log.track(card).into_iter().find(|unit| unit.y >= 16_000).expect("it crosses");
        assert!((2500..4500).contains(&midstream.x), "{card} crossed at x {}", midstream.x);
    }
}

#[test]
fn a_stun_ends_the_leap_on_the_spot() {
    let take_off = flight(&at_the_bank("Hog Rider").start().watch(40), "Hog Rider")[0];
    let log = at_the_bank("Hog Rider").play(take_off as u32 + 4, Red, "Zap", (7500, 15_500)).start().watch(40);
    assert_eq!(log.steps("Hog Rider")[take_off + 5..][..10], [0; 10]);
    assert!(!flight(&log, "Hog Rider").contains(&(take_off + 6)));
}

#[test]
fn in_the_air_only_those_who_hit_air_target_it() {
    let fight = at_the_bank("Hog Rider").unit(Red, "Cannon", (6500, 19_500)).unit(Red, "Musketeer", (9500, 19_500));
    let log = fight.start().watch(40);
    let take_off = flight(&log, "Hog Rider")[0];
    assert_eq!(targets(&log, "Cannon")[take_off - 1..][..2], [Some("Hog Rider"), None]);
    assert_eq!(targets(&log, "Musketeer")[take_off], Some("Hog Rider"));
}
