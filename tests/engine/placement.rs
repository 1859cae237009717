//! Where a card lands, and the mask of legal tiles.

use crowntick::TileMask;

use super::support::*;

fn landing(fight: Fight, card: &str, tap: (i32, i32)) -> (i32, i32) {
    let log = fight.play(0, Blue, card, tap).start().watch(1);
    let played = log.events().find_map(|(_, event)| match event {
        BattleEvent::Played { at, .. } => Some((at.x, at.y)),
        _ => None,
    });
    played.expect("a play is an event")
}

#[test]
fn troops_and_spells_land_on_the_centre_of_the_tapped_tile() {
    assert_eq!(landing(Fight::new(), "Knight", (3200, 10_700)), (3500, 10_500));
    assert_eq!(landing(Fight::new(), "Zap", (9001, 15_999)), (9500, 15_500));
}

#[test]
fn a_troop_steps_off_its_own_tower_on_the_side_that_the_tap_leans_to() {
    assert_eq!(landing(Fight::new(), "Knight", (14_500, 6500)), (14_500, 4500));
    assert_eq!(landing(Fight::new(), "Knight", (15_500, 7000)), (16_500, 6500));
}

#[test]
fn a_building_moves_to_where_its_footprint_fits() {
    assert_eq!(landing(Fight::new(), "Cannon", (1500, 13_500)), (1500, 12_500));
    assert_eq!(landing(Fight::new(), "Cannon", (9500, 14_500)), (9500, 13_500));
    let crowded = Fight::new().unit(Blue, "Tombstone", (9500, 10_500));
    assert_eq!(landing(crowded, "Cannon", (11_500, 10_500)), (12_500, 10_500));
}

#[test]
fn the_mask_has_the_tiles_that_the_rules_leave() {
    let fight = Fight::new().data(TOOLS).play(0, Blue, "Meteor", (3500, 25_500));
    let mut bout = fight.play(9, Blue, "Cannon", (9500, 9500)).play(10, Blue, "Goblin Barrel", (9500, 9500)).start();
    let cards = ["Knight", "Cannon", "Goblin Barrel", "Meteor"];
    let counts = |battle: &Battle| cards.map(|card| battle.legal_tiles(Blue, card).points().count());
    // Fifteen rows, less twelve tiles of the back strip and two by the river.
    let own_half = 15 * 18 - 12 - 2;
    // The king's block is 3 by 3 tiles around a corner. A troop's tap must lie in it; a building's need only touch it.
    let (troop, building, dry) = (own_half - 3 * 3, own_half - 4 * 4, 576 - 2 * 16);
    assert_eq!(counts(&bout), [troop, building, dry, 576]);
    bout.watch(1);
    // The pocket is four rows of nine, less one corner, and with the two tiles of the bridge.
    assert_eq!(counts(&bout), [troop + 4 * 9 - 1 + 2, building, dry, 576]);
}

#[test]
fn for_every_card_and_tile_the_mask_and_the_engine_agree_before_and_after_a_tower_falls() {
    let engine = crowded().mod_text("tools", TOOLS).build().unwrap();
    let mut cards = DECKS.concat();
    cards.sort();
    cards.dedup();
    for hand in cards.chunks(3) {
        let rest = cards.iter().filter(|card| !hand.contains(card));
        let deck: Vec<_> = ["Meteor"].iter().chain(hand).chain(rest).copied().take(8).collect();
        let deck = deck.try_into().unwrap();
        let mut battle = start(&engine, &unshuffled(deck, deck));
        hand.iter().for_each(|card| assert_agrees(&battle, card));
        Team::BOTH.into_iter().for_each(|team| battle.play(team, "Meteor", own(team, (3500, 25_500))).unwrap());
        battle.step();
        assert_eq!(battle.outcome().score, [1, 1]);
        hand.iter().for_each(|card| assert_agrees(&battle, card));
    }
}

fn assert_agrees(battle: &Battle, card: &str) {
    let (card, frame) = (Name::new(card), battle.frame());
    let is_spell =
        battle.engine().cards().any(|(it, face)| it.name() == card && face.kind == crowntick::CardKind::Spell);
    for team in Team::BOTH {
        let mask = battle.legal_tiles(team, card);
        for (column, row) in (0..TileMask::COLUMNS).flat_map(|column| (0..TileMask::ROWS).map(move |row| (column, row)))
        {
            let action = Action::Play { card, at: TileMask::centre(column, row) };
            assert_eq!(mask.allows(column, row), battle.check(team, action).is_ok(), "{team}: {action:?}");
        }
        for tower in frame.units.iter().filter(|tower| tower.team != team && !is_spell) {
            assert!(mask.points().all(|at| !at.within(tower.position(), 3000)), "{team}'s {card} on a tower");
        }
    }
}
