//! Shields, lifetimes, and the events that account for every hitpoint.

use std::collections::BTreeMap;

use super::support::*;

#[test]
fn a_shield_takes_a_whole_hit_and_the_excess_is_lost() {
    let fight = range().set("Dark Prince.walk.speed=0").unit(Red, "Dark Prince", (9500, 12_500));
    let mut bout = fight.play(0, Blue, "Fireball", (9500, 12_500)).start();
    assert_eq!(bout.unit("Dark Prince").shield, 240);
    bout.watch(30);
    let prince = bout.unit("Dark Prince");
    assert_eq!((prince.shield, prince.hp), (0, 1200));
}

#[test]
fn a_cannon_drains_from_its_first_tick_on_duty_and_dies_on_tick_621() {
    let log = range().play(0, Blue, "Cannon", (9500, 10_500)).start().watch(630);
    let losses: Vec<_> = log.track("Cannon").windows(2).map(|pair| pair[0].hp - pair[1].hp).collect();
    assert_eq!(losses[18..25], [0, 1, 1, 2, 1, 1, 2]);
    assert_eq!(log.deaths("Cannon"), [621]);
}

#[test]
fn a_spawned_units_hit_names_the_unit_the_card_behind_it_and_its_victim() {
    let fight = range().unit(Red, "Giant", (9500, 13_500)).play(0, Blue, "Tombstone", (9500, 10_500));
    let log = fight.start().watch(32);
    let first = log.events().find_map(|(_, event)| match *event {
        BattleEvent::Hit { source, victim, victim_kind, .. } => Some((source.unit, source.card, victim, victim_kind)),
        _ => None,
    });
    let (skeleton, giant) = (log.track("Skeleton")[0].id, log.track("Giant")[0].id);
    assert_eq!(first, Some((Some(skeleton), name!("Tombstone"), giant, Kind::Troop)));
}

#[test]
fn the_hits_on_each_troop_and_tower_add_up_to_what_it_has_lost() {
    let mut battle = start(&crowded().build().unwrap(), &random_match(2));
    let mut booked: BTreeMap<UnitId, (Kind, i32)> = BTreeMap::new();
    while battle.tick() < 700 && battle.step() {
        for event in battle.events() {
            if let BattleEvent::Hit { victim, victim_kind, amount, shielded: false, .. } = *event {
                booked.entry(victim).or_insert((victim_kind, 0)).1 += amount;
            }
        }
    }
    assert!(booked.values().any(|(kind, _)| *kind == Kind::Tower));
    for unit in battle.frame().units.iter().filter(|unit| unit.kind != Kind::Building) {
        let expected = (unit.kind, unit.max_hp - unit.hp);
        assert_eq!(booked.get(&unit.id).copied().unwrap_or((unit.kind, 0)), expected, "{}", unit.name);
    }
}
