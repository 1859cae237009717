//! Poison, under buffs that refresh and under buffs that stack.

use super::support::*;

const LAWS: [&str; 2] = ["buffs.again=Refresh", "buffs.again=Stack"];

fn poisoned_walker(law: &str) -> Log {
    slow_walker().set(law).play(0, Red, "Poison", (3500, 11_500)).start().watch(200)
}

fn pulses(first: u32, count: u32, damage: i32) -> Vec<(u32, i32)> {
    (0..count).map(|pulse| (first + 20 * pulse, damage)).collect()
}

#[test]
fn eight_pulses_come_twenty_ticks_apart_from_tick_25_and_do_not_stack() {
    for law in LAWS {
        assert_eq!(poisoned_walker(law).hits("Poison", "Knight"), pulses(25, 8, 92), "{law}");
    }
}

#[test]
fn refreshed_it_slows_by_15_percent_from_tick_6_to_tick_180() {
    let steps = poisoned_walker(LAWS[0]).steps("Knight");
    assert_eq!(stretches(steps), [(0..=5, 40), (6..=180, 34), (181..=199, 40)]);
}

#[test]
fn stacked_the_speed_ramps_down_and_recovers_in_steps() {
    let down = [(0..=5, 40), (6..=10, 34), (11..=15, 28), (16..=20, 22), (21..=165, 16)];
    let up = [(166..=170, 22), (171..=175, 28), (176..=180, 34), (181..=199, 40)];
    assert_eq!(stretches(poisoned_walker(LAWS[1]).steps("Knight")), [&down[..], &up].concat());
}

#[test]
fn nothing_is_left_once_it_has_worn_off() {
    for law in LAWS {
        let log = poisoned_walker(law);
        let knight = log.track("Knight")[181];
        assert_eq!((knight.hp, knight.tags.len()), (1766 - 736, 0), "{law}");
    }
}

#[test]
fn a_tower_takes_its_share_of_each_pulse() {
    for law in LAWS {
        let log = range().set(law).play(0, Blue, "Poison", (3500, 25_500)).start().watch(200);
        assert_eq!(log.hits("Poison", "Princess Tower"), pulses(25, 8, 22), "{law}");
    }
}

#[test]
fn a_latecomer_is_first_hurt_twenty_ticks_after_it_is_caught() {
    let fight = range().play(0, Red, "Poison", (9500, 10_500)).play(52, Blue, "Giant", (9500, 10_500));
    assert_eq!(fight.start().watch(200).hits("Poison", "Giant"), pulses(55 + 20, 6, 92));
}

#[test]
fn a_second_cloud_only_prolongs_the_first() {
    let fight = range().unit(Blue, "Giant", (9500, 10_500)).play(0, Red, "Poison", (9500, 10_500));
    let cycled = (1..).zip(["Zap", "Arrows", "Freeze", "Rage"]);
    let fight = cycled.fold(fight, |fight, (tick, card)| fight.play(tick, Red, card, (9500, 30_500)));
    let log = fight.play(103, Red, "Poison", (9500, 10_500)).start().watch(320);
    assert_eq!(log.hits("Poison", "Giant"), pulses(25, 13, 92));
}

#[test]
fn it_leaves_the_attack_rate_alone() {
    let fight = range().unit(Blue, "Knight", (9500, 11_000)).unit(Red, "Giant", (9500, 12_500));
    let log = fight.play(0, Red, "Poison", (9500, 11_500)).start().watch(60);
    assert_eq!(log.hits("Knight", "Giant"), [(9, 202), (33, 202), (57, 202)]);
}
