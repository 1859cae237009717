//! The raid commands, and the general ones on raid files.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use crowntick::pictures::Picture;
use serde_json::Value;

/// The exit status, the output and the messages of a command line whose arguments have no spaces.
fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = cargo_bin_cmd!("crowntick").current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn succeed(folder: &Path, arguments: &str) -> String {
    let (status, output, messages) = run(folder, arguments);
    assert_eq!(status, 0, "{arguments}: {messages}");
    output
}

fn json(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

#[test]
fn the_default_raid_takes_three_stars() {
    let result = json(&succeed(Path::new("."), "raid run --json"));
    assert_eq!((result["stars"].as_i64(), result["destruction"].as_i64()), (Some(3), Some(100)));
    assert!(result["ticks"].as_u64() > Some(0) && result["hash"].as_str().unwrap().len() == 16);
}

#[test]
fn a_raid_finds_its_village_beside_it_and_its_files_play_again() {
    let folder = tempfile::tempdir().unwrap();
    let (here, inner) = (folder.path(), folder.path().join("raids"));
    std::fs::create_dir(&inner).unwrap();
    std::fs::write(inner.join("home.ron"), include_str!("../../data/raid/villages/01-meadow.ron")).unwrap();
    std::fs::write(inner.join("raid.ron"), r#"(village: "home.ron", army: "small", at: (24000, 15000))"#).unwrap();
    let result = succeed(
        here,
        "raid run raids/raid.ron --json --replay r.ron --trace t.jsonl --snapshot s.json --snapshot-at 9",
    );
    assert_eq!(succeed(here, "run raids/raid.ron --json"), result);
    assert_ne!(succeed(here, "run raids/raid.ron --json --set Barbarian.attack.damage=500"), result);
    std::fs::remove_dir_all(inner).unwrap();
    assert_eq!([succeed(here, "run r.ron --json"), succeed(here, "raid run s.json --json")], [&*result; 2]);
    assert!(succeed(here, "verify r.ron").contains("ticks match"));
    let trace = std::fs::read_to_string(here.join("t.jsonl")).unwrap();
    assert_eq!(json(trace.lines().last().unwrap())["hash"], json(&result)["hash"]);
}

#[test]
fn an_army_on_closed_ground_is_refused_with_the_reason() {
    let (status, _, messages) =
        run(Path::new("."), "raid run --village 1 --army air --at 24000,24000 --set raid.fight=0");
    assert_eq!((status, messages.lines().count()), (0, 2));
    assert!(messages.contains("Balloon was refused: EXCLUSION_ZONE"), "{messages}");
}

#[test]
fn bad_input_is_status_2_with_the_cause() {
    for (arguments, cause) in [
        ("raid run --village 13", "unknown village `13`"),
        ("raid run --village missing.ron", "missing.ron"),
        ("raid run --at 5", "write two numbers"),
        ("raid run --set Knight.body.hitpoints=5", "unknown rule or card `Knight`"),
        ("raid sweep --points 0", "--points"),
        ("raid sweep --out stars.gif", "must end in .png"),
        ("raid routes --troop Knight", "unknown troop `Knight`"),
        ("raid campaign --army navy", "unknown army `navy`"),
    ] {
        let (status, _, messages) = run(Path::new("."), arguments);
        assert!(status == 2 && messages.contains(cause), "{arguments}: {messages}");
    }
}

#[test]
fn each_study_prints_a_table_and_draws_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, line, rows) in [
        ("raid sweep meadow --points 3", "Mean: 3.0 stars, 100% destroyed", 3),
        ("raid routes meadow --points 5", "0 of 5 first routes of the Giant on Meadow break a wall", 5),
        ("raid campaign 1 2 --points 1 --army air", "3.0 (3-3) 100%", 2),
    ] {
        let table = succeed(folder.path(), &format!("{arguments} --out picture.png"));
        assert!(table.contains(line), "{table}");
        let picture = Picture::from_png(&std::fs::read(folder.path().join("picture.png")).unwrap()).unwrap();
        let colours: std::collections::BTreeSet<_> = picture.rgba().chunks(4).step_by(7).collect();
        assert!(colours.len() > 50, "{arguments}");
        assert_eq!(succeed(folder.path(), &format!("{arguments} --json")).lines().map(json).count(), rows);
    }
}
