//! What makes each champion that champion.

use super::*;

#[test]
fn the_archer_queen_cannot_be_targeted_under_her_cloak_and_shoots_faster() {
    let log = pressed("Archer Queen").unit(Team::Red, "P.E.K.K.A", (3500, 16_500)).start().watch(72);
    assert_eq!([3, 4].map(|tick| after(&log, tick, "P.E.K.K.A").target.is_some()), [true, false]);
    assert!(log.hits("P.E.K.K.A", "Archer Queen").is_empty());
    assert_eq!(amounts(log.hits("Archer Queen", "P.E.K.K.A")), [225; 6]);
}

#[test]
fn the_boss_bandit_comes_back_six_tiles_behind_and_never_in_the_river() {
    for (from, to) in [(20_000, 14_000), (22_400, 17_250)] {
        let fight = Fight::new().harmless_towers().unit(Team::Blue, "Boss Bandit", (9000, from));
        let log = fight.press(0, Team::Blue, "Boss Bandit").start().watch(18);
        assert_eq!([16, 17].map(|tick| after(&log, tick, "Boss Bandit").y), [from, to]);
    }
}

#[test]
fn goblinstein_shocks_what_stands_near_the_line_to_his_monster() {
    let fight =
        lone("Goblinstein Monster").set("Goblinstein Monster.walk.speed=0").set("Goblinstein Doctor.walk.speed=0");
    let fight =
        fight.set("Goblinstein Doctor.attack.damage=0").unit(Team::Blue, "Goblinstein Doctor", (13_500, 12_000));
    let mut bout = with_dummy(with_dummy(fight, "Near", (8000, 14_400)), "Far", (8000, 9400)).start();
    press(&mut bout, "Goblinstein Doctor").unwrap();
    let log = bout.watch(120);
    assert_eq!(log.hits("Goblinstein Doctor", "Near"), [19, 29, 39, 49, 59, 69, 79, 89].map(|tick| (tick, 94)));
    assert!(log.hits("Goblinstein Doctor", "Far").is_empty());
}

#[test]
fn the_golden_knight_dashes_through_each_enemy_once() {
    let fight = with_dummy(with_dummy(pressed("Golden Knight"), "First", (8000, 12_000)), "Second", (11_000, 12_000));
    let log = with_dummy(fight, "Too Far", (17_000, 9000)).start().watch(30);
    let [first, second] = ["First", "Second"].map(|dummy| log.hits("Golden Knight", dummy));
    assert!(first[0].0 < second[0].0);
    assert_eq!([amounts(first), amounts(second)], [[335], [335]]);
    assert!(log.hits("Golden Knight", "Too Far").is_empty());
}

#[test]
fn the_little_prince_shoots_twice_and_then_three_times_as_fast() {
    let hits =
        with_dummy(lone("Little Prince"), "Dummy", (7500, 12_000)).start().watch(120).hits("Little Prince", "Dummy");
    let gaps: Vec<_> = hits.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
    assert_eq!(gaps[..7], [24, 24, 12, 12, 12, 8, 8]);
}

#[test]
fn the_little_princes_guard_charges_past_him_and_throws_enemies_aside() {
    let log = with_dummy(pressed("Little Prince"), "Dummy", (4500, 14_000)).start().watch(45);
    assert_eq!(log.births("Prince's Guard"), [17]);
    assert!(after(&log, 17, "Prince's Guard").y < 10_200 && after(&log, 37, "Prince's Guard").y > 14_800);
    assert_eq!(amounts(log.hits("Prince's Guard", "Dummy")), [256]);
    assert!(!after(&log, 44, "Dummy").position().within(Point::new(4500, 14_000), 1000));
}

#[test]
fn the_guard_comes_though_the_little_prince_dies_while_he_calls() {
    let fight = pressed("Little Prince").set("Little Prince.body.hitpoints=1");
    let log = fight.play(2, Team::Red, "Zap", (3500, 12_000)).start().watch(20);
    assert!(log.deaths("Little Prince")[0] < 17);
    assert_eq!(log.births("Prince's Guard"), [17]);
}

#[test]
fn the_mighty_miner_leaves_a_bomb_and_comes_up_in_the_other_lane() {
    let log = with_dummy(pressed("Mighty Miner"), "Dummy", (3500, 14_000)).start().watch(40);
    assert_eq!(after(&log, 39, "Mighty Miner").position(), Point::new(14_500, 12_000));
    assert_eq!(log.hits("Mighty Miner", "Dummy"), [(30, 332)]);
}

#[test]
fn the_monks_third_blow_is_harder_and_throws_its_victim() {
    let log = with_dummy(lone("Monk"), "Dummy", (5000, 12_000)).start().watch(50);
    assert_eq!(amounts(log.hits("Monk", "Dummy")), [140, 140, 422]);
    assert!(after(&log, 49, "Dummy").x > 6500);
}

#[test]
fn the_meditating_monk_takes_a_third_of_each_shot_and_returns_all_of_it() {
    let fight = lone("Monk").set("Monk.walk.speed=0").unit(Team::Red, "Musketeer", (9500, 12_000));
    let log = fight.press(3, Team::Blue, "Monk").start().watch(65);
    assert_eq!(amounts(log.hits("Musketeer", "Monk")), [217, 75, 75]);
    assert_eq!(amounts(log.hits("Monk", "Musketeer")), [217, 217]);
}

#[test]
fn the_skeleton_king_raises_six_and_one_more_for_each_soul_up_to_ten() {
    let raised = |victims: Option<&str>| {
        let mut fight = lone("Skeleton King").set("Skeleton King.walk.speed=0").press(70, Team::Blue, "Skeleton King");
        if let Some(card) = victims {
            fight = fight.play(0, Team::Red, card, (14_500, 20_500)).play(1, Team::Blue, "Poison", (14_500, 20_500));
        }
        fight.start().watch(200)
    };
    let log = raised(None);
    assert_eq!(log.births("Soul Skeleton"), [84, 89, 94, 99, 104, 109]);
    let first = after(&log, 84, "Soul Skeleton");
    assert_eq!(first.max_hp, 1);
    assert!((2000..=3600).contains(&(first.position() - SPOT.into()).length()));
    assert_eq!(raised(Some("Skeletons")).births("Soul Skeleton").len(), 9);
    assert_eq!(raised(Some("Skeleton Army")).births("Soul Skeleton").len(), 16);
}
