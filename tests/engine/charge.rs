//! Charge: the run-up, the doubled speed and the charged hit.

use super::support::*;

fn prince() -> Fight {
    range().unit(Blue, "Prince", (9250, 7000))
}

#[test]
fn it_builds_with_no_enemy_on_the_map_and_doubles_the_speed_in_one_step() {
    for (card, slow_steps) in [("Prince", 42), ("Dark Prince", 50), ("Battle Ram", 50)] {
        let log = range().unit(Blue, card, (3250, 8750)).start().watch(60);
        assert_eq!(stretches(log.steps(card)), [(0..=slow_steps - 1, 60), (slow_steps..=59, 120)], "{card}");
    }
}

#[test]
fn the_hit_comes_at_once_deals_the_charge_damage_and_clears_the_charge() {
    // 3050 to go: 42 steps of 60, and five of 120.
    let log = prince().unit(Red, "Giant", (9250, 13_000)).start().watch(80);
    assert_eq!(log.hits("Prince", "Giant"), [(47, 783), (47 + 28, 391)]);
    assert_eq!([47, 48].map(|frame| log.track("Prince")[frame].charge), [100, 0]);
}

#[test]
fn a_run_up_that_the_last_step_completes_is_lost() {
    let log = prince().unit(Red, "Giant", (9250, 12_450)).start().watch(60);
    assert_eq!(log.hits("Prince", "Giant"), [(42 + 9, 391)]);
}

#[test]
fn a_stun_clears_it_and_the_run_up_starts_again() {
    let log = range().unit(Blue, "Prince", (3250, 8750)).play(45, Red, "Zap", (3500, 11_500)).start().watch(100);
    let expected = [(0..=41, 60), (42..=45, 120), (46..=55, 0), (56..=97, 60), (98..=99, 120)];
    assert_eq!(stretches(log.steps("Prince")), expected);
}

#[test]
fn the_dark_princes_charged_hit_splashes_around_his_target() {
    let mut bout = range()
        .unit(Blue, "Dark Prince", (9250, 7500))
        .unit(Red, "Giant", (9250, 14_000))
        .unit(Red, "Giant", (9250 + 1850, 14_000))
        .unit(Red, "Giant", (9250 - 1851, 14_000))
        .start();
    bout.watch(70);
    let lost: Vec<_> = bout.units("Giant").iter().map(|giant| giant.max_hp - giant.hp).collect();
    assert_eq!(lost, [532, 532, 0]);
}
