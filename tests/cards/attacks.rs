//! Cards whose attack, or whose defence, is special.

use super::*;

fn duel(card: &str, target: &str, distance: i32) -> Fight {
    range().unit(BLUE, card, HOME).unit(RED, target, ahead(distance))
}

#[test]
fn splash_reaches_a_neighbour_of_the_target() {
    let splashers = [
        "Baby Dragon",
        "Wizard",
        "Witch",
        "Bomber",
        "Ice Wizard",
        "Princess",
        "Bomb Tower",
        "Skeleton Dragons",
        "Dark Prince",
        "Mega Knight",
        "Royal Ghost",
        "Fire Spirit",
        "Goblin Demolisher",
    ];
    for card in splashers {
        let log = duel(card, "Dummy", 1600).unit(RED, "Shed", ahead(2700)).start().watch(30);
        assert_eq!(log.hits(card, "Shed").first(), Some(&log.hits(card, "Dummy")[0]), "{card}");
    }
}

#[test]
fn the_valkyrie_hits_behind_her_too() {
    let log = duel("Valkyrie", "Dummy", 1200).unit(RED, "Shed", ahead(-2400)).start().watch(5);
    assert_eq!(log.hits("Valkyrie", "Shed"), [(1, 266)]);
}

#[test]
fn an_inferno_beam_heats_up_in_three_stages() {
    for (card, stages) in [("Inferno Tower", [43, 158, 847]), ("Inferno Dragon", [35, 120, 422])] {
        let mut damage = amounts(&duel(card, "Dummy", 2000).start().watch(100).hits(card, "Dummy"));
        damage.dedup();
        assert_eq!(damage, stages, "{card}");
    }
}

#[test]
fn a_hit_leaves_its_buff() {
    let buffs = [
        ("Ice Spirit", "stun"),
        ("Zappies", "stun"),
        ("Electro Wizard", "stun"),
        ("Ice Wizard", "slow"),
        ("Ram Rider", "snare"),
        ("Mother Witch", "curse"),
        ("Super Witch", "curse"),
    ];
    for (card, buff) in buffs {
        let log = duel(card, "Dummy", 3500).start().watch(30);
        assert!(log.track("Dummy").iter().any(|dummy| has_tag(dummy, buff)), "{card}");
    }
}

#[test]
fn a_wizard_of_ice_or_lightning_hurts_as_he_arrives() {
    for (card, damage) in [("Ice Wizard", 84), ("Electro Wizard", 192)] {
        let log = range().unit(RED, "Dummy", ahead(2000)).play(0, BLUE, card, HOME).start().watch(5);
        assert_eq!(log.hits(card, "Dummy"), [(0, damage)]);
    }
}

#[test]
fn the_electro_wizard_forks_and_gives_a_lone_target_both_bolts() {
    let bolts = |fight: Fight| amounts(&fight.start().watch(15).hits("Electro Wizard", "Dummy"));
    assert_eq!(bolts(duel("Electro Wizard", "Dummy", 4000)), [117, 117]);
    assert_eq!(bolts(duel("Electro Wizard", "Dummy", 4000).unit(RED, "Kite", ahead(-4500))), [117]);
}

#[test]
fn lightning_hops_to_as_many_as_the_card_says() {
    for (card, victims) in [("Electro Dragon", 3), ("Electro Spirit", 9)] {
        let crowd = (0..11).fold(range().unit(BLUE, card, (3500, 11000)), |fight, n| {
            fight.unit(RED, "Dummy", (3500 + 1200 * n, 13500))
        });
        let mut fight = crowd.start();
        fight.watch(50);
        assert_eq!(fight.units("Dummy").iter().filter(|dummy| dummy.hp < dummy.max_hp).count(), victims, "{card}");
    }
}

#[test]
fn a_piercing_shot_hits_what_stands_behind_its_target() {
    for (card, hits) in [("Magic Archer", &[135][..]), ("Bowler", &[289]), ("Executioner", &[179, 179])] {
        let fight =
            range().unit(BLUE, card, (6000, 13500)).unit(RED, "Shed", (9000, 13500)).unit(RED, "Dummy", (11000, 13500));
        let ticks = if card == "Magic Archer" { 25 } else { 45 };
        assert_eq!(amounts(&fight.start().watch(ticks).hits(card, "Dummy")), hits, "{card}");
    }
}

#[test]
fn the_hunter_lands_all_ten_pellets_only_up_close() {
    let pellets = |distance| duel("Hunter", "Kite", distance).start().watch(35).hits("Hunter", "Kite").len();
    assert_eq!(pellets(1500), 10);
    assert!((1..=4).contains(&pellets(5000)));
}

#[test]
fn the_firecracker_bursts_into_five_sparks_and_recoils() {
    let log = duel("Firecracker", "Kite", 4000).start().watch(30);
    assert_eq!(amounts(&log.hits("Firecracker", "Kite")), [64; 5]);
    assert!(log.track("Firecracker")[30].y < HOME.1 - 800);
}

#[test]
fn sparky_must_charge_first_and_a_stun_empties_her() {
    let first_blast = |fight: Fight| {
        fight.unit(RED, "Dummy", ahead(4000)).play(0, BLUE, "Sparky", HOME).start().watch(160).hits("Sparky", "Dummy")
            [0]
    };
    let (tick, damage) = first_blast(range());
    assert!(damage == 1331 && (98..=102).contains(&tick));
    assert!(first_blast(range().play(60, RED, "Zap", HOME)).0 > 145);
}

#[test]
fn three_musketeers_use_bayonets_up_close() {
    let first =
        |distance| duel("Three Musketeers", "Dummy", distance).start().watch(25).hits("Three Musketeers", "Dummy")[0].1;
    assert_eq!((first(2000), first(5000)), (314, 204));
}

#[test]
fn a_mortar_cannot_hit_what_stands_close() {
    for card in ["Mortar", "Barbarian Launcher"] {
        let shells = |distance| duel(card, "Dummy", distance).start().watch(41).hits(card, "Dummy").len();
        assert_eq!((shells(4000), shells(6000)), (0, 1), "{card}");
    }
    assert_eq!(duel("Barbarian Launcher", "Dummy", 6000).start().watch(60).births("Barbarian").len(), 1);
}

#[test]
fn the_electro_giant_shocks_only_attackers_that_are_close() {
    let shocks = |attacker, distance| {
        amounts(&duel("Electro Giant", attacker, distance).start().watch(20).hits("Electro Giant", attacker))
    };
    assert_eq!(shocks("Knight", -1500), [192]);
    assert_eq!(shocks("Musketeer", -5000), [0; 0]);
}

#[test]
fn the_ronin_parries_one_hit_and_returns_it_twice_over() {
    let log = duel("Ronin", "Knight", 1500).start().watch(20);
    assert_eq!(log.hits("Knight", "Ronin"), []);
    assert!(log.hits("Ronin", "Knight").contains(&(15, 404)));
}

#[test]
fn the_rune_giant_strengthens_every_third_attack_of_a_friend() {
    let log = duel("Knight", "Dummy", 1500).unit(BLUE, "Rune Giant", ahead(-3000)).start().watch(90);
    assert_eq!(
        amounts(&log.hits("Knight", "Dummy")),
        [202, 202, 202, 202 + 220],
        "the rune arrives after the first hit"
    );
}

#[test]
fn healers_mend_their_friends() {
    for (card, healing) in [("Battle Healer", 4 * 25), ("Heal Spirit", 4 * 100)] {
        let fight = range().unit(BLUE, "Dummy", ahead(-1200)).unit(RED, "Shed", ahead(1200)).play(
            0,
            RED,
            "Fireball",
            ahead(-2000),
        );
        let log = fight.play(40, BLUE, card, (HOME.0 + 1000, HOME.1)).start().watch(100);
        let healed = log
            .events()
            .filter(|event| event.0 > 63)
            .map(|(_, event)| if let BattleEvent::Healed { amount, .. } = event { *amount } else { 0 });
        assert_eq!(healed.sum::<i32>(), healing, "{card}");
    }
}

#[test]
fn a_shield_swallows_a_whole_hit() {
    for (card, shield) in
        [("Guards", 256), ("Royal Recruits", 240), ("Dark Prince", 240), ("Chess Guards", 256), ("Chess Recruits", 240)]
    {
        let mut fight = duel(card, "Mini P.E.K.K.A", 1200).start();
        assert_eq!(fight.frame().units[6].shield, shield, "{card}");
        fight.watch(12);
        let unit = &fight.frame().units[6];
        assert_eq!((unit.shield, unit.hp), (0, unit.max_hp), "{card}");
    }
}

#[test]
fn the_royal_ghost_is_unseen_until_he_strikes() {
    let log = duel("Royal Ghost", "Cannon", 4000).start().watch(60);
    let (revealed, shot) = (log.hits("Royal Ghost", "Cannon")[0].0, log.hits("Cannon", "Royal Ghost")[0].0);
    assert!(shot > revealed && revealed > 25);
}

#[test]
fn a_tesla_with_nothing_to_shoot_is_safe_from_a_fireball_but_not_an_earthquake() {
    let is_hurt = |spell| {
        !range().unit(BLUE, "Tesla", HOME).play(1, RED, spell, HOME).start().watch(40).hits(spell, "Tesla").is_empty()
    };
    assert_eq!((is_hurt("Fireball"), is_hurt("Earthquake")), (false, true));
}

#[test]
fn the_super_magic_archer_turns_his_victim_for_a_while() {
    let log = duel("Super Magic Archer", "Dummy", 4000).start().watch(130);
    assert_eq!(log.track("Dummy").iter().filter(|dummy| dummy.team == BLUE).count(), 80);
}

#[test]
fn the_super_archers_arrow_ends_in_a_whirlwind() {
    let fight = range().unit(BLUE, "Super Archer", (3000, 12500)).unit(RED, "Shed", (6000, 12500));
    let log = fight.unit(RED, "Knight", (13_000, 14_000)).start().watch(45);
    assert!(log.steps("Knight").iter().any(|&step| step > 200));
}

#[test]
fn the_super_knight_keeps_his_friends_from_harm() {
    let log = duel("Dummy", "Cannon", 2000).unit(BLUE, "Super Knight", ahead(-5000)).start().watch(30);
    assert_eq!(amounts(&log.hits("Cannon", "Dummy")), [1]);
}

#[test]
fn the_super_mini_pekka_fells_a_giant_with_one_hit() {
    assert_eq!(duel("Super Mini P.E.K.K.A", "Giant", 1300).start().watch(15).deaths("Giant").len(), 1);
}

#[test]
fn the_rocket_silo_fires_once_after_twelve_seconds() {
    let log = range().play(0, BLUE, "Goblin Rocket Silo", HOME).start().watch(330);
    assert_eq!(amounts(&log.hits("Goblin Rocket Silo", "King Tower")), [1600]);
}
