//! The spells: when they land, what they reach and what they take.

use super::support::*;

const POINT: (i32, i32) = (3500, 23_500);

#[test]
fn each_spell_has_its_timing_its_damage_and_its_own_share_for_towers() {
    let spells: [(&str, &[u32], i32, i32); 5] = [
        ("Fireball", &[35], 688, 159),
        ("Arrows", &[19, 23, 27], 122, 25),
        ("Zap", &[0], 192, 48),
        ("Freeze", &[0], 148, 37),
        ("Rage", &[11], 179, 45),
    ];
    for (spell, ticks, on_troop, on_tower) in spells {
        let fight = range().unit(Red, "Giant", POINT).unit(Red, "Inferno Tower", (5500, 22_500));
        let log = fight.unit(Blue, "Golem", (1500, 22_500)).play(0, Blue, spell, POINT).start().watch(40);
        let each = |damage| ticks.iter().map(|&tick| (tick, damage)).collect::<Vec<_>>();
        assert_eq!(log.hits(spell, "Giant"), each(on_troop), "{spell}");
        assert_eq!(log.hits(spell, "Inferno Tower"), each(on_troop), "{spell}");
        assert_eq!(log.hits(spell, "Princess Tower"), each(on_tower), "{spell}");
        assert_eq!(log.hits(spell, "Golem"), [], "{spell} spares friends");
    }
}

fn zap_reaches(card: &str, offset: (i32, i32)) -> bool {
    let fight = range().unit(Red, card, (9500 + offset.0, 10_500 + offset.1));
    !fight.play(0, Blue, "Zap", (9100, 10_900)).start().watch(1).hits("Zap", card).is_empty()
}

#[test]
fn a_body_that_touches_the_edge_is_hit() {
    assert_eq!([zap_reaches("Giant", (2500 + 750, 0)), zap_reaches("Giant", (2500 + 751, 0))], [true, false]);
}

#[test]
fn a_building_is_a_square_that_must_be_strictly_inside() {
    assert_eq!([zap_reaches("Cannon", (2500 + 599, 0)), zap_reaches("Cannon", (2500 + 600, 0))], [true, false]);
    assert!(zap_reaches("Cannon", (1700 + 600, 1700 + 600)), "a circle would be missed here");
}

#[test]
fn the_log_hits_each_ground_enemy_once_and_reaches_the_tower_on_tick_56() {
    let fight = range().set("Minion.walk.speed=0").unit(Red, "Minion", (3500, 19_000));
    let fight = fight.unit(Red, "Giant", (3500, 19_000)).unit(Red, "Golem", (3500 + 1950 + 751, 19_000));
    let log = fight.play(0, Blue, "The Log", (3500, 14_500)).start().watch(70);
    // Its front edge must gain 19000 - 750 - 600 - 14500 = 3150, which takes 16 steps.
    assert_eq!(log.hits("The Log", "Giant"), [(8 + 16, 268)]);
    assert_eq!(log.hits("The Log", "Princess Tower"), [(56, 35)]);
    assert_eq!([log.hits("The Log", "Minion"), log.hits("The Log", "Golem")], [[], []]);
}

#[test]
fn a_goblin_barrel_lands_on_tick_53_and_its_goblins_act_23_ticks_later() {
    let log = range().play(0, Blue, "Goblin Barrel", POINT).start().watch(80);
    assert_eq!(log.births("Goblin"), [53; 3]);
    let mut places = birthplaces(&log, "Goblin");
    places.sort();
    // Like any ground unit on the left, each is nudged by one millitile.
    assert_eq!(places, [(-499, -288), (0, 577), (499, -288)].map(|(x, y)| (POINT.0 + x - 1, POINT.1 + y)));
    assert_eq!(targets(&log, "Goblin").iter().position(Option::is_some), Some(53 + 23));
}
