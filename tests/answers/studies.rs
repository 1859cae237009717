//! Batches and sweeps in the players' terms.

use serde_json::{Value, json};

use super::{HOG, endgame};
use crate::desk::Desk;

/// A desk with the Hog Rider against a Cannon that stops him.
fn defended() -> Desk {
    let desk = Desk::new();
    let cannon = r#"17500)), (tick: 140, team: Blue, card: "Cannon", at: (8500, 10500))"#;
    desk.write("s.ron", HOG.replace("17500))", cannon).replace("600", "420"));
    desk
}

fn taken(sweep: &Value) -> Vec<f64> {
    sweep["values"].as_array().unwrap().iter().map(|it| it["tower_damage"][1]["value"].as_f64().unwrap()).collect()
}

#[test]
fn a_sweep_varies_the_time_the_card_and_the_level_of_a_play() {
    let desk = defended();
    let times = &desk.json("sweep s.ron --play Cannon --vary time=0:07..0:19:12s --json")[0];
    assert_eq!([&times["values"][0]["value"], &times["values"][1]["value"]], ["0:07", "0:19"]);
    assert!(matches!(taken(times)[..], [0.0, (1500.0..)]));
    // One is in the hand, one later in the deck, and one not in it.
    let cards = &desk.json("sweep s.ron --play 2 --vary card=Cannon,Tornado,Archers,Inferno~Tower --json")[0];
    assert!(matches!(taken(cards)[..], [0.0, (1.0..), (1.0..), 0.0]) && cards["refusals"] == 0, "{:?}", taken(cards));
    assert!(matches!(taken(&desk.json("sweep s.ron --play Cannon --vary level=1,11 --json")[0])[..], [(1.0..), 0.0]));
    assert!(desk.exits(0, "sweep s.ron --play Cannon --vary time=1s,7s").0.contains("1s (a play is refused)"));
    desk.refuses("sweep s.ron --vary time=1s,7s", &["--play"]);
    desk.refuses("sweep s.ron --play Cannon --vary card=Cannon,Tesle", &["did you mean `Tesla`"]);
    desk.refuses("sweep s.ron --play Cannon --vary level=1,17", &["1 to 16"]);
}

#[test]
fn a_replay_s_play_is_swept_over_its_landing_tiles_once_each() {
    let desk = defended();
    desk.write("short.ron", desk.read("s.ron").replace("420", "142"));
    desk.exits(0, "run short.ron --replay r.ron");
    let sweep = &desk.json("sweep r.ron --play 2 --json")[0];
    let tiles: Vec<_> = sweep["tiles"].as_array().unwrap().iter().map(|tile| &tile["at"]).collect();
    // A Cannon is three tiles wide, so it stands neither at the edge nor beside a tower.
    let count = |at: [i32; 2]| tiles.iter().filter(|tile| ***tile == json!(at)).count();
    assert_eq!([[8500, 10_500], [500, 10_500], [3500, 8500], [8500, 14_500]].map(count), [1, 0, 0, 0]);
}

#[test]
fn an_unfinished_fight_shows_no_win_rate() {
    let desk = defended();
    let text = desk.exits(0, "batch s.ron --games 2 --csv g.csv").0;
    assert!(
        text.starts_with("When the fight is stopped, Blue deals 0 tower damage and takes 0.") && !text.contains('%'),
        "{text}"
    );
    assert!(desk.read("g.csv").contains("Unfinished"));
    let summary = &desk.json("batch s.ron --games 2 --json")[0];
    assert_eq!([&summary["win_rate"], &summary["unfinished"]], [&Value::Null, &json!(2)]);
}

#[test]
fn a_mod_is_paired_with_no_mod_on_the_same_seeds() {
    let desk = Desk::new();
    desk.write("end.ron", endgame(0, 200).to_ron());
    desk.write("m.ron", r#"(patch: {"Princess Tower": (attack: (damage: "-50%")), "Giant": (card: (cost: 1))})"#);
    let paired = &desk.json("batch end.ron --games 2 --mod m.ron --paired --json")[0];
    for (row, words) in ["", " --mod m.ron"].into_iter().enumerate() {
        let alone = &desk.json(&format!("batch end.ron --games 2 --json{words}"))[0];
        assert_eq!(paired["values"][row]["cards"], alone["cards"]);
    }
    assert_ne!(paired["values"][0]["cards"], paired["values"][1]["cards"]);
    desk.refuses("batch --paired", &["nothing to pair"]);
}
