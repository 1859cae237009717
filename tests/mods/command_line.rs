//! `--mod`, `check`, `cards` and `mechanics`.

use std::fs;

use tempfile::TempDir;

use super::patch;

/// A folder with these files in it.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// The exit status, the output and the errors.
fn run(folder: &TempDir, arguments: &[&str]) -> (i32, String, String) {
    let done =
        assert_cmd::Command::new(env!("CARGO_BIN_EXE_crowntick")).current_dir(folder).args(arguments).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

#[track_caller]
fn assert_has(text: &str, expected: &[&str]) {
    expected.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in:\n{text}"));
}

#[test]
fn a_folder_is_one_mod_whose_files_may_patch_each_other() {
    let files = folder(&[
        ("m/a.ron", &patch("Squire", "body: (hitpoints: 100, shield: 10)")),
        ("m/b.RON", &patch("Squire", "body: (hitpoints: 200)")),
        ("m/cards/squire.ron", r#"(cards: {"Squire": (extends: "Knight")})"#),
        ("m/.a.ron", "an editor's backup"),
        ("m/README.md", "not data"),
        ("empty/README.md", "not data"),
    ]);
    let (status, out, errors) = run(&files, &["cards", "Squire", "--level", "1", "--mod", "m"]);
    assert_eq!((status, errors.as_str()), (0, ""));
    assert_has(&out, &["hitpoints 200", "shield 10"]);
    for (path, cause) in [("empty", "there is no `.ron` file"), ("absent.ron", "absent.ron")] {
        let (status, _, errors) = run(&files, &["run", "--mod", path]);
        assert_eq!(status, 2);
        assert_has(&errors, &[cause]);
    }
}

#[test]
fn check_reports_the_faults_of_every_file() {
    let files = folder(&[
        ("m/a.ron", "(patch: {\n\"Knight\": (body: (hitpoints: -5, radus: 3)),\n})"),
        ("m/b.ron", "(patch: {\n\n\"Giant\" (),\n})"),
        ("m/c.ron", &patch("Gaint", "")),
    ]);
    let (status, out, errors) = run(&files, &["check", "m"]);
    assert_eq!((status, out.as_str()), (2, ""));
    assert_has(&errors, &["a.ron:2:", "-5 is out", "`radius`?", "b.ron:3:", "c.ron:1:", "`Giant`?", "found 4 faults"]);
}

#[test]
fn check_lists_what_a_sound_mod_changes() {
    let files = folder(&[("m.ron", &format!("\u{feff}{}\r\n", patch("knight", "Body: (HitPoints: 800)")))]);
    let (status, out, errors) = run(&files, &["check", "m.ron"]);
    assert_eq!((status, errors.as_str()), (0, ""));
    assert_has(&out, &["Knight.body.hitpoints: 690 -> 800", "No faults"]);
}

#[test]
fn a_command_warns_of_a_mod_that_changes_nothing() {
    let files = folder(&[("same.ron", &patch("Knight", "body: (hitpoints: 690)"))]);
    let (status, out, errors) = run(&files, &["run", "--json", "--mod", "same.ron", "--set", "elixir.cap=10"]);
    assert_eq!((status, out), (0, run(&files, &["run", "--json"]).1));
    assert_has(&errors, &["warning: same.ron: this mod changes nothing", "`--set elixir.cap=10` changes nothing"]);
}

#[test]
fn a_replay_made_with_a_mod_verifies_without_it() {
    let files =
        folder(&[("m.ron", r#"(cards: {"Squire": (extends: "Knight")}, patch: {"Giant": (walk: (speed: 90))})"#)]);
    let play = ["run", "--json", "--blue", "Squire,Giant,Zap,Arrows,Minions,Cannon,Archers,Golem", "--mod", "m.ron"];
    assert_eq!(run(&files, &[&play[..], &["--replay", "r.ron"]].concat()).0, 0);
    fs::remove_file(files.path().join("m.ron")).unwrap();
    let (status, out, _) = run(&files, &["verify", "r.ron"]);
    assert_eq!(status, 0);
    assert_has(&out, &["ticks match"]);
}

#[test]
fn a_card_is_shown_at_its_level_with_its_units() {
    let files = folder(&[]);
    let shown = |arguments: &[&str]| run(&files, &[&["cards"], arguments].concat()).1;
    let golem =
        ["Golem: Epic troop, 8 elixir, at level 11", "hitpoints 5120", "0.9 tiles/s", "2 x Golemite", "hitpoints 1039"];
    assert_has(&shown(&["golem"]), &golem);
    assert_has(&shown(&["Fireball"]), &["radius 2.5 tiles", "688, 159 on crown towers"]);
    assert_has(&shown(&["Knight", "--level", "14"]), &["hitpoints 2339", "damage 267 (222 a second)", "every 1.2 s"]);
    assert_has(&shown(&["King Tower"]), &["hitpoints 4824", "damage 109"]);
    assert_has(&shown(&["Skeletons", "--set", "Skeleton.body.hitpoints=100"]), &["3 x Skeleton", "hitpoints 256"]);
    assert_has(&shown(&["Skeletons", "--ron"]), &[r#""Skeleton": ("#, "hitpoints: 32"]);
    for (arguments, cause) in [(["Knight", "--level", "0"], "1 to 16"), (["Knigt", "--level", "1"], "`Knight`?")] {
        let (status, _, errors) = run(&files, &[&["cards"], &arguments[..]].concat());
        assert_eq!(status, 2);
        assert_has(&errors, &[cause]);
    }
}

#[test]
fn mechanics_are_listed_with_their_effects_and_phases() {
    assert_has(
        &run(&folder(&[]), &["mechanics"]).1,
        &["key in cards: attack", "effects: Damage, Heal", "runs in: Resolve"],
    );
}
