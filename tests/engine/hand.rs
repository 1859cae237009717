//! The hand, the queue and the deal.

use super::support::*;

fn hand(battle: &Battle, team: Team) -> [&'static str; 4] {
    battle.player(team).hand().map(|slot| slot.map_or("", |card| card.name.as_str()))
}

fn queue(battle: &Battle, team: Team) -> Vec<&'static str> {
    battle.player(team).queue().iter().map(|card| card.name.as_str()).collect()
}

/// Blue plays its last slot, then its first two. Gives the ticks on which cards are drawn, and the battle.
fn refills(first: u32) -> (Vec<u32>, Battle) {
    let (mut battle, mut drawn) = (start(&crowded().build().unwrap(), &unshuffled(DECKS[0], DECKS[1])), Vec::new());
    battle.run_to(first);
    for later in 0..50 {
        if let Some((_, card)) = [(0, "Ice Golem"), (3, "Musketeer"), (4, "Hog Rider")].iter().find(|it| it.0 == later)
        {
            battle.play(Blue, *card, (9500, 9500)).unwrap();
        }
        let waiting = queue(&battle, Blue).len();
        battle.step();
        drawn.extend((queue(&battle, Blue).len() < waiting).then_some(first + later));
    }
    (drawn, battle)
}

#[test]
fn the_lowest_empty_slot_is_refilled_once_a_second_and_played_cards_queue_in_order() {
    let (drawn, battle) = refills(100);
    assert_eq!(drawn, [100, 120, 140]);
    assert_eq!(hand(&battle, Blue), ["Skeletons", "Fireball", "Cannon", "Ice Spirit"]);
    assert_eq!(queue(&battle, Blue), ["The Log", "Ice Golem", "Musketeer", "Hog Rider"]);
}

#[test]
fn in_double_elixir_it_is_refilled_twice_a_second() {
    assert_eq!(refills(2400).0, [2400, 2410, 2420]);
}

#[test]
fn an_unshuffled_deck_deals_its_first_four_cards() {
    let battle = start(&Engine::new(), &unshuffled(DECKS[0], DECKS[1]));
    assert_eq!([&hand(&battle, Red)[..], &queue(&battle, Red)].concat(), DECKS[1]);
}

#[test]
fn a_shuffle_keeps_the_cards_and_follows_the_seed_and_the_seat() {
    let mut scenario = unshuffled(DECKS[0], DECKS[0]);
    let (mut battle, mut deals) = (start(&Engine::new(), &scenario), Vec::new());
    for seed in 0..4 {
        (scenario.shuffle, scenario.seed) = (true, seed);
        battle.reset(&scenario).unwrap();
        deals.extend(Team::BOTH.map(|team| [&hand(&battle, team)[..], &queue(&battle, team)].concat()));
    }
    for (index, deal) in deals.iter().enumerate() {
        assert!(DECKS[0].iter().all(|card| deal.contains(card)));
        assert!(!deals[..index].contains(deal), "{deal:?} was dealt twice");
    }
}
