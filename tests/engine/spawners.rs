//! Spawners, and the units that they emit.

use super::support::*;

fn tombstone() -> Fight {
    range().play(0, Blue, "Tombstone", (9500, 10_500))
}

#[test]
fn a_tombstone_emits_in_pairs_ahead_of_itself() {
    for team in Team::BOTH {
        let log = range().play(10, team, "Tombstone", own(team, (9500, 10_500))).start().watch(195);
        assert_eq!(log.births("Skeleton"), [19, 28, 98, 108, 178].map(|later| 10 + later));
        assert_eq!(birthplaces(&log, "Skeleton"), [own(team, (9500, 12_000)); 5]);
    }
}

#[test]
fn a_freeze_stops_its_clock() {
    let log = tombstone().play(60, Red, "Freeze", (9500, 9500)).start().watch(180);
    assert_eq!(log.births("Skeleton"), [19, 28, 98 + 70, 108 + 70]);
}

#[test]
fn it_leaves_four_skeletons_when_it_breaks() {
    let log = tombstone().data(TOOLS).play(5, Red, "Meteor", (9500, 10_500)).start().watch(40);
    assert_eq!(log.births("Skeleton"), [5; 4]);
    assert_eq!(birthplaces(&log, "Skeleton"), [(9500, 12_000); 4]);
}

#[test]
fn a_spell_misses_a_unit_on_the_tick_of_its_emission() {
    let killed_by_zap_on =
        |tick| tombstone().play(tick, Red, "Zap", (9500, 13_500)).start().watch(22).deaths("Skeleton");
    assert_eq!([killed_by_zap_on(19), killed_by_zap_on(20)], [vec![], vec![20]]);
}

#[test]
fn a_unit_is_defined_once_however_it_arrives() {
    for card in ["Skeletons", "Skeleton Army", "Tombstone"] {
        let fight = range().set("Skeleton.attack.layers=Both").set("Baby Dragon.attack.damage=0");
        let log = fight.unit(Red, "Baby Dragon", (9500, 12_500)).play(0, Blue, card, (9500, 10_500)).start().watch(70);
        assert_eq!(log.hits("Skeleton", "Baby Dragon").first().map(|hit| hit.1), Some(81), "{card}");
    }
}
