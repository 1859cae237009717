//! Times and tiles, wherever a tick or a point is typed, and what `run` and `cards` tell.

use crowntick::prelude::*;
use serde_json::json;

use super::HOG;
use crate::desk::Desk;

#[test]
fn a_scenario_takes_times_and_tiles() {
    let plain = Scenario::from_ron(HOG).unwrap().to_ron();
    for (tick, at) in
        [("0:05", "(3.5, 17.5)"), ("5s", r#""3.5,17.5""#), ("0:04.99", r#""(3500, 17500)""#), ("100", "[3.5, 17.50]")]
    {
        let text = HOG.replace("tick: 100", &format!("tick: {tick:?}")).replace("(3500, 17500)", at);
        assert_eq!(Scenario::from_ron(&text.replace("600", r#""0:30""#)).unwrap().to_ron(), plain, "{text}");
    }
    for (from, to, cause) in [
        ("tick: 100", "tick: 1.5", "not a time"),
        ("tick: 100", "tick: 0:05", "in quotes"),
        ("tick: 100", r#"tick: "1:75""#, "not a time"),
        ("tick: 100", r#"tick: "-5s""#, "not a time"),
        ("(3500, 17500)", "(3.5, 17500)", "not a point"),
        ("(3500, 17500)", "(3.5, 1.5, 2.5)", "not a point"),
    ] {
        let fault = Scenario::from_ron(&HOG.replace(from, to)).unwrap_err().to_string();
        assert!(fault.contains(cause) && fault.contains("scenario:4:"), "{fault}");
    }
}

#[test]
fn whole_numbers_in_a_file_stay_millitiles_with_a_warning() {
    let desk = Desk::new();
    desk.write("s.ron", HOG.replace("(3500, 17500)", "(3, 18)"));
    assert!(desk.exits(0, "run s.ron").1.contains("for tiles, write (3.0, 18.0)"));
}

#[test]
fn options_take_times_and_tiles() {
    let desk = Desk::new();
    desk.write("s.ron", HOG);
    for (words, plain) in [
        ("explain s.ron --tick 0:07.5", "explain s.ron --tick 150"),
        (
            "capture s.ron --out p.png --tick 6s --crop 0,10,9,22",
            "capture s.ron --out p.png --tick 120 --crop 0,10000,9000,22000",
        ),
        (
            "capture s.ron --out p.gif --scale 2 --ticks 0:06..0:06.5",
            "capture s.ron --out p.gif --scale 2 --ticks 120:130",
        ),
        ("raid run --at 24,8", "raid run --at 24000,8000"),
    ] {
        assert_eq!(desk.exits(0, words), desk.exits(0, plain));
    }
    desk.exits(0, "run s.ron --snapshot a.json --snapshot-at 0:07");
    assert_eq!(Battle::open(&Engine::new(), desk.path("a.json")).unwrap().tick(), 140);
}

#[test]
fn run_tells_what_happened_and_under_which_mods() {
    let desk = Desk::new();
    desk.write("s.ron", HOG);
    let text = desk.exits(0, "run s.ron --events --red-level 16 --set Knight.body.hitpoints=1").0;
    for line in [
        "counts up",
        "0:05     Red plays Hog Rider on 3.5,17.5",
        "Blue's Princess Tower on 3.5,6.5 falls",
        "king wakes",
        "level 16",
        "Changed by --set Knight",
    ] {
        assert!(text.contains(line), "`{line}` is not in:\n{text}");
    }
    let line = &desk.json("run s.ron --events --json")[0];
    assert_eq!(
        [&line["events"][0]["tick"], &line["events"][1]["words"]],
        [&json!(100), &json!("Red's Hog Rider dies")]
    );
    let game = &desk.json("batch --game 0 --bot idle --set match.overtime=1 --set Zap.card.cost=1 --json")[0];
    assert_eq!(game["changes"]["count"], 2);
}

#[test]
fn cards_json_has_the_stats() {
    let (desk, picked) = (Desk::new(), |card: &serde_json::Value, keys: &str| {
        json!(Vec::from_iter(keys.split(' ').map(|key| &card[key])))
    });
    let cards = desk.json("cards --json");
    let card = |name: &str| cards.iter().find(|card| card["name"] == name).unwrap();
    assert_eq!(
        picked(card("Knight"), "hitpoints damage hit_speed dps range targets"),
        json!([1766, 202, 1200, 168, 1200, "ground"])
    );
    assert_eq!(picked(card("Hunter"), "damage volley dps"), json!([84, 10, 381]));
    assert_eq!(picked(card("Fireball"), "damage tower_damage units"), json!([688, 159, []]));
    assert_eq!(picked(&card("Goblin Gang")["units"][1], "name count"), json!(["Spear Goblin", 3]));
    assert_eq!(picked(&desk.json("cards archers --level 1 --json")[0], "count hitpoints"), json!([2, 119]));
}
