//! `run --snapshot`, and resuming from one.

use super::{FIGHT, json_lines};

#[test]
fn a_resumed_battle_has_the_frames_of_one_that_never_stopped() {
    let desk = super::desk();
    desk.write("fight.ron", FIGHT.replace("elixir: 10", r#"elixir: 10, bot: "random""#));
    desk.exits(
        0,
        "run fight.ron --set Knight.walk.speed=90 --trace whole.jsonl --snapshot half.json --snapshot-at 150",
    );
    desk.exits(0, "run half.json --trace rest.jsonl --replay resumed.ron");
    let [whole, rest] = ["whole.jsonl", "rest.jsonl"].map(|name| json_lines(&desk.read(name)));
    assert_eq!((&rest[1]["tick"], &rest[1]["hash"]), (&150.into(), &whole[151]["hash"]));
    assert_eq!(rest[2..], whole[152..]);
    desk.exits(0, "verify resumed.ron");
}

#[test]
fn a_later_play_is_kept_however_its_card_is_written() {
    let desk = super::desk();
    desk.write("fight.ron", FIGHT.replace("hog_rider", "26000021"));
    let whole = desk.json("run fight.ron --json --snapshot half.json --snapshot-at 150");
    assert_eq!(desk.json("run half.json --json")[0]["hash"], whole[0]["hash"]);
}

#[test]
fn a_damaged_snapshot_is_refused() {
    let desk = super::desk();
    desk.exits(0, "run fight.ron --snapshot half.json --snapshot-at 150");
    let text = desk.read("half.json");
    let damages = [
        (text.replacen("3052", "9052", 1), "checksum"),
        (text[..text.len() / 2].to_owned(), "not a snapshot"),
        (text.replace(r#""snapshot":1"#, r#""snapshot":99"#), "version 99"),
    ];
    for (damaged, cause) in damages {
        desk.write("damaged.json", damaged);
        desk.refuses("run damaged.json", &["damaged.json", cause]);
    }
}
