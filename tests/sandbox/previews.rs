//! What a held card shows, the list of cards, and a unit's figures.

use crowntick_sandbox::{Item, Shelf, Trials, facts};

use super::*;

fn card(shelf: &Shelf, name: &str) -> Item {
    shelf.search(name, true)[0]
}

#[test]
fn a_held_card_shows_just_where_its_units_then_appear() {
    let (engine, mut table) = (Engine::new(), Table::empty());
    table.make(Change::Deck(
        Team::Blue,
        "Cannon,Goblin Gang,Tesla,Royal Recruits,Zap,Giant,Knight,Arrows".parse().unwrap(),
    ));
    let mut trials = Trials::new(&engine);
    // On a tower, at the river's bank, on a tower again, and against the arena's side.
    for (name, tap) in [
        ("Cannon", (3500, 7500)),
        ("Goblin Gang", (9500, 14_500)),
        ("Tesla", (14_500, 6500)),
        ("Royal Recruits", (500, 10_500)),
    ] {
        let preview = trials.of_hand(table.window.app.world(), Team::Blue, name.into(), tap.into());
        let mut battle = Battle::new(&engine, &table.scenario()).unwrap();
        battle.play(Team::Blue, name, tap).unwrap();
        battle.step();
        let births = battle.events().iter().filter_map(|event| match *event {
            BattleEvent::Spawned { name, at, .. } => Some((name, at)),
            _ => None,
        });
        assert_eq!(Vec::from_iter(preview.units.iter().map(|it| (it.name, it.position()))), Vec::from_iter(births));
        assert_eq!(preview.at == preview.tap, name == "Goblin Gang", "{name} lands on {}", preview.at);
    }
    let cannon = trials.of_hand(table.window.app.world(), Team::Blue, "Cannon".into(), (9500, 9500).into());
    assert_eq!((cannon.units[0].range, cannon.units[0].footprint, cannon.units[0].radius), (5500, 3000, 600));
}

#[test]
fn a_card_in_hand_is_judged_by_the_ground_alone() {
    let (mut table, mut trials) = (Table::on(&short_match(), 0), Trials::new(&Engine::new()));
    table.make(Change::Elixir(Team::Red, 0));
    table.make(Change::Deck(Team::Red, "Golem,Zap,Giant,Knight,Arrows,Cannon,Tesla,Miner".parse().unwrap()));
    let troop = table.frame().hands[1]
        .slots
        .iter()
        .flatten()
        .find(|it| ["Golem", "Giant", "Knight"].contains(&it.name.as_str()));
    let mut at = |y| trials.of_hand(table.window.app.world(), Team::Red, troop.unwrap().name, Point::new(9500, y));
    assert_eq!((at(20_500).units.len(), at(20_500).objection), (1, None));
    assert_eq!((at(10_500).is_refused, at(10_500).objection), (true, Some("the enemy holds that ground")));
}

#[test]
fn the_shelf_plays_a_card_where_a_match_would_and_anywhere_else_with_an_objection() {
    let (engine, mut table) = (Engine::new(), Table::empty());
    let (shelf, mut trials) = (Shelf::of(&engine), Trials::new(&engine));
    table.place(Team::Blue, "Cannon", (9500, 9500));
    let mut tried = |name, tap: (i32, i32)| {
        trials.of_shelf(table.window.app.world(), Team::Blue, card(&shelf, name), 11, tap.into()).unwrap()
    };
    assert!(!tried("Inferno Tower", (9500, 9500)).at.within((9500, 9500).into(), 2999), "it is moved off the Cannon");
    let far = tried("Giant", (9500, 24_500));
    assert_eq!((far.units[0].position(), far.objection.is_some(), far.is_refused), (far.tap, true, false));
    assert_eq!(
        ["Fireball", "Zap", "Poison", "Rocket"].map(|it| tried(it, (14_500, 25_500)).radius),
        [2500, 2500, 3500, 2000]
    );
    assert_eq!(tried("Miner", (14_500, 22_500)).units[0].position(), (14_500, 22_500).into());
    assert_eq!(tried("Goblin Barrel", (14_500, 22_500)).units.len(), 3);
    let (near, end) = tried("The Log", (3500, 10_500)).sweep.unwrap();
    assert!(end.x - near.x == 3900 && (10_000..12_000).contains(&(end.y - near.y)), "{near} to {end}");
}

#[test]
fn everything_on_the_shelf_shows_something_but_a_card_that_only_copies() {
    let (engine, table) = (Engine::new(), Table::empty());
    let (shelf, mut trials) = (Shelf::of(&engine), Trials::new(&engine));
    let (cards, units) = (shelf.search("", true), shelf.search("", false));
    assert!(cards.len() == engine.cards().count() && units.iter().any(|unit| unit.name == "Golemite"));
    let blank = cards.into_iter().chain(units).filter(|&item| {
        let preview = trials.of_shelf(table.window.app.world(), Team::Red, item, 11, (9500, 20_500).into());
        !preview.is_ok_and(|it| !it.units.is_empty() || it.radius > 0 || it.sweep.is_some())
    });
    assert_eq!(Vec::from_iter(blank.map(|item| item.name.as_str())), ["Mirror"]);
}

#[test]
fn a_search_takes_parts_of_names_in_any_order_and_short_names() {
    let engine =
        Engine::builder().mod_text("m.ron", r#"(cards: {"Frost Knight": (extends: "Knight")})"#).build().unwrap();
    let shelf = Shelf::of(&engine);
    for (text, first) in
        [("knight", "Knight"), ("MK", "Mega Knight"), ("p.e.k", "P.E.K.K.A"), ("knight fro", "Frost Knight")]
    {
        assert_eq!(card(&shelf, text).name.as_str(), first);
    }
    assert!(shelf.search("zap", false).iter().all(|unit| unit.name != "Zap") && shelf.search("qqq", true).is_empty());
}

#[test]
fn a_unit_s_facts_are_those_of_its_level() {
    let mut table = Table::empty();
    let [musketeer, _] =
        [(Team::Blue, 12_500), (Team::Red, 17_500)].map(|(team, y)| table.place(team, "Musketeer", (3500, y)));
    table.window.play(2);
    let facts = facts(&table.window.debugger, table.window.app.world(), table.unit(musketeer));
    for wanted in
        [("Level", "11"), ("Damage", "217"), ("Hit speed", "1 s"), ("Range", "6 tiles"), ("Target", "Musketeer #8")]
    {
        assert!(facts.iter().any(|(heading, value)| (*heading, value.as_str()) == wanted), "{wanted:?} in {facts:?}");
    }
}
