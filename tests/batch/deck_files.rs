//! Files of decks, as people save them.

use crowntick::batch::load_decks;
use crowntick::prelude::*;

use super::support::{Folder, GIANT, HOG};

fn load(engine: &Engine, name: &str, contents: impl AsRef<[u8]>) -> Result<Vec<(String, Deck)>, String> {
    let folder = Folder::new();
    load_decks(engine, folder.write(name, contents), None).map_err(|fault| fault.to_string())
}

#[test]
fn every_layout_gives_the_same_decks() {
    let engine = Engine::new();
    let wanted = [("Hog, 2.6", HOG), ("Giant", GIANT)].map(|(name, cards)| (name.to_owned(), cards.parse().unwrap()));
    let clean = format!("name,sightings,cards\n\"Hog, 2.6\",185,\"{HOG}\"\nGiant,9,\"{GIANT}\"\n");
    let [hog_tabs, giant_tabs] = [HOG, GIANT].map(|cards| cards.replace(", ", "\t"));
    let numbered: String = (1..=8).map(|card| format!("\tCard {card}")).collect();
    for text in [
        clean.clone(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace("name,sightings,cards", " NAME , Sightings , CARDS ").replace(",\"", ", \""),
        format!("Top decks, week 12,,\nDeck\n\n{},,\n\n", clean.replace('\n', "\n\n")),
        format!("sep=;\nname;sightings;cards\nHog, 2.6;185;{HOG}\nGiant;9;{GIANT}"),
        format!("cards,deck\n\"{HOG}\",\"Hog, 2.6\"\ncards,deck\n\"{GIANT}\",Giant\n"),
        format!("name,cards\n\"Hog, 2.6\",{HOG}\n# to try\nGiant,{GIANT}\n"),
        format!("Name{numbered}\nHog, 2.6\t{hog_tabs}\nGiant\t{giant_tabs}\n"),
        format!("Hog, 2.6\t{hog_tabs}\nGiant\t{giant_tabs}\n"),
        format!("My decks\nHog, 2.6;{HOG}\nGiant;{GIANT}\n"),
        format!("\"Hog, 2.6\",\"{HOG}\"\nGiant,\"{GIANT}\"\n"),
    ] {
        assert_eq!(load(&engine, "decks.csv", &text), Ok(wanted.to_vec()), "{text}");
    }
    let wide: Vec<_> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load(&engine, "decks.csv", wide), Ok(wanted.to_vec()));
}

#[test]
fn bare_lists_links_and_ron_are_read() {
    let engine = Engine::new();
    let link = "https://link.clashroyale.com/deck/en?deck=26000021;26000014;27000000;26000038;26000030;26000010;28000000;28000011";
    let wanted = [("deck 1", GIANT), ("deck 2", link)].map(|(name, cards)| (name.to_owned(), cards.parse().unwrap()));
    assert_eq!(load(&engine, "decks.txt", format!("{GIANT}\n{link}\n")), Ok(wanted.to_vec()));
    assert_eq!(
        load(&engine, "decks.ron", format!(r#"{{"deck 1": "{GIANT}", "deck 2": "{link}"}}"#)),
        Ok(wanted.to_vec())
    );
}

#[test]
fn a_bad_row_is_named_and_never_skipped() {
    let engine = Engine::new();
    let many: String = (0..501).map(|deck| format!("d{deck},\"{HOG}\"\n")).collect();
    for (text, cause) in [
        (format!("name,cards\n\nhog,\"{}\"\n", HOG.replace("Cannon", "Canon")), "decks.csv:3: unknown card `Canon`"),
        (
            format!("name;cards\r\nhog;{HOG}\r\n\r\nshort;Knight, Zap\r\n"),
            "decks.csv:4: a deck has 8 cards, and this one has 2",
        ),
        (format!("name,cards\nhog,\ngiant,\"{GIANT}\"\n"), "decks.csv:2: a deck has 8 cards, and this one has 0"),
        (format!("hog,\"{HOG}\"\nhog,\"{GIANT}\"\n"), "decks.csv:2: two decks are named `hog`"),
        (format!("{HOG}\n{}\n", GIANT.replace(", Zap", "")), "decks.csv:2: a deck has 8 cards, and this one has 7"),
        (format!("{}\n{HOG}\n", GIANT.replace("Giant", "Gaint")), "decks.csv:1: unknown card `Gaint`"),
        ("name,cards\n".to_owned(), "it has no decks"),
        (many, "the limit of 500 decks"),
        ("title\n".repeat(10_001), "decks.csv:10001: the table is past the limit of 10000 rows"),
        (format!("name,cards\n{}", "a,".repeat(1001)), "decks.csv:2: the table is past the limit"),
    ] {
        let fault = load(&engine, "decks.csv", &text).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn every_built_in_deck_is_legal() {
    let engine = Engine::new();
    for (name, deck) in Deck::builtin() {
        let side = Side::new(deck);
        assert_eq!(
            Battle::new(&engine, &Scenario::new(side.clone(), side)).err().map(|it| it.to_string()),
            None,
            "{name}"
        );
    }
}
