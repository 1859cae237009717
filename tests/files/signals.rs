//! Ctrl-C and `kill` in the middle of writing.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::*;

/// Signals a command once it has a draft, and checks that it leaves nothing.
#[track_caller]
fn interrupt(words: &str, signal: &str) -> ExitStatus {
    let desk = desk();
    // No tower falls and no time runs out, so it is still running when the signal comes.
    let endless =
        "(rules: (match: (overtime: 90000, plays_close: 90000, tiebreak: (sweep: 90002, drain: 90003, draw: 90005))))";
    desk.write("mod.ron", endless);
    desk.write("fight.ron", FIGHT.replace("ticks: 20, ", ""));
    desk.write("earlier.jsonl", "earlier");
    let before = desk.files();
    let mut child = desk.command(words).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let deadline = Instant::now() + Duration::from_secs(60);
    while desk.files() == before && Instant::now() < deadline && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    assert!(Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap().success(), "{words}");
    let status = child.wait().unwrap();
    assert_eq!((desk.files(), desk.read("earlier.jsonl")), (before, "earlier".to_owned()), "{words}");
    status
}

#[test]
fn ctrl_c_leaves_no_draft_and_ends_the_program_as_a_shell_expects() {
    for words in [
        "run fight.ron --mod mod.ron --trace earlier.jsonl",
        "capture fight.ron --mod mod.ron --out a.gif",
        "capture fight.ron --mod mod.ron --ticks 0.. --out a.png",
        "raid campaign --threads 1 --out a.png",
    ] {
        assert_eq!(interrupt(words, "-INT").signal(), Some(2), "{words}");
    }
}

#[test]
fn a_batch_leaves_no_draft_either() {
    let words = "batch --games 100000 --threads 1 --bot random --csv a.csv";
    let status = interrupt(words, "-INT");
    assert!(status.code() == Some(130) || status.signal() == Some(2), "{status}");
    assert_eq!(interrupt(words, "-TERM").signal(), Some(15));
}
