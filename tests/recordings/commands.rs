//! `convert`, `capture` and the ghost, on recordings.

use super::*;

fn still(desk: &Desk, words: &str) -> Vec<u8> {
    desk.exits(0, &format!("capture {words} --scale 8 --out still.png"));
    std::fs::read(desk.path("still.png")).unwrap()
}

#[test]
fn a_converted_trace_has_the_same_frames_with_null_for_what_is_unknown() {
    let desk = Desk::new();
    let mut frames = [3, 4, 9].map(|tick| live_frame(tick, &[entity("a", 99, 0, (1, 2), -1)]));
    frames[0]["players"][0]["elixir_raw"] = Value::Null;
    for (name, bytes) in [("r.msgpack", packed()), ("frames-1.jsonl.gz", gzip(lines(frames)))] {
        let recording = Trace::load(desk.write(name, bytes)).unwrap();
        desk.exits(0, &format!("convert {name} --out t.jsonl"));
        let converted = load(desk.read("t.jsonl")).unwrap();
        assert_eq!((converted.frames(), converted.board()), (recording.frames(), recording.board()));
        assert_eq!(converted.source(), recording.source());
    }
    let text = desk.read("t.jsonl");
    let frame: Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
    assert_eq!((&frame["elixir"], frame.get("hash")), (&json!([6123, null]), Some(&Value::Null)));
    assert_eq!([&frame["units"][6]["hp"], &frame["units"][6]["radius"]], [&Value::Null; 2]);
    assert_eq!(frame["hands"][1]["unknown"], json!(["slots", "next", "abilities", "elixir"]));
}

#[test]
fn a_converted_scenario_plays_the_recorded_match() {
    let desk = Desk::new();
    desk.write("r.msgpack", packed());
    assert!(
        desk.exits(0, "convert r.msgpack --out r.ron").0.contains("6 plays and 1 abilities, from tick 3300 to 3600")
    );
    assert!(desk.exits(0, "run r.ron --json").0.contains(r#""winner":"Blue","crowns":[1,0]"#));
    diff(&desk, 0, "r.ron r.msgpack");
}

#[test]
fn a_ghost_shows_only_where_the_programs_differ_though_their_ids_do() {
    let desk = Desk::new();
    desk.write("r.json", sample(|tick| tick % 10 == 0 && tick < 3340).to_string());
    let alone = still(&desk, "r.json --tick 3325");
    assert!(alone == still(&desk, "r.json --tick 3325 --ghost-plays"));
    assert!(alone != still(&desk, "r.json --tick 3325 --ghost-set Witch.body.hitpoints=400"));
    desk.exits(0, "convert r.json --out r.ron");
    assert!(still(&desk, "r.ron --tick 3320") == still(&desk, "r.ron --tick 3320 --ghost r.json"));
}

#[test]
fn a_misuse_says_what_to_do_and_loses_nothing() {
    let desk = Desk::new();
    let capture = lines([live_frame(0, &[])]);
    desk.write("c.jsonl", &capture);
    desk.write("r.json", sample(|tick| tick == 3300).to_string());
    desk.exits(0, "convert r.json --out t.jsonl");
    for (words, advice) in [
        ("convert c.jsonl --out c.jsonl", "would overwrite the input"),
        ("convert c.jsonl --out c.png", "end the name in .jsonl"),
        ("convert t.jsonl --out t.ron", "holds frames and no plays"),
        ("convert r.json --battle 2 --out t.jsonl", "it holds one battle"),
        ("run r.json", "`convert` writes its plays as a scenario"),
        ("capture --ghost-plays --out p.png", "needs a RoyaleGym trace"),
        ("diff r.json --tolerance near", "millitiles such as 250"),
    ] {
        desk.refuses(words, &[advice]);
    }
    assert_eq!(desk.read("c.jsonl"), capture);
}
