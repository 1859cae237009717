//! `run --replay` and `crowntick verify`.

use super::super::support::DECKS;
use super::Desk;

/// A desk with `replay.ron`, and that file's text.
fn recorded(options: &str) -> (Desk, String) {
    let desk = super::desk();
    desk.exits(0, &format!("run fight.ron --replay replay.ron{options}"));
    let text = desk.read("replay.ron");
    (desk, text)
}

#[test]
fn a_whole_matchs_replay_is_under_64_kb_and_verifies() {
    let desk = super::desk();
    let side = |deck| format!(r#"(deck: {deck:?}, bot: "random")"#);
    desk.write("long.ron", format!("(ticks: 6000, blue: {}, red: {})", side(DECKS[0]), side(DECKS[3])));
    // Towers that cannot fall keep the bots playing through overtime, which gives the longest replay.
    let sturdy = "--set PrincessTower.body.hitpoints=900000 --set KingTower.body.hitpoints=900000";
    let result = &desk.json(&format!("run long.ron --json --replay match.ron {sturdy}"))[0];
    assert_eq!(result["ticks"], 6000);
    assert!(desk.read("match.ron").len() < 64_000);
    assert!(desk.exits(0, "verify match.ron").0.contains(&format!("all {} ticks match", result["ticks"])));
}

#[test]
fn a_replay_carries_the_data_that_it_was_played_with() {
    let (desk, _) = recorded(" --set Giant.walk.speed=90");
    let hash = |words: &str| desk.json(words)[0]["hash"].clone();
    assert_eq!(hash("run replay.ron --json"), hash("run fight.ron --json --set Giant.walk.speed=90"));
    assert_ne!(hash("run replay.ron --json"), hash("run fight.ron --json"));
}

#[test]
fn a_tampered_replay_exits_with_1_and_names_the_first_tick_that_differs() {
    let (desk, text) = recorded("");
    let edits = [
        ("at: (14500, 17500)", "at: (13500, 17500)", "tick 201"),
        ("at: (14500, 17500)", "at: (9500, 16500)", "WATER"),
        ("hitpoints: 1550", "hitpoints: 1551", "tick 101"),
        ("crowns: (0, 0)", "crowns: (1, 0)", "tick 300"),
    ];
    for (old, new, named) in edits {
        assert!(text.contains(old), "{old}");
        desk.write("tampered.ron", text.replace(old, new));
        let (report, _) = desk.exits(1, "verify tampered.ron");
        assert!(report.contains("tampered.ron") && report.contains(named), "{new}: {report}");
    }
}

#[test]
fn what_is_not_a_readable_replay_is_bad_input() {
    let (desk, text) = recorded("");
    desk.refuses("verify fight.ron", &["fight.ron", "not a replay"]);
    desk.write("cut.ron", &text[..text.len() / 2]);
    desk.refuses("verify cut.ron", &["cut.ron:"]);
    desk.write("future.ron", text.replace("replay: 1,", "replay: 99,"));
    desk.refuses("verify future.ron", &["future.ron:2", "version 99"]);
    desk.write("modded.ron", text.replace("mechanics: [", r#"mechanics: ["gravity","#));
    desk.refuses("verify modded.ron", &["modded.ron", "`gravity`"]);
}
