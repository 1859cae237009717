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

const IDS: &str = "26000021;26000014;27000000;26000038;26000030;26000010;28000000;28000011";

/// The name and the last card of each deck.
#[track_caller]
fn outline(text: &str) -> Vec<String> {
    let decks = load(&Engine::new(), "decks.csv", text).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
    decks.iter().map(|(name, deck)| format!("{name}: {}", deck.cards()[7])).collect()
}

#[test]
fn a_deck_that_is_commented_out_does_not_play() {
    for comment in [
        format!("# old,\"{GIANT}\""),
        format!("#old,\"{GIANT}\""),
        format!("  # {GIANT}"),
        format!("#{}", IDS.replace(';', ",")),
        format!("// old,{GIANT}"),
        format!("\"# old\",\"{GIANT}\""),
        "# the old one,\"for now".to_owned(),
    ] {
        for header in ["name,cards\n", "# name,cards\n", ""] {
            let text = format!("{header}{comment}\nA,\"{HOG}\"\n{comment}\nB,\"{GIANT}\"\n");
            assert_eq!(outline(&text), ["A: The Log", "B: Poison"], "{text}");
        }
    }
}

#[test]
fn a_rank_or_a_tag_is_no_comment() {
    assert_eq!(outline(&format!("#1,\"{HOG}\"\n#2PP0,\"{GIANT}\"\n")), ["#1: The Log", "#2PP0: Poison"]);
    assert_eq!(outline(&format!("#,name,cards\n1,A,\"{HOG}\"\n")), ["A: The Log"]);
    assert_eq!(outline(&format!("\"#best\",\"{HOG}\"\nB,\"{GIANT}\"\n")), ["#best: The Log", "B: Poison"]);
}

#[test]
fn a_name_may_stand_above_its_deck_or_before_a_colon() {
    for text in [
        format!("Hog 2.6\n{HOG}\n\nGiant\n{GIANT}\n"),
        format!("My decks\n\nHog 2.6:\n{HOG}\n**Giant**\n\n{GIANT}\n"),
        format!("Hog 2.6: {HOG}\nGiant: {GIANT}\n"),
        format!("| Name | Cards |\n|---|---|\n| Hog 2.6 | {HOG} |\n| Giant | {GIANT} |\n"),
        format!("name,cards,wins\nHog 2.6,{HOG},3\nGiant,[{GIANT}],4\n"),
    ] {
        assert_eq!(outline(&text), ["Hog 2.6: The Log", "Giant: Poison"], "{text}");
    }
    assert_eq!(outline(&format!("My decks\n{HOG}\n{GIANT}\n")), ["deck 1: The Log", "deck 2: Poison"]);
    assert_eq!(outline("deck\nhog-cycle\ngiant-princes\n"), ["deck 1: The Log", "deck 2: Poison"]);
}

#[test]
fn a_link_may_hold_the_tables_separator() {
    let game = format!(
        "https://link.clashroyale.com/en/?clashroyale://copyDeck?deck={IDS}&slots=0;0;0;0;0;0;0;0&tt=159000000"
    );
    let site = format!("https://royaleapi.com/decks/stats/{}", GIANT.replace(", ", ",").replace(' ', "-"));
    for rows in [
        "name;link\nA;GAME\nB;SITE",
        "link;name;wins\nGAME;A;3\nSITE;B;4",
        "url,name\nGAME,A\nSITE,B",
        "A;GAME\nB;SITE",
        "GAME;A\nSITE;B",
        "A GAME\nB SITE",
    ] {
        assert_eq!(
            outline(&rows.replace("GAME", &game).replace("SITE", &site)),
            ["A: 28000011", "B: Poison"],
            "{rows}"
        );
    }
}

#[test]
fn a_table_of_battles_gives_both_decks_of_each() {
    let [ids, other] = [IDS.replace(';', ", "), IDS.replace(';', ", ").replace("28000011", "28000008")];
    let numbered = |side: &str| (1..=8).map(|card| format!("{side}.card{card}.id")).collect::<Vec<_>>().join(",");
    for text in [
        format!(",winner.tag,winner.cards.list,cost of deck,loser.cards.list\n0,#2PP,\"[{ids}]\",21,\"[{other}]\"\n"),
        format!("one,two\n\"{ids}\",\"{other}\"\n"),
        format!("{},{}\n{ids},{other}\n", numbered("winner"), numbered("loser")),
    ] {
        assert_eq!(outline(&text), ["deck 1: 28000011", "deck 2: 28000008"], "{text}");
    }
}

#[test]
fn a_row_that_may_be_a_deck_is_never_taken_for_a_title_or_a_name() {
    let engine = Engine::new();
    for (row, cause) in [
        ("A,hoggy,muskatier,canon,ice golem,ice spirit,skelletons,fyreball,logg", "unknown card `hoggy`"),
        ("Caballero,Arqueras,Duendes,Gigante,Esbirros,Globo,Bruja,Flechas", "unknown card `Caballero`"),
        ("Knight, Zap", "this one has 2"),
        ("Knight Archers Goblins Giant Minions Balloon Witch Zap", "unknown deck"),
        ("https://royaleapi.com/decks/stats/", "lists no cards"),
    ] {
        for (text, line) in [(format!("{row}\n{HOG}\n"), 1), (format!("{HOG}\n{row}\n{GIANT}\n"), 2)] {
            let fault = load(&engine, "decks.csv", &text).unwrap_err();
            assert!(fault.contains(&format!("decks.csv:{line}: ")) && fault.contains(cause), "{fault}\n{text}");
        }
    }
    for (text, cause) in [
        (format!("A\n{HOG}\nB\n"), "decks.csv:3: this row is neither"),
        (format!("A\n{HOG}\nB\nC\n{GIANT}\n"), "decks.csv:3: this row is neither"),
        (format!("1,\"{HOG}\"\n#2,\"{GIANT}\"\n"), "decks.csv:2: this row's `#`"),
    ] {
        let fault = load(&engine, "decks.csv", &text).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}
