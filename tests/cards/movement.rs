//! Cards that move, or move others, in their own way.

use super::*;

#[test]
fn jumpers_cross_the_river_where_there_is_no_bridge() {
    for card in ["Hog Rider", "Royal Hogs", "Ram Rider", "Super Hog Rider"] {
        let log = range().unit(BLUE, card, ahead(1500)).unit(RED, "Shed", ahead(6500)).start().watch(40);
        assert!(log.frames().iter().any(|frame| has_tag(&frame.units[6], "leaping")), "{card}");
    }
}

#[test]
fn hoverers_cross_the_river_without_a_leap() {
    for card in ["Royal Ghost", "Battle Healer"] {
        let log = range().unit(BLUE, card, ahead(2000)).unit(RED, "Shed", ahead(7500)).start().watch(60);
        assert!(
            log.track(card).iter().all(|unit| (unit.x - HOME.0).abs() < 1000 && !has_tag(unit, "leaping")),
            "{card}"
        );
        assert!(log.track(card)[60].y > 16_000, "{card}");
    }
}

#[test]
fn chargers_hit_twice_as_hard_after_a_run() {
    for (card, damage) in
        [("Prince", 783), ("Dark Prince", 532), ("Battle Ram", 573), ("Ram Rider", 501), ("Prince Buff", 784)]
    {
        let log = range().unit(BLUE, card, (5000, 12500)).unit(RED, "Shed", (11_400, 12_500)).start().watch(90);
        assert_eq!(log.hits(card, "Shed")[0].1, damage, "{card}");
    }
}

#[test]
fn the_bandit_dashes_untouched_for_double_damage() {
    let fight = range().unit(BLUE, "Bandit", (5000, 12500)).unit(RED, "Dummy", (11_000, 12_500));
    let log = fight.play(20, RED, "Zap", (7500, 12500)).start().watch(50);
    assert_eq!(log.hits("Zap", "Bandit"), []);
    assert_eq!(amounts(&log.hits("Bandit", "Dummy")), [389, 194]);
    assert!(log.steps("Bandit").iter().any(|&step| step > 490));
}

#[test]
fn the_mega_knight_lands_on_enemies_when_played_and_when_he_jumps() {
    let played = range().unit(RED, "Dummy", ahead(1500)).play(0, BLUE, "Mega Knight", HOME).start().watch(10);
    assert_eq!(played.hits("Mega Knight", "Dummy"), [(6, 430)]);
    let jump = range().unit(BLUE, "Mega Knight", (5000, 12500)).unit(RED, "Dummy", (10_200, 12_500)).start().watch(40);
    assert_eq!(jump.hits("Mega Knight", "Dummy"), [(33, 537)]);
}

#[test]
fn the_fisherman_drags_a_troop_to_him_and_himself_to_a_building() {
    for (target, dragged) in [("Dummy", "Dummy"), ("Shed", "Fisherman")] {
        let log = range().unit(BLUE, "Fisherman", (5000, 12500)).unit(RED, target, (11_000, 12_500)).start().watch(50);
        assert!(log.steps(dragged).iter().sum::<i32>() > 4000, "{target}");
        assert_eq!(log.hits("Fisherman", target).len(), 1, "{target}");
    }
}

#[test]
fn the_miner_tunnels_untouched_and_spares_crown_towers() {
    let log = range().play(0, BLUE, "Miner", (3500, 23500)).play(0, RED, "Zap", (9000, 4500)).start().watch(75);
    let surfaced = log.track("Miner").into_iter().find(|miner| has_tag(miner, "deploying")).unwrap();
    assert_eq!((surfaced.position(), surfaced.hp), (Point::new(3500, 23500), 1210));
    assert_eq!(log.hits("Miner", "Princess Tower")[0].1, 39);
}

#[test]
fn the_goblin_drill_comes_up_on_the_enemys_side_with_a_blast() {
    let mut fight = range().unit(RED, "Dummy", (9000, 21_500)).play(0, BLUE, "Goblin Drill", (9500, 20_500)).start();
    let log = fight.watch(110);
    assert_eq!(fight.unit("Goblin Drill").position(), Point::new(9000, 20_000));
    assert_eq!((log.hits("Goblin Drill", "Dummy")[0].1, log.births("Goblin").len()), (84, 1));
}

#[test]
fn riders_shoot_troops_while_their_mount_walks_on() {
    for card in ["Ram Rider", "Goblin Giant"] {
        let log = range().unit(BLUE, card, HOME).unit(RED, "Kite", ahead(2000)).start().watch(25);
        assert!(!log.hits(card, "Kite").is_empty() && log.steps(card)[24] > 0, "{card}");
    }
}

#[test]
fn chess_pieces_never_walk() {
    for card in ["Chess Recruits", "Chess Guards"] {
        let log = range().unit(BLUE, card, HOME).start().watch(20);
        assert_eq!(log.frames()[20].units[6].position(), HOME.into(), "{card}");
    }
}
