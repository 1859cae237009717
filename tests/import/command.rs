//! `crowntick import`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::*;

/// Runs `crowntick` in a folder, and checks its exit status. Gives all that it printed.
#[track_caller]
fn exits(folder: &Path, status: i32, words: &str) -> String {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_crowntick"));
    let done = command.current_dir(folder).args(words.split(' ')).assert().code(status);
    String::from_utf8([done.get_output().stdout.as_slice(), &done.get_output().stderr].concat()).unwrap()
}

fn folder_with(log: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("log.csv"), log).unwrap();
    folder
}

#[test]
fn a_repaired_log_is_reported_written_and_runs_with_nothing_refused() {
    let folder = folder_with(&format!("\u{feff}{}", log_of("BCDEFBCDEBCDEF")));
    let report = exits(folder.path(), 0, "import log.csv --out match.ron");
    assert!(report.contains("insert Skeletons before line 11") && report.contains("refused: 0"), "{report}");
    let result: Value = serde_json::from_str(&exits(folder.path(), 0, "run match.ron --json")).unwrap();
    assert_eq!(result["refused"], json!([]));
}

#[test]
fn json_has_the_edits_and_what_playing_the_scenario_refused() {
    let folder = folder_with(&(log_of("ABB") + "red,500,Knight,9500,16000\n"));
    let line: Value = serde_json::from_str(&exits(folder.path(), 0, "import log.csv --out match.ron --json")).unwrap();
    let edit = &line["sides"][0]["edits"][0];
    assert_eq!((&edit["edit"], &edit["card"]), (&json!("remove"), &json!("Musketeer")));
    assert_eq!(line["played"]["refused"][0]["reason"], "WATER");
}

#[test]
fn a_bad_log_exits_with_2_and_overwrites_nothing() {
    let log = LOG.replace("217", "10.85");
    let folder = folder_with(&log);
    fs::write(folder.path().join("old.ron"), "precious").unwrap();
    let message = exits(folder.path(), 2, "import log.csv --out old.ron");
    assert!(message.contains("log.csv:2:1") && message.contains("--seconds"), "{message}");
    assert!(exits(folder.path(), 2, "import log.csv --out ./log.csv").contains("the log itself"));
    let kept = ["old.ron", "log.csv"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(kept, ["precious", &log]);
}
