//! Cards that do something when they are hurt, or die.

use crowntick::testing::Log;

use super::*;

/// Blue's unit is felled on the first tick, beside a Dummy.
fn felled(card: &str, ticks: u32) -> Log {
    let fight = range().set("Zap.play.Damage.amount=100000").set("Zap.play.Area.radius=100");
    fight.unit(BLUE, card, HOME).unit(RED, "Dummy", ahead(-1800)).play(0, RED, "Zap", HOME).start().watch(ticks)
}

#[test]
fn a_death_leaves_its_units() {
    let estates = [
        ("Golem", "Golemite", 2),
        ("Lava Hound", "Lava Pup", 6),
        ("Battle Ram", "Barbarian", 2),
        ("Tombstone", "Skeleton", 5),
        ("Night Witch", "Bat", 1),
        ("Goblin Giant", "Spear Goblin", 2),
        ("Elixir Golem", "Elixir Golemite", 2),
        ("Elixir Golemite", "Elixir Blob", 2),
        ("Skeleton Barrel", "Skeleton", 7),
        ("Suspicious Bush", "Bush Goblin", 2),
        ("Goblin Cage", "Goblin Brawler", 1),
        ("Goblin Drill", "Goblin", 2),
        ("Phoenix", "Phoenix Egg", 1),
        ("Super Lava Hound", "Lesser Lava Hound", 2),
        ("Goblin Party Hut", "Spear Goblin", 3),
    ];
    for (card, heir, count) in estates {
        assert_eq!(felled(card, 20).births(heir).len(), count, "{card}");
    }
}

#[test]
fn a_death_blast_lands_after_its_fuse() {
    let blasts = [
        ("Golem", 1, 225),
        ("Ice Golem", 1, 84),
        ("Phoenix", 1, 163),
        ("Goblin Demolisher", 1, 404),
        ("Skeleton Barrel", 13, 145),
        ("Lumberjack", 13, 179),
        ("Balloon", 61, 240),
        ("Bomb Tower", 61, 222),
        ("Giant Skeleton", 61, 688),
    ];
    for (card, tick, damage) in blasts {
        assert!(felled(card, 62).hits(card, "Dummy").contains(&(tick, damage)), "{card}");
    }
}

#[test]
fn a_giant_skeleton_that_dies_at_a_tower_damages_it_after_its_fuse() {
    let at = (3500, 23500);
    let log = range()
        .set("Zap.play.Damage.amount=100000")
        .unit(BLUE, "Giant Skeleton", at)
        .play(0, RED, "Zap", at)
        .start()
        .watch(70);
    assert_eq!(log.hits("Giant Skeleton", "Princess Tower"), [(61, 688)]);
}

#[test]
fn icy_golems_slow_or_freeze_as_they_die() {
    assert!(has_tag(felled("Ice Golem", 5).track("Dummy")[5], "slow"));
    assert!(has_tag(
        felled("Super Ice Golem", 5).frames()[5].units.iter().find(|unit| unit.team == RED).unwrap(),
        "stun"
    ));
}

#[test]
fn a_phoenix_is_born_again_only_once() {
    assert_eq!(felled("Phoenix", 110).births("Reborn Phoenix").len(), 1);
    assert_eq!(felled("Reborn Phoenix", 10).births("Phoenix Egg"), [0; 0]);
}

#[test]
fn elixir_goes_to_the_collectors_side_and_to_the_golems_enemy() {
    let lead = |card| felled(card, 1).frames().last().map(|frame| frame.elixir[0] - frame.elixir[1]).unwrap() - 2000;
    assert_eq!((lead("Knight"), lead("Elixir Collector"), lead("Elixir Golem")), (0, 1000, -1000));
}

#[test]
fn a_cursed_troop_comes_back_on_the_other_side() {
    let mut fight = range().unit(BLUE, "Mother Witch", HOME).unit(RED, "Straw", ahead(-3000)).start();
    fight.watch(20);
    assert_eq!(fight.unit("Cursed Hog").team, BLUE);
}

#[test]
fn a_golem_cannot_be_cursed() {
    let log = range().unit(BLUE, "Mother Witch", HOME).unit(RED, "Golem", ahead(-3000)).start().watch(20);
    assert!(
        !log.hits("Mother Witch", "Golem").is_empty()
            && !log.track("Golem").iter().any(|golem| has_tag(golem, "curse"))
    );
}

#[test]
fn at_half_their_hitpoints_two_cards_become_something_else() {
    for (card, form, kind) in
        [("Cannon Cart", "Broken Cannon", Kind::Building), ("Goblin Demolisher", "Running Demolisher", Kind::Troop)]
    {
        let mut fight =
            range().set("Zap.play.Damage.amount=360").unit(BLUE, card, HOME).play(0, RED, "Zap", HOME).start();
        let id = fight.unit(card).id;
        fight.watch(5);
        assert_eq!((fight.unit(form).id, fight.unit(form).kind), (id, kind));
    }
}

#[test]
fn some_cards_end_themselves_at_a_building() {
    for card in ["Wall Breakers", "Battle Ram", "Skeleton Barrel", "Suspicious Bush"] {
        let mut fight = range().unit(BLUE, card, HOME).unit(RED, "Shed", ahead(1300)).start();
        let own = fight.frame().units[6].id;
        fight.watch(20);
        assert!(fight.frame().unit(own).is_none(), "{card}");
    }
}
