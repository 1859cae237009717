//! An output that is also an input, or another output.

use std::fs;

use super::*;

/// Each command must be refused, and must leave the file as it was.
#[track_caller]
fn assert_kept(desk: &Desk, file: &str, commands: &[&str]) {
    let before = (desk.read(file), desk.files());
    for words in commands {
        desk.refuses(words, &["would overwrite"]);
        assert_eq!((desk.read(file), desk.files()), before, "{words}");
    }
}

#[test]
fn no_command_overwrites_its_battle() {
    let desk = desk();
    desk.write("fight.png", FIGHT);
    desk.write("shot-00002.png", FIGHT);
    assert_kept(
        &desk,
        "fight.ron",
        &[
            "run fight.ron --trace fight.ron",
            "run fight.ron --replay ./fight.ron",
            "run ./fight.ron --snapshot fight.ron",
            "sweep fight.ron --vary elixir.start=5,6 --html fight.ron",
            "sweep fight.ron --vary elixir.start=5,6 --game 0 --scenario fight.ron",
            "view fight.ron --replay fight.ron",
            "view --ghost fight.ron --journal fight.ron",
        ],
    );
    assert_kept(
        &desk,
        "fight.png",
        &["capture fight.png --out fight.png", "capture --ghost fight.png --out fight.png"],
    );
    assert_kept(&desk, "shot-00002.png", &["capture shot-00002.png --ticks 1..3 --scale 2 --out shot.png"]);
}

#[test]
fn no_command_overwrites_a_mod_or_a_theme() {
    let desk = desk();
    fs::create_dir_all(desk.path("mods/deep")).unwrap();
    desk.write("mods/deep/a.ron", MOD);
    desk.write("log.csv", "side,time,card,x,y\nblue,200,Knight,3500,9500\n");
    desk.write("theme.png", "()");
    assert_kept(
        &desk,
        "mods/deep/a.ron",
        &[
            "run --mod mods --replay mods/deep/a.ron",
            "batch --mod mods --csv mods/deep/../deep/a.ron",
            "batch --mod mods/deep/a.ron --game 0 --replay mods/deep/a.ron",
            "tournament --mod mods --results mods/deep/a.ron --resume",
            "import log.csv --mod mods --out mods/deep/a.ron",
            "view --b-mod mods --journal mods/deep/a.ron",
        ],
    );
    assert_kept(
        &desk,
        "theme.png",
        &[
            "capture --theme theme.png --out theme.png",
            "capture --ghost-mod theme.png --out theme.png",
            "view --theme theme.png --shot theme.png",
            "raid routes --mod theme.png --out theme.png",
        ],
    );
}

#[test]
fn no_command_overwrites_decks_results_a_village_or_an_army() {
    let desk = desk();
    desk.write("decks.csv", "name,cards\na,hog-cycle\nb,x-bow\n");
    assert_kept(
        &desk,
        "decks.csv",
        &[
            "tournament decks.csv --csv decks.csv",
            "batch --mirror --decks decks.csv --html decks.csv",
            "merge decks.csv --csv decks.csv",
        ],
    );
    desk.write("village.ron", include_str!("../formats/samples/village.ron"));
    desk.write("army.ron", include_str!("../formats/samples/army.ron"));
    desk.write("raid.ron", r#"(village: "village.ron", army: "army.ron")"#);
    assert_kept(
        &desk,
        "village.ron",
        &[
            "raid run raid.ron --trace village.ron",
            "run raid.ron --replay village.ron",
            "raid run --village village.ron --replay village.ron",
            "raid sweep village.ron --out village.ron",
            "raid campaign 1 village.ron --out village.ron",
        ],
    );
    assert_kept(&desk, "army.ron", &["run raid.ron --snapshot army.ron", "raid run --army army.ron --trace army.ron"]);
}

#[test]
fn two_outputs_cannot_share_a_file_that_is_yet_to_be_made() {
    let desk = desk();
    fs::create_dir(desk.path("sub")).unwrap();
    for words in [
        "run --replay a.ron --snapshot ./a.ron",
        "raid run --trace a.ron --replay sub/../a.ron",
        "batch --results a.ron --html sub/../a.ron",
        "batch --game 0 --replay a.ron --scenario ./a.ron",
        "view --replay a.ron --journal ./a.ron",
    ] {
        desk.refuses(words, &["a.ron", "two outputs"]);
    }
    assert_eq!(desk.files(), ["fight.ron", "mod.ron", "sub"]);
}

#[cfg(unix)]
#[test]
fn links_are_seen_through_and_written_through() {
    let desk = desk();
    fs::hard_link(desk.path("fight.ron"), desk.path("hard.ron")).unwrap();
    for (target, link) in [("fight.ron", "soft.ron"), (".", "here"), ("new.ron", "dangling.ron")] {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
    }
    assert_kept(
        &desk,
        "fight.ron",
        &["run fight.ron --trace hard.ron", "run soft.ron --trace fight.ron", "run fight.ron --trace here/soft.ron"],
    );
    desk.refuses("run fight.ron --replay new.ron --snapshot here/dangling.ron", &["two outputs"]);
    desk.exits(0, "run fight.ron --replay dangling.ron");
    assert!(desk.path("dangling.ron").is_symlink() && desk.read("new.ron").contains("replay: 1"));
}

#[test]
fn an_earlier_output_may_be_written_again() {
    let desk = desk();
    desk.write("out.ron", "earlier");
    desk.exits(0, "run fight.ron --mod mod.ron --replay out.ron --trace out.jsonl");
    assert!(desk.read("out.ron").contains("replay: 1"));
}
