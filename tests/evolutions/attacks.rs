//! Evolutions that change an attack.

use super::*;

const POST: (i32, i32) = (3500, 8500);

#[test]
fn the_musketeer_snipes_three_times() {
    let [evo, base] = against("Golem", (3500, 22500), "Musketeer", POST, 110);
    assert_eq!(damage(&evo, "Golem"), [391; 3]);
    assert!(damage(&base, "Golem").is_empty());
}

#[test]
fn each_elite_barbarian_throws_one_spear_before_closing_in() {
    let [evo, base] = against("Golem", (3500, 14000), "Elite Barbarians", POST, 100);
    assert_eq!(damage(&evo, "Golem")[..3], [284, 284, 384]);
    assert_eq!(damage(&base, "Golem")[0], 384);
}

#[test]
fn the_electro_dragons_lightning_hops_on_weakly_between_two_enemies() {
    let fight = || range().unit(Red, "Giant", (3500, 12000)).unit(Red, "Golem", (5500, 13000));
    let [evo, base] = both(fight, "Electro Dragon", POST, 65);
    assert_eq!(damage(&evo, "Giant")[..3], [192, 192, 64]);
    assert_eq!(damage(&evo, "Golem")[..3], [192, 64, 64]);
    assert_eq!([damage(&base, "Giant"), damage(&base, "Golem")], [[192], [192]]);
}

#[test]
fn the_archers_hit_harder_only_from_afar() {
    let [far, base] = against("Golem", (3500, 14500), "Archers", POST, 60);
    let [near, _] = against("Golem", (3500, 12000), "Archers", POST, 60);
    assert_eq!([far, near, base].map(|log| damage(&log, "Golem")[0]), [140, 112, 112]);
}

#[test]
fn the_inferno_dragon_keeps_its_heat_for_the_next_target() {
    let fight = || range().unit(Red, "Giant", (3500, 11000)).unit(Red, "Golem", (5500, 11000));
    let [evo, base] = both(fight, "Inferno Dragon", POST, 220);
    assert_eq!([evo, base].map(|log| damage(&log, "Golem")[0]), [422, 35]);
}

#[test]
fn the_bomb_bounces_on_to_a_target_behind() {
    let fight = || range().unit(Red, "Giant", (5500, 9500)).unit(Red, "Golem", (10500, 9500));
    let [evo, base] = both(fight, "Bomber", (1500, 9500), 55);
    assert_eq!(damage(&evo, "Golem"), [225]);
    assert!(damage(&base, "Golem").is_empty());
}

#[test]
fn the_axe_hits_harder_close_by() {
    let [near, base] = against("Golem", (3500, 10500), "Executioner", POST, 50);
    let [far, _] = against("Golem", (3500, 13500), "Executioner", POST, 50);
    assert_eq!([near, far, base].map(|log| damage(&log, "Golem")[0]), [240, 179, 179]);
}

#[test]
fn a_barbarian_hits_faster_once_he_has_hit() {
    let [evo, base] = against("Golem", (3500, 12500), "Barbarians", (3500, 10500), 120);
    assert!(damage(&evo, "Golem").len() > damage(&base, "Golem").len());
}

#[test]
fn the_ram_survives_its_hit_and_charges_again() {
    let [evo, base] = against("Goblin Cage", (3500, 14000), "Battle Ram", POST, 130);
    assert_eq!(damage(&evo, "Goblin Cage")[0], 573);
    assert_eq!([evo.deaths("Evo Battle Ram").len(), base.deaths("Battle Ram").len()], [0, 1]);
    let [evo, _] = both(range, "Battle Ram", (3500, 14500), 200);
    assert_eq!(damage(&evo, "Princess Tower")[..2], [573, 573]);
}

#[test]
fn the_charging_ram_hurts_a_troop_in_its_way() {
    let [evo, base] = against("Giant", (3500, 21000), "Battle Ram", (3500, 12500), 130);
    assert_eq!([damage(&evo, "Giant"), damage(&base, "Giant")], [vec![212], vec![]]);
}

#[test]
fn the_royal_giants_recoil_hurts_a_troop_beside_him() {
    let fight = || range().unit(Red, "Goblin Cage", (3500, 13500)).unit(Red, "Giant", (6000, 8500));
    let [evo, base] = both(fight, "Royal Giant", POST, 50);
    assert_eq!([damage(&evo, "Giant"), damage(&base, "Giant")], [vec![81], vec![]]);
}

#[test]
fn the_poison_of_the_darts_grows() {
    let [evo, base] = against("Golem", (3500, 13500), "Dart Goblin", POST, 200);
    let poison = |log| damage(log, "Golem").into_iter().filter(|&amount| amount != 151).collect::<Vec<_>>();
    let mut stages = poison(&evo);
    stages.dedup();
    assert_eq!([stages, poison(&base)], [vec![64, 128, 307], vec![]]);
}

#[test]
fn the_firecrackers_sparks_burn_on() {
    let [evo, base] = against("Golem", (3500, 13500), "Firecracker", POST, 90);
    let burns = |log| damage(log, "Golem").into_iter().filter(|&amount| amount == 12).count();
    assert!(burns(&evo) >= 5);
    assert_eq!(burns(&base), 0);
}

#[test]
fn a_recruit_charges_once_his_shield_is_gone() {
    let fight = || range().play(30, Red, "Arrows", (9500, 9500));
    let [evo, base] = both(fight, "Royal Recruits", (9500, 8500), 130);
    let charged = |log: &Log| log.frames().iter().flat_map(|frame| &frame.units).any(|unit| unit.charge == 100);
    let [shielded, _] = both(range, "Royal Recruits", (9500, 8500), 130);
    assert_eq!([&evo, &shielded, &base].map(charged), [true, false, false]);
}
