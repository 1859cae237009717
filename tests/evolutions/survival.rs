//! Evolutions that heal, shield or hide a unit.

use super::*;

const POST: (i32, i32) = (3500, 9500);

#[test]
fn the_bats_feed_up_to_twice_their_hitpoints() {
    let [evo, base] = against("Golem", (3500, 12000), "Bats", POST, 120);
    assert_eq!([peak_hp(&evo, "Evo Bat"), peak_hp(&base, "Bat")], [244, 81]);
}

#[test]
fn a_kill_heals_the_pekka_by_the_size_of_her_victim() {
    let gain = |victim| {
        let fight = || range().set("Archer.attack.damage=0").unit(Red, victim, (3500, 11500));
        let [evo, base] = both(fight, "P.E.K.K.A", POST, 220);
        peak_hp(&evo, "Evo P.E.K.K.A") - peak_hp(&base, "P.E.K.K.A")
    };
    assert_eq!(["Archer", "Giant"].map(gain), [168, 606]);
}

#[test]
fn the_witch_feeds_on_her_first_skeletons() {
    let fight = || range().set("Witch.walk.speed=0").play(70, Red, "Zap", (3500, 14500));
    let [evo, base] = both(fight, "Witch", POST, 100);
    let fallen = evo.deaths("Skeleton").len() as i32;
    assert!(fallen > 0);
    assert_eq!([peak_hp(&evo, "Evo Witch"), peak_hp(&base, "Witch")], [839 + 153 * fallen, 839]);
}

#[test]
fn the_wizards_shield_bursts() {
    let fight = || range().unit(Red, "Golem", (3500, 12000)).play(5, Red, "Zap", POST);
    let [evo, base] = both(fight, "Wizard", POST, 15);
    assert_eq!([damage(&evo, "Golem"), damage(&base, "Golem")], [vec![281], vec![]]);
}

#[test]
fn a_minion_that_has_been_hit_is_veiled_against_the_next_spell() {
    let fight = || range().play(20, Red, "Zap", POST).play(25, Red, "Freeze", POST);
    let [evo, base] = both(fight, "Minion Horde", POST, 30);
    assert_eq!([evo.deaths("Evo Minion").len(), base.deaths("Minion").len()], [0, 6]);
}

#[test]
fn the_hogs_fly_until_they_are_hurt() {
    let [evo, base] = both(|| range().play(10, Red, "Zap", POST), "Royal Hogs", POST, 30);
    let flyers = |log: &Log, frame: usize| log.frames()[frame].units.iter().filter(|unit| unit.flies).count();
    assert_eq!([flyers(&evo, 10), flyers(&evo, 30), flyers(&base, 10)], [4, 0, 0]);
}
