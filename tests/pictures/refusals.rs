//! What `capture` says to bad input.

use super::*;

#[test]
fn bad_input_says_what_to_do_and_leaves_the_files_as_they_were() {
    let studio = Studio::new();
    studio.write("old.gif", "precious");
    studio.exits(0, "run fight.ron --snapshot half.json --snapshot-at 60");
    for (words, advice) in [
        ("fight.ron --tick 121 --out a.png", "tick 121 is past the end: choose a tick from 0 to 120"),
        ("fight.ron --ticks 118..500 --scale 3 --out old.gif", "tick 500 is past the end"),
        ("fight.ron --ticks 118..500 --scale 3 --out a.png", "tick 500 is past the end"),
        ("half.json --tick 5 --out a.png", "before the start: choose a tick from 60 to 120"),
        ("fight.ron --ticks 90..10 --out a.gif", "write 10..90"),
        ("fight.ron --out a.jpg", "end the name in .png, .gif or .mp4"),
        ("fight.ron --out nowhere/a.png", "nowhere/a.png: cannot write it"),
        ("missing.ron --out a.png", "missing.ron"),
        ("fight.ron --overlays rootes --out a.png", "routes"),
        ("fight.ron --scale NaN --out a.png", "a number from 2 to 1000"),
        ("fight.ron --scale 900 --out a.png", "a side must be 1 to 8192"),
        ("fight.ron --crop 0,0,9000,99000 --out a.png", "(18000, 32000)"),
        ("fight.ron --every 1 --speed 8 --out a.gif", "--every 4"),
        ("half.json --ghost-set Knight.walk.speed=20 --out a.png", "give a scenario"),
    ] {
        let message = studio.exits(2, &format!("capture {words}"));
        assert!(message.contains(advice), "{words}: {message}");
    }
    assert_eq!(studio.files(), ["fight.ron", "half.json", "old.gif"]);
    assert_eq!(studio.read("old.gif"), b"precious");
}

#[test]
fn an_mp4_with_no_ffmpeg_says_what_to_do() {
    let studio = Studio::new();
    let done =
        studio.command("capture fight.ron --scale 3 --out a.mp4").env("PATH", studio.path("none")).assert().code(2);
    assert!(String::from_utf8_lossy(&done.get_output().stderr).contains("install it, or write a .gif"));
    assert_eq!(studio.files(), ["fight.ron"]);
}

#[test]
fn a_trace_that_was_cut_short_is_drawn_with_a_warning() {
    let studio = Studio::new();
    studio.exits(0, "run fight.ron --trace t.jsonl");
    let whole = studio.read("t.jsonl");
    studio.write("t.jsonl", &whole[..whole.len() - 40]);
    let said = studio.exits(0, "capture t.jsonl --scale 3 --out a.png");
    assert!(
        said.starts_with("a.png: tick 119") && said.contains("warning: t.jsonl: the trace was cut short"),
        "{said}"
    );
}
