//! The chart, and what a patch changes in it.

use crowntick::answers::{Alone, Chart, ChartAnswer};
use crowntick::prelude::*;
use serde_json::json;

use crate::desk::Desk;

fn chart(engine: &Engine, attackers: &str, victims: &str) -> ChartAnswer {
    let mut chart = Chart::default();
    (chart.attackers, chart.victims) = (attackers.into(), victims.into());
    chart.ask(engine, &Alone).unwrap()
}

#[test]
fn it_counts_shields_ramps_volleys_and_guards() {
    let engine = Engine::new();
    for (attacker, victim, hits) in [
        ("Knight", "Knight", Some(9)),            // 1766 at 202 each
        ("Zap", "Golem", Some(27)),               // 5120 at 192
        ("Arrows", "Archers", Some(1)),           // three waves of 122 are one cast
        ("Hunter", "Knight", Some(3)),            // ten pellets of 84 are one hit
        ("Rocket", "Guards", Some(2)),            // the shield takes all of the first
        ("Inferno Tower", "Knight", Some(10)),    // 4 of 43, 5 of 158, and then 847
        ("Fire Spirit", "Knight", Some(9)),       // a new one for each hit of 215
        ("Mortar", "Archers", Some(2)),           // from beyond its least range
        ("Fireball", "Evo Knight", Some(7)),      // 60% less while he does not attack
        ("Fireball", "Princess Tower", Some(20)), // 3052 at 159
        ("Knight", "Tesla", Some(6)),             // it neither hides nor wears out
        ("Zap", "Cannon Cart", Some(10)),         // nor once it has become a building
        ("Knight", "Electro Giant", Some(20)),    // who stuns him
        ("Goblin Gang", "Bats", Some(1)),         // by a Spear Goblin
        ("Fireball@12", "Wizard", Some(1)),       // 755 against 755
        ("Knight", "Minions", None),
        ("The Log", "Bats", None),
        ("Hog Rider", "Knight", None),
        ("Clone", "Knight", None),
    ] {
        assert_eq!(chart(&engine, attacker, victim).hits(attacker, victim), hits, "{attacker} on {victim}");
    }
}

#[test]
fn victims_that_share_a_trial_get_the_counts_of_their_own() {
    // With a code mod, no victims share.
    let alone = Engine::builder().plugin(|app: &mut App| _ = app.mechanic("nothing")).build().unwrap();
    let attackers = "Poison, Monk, Inferno Dragon, Electro Wizard, Wall Breakers, Executioner, Evo Dart Goblin";
    let victims = "Skeletons, Archers@13, Knight, Royal Ghost, Dark Prince, Guards, Bats, Balloon, Cannon, Tombstone";
    let [shared, own] = [Engine::new(), alone].map(|engine| json!(chart(&engine, attackers, victims))["hits"].clone());
    assert_eq!(shared, own);
}

#[test]
fn it_is_written_as_json_csv_and_a_page() {
    let desk = Desk::new();
    let words =
        "chart --attackers Zap,Log --victims Bats,Goblins --victim-levels 10..11 --csv c.csv --html c.html --json";
    let hits = json!({"Zap": {"Bats@10": 1, "Bats": 1, "Goblins@10": 1, "Goblins": 2}, "The Log": {"Goblins@10": 1, "Goblins": 1}});
    assert_eq!(desk.json(words)[0]["hits"], hits);
    assert_eq!(desk.read("c.csv"), "attacker,Bats@10,Bats,Goblins@10,Goblins\nZap,1,1,1,2\nThe Log,,,1,1\n");
    assert_eq!(desk.read("c.html").matches("background-image").count(), 4);
}

#[test]
fn a_patch_s_flips_are_told_with_every_card_that_it_reaches() {
    let words = "chart --changes --set Archer.body.hitpoints=+25% --attackers Arrows,Fireball,Knight,Skeletons --json";
    let answer = &Desk::new().json(words)[0];
    let flip = json!({"attacker": "Arrows", "victim": "Archers", "before": 1, "after": 2, "words": "Arrows no longer kill Archers"});
    let changes = answer["changes"].as_array().unwrap();
    assert_eq!(changes[0], flip);
    assert!(changes.iter().any(|it| it["words"] == "Skeletons need 5 hits for Evo Archers, not 4"));
    assert!(changes.iter().all(|it| it["attacker"] != "Fireball" && it["attacker"] != "Knight"));
    assert_eq!(answer["reached"], json!(["Archers", "Evo Archers"]));
}

#[test]
fn a_patch_of_a_unit_that_no_card_stands_for_flips_too() {
    let answer = &Desk::new().json("chart --changes --set Lava~Pup.body.hitpoints=400@11 --attackers Arrows --json")[0];
    assert_eq!(answer["changes"][0]["words"], "Arrows no longer kill Lava Pup");
    assert!(answer["reached"].as_array().unwrap().contains(&json!("Lava Hound")));
}

#[test]
fn a_season_is_compared_with_the_one_before() {
    let mut chart = Chart::default();
    (chart.attackers, chart.victims) = ("Zap".into(), "Goblins".into());
    let answer = chart.changes(&Engine::new().for_season("latest").unwrap(), None, &Alone).unwrap();
    assert!(answer.since == "15.535" && !answer.reached.is_empty() && !answer.added.is_empty());
}

#[test]
fn bad_charts_name_their_cause() {
    for (words, cause) in [
        ("--changes", "nothing to compare"),
        ("--changes --since 1.0", "unknown season"),
        ("--victims Zap", "brings no unit"),
        ("--attackers Firebal", "did you mean `Fireball`"),
        ("--attackers Zap~at~3,3", "no places"),
        ("--victim-levels 9..20", "1 to 16"),
    ] {
        Desk::new().refuses(&format!("chart {words}"), &[cause]);
    }
}
