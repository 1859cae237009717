//! Results files: resuming, shards and merging.

use std::process::Stdio;

use super::support::Folder;

const BATCH: &str = "batch --games 7 --bot random";

#[test]
fn a_file_cut_anywhere_resumes_to_the_same_bytes() {
    let folder = Folder::new();
    let summary = folder.json(&format!("{BATCH} --results whole.jsonl --csv whole.csv"));
    let whole = folder.read("whole.jsonl");
    let third = whole.match_indices('\n').nth(2).unwrap().0;
    for length in [0, whole.find('\n').unwrap() + 1, third - 1, third, third + 1, third + 40, whole.len()] {
        folder.write("cut.jsonl", &whole[..length]);
        assert_eq!(folder.json(&format!("{BATCH} --results cut.jsonl --resume --csv cut.csv")), summary);
        assert_eq!((&folder.read("cut.jsonl"), folder.read("cut.csv")), (&whole, folder.read("whole.csv")));
    }
}

#[test]
fn a_running_batch_holds_its_file_and_a_kill_leaves_its_games() {
    let (folder, endless) =
        (Folder::new(), "batch --games 1000000 --bot random --threads 1 --results run.jsonl --resume");
    let mut child = folder.command(endless).stdout(Stdio::null()).spawn().unwrap();
    let lines = || std::fs::read_to_string(folder.path("run.jsonl")).map_or(0, |text| text.matches('\n').count());
    while lines() < 3 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let second = folder.command(&format!("{endless} --seed 1")).output().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another run is writing it"));
    assert!(lines() >= 3);
    folder.refuses("merge run.jsonl", &["finish it with --resume"]);
}

#[test]
fn resume_refuses_another_runs_file_and_leaves_it_as_it_was() {
    let folder = Folder::new();
    folder.stdout(&format!("{BATCH} --results run.jsonl"));
    let before = folder.read("run.jsonl");
    for (words, cause) in [
        (format!("{BATCH} --seed 1"), "`seed` is 0, not 1"),
        (BATCH.replace('7', "8"), "`games` is 7, not 8"),
        (format!("{BATCH} --red-bot idle"), r#"is "random", not "idle""#),
        (format!("{BATCH} --red barrel-bait"), "barrel-bait"),
        (format!("{BATCH} --set Cannon.body.hitpoints=1"), "rules, cards or mods differ"),
        (format!("{BATCH} --rules symmetric"), "rules, cards or mods differ"),
        (format!("{BATCH} --shard 1/2"), "shard 1/1, not 1/2"),
    ] {
        folder.refuses(&format!("{words} --results run.jsonl --resume"), &["run.jsonl", cause]);
    }
    folder.refuses(&format!("{BATCH} --results run.jsonl"), &["exists already"]);
    assert_eq!(folder.read("run.jsonl"), before);

    let lines: Vec<_> = before.lines().collect();
    for (text, cause) in [
        ("my notes".to_owned(), "not a file that --results wrote"),
        ([lines[0], "{oops", lines[2], ""].join("\n"), "line 2 is damaged"),
        ([lines[0], lines[2], ""].join("\n"), "game 0 should come next"),
        (before.replace(r#""refused":0"#, r#""refused":1"#), "now plays differently"),
    ] {
        folder.write("other.jsonl", &text);
        folder.refuses(&format!("{BATCH} --results other.jsonl --resume"), &[cause]);
        assert_eq!(folder.read("other.jsonl"), text);
    }
}

#[test]
fn merged_shards_equal_the_whole() {
    let sweep = "sweep --vary elixir.start=0,10 --games 2 --bot random";
    for words in [BATCH, "tournament --top 3 --games 1 --bot random", sweep, "batch --games 2 --bot random"] {
        let folder = Folder::new();
        (1..=3).for_each(|shard| _ = folder.stdout(&format!("{words} --shard {shard}/3 --results {shard}.jsonl")));
        assert_eq!(
            folder.json("merge 3.jsonl 1.jsonl 2.jsonl --csv merged.csv"),
            folder.json(&format!("{words} --csv whole.csv"))
        );
        assert_eq!(folder.read("merged.csv"), folder.read("whole.csv"));
    }
}

#[test]
fn merge_names_every_shard_that_is_wrong() {
    let folder = Folder::new();
    for (name, options) in [("a", "1/5"), ("copy", "1/5"), ("b", "2/5"), ("seeded", "3/5 --seed 1"), ("half", "1/2")] {
        folder.stdout(&format!("{BATCH} --results {name} --shard {options}"));
    }
    folder.write("b", folder.read("b").lines().next().unwrap());
    let causes = [
        "seeded does not match a: its `seed` is 1, not 0",
        "shard 1/5 is repeated: in a and in copy",
        "shard 2/5 in b lacks 1 of its games",
        "half does not match a: it is one of 2 shards, not of 5",
        "shard 3/5 is missing",
        "shard 5/5 is missing",
    ];
    folder.refuses("merge seeded a copy b half", &causes);
}

#[test]
fn a_panic_shows_in_the_exit_status_with_its_seed() {
    let folder = Folder::new();
    folder.stdout(&format!("{BATCH} --results run.jsonl"));
    let text = folder.read("run.jsonl");
    let (earlier, _) = text.rsplit_once(r#""played""#).unwrap();
    folder.write("run.jsonl", format!("{earlier}\"panic\":\"a faulty mod\"}}\n"));
    let ended = folder.run("merge run.jsonl --json").code(1);
    let summary: serde_json::Value = serde_json::from_slice(&ended.get_output().stdout).unwrap();
    assert_eq!((&summary["games"], &summary["panics"]), (&6.into(), &1.into()));
    assert_eq!(summary["panicked"][0]["seed"], crowntick::batch::game_seed(0, 6));
}
