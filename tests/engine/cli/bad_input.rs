//! Bad input exits with 2, names the file, the place and the cause, and loses nothing.

use super::FIGHT;

#[test]
fn a_mistake_in_a_scenario_has_its_place_its_cause_and_a_suggestion() {
    let desk = super::desk();
    let mistakes: [(&str, &str, &[&str]); 6] = [
        ("\"Archers\"", "\"Archerz\"", &["bad.ron:4:51", "Archerz", "did you mean `Archers`"]),
        ("shuffle", "shufle", &["bad.ron:2:5", "shufle", "did you mean `shuffle`"]),
        ("card: \"Giant\"", "card: \"Gaint\"", &["bad.ron:8:39", "did you mean `Giant`"]),
        ("team: Blue", "team: Green", &["bad.ron:8:27", "Green", "Blue"]),
        ("elixir: 10", "bot: \"randon\"", &["bad.ron:4:", "did you mean `random`"]),
        ("ticks: 300,", "ticks: 300", &["bad.ron:4:"]),
    ];
    for (right, wrong, named) in mistakes {
        desk.write("bad.ron", FIGHT.replace(right, wrong));
        desk.refuses("run bad.ron", named);
    }
}

#[test]
fn a_mistake_in_an_argument_has_a_suggestion() {
    let desk = super::desk();
    desk.refuses("run --blue hog-cycel", &["--blue", "did you mean `hog-cycle`"]);
    desk.refuses("run --rules symetric", &["did you mean `symmetric`"]);
    desk.refuses("run --set elixir.strat=7", &["strat", "did you mean `start`"]);
    desk.refuses("cards Knigth", &["did you mean `Knight`"]);
}

#[test]
fn a_file_that_is_missing_empty_binary_or_absurd_is_named() {
    let desk = super::desk();
    desk.refuses("run missing.ron", &["missing.ron"]);
    let files = [
        ("empty.ron", vec![], ""),
        ("binary.ron", vec![0x89, b'P', b'N', b'G', 0], "UTF-8"),
        ("deep.ron", vec![b'['; 10_000], "recursion limit"),
        ("dense.ron", format!("[{}]", "1,".repeat(100_001)).into(), "limit of 100000 commas"),
        ("dense.json", format!("{{\"snapshot\": [{}", "[]".repeat(800_000)).into(), "limit of 800000 opening brackets"),
        ("huge.ron", vec![b' '; 5 << 20], "4 MB"),
    ];
    for (name, bytes, cause) in files {
        desk.write(name, bytes);
        desk.refuses(&format!("run {name}"), &[name, cause]);
    }
}

#[test]
fn a_failed_command_leaves_existing_outputs_as_they_were_and_nothing_beside_them() {
    let (desk, outputs) = (super::desk(), ["old.json", "old.jsonl", "old.ron"]);
    outputs.iter().for_each(|name| _ = desk.write(name, "precious"));
    let all = "--snapshot old.json --trace old.jsonl --replay old.ron";
    desk.refuses(&format!("run fight.ron {all} --blue nonesuch"), &["nonesuch"]);
    // These two fail only after the battle has been played and traced.
    desk.refuses(&format!("run fight.ron {all} --snapshot-at 999"), &["--snapshot-at 999", "300"]);
    desk.refuses("run fight.ron --snapshot old.json --trace old.jsonl --replay nowhere/new.ron", &["nowhere/new.ron"]);
    assert_eq!(outputs.map(|name| desk.read(name)), ["precious"; 3]);
    assert_eq!(std::fs::read_dir(desk.0.path()).unwrap().count(), 4);
}
