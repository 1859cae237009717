//! Decks as people paste and type them.

use std::collections::BTreeMap;

use crowntick::prelude::*;

use super::*;

const HOG: &str = "Hog Rider, Musketeer, Cannon, Ice Golem, Ice Spirit, Skeletons, Fireball, The Log";
const IDS: &str = "26000021;26000014;27000000;26000038;26000030;26000010;28000000;28000011";
const SLUGS: &str = "hog-rider,musketeer-ev1,cannon,ice-golem-hero,ice-spirit,skeletons,fireball,the-log";

/// The deck that a battle has, given this text.
fn played(engine: &Engine, text: &str) -> Result<String, String> {
    let side = Side::new(text.parse().map_err(|fault: Fault| fault.to_string())?);
    let battle = Battle::new(engine, &Scenario::new(side.clone(), side)).map_err(|fault| fault.to_string())?;
    Ok(battle.scenario().blue.deck.to_string())
}

#[test]
fn every_link_and_list_gives_the_cards_by_their_names() {
    let (engine, encoded) = (Engine::new(), IDS.replace(';', "%3B"));
    for text in [
        format!("https://link.clashroyale.com/deck/en?deck={IDS}"),
        format!("https://link.clashroyale.com/en/?clashroyale://copyDeck?deck={IDS}&l=Royals&slots=0;0;0;0;0;0;0;0"),
        format!("clashroyale://copyDeck?slots=0;0;0;0;0;0;0;0&amp;deck={encoded}#top"),
        format!("https%3A%2F%2Flink.clashroyale.com%2Fdeck%2Fen%3Fdeck%3D{encoded}%26l%3DRoyals"),
        format!("https://example.org/out?to=copyDeck%3Fdeck%3D{}&from=chat", IDS.replace(';', "%253b")),
        format!("Try this: <https://link.clashroyale.com/deck/en?deck={IDS}>"),
        format!("[mine](https://link.clashroyale.com/deck/en?deck={IDS})"),
        format!("https://link.clashroyale.com/deck/en?deck={IDS} is good, try it"),
        "https://www.deckshop.pro/check/?deck=Hog-Musk-Cannon-IceGolem-IceSpirit-Skellies-Fireball-Log".to_owned(),
        format!("[{}]", IDS.replace(';', ", ")),
        format!("[{}]", IDS.replace(';', " ")),
        format!("['{}']", HOG.replace(", ", "', '")),
        HOG.replace(", ", "\n"),
        HOG.replace(' ', "\u{a0}"),
        "hog, musky, cannon, IG, ice spirit, skellies, fb, log".to_owned(),
    ] {
        assert_eq!(played(&engine, &text).as_deref(), Ok(HOG), "{text}");
    }
}

#[test]
fn a_deck_sites_link_keeps_its_forms() {
    let (engine, wanted) = (Engine::new(), HOG.replace("Musk", "Evo Musk").replace("Ice Golem", "Hero Ice Golem"));
    for text in [
        format!("https://royaleapi.com/decks/stats/{SLUGS}"),
        format!("royaleapi.com/decks/stats/{SLUGS}/matchup?lang=en"),
        format!("https://royaleapi.com/decks/stats/{}", SLUGS.replace(',', "%2C")),
        format!("https://www.deckshop.pro/es/deck/detail/{}/", SLUGS.replace("musketeer-ev1", "evo-musketeer")),
    ] {
        assert_eq!(played(&engine, &text), Ok(wanted.clone()), "{text}");
    }
}

#[test]
fn what_is_unclear_is_refused_with_its_cause() {
    let engine = Engine::new();
    for (text, cause) in [
        ("https://royaleapi.com/decks/popular".to_owned(), "lists no cards"),
        (format!("https://royaleapi.com/decks/{SLUGS}/vs/{}", SLUGS.replace("cannon", "zap")), "holds 2 decks"),
        (HOG.replace("Cannon", "RR"), "`RR` may mean `Ram Rider` or `Royal Recruits`"),
        (HOG.replace("Cannon", "Skarmi"), "did you mean `Skarmy`"),
        (HOG.replace("Cannon", "evo loon"), "there is no `Evo Balloon`"),
        (HOG.replace("Cannon", "hog"), "`Hog Rider` is in the deck twice"),
    ] {
        let fault = played(&engine, &text).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn short_names_take_forms_and_give_way_to_real_names() {
    let modded = Engine::builder().mod_text("mod", r#"(cards: {"MK": (extends: "Knight")})"#).build().unwrap();
    let first = |engine: &Engine, name| {
        played(engine, &HOG.replace("Hog Rider", name)).unwrap().split(',').next().unwrap().to_owned()
    };
    let found = ["e-wiz", "MK", "evo mk", "Valk (Evo)", "mp-hero"].map(|name| first(&Engine::new(), name));
    assert_eq!(found, ["Electro Wizard", "Mega Knight", "Evo Mega Knight", "Evo Valkyrie", "Hero Mini P.E.K.K.A"]);
    assert_eq!(first(&modded, "mk"), "MK");
}

#[test]
fn every_short_name_is_of_a_card_and_hides_none() {
    let cards: Vec<_> = Engine::new().cards().map(|(card, _)| card.name()).collect();
    let listed: BTreeMap<String, Vec<String>> = ron::from_str(include_str!("../../data/short-names.ron")).unwrap();
    for (card, names) in listed {
        assert!(cards.contains(&Name::new(&card)), "{card}");
        assert!(names.iter().all(|name| !cards.contains(&Name::new(name))), "{names:?}");
    }
}

#[test]
fn a_links_ids_are_neither_printed_nor_stored() {
    let desk = desk();
    let link = format!("https://link.clashroyale.com/deck/en?deck={IDS}");
    desk.write("fight.ron", FIGHT.replace("hog-cycle", &link));
    let (summary, _) = desk.exits(0, "run fight.ron --trace a.jsonl --replay a.ron");
    let (sweep, _) = desk.exits(0, "sweep fight.ron --vary elixir.start=5,6");
    assert!(summary.contains(HOG) && sweep.contains(HOG), "{summary}{sweep}");
    for file in ["a.jsonl", "a.ron"] {
        assert!(!desk.read(file).contains("\"26000021\""), "{file}");
    }
}
