//! `run --trace`.

use serde_json::json;

use super::json_lines;

#[test]
fn a_trace_is_a_header_and_then_every_frame_from_0() {
    let desk = super::desk();
    let result = &desk.json("run fight.ron --json --trace fight.jsonl")[0];
    let lines = json_lines(&desk.read("fight.jsonl"));
    let (header, frames) = lines.split_first().unwrap();
    assert_eq!(header["trace"], 1);
    assert!(frames.iter().map(|frame| frame["tick"].as_u64().unwrap()).eq(0..=300));
    assert_eq!((&frames[0]["elixir"], &frames[300]["hash"]), (&json!([10_000, 6000]), &result["hash"]));

    let knight = ["team", "kind", "name", "x", "y", "hp", "max_hp"].map(|field| &frames[0]["units"][6][field]);
    assert_eq!(json!(knight), json!(["Red", "troop", "Knight", 3500, 20_500, 1766, 1766]));
    let has_giant =
        |frame: usize| frames[frame]["units"].as_array().unwrap().iter().any(|unit| unit["name"] == "Giant");
    assert_eq!([100, 101].map(has_giant), [false, true], "a command of tick 100 shows in frame 101");
}

#[test]
fn a_name_that_ends_in_gz_is_gzipped() {
    let desk = super::desk();
    desk.exits(0, "run fight.ron --trace fight.jsonl");
    desk.exits(0, "run fight.ron --trace fight.jsonl.gz");
    let packed = std::fs::File::open(desk.0.path().join("fight.jsonl.gz")).unwrap();
    assert!(std::io::read_to_string(flate2::read::GzDecoder::new(packed)).unwrap() == desk.read("fight.jsonl"));
}
