//! `explain`, `diff`, `phases` and `view` on the command line, and their docs.

use serde_json::Value;

use super::PRINCE;

/// The exit status, the output and the errors.
fn crowntick(arguments: &[&str]) -> (i32, String, String) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_crowntick"));
    let done = command.args(arguments).env_remove("DISPLAY").output().unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

fn json(arguments: &[&str]) -> (i32, Value) {
    let (status, out, _) = crowntick(&[arguments, &["--json"]].concat());
    (status, serde_json::from_str(&out).unwrap())
}

#[test]
fn explain_prints_old_and_new_as_text_and_as_json() {
    let (status, text, _) = crowntick(&["explain", PRINCE, "--tick", "92"]);
    assert!(
        status == 0 && text.contains("Resolve\n  damage\n    Blue Prince #7         health.hp: 400 -> 291"),
        "{text}"
    );
    let (_, report) = json(&["explain", PRINCE, "--tick", "92"]);
    let turn = report["turns"].as_array().unwrap().iter().find(|turn| turn["mechanic"] == "damage").unwrap();
    let expected = r#"{"unit":{"id":7,"team":"Blue","name":"Prince"},"field":"health.hp","old":400,"new":291}"#;
    assert_eq!(turn["changes"][0].to_string(), expected);
}

#[test]
fn diff_exits_with_1_only_if_the_runs_differ() {
    let (status, same) = json(&["diff", PRINCE, PRINCE, "--set", "tick.order=MoveFirst"]);
    assert_eq!((status, &same["first"]), (0, &Value::Null));
    let [(status, one), (_, other)] =
        ["--set", "--b-set"].map(|flag| json(&["diff", PRINCE, flag, "tick.order=MoveFirst"]));
    assert_eq!((status, &one["first"]["phase"], &one["first"]), (1, &"Attack".into(), &other["first"]));
}

#[test]
fn phases_follow_the_order_in_the_rules() {
    let attacks_first = |order: &str| {
        let (_, listed) = json(&["phases", PRINCE, "--set", order]);
        let place = |phase: &str| listed["turns"].as_array().unwrap().iter().position(|turn| turn["phase"] == phase);
        assert_eq!(listed["ticks"], 160);
        place("Attack").unwrap() < place("Move").unwrap()
    };
    assert!(attacks_first("tick.order=AttackFirst") && !attacks_first("tick.order=MoveFirst"));
}

#[test]
fn bad_input_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let [trace, replay, log] =
        ["t.jsonl", "r.ron", "log.csv"].map(|name| folder.path().join(name).display().to_string());
    crowntick(&["run", PRINCE, "--trace", &trace, "--replay", &replay]);
    std::fs::write(&log, "tick,team,card\n").unwrap();
    let no_window = if cfg!(feature = "viewer") { "xvfb-run" } else { "--features viewer" };
    for (arguments, advice) in [
        (&["explain", PRINCE, "--tick", "160"][..], "choose a tick from 0 to 159"),
        (&["explain", PRINCE, "--tick", "4294967295"], "choose a tick from 0 to 159"),
        (&["explain", PRINCE, "--tick", "5", "--unit", "70"], "Prince #7"),
        (&["explain", &trace, "--tick", "5"], "scenario, replay or snapshot"),
        (&["phases", &log], "unknown suffix `.csv`"),
        (&["diff", PRINCE], "give a second file"),
        (&["diff", &replay, "--set", "tick.order=MoveFirst"], "compare its scenario"),
        (&["view", PRINCE, "--seconds", "1"], no_window),
    ] {
        let (status, _, errors) = crowntick(arguments);
        assert!(status == 2 && errors.contains(advice), "{arguments:?}: {errors}");
    }
}

#[test]
fn a_trace_that_was_cut_short_is_compared_as_far_as_it_goes() {
    let folder = tempfile::tempdir().unwrap();
    let trace = folder.path().join("cut.jsonl").display().to_string();
    crowntick(&["run", PRINCE, "--trace", &trace]);
    assert_eq!(crowntick(&["diff", PRINCE, &trace]).0, 0);
    let whole = std::fs::read_to_string(&trace).unwrap();
    std::fs::write(&trace, &whole[..whole.find(r#"{"tick":50,"#).unwrap() + 30]).unwrap();
    let (status, text, errors) = crowntick(&["diff", PRINCE, &trace]);
    assert!(status == 1 && text.contains("160 in A, 49 in B") && errors.contains("warning"), "{text}{errors}");
}

#[test]
fn the_docs_list_the_keys_of_the_window() {
    let table = crowntick_probe::keys_table();
    assert!(
        include_str!("../../docs/viewer.md").replace('\r', "").contains(&table),
        "docs/viewer.md should hold:\n{table}"
    );
    let keys: Vec<_> = crowntick_probe::KEYS.iter().flat_map(|binding| binding.keys).collect();
    assert!(keys.iter().all(|key| keys.iter().filter(|other| other.0 == key.0).count() == 1), "a key has two uses");
    let overlays = keys.iter().filter_map(|key| match key.1 {
        crowntick_probe::Control::Overlay(name) => Some(name),
        _ => None,
    });
    assert!(overlays.eq(crowntick::pictures::Overlay::ALL.map(|overlay| overlay.name())));
}

#[test]
fn the_guide_quotes_what_its_commands_print() {
    let guide = include_str!("../../docs/debugging.md").replace('\r', "");
    let sessions: Vec<_> =
        guide.split("```console\n$ crowntick ").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!sessions.is_empty());
    for session in sessions {
        let (command, quoted) = session.split_once('\n').unwrap();
        let (_, printed, _) = crowntick(&command.split(' ').collect::<Vec<_>>());
        let mut lines = printed.lines();
        for quote in quoted.lines().filter(|line| !matches!(line.trim(), "..." | "")) {
            assert!(lines.any(|line| line == quote), "`{command}` does not print `{quote}` there:\n{printed}");
        }
    }
}
