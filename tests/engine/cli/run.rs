//! `crowntick run`.

use crowntick::prelude::*;
use serde_json::json;

use super::FIGHT;

#[test]
fn with_no_file_two_bots_play_a_whole_match() {
    let (summary, _) = super::desk().exits(0, "run");
    let last = summary.lines().last().unwrap();
    assert!(summary.starts_with("Blue") && (last.contains(" wins ") || last.contains("Drawn")), "{summary}");
}

#[test]
fn json_gives_the_result_the_librarys_hash_and_the_refusals() {
    let mut battle = Battle::new(&Engine::new(), &Scenario::from_ron(FIGHT).unwrap()).unwrap();
    battle.finish();
    let line = &super::desk().json("run fight.ron --json")[0];
    assert_eq!([&line["ticks"], &line["winner"], &line["crowns"]], [&json!(300), &json!(null), &json!([0, 0])]);
    assert_eq!(line["hash"], format!("{:016x}", battle.hash()));
    assert_eq!(line["refused"], json!([{"tick": 120, "team": "Red", "card": "Fireball", "reason": "NOT_IN_HAND"}]));
}

#[test]
fn without_json_a_refusal_is_a_warning_on_standard_error() {
    let (out, warnings) = super::desk().exits(0, "run fight.ron");
    assert!(warnings.contains("tick 120") && warnings.contains("NOT_IN_HAND") && !out.contains("NOT_IN_HAND"));
}

#[test]
fn several_files_give_a_line_each_and_do_not_affect_each_other() {
    let desk = super::desk();
    desk.write("short.ron", FIGHT.replace("ticks: 300", "ticks: 150"));
    let lines = desk.json("run fight.ron short.ron fight.ron --json");
    assert_eq!(lines.iter().map(|line| &line["ticks"]).collect::<Vec<_>>(), [300, 150, 300]);
    assert_eq!(lines[0], lines[2]);
}

#[test]
fn each_option_that_changes_a_battle_changes_its_hash() {
    let desk = super::desk();
    desk.write("mod.ron", r#"(patch: {"Giant": (walk: (speed: 60))})"#);
    let options = [
        "--rules client",
        "--rules symmetric",
        "--seed 9",
        "--set tick.order=MoveFirst",
        "--mod mod.ron",
        "--blue Giant,Prince,Musketeer,Archers,Zap,Arrows,Minions,Cannon",
        "--red golem-beatdown",
    ];
    let hashes = options.map(|option| desk.json(&format!("run fight.ron --json {option}"))[0]["hash"].clone());
    for (index, hash) in hashes.iter().enumerate() {
        assert!(!hashes[..index].contains(hash), "{} changed nothing", options[index]);
    }
}

#[test]
fn a_scenario_saved_on_windows_plays_the_same() {
    let (desk, crlf) = (super::desk(), format!("\u{feff}{}", FIGHT.replace('\n', "\r\n")));
    desk.write("bom.ron", &crlf);
    desk.write("utf16.ron", crlf.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let lines = desk.json("run fight.ron bom.ron utf16.ron --json");
    assert_eq!([&lines[1], &lines[2]], [&lines[0]; 2]);
}
