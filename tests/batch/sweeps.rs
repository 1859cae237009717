//! Sweeps of a figure, and of the tile of one play.

use serde_json::{Value, json};

use super::support::Folder;

const FIREBALL: &str = r#"(shuffle: false, ticks: 50,
    blue: (deck: ["Fireball", "Cannon", "Knight", "Zap", "Giant", "Minions", "Archers", "Arrows"]),
    red: (deck: "hog-cycle"),
    plays: [(tick: 0, team: Blue, card: "Fireball", at: (3500, 25500))])"#;

fn column(list: &Value, figure: impl Fn(&Value) -> &Value) -> Value {
    list.as_array().unwrap().iter().map(|row| figure(row).clone()).collect()
}

#[test]
fn each_value_plays_the_games_of_a_batch_with_that_value_set() {
    let folder = Folder::new();
    let sweep = folder.json("sweep --vary elixir.start=0,10,0 --games 4 --seed 2 --bot random --set elixir.start=3");
    for (row, value) in [0, 10].into_iter().enumerate() {
        let batch = folder.json(&format!("batch --games 4 --seed 2 --bot random --set elixir.start={value}"));
        for figure in ["wins", "ticks", "cards"] {
            assert_eq!(sweep["values"][row][figure], batch[figure]);
        }
    }
    assert_eq!(column(&sweep["values"], |row| &row["differing"]), json!([0, 4, 0]));
    assert_eq!(sweep["values"][2]["change"], json!({"value": 0.0, "low": 0.0, "high": 0.0}));
    let rate = |row: usize| sweep["values"][row]["win_rate"]["value"].as_f64().unwrap();
    assert_eq!(sweep["values"][1]["change"]["value"], rate(1) - rate(0));
}

#[test]
fn a_figure_shows_its_effect_in_a_scenario() {
    let folder = Folder::new();
    folder.write("fight.ron", FIREBALL);
    let play = |amount| format!("[Area(radius:~1000,~then:~[Damage(amount:~{amount})])]");
    let sweep =
        folder.json(&format!("sweep fight.ron --vary Fireball.play={},{} --html page.html", play(100), play(200)));
    // Level 11 is 256%.
    assert_eq!(column(&sweep["values"], |row| &row["tower_damage"][0]["value"]), json!([256.0, 512.0]));
    // The fight is stopped, so only its damage is plotted.
    assert_eq!(folder.read("page.html").matches("<svg").count(), 1);
}

#[test]
fn a_figure_that_no_deck_uses_is_pointed_out() {
    let printed = Folder::new().stdout("sweep --vary Golem.body.hitpoints=1,2 --games 1 --bot random");
    assert!(printed.contains("Every game ended alike"), "{printed}");
}

#[test]
fn ranges_include_both_ends() {
    let folder = Folder::new();
    folder.write("fight.ron", FIREBALL.replace("ticks: 50", "ticks: 1"));
    for (range, values) in [("0..8", "0 2 4 6 8"), ("9..2:3", "9 6 3"), ("4..=5", "4 5"), ("1..5:2", "1 3 5")] {
        let sweep = folder.json(&format!("sweep fight.ron --vary elixir.start={range}"));
        assert_eq!(column(&sweep["values"], |row| &row["value"]), Value::from_iter(values.split(' ')));
    }
}

#[test]
fn a_play_is_tried_on_every_legal_tile() {
    let folder = Folder::new();
    folder.write("zap.ron", FIREBALL.replace("ticks: 50", "ticks: 3").replace(r#"card: "Fireball""#, r#"card: "Zap""#));
    let sweep = folder.json("sweep zap.ron --play zap --png map.png --html page.html");
    let tiles = sweep["tiles"].as_array().unwrap();
    let value = |at: [i32; 2]| tiles.iter().find(|tile| tile["at"] == json!(at)).unwrap()["value"].clone();
    assert_eq!(tiles.len(), 18 * 32);
    // Between a princess and the king it hits both.
    assert_eq!([&tiles[0]["value"], &value([3500, 24500]), &value([8500, 15500])], [96.0, 48.0, 0.0]);
    assert!(std::fs::read(folder.path("map.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(folder.read("page.html").contains("data:image/png;base64,iVBOR"));

    folder.write("knight.ron", folder.read("zap.ron").replace(r#"card: "Zap""#, r#"card: "Knight""#));
    let sweep = folder.json("sweep knight.ron --play 1");
    assert!(sweep["tiles"].as_array().unwrap().iter().all(|tile| tile["at"][1].as_i64() < Some(15_000)));
    assert_eq!(sweep["refusals"], 0);
}

#[test]
fn bad_sweeps_name_their_cause() {
    let folder = Folder::new();
    folder.write("fight.ron", FIREBALL);
    folder.write("queued.ron", FIREBALL.replace(r#"card: "Fireball""#, r#"card: "Giant""#));
    for (words, cause) in [
        ("--vary elixir.start", "NAME=VALUES"),
        ("--vary elixir.start=1..9:0", "the step is 0"),
        ("--vary elixir.start=0..2000000000:1", "the limit is 100"),
        ("--vary elixir.start=1.5..9", "not a whole number"),
        ("--vary elixir.start=5", "not 1"),
        ("--vary Knight.body.hitpoints=100,-5", "out of range"),
        ("--vary Knigt.body.hitpoints=1,2", "did you mean `Knight`"),
        ("fight.ron --play Cannon", "never plays `Cannon`"),
        ("fight.ron --play 2", "there is no play 2"),
        ("queued.ron --play Giant", "NOT_IN_HAND"),
    ] {
        folder.refuses(&format!("sweep {words}"), &[cause]);
    }
}
