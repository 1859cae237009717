//! Stuns, slows and rage. Each buff keeps its own timer.

use super::support::*;

const ON_THE_WALKER: (i32, i32) = (3500, 10_500);

fn swordsman() -> Fight {
    range().unit(Blue, "Knight", (9500, 11_000)).unit(Red, "Giant", (9500, 12_500))
}

#[test]
fn zap_holds_for_ten_ticks_and_freeze_for_seventy() {
    for (spell, held) in [("Zap", 10), ("Freeze", 70)] {
        let steps = slow_walker().play(0, Red, spell, ON_THE_WALKER).start().watch(80).steps("Knight");
        assert_eq!(stretches(steps), [(0..=0, 40), (1..=held, 0), (held + 1..=79, 40)], "{spell}");
    }
}

#[test]
fn a_zap_does_not_cut_a_freeze_short() {
    let fight = slow_walker().play(0, Red, "Freeze", ON_THE_WALKER).play(20, Red, "Zap", ON_THE_WALKER);
    assert_eq!(stretches(fight.start().watch(80).steps("Knight"))[1], (1..=70, 0));
}

#[test]
fn a_slow_that_follows_a_stun_only_slows() {
    let fight = slow_walker().play(0, Red, "Zap", ON_THE_WALKER).play(1, Red, "Poison", ON_THE_WALKER);
    assert_eq!(stretches(fight.start().watch(60).steps("Knight")), [(0..=0, 40), (1..=10, 0), (11..=59, 34)]);
}

#[test]
fn no_hit_lands_while_its_attacker_is_stunned_and_the_swing_resumes() {
    for zapped in [20, 32] {
        let log = swordsman().play(zapped, Red, "Zap", (9500, 10_500)).start().watch(50);
        assert_eq!(log.hits("Knight", "Giant"), [(9, 202), (43, 202)], "zapped on {zapped}");
    }
}

#[test]
fn rage_speeds_a_walker_by_30_percent_from_tick_11_to_tick_105() {
    let steps = slow_walker().play(0, Blue, "Rage", (3500, 11_500)).start().watch(120).steps("Knight");
    assert_eq!(stretches(steps), [(0..=10, 40), (11..=105, 52), (106..=119, 40)]);
}

#[test]
fn rage_speeds_attacks_and_the_remainder_carries() {
    // Progress is 1250 after tick 10, and then gains 65 a tick toward 2400, 3600 and 4800.
    let log = swordsman().play(0, Blue, "Rage", (9500, 10_500)).start().watch(70);
    assert_eq!(log.hits("Knight", "Giant").iter().map(|hit| hit.0).collect::<Vec<_>>(), [9, 28, 47, 65]);
}

#[test]
fn a_rise_and_a_fall_multiply() {
    let fight = slow_walker().play(0, Blue, "Rage", ON_THE_WALKER).play(0, Red, "Poison", ON_THE_WALKER);
    assert_eq!(fight.start().watch(30).steps("Knight")[20], 85 * (130 * 40 / 100) / 100);
}
