//! Pushes, and the slides that they start.

use super::support::*;

#[test]
fn a_fireballs_push_slows_to_a_stop_and_takes_a_step_back() {
    let fight = range().set("Knight.walk.speed=0").unit(Blue, "Knight", (3409, 11_024));
    let log = fight.play(0, Red, "Fireball", (3500, 12_500)).start().watch(50);
    let landing = log.hits("Fireball", "Knight")[0].0 as usize;
    let slide: Vec<_> = log.track("Knight")[landing + 1..][..12].iter().map(|knight| knight.y).collect();
    assert_eq!(slide, [11_024, 10_825, 10_651, 10_502, 10_378, 10_278, 10_203, 10_153, 10_128, 10_128, 10_153, 10_153]);
}

fn is_moved(card: &str, spell: &str) -> bool {
    let log = range().unit(Red, card, (9500, 12_500)).play(0, Blue, spell, (9500, 11_500)).start().watch(30);
    assert_eq!(log.hits(spell, card).len(), 1);
    log.steps(card).iter().any(|&step| step > 0)
}

#[test]
fn a_giant_stands_through_a_fireball_but_not_through_the_log() {
    assert_eq!([is_moved("Giant", "Fireball"), is_moved("Giant", "The Log")], [false, true]);
}

#[test]
fn nothing_moves_a_building() {
    assert!(!is_moved("Cannon", "The Log"));
}

#[test]
fn a_push_breaks_the_swing() {
    let fight = range().data(TOOLS).unit(Blue, "Musketeer", (9500, 10_500)).unit(Red, "Giant", (9500, 14_500));
    let log = fight.play(10, Red, "Shove", (9500, 11_500)).start().watch(26);
    assert!(log.frames().iter().flat_map(|frame| &frame.shots).all(|shot| shot.card != "Musketeer"));
    assert!(log.track("Musketeer")[26].y < 9000);
}

#[test]
fn a_push_clears_a_charge() {
    let fight = range().unit(Blue, "Prince", (3250, 12_000)).play(30, Red, "The Log", (3500, 18_500));
    let log = fight.start().watch(70);
    let hit = log.hits("The Log", "Prince")[0].0 as usize;
    assert_eq!([hit, hit + 9].map(|frame| log.track("Prince")[frame].charge / 10), [10, 0]);
}
