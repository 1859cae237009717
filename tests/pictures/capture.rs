//! `crowntick capture`.

use super::*;

#[test]
fn a_scenario_and_its_replay_snapshot_and_trace_give_the_same_picture() {
    let studio = Studio::new();
    studio.exits(0, "run fight.ron --replay replay.ron --trace t.jsonl.gz --snapshot half.json --snapshot-at 60");
    let [first, others @ ..] =
        ["fight.ron", "replay.ron", "half.json", "t.jsonl.gz"].map(|file| studio.still(&format!("{file} --tick 103")));
    assert!(others.iter().all(|other| *other == first));
    assert!(studio.still("fight.ron") == studio.still("fight.ron --tick 120"), "the last frame is the default");
}

#[test]
fn each_option_changes_the_picture() {
    let (studio, mut seen) = (Studio::new(), Vec::new());
    for options in [
        "--seat blue",
        "--seat RED",
        "--no-panel",
        "--overlays Grid,route",
        "--overlays no-deploy",
        "--unit 7",
        "--ghost-set Knight.walk.speed=20",
        "--set Knight.walk.speed=20",
    ] {
        let picture = studio.still(&format!("fight.ron --tick 30 {options}"));
        assert!(!seen.contains(&picture), "{options} changes nothing");
        seen.push(picture);
    }
    assert!(studio.still("fight.ron --tick 30 --ghost fight.ron") == seen[0]);
    assert_eq!(studio.still("fight.ron --tick 30 --crop 9000,22000,0,10000").size(), (54, 72));
}

#[test]
fn a_sequence_is_numbered_by_tick_and_matches_the_stills() {
    let studio = Studio::new();
    let said = studio.exits(0, "capture fight.ron --ticks 98..105 --every 3 --scale 6 --out f.png");
    assert_eq!(said, "f-00098.png to f-00104.png: 3 pictures of ticks 98 to 104, 165 x 200 pixels\n");
    assert_eq!(studio.files(), ["f-00098.png", "f-00101.png", "f-00104.png", "fight.ron"]);
    assert!(Picture::from_png(&studio.read("f-00104.png")).unwrap() == studio.still("fight.ron --tick 104"));
}

#[test]
fn the_same_arguments_give_the_same_bytes() {
    let (studio, has_ffmpeg) = (Studio::new(), std::process::Command::new("ffmpeg").arg("-version").output().is_ok());
    let formats =
        [("png", "--tick 104", "PNG"), ("gif", "--ticks 100..106", "GIF89a"), ("mp4", "--ticks 100..106", "ftyp")];
    for (suffix, range, magic) in formats.into_iter().filter(|(suffix, ..)| has_ffmpeg || *suffix != "mp4") {
        let [one, other] = ["one", "other"].map(|name| {
            studio.exits(0, &format!("capture fight.ron {range} --scale 5 --overlays all --out {name}.{suffix}"));
            studio.read(&format!("{name}.{suffix}"))
        });
        assert!(one == other && String::from_utf8_lossy(&one[..8]).contains(magic), "{suffix}");
    }
}

#[test]
fn a_gif_plays_at_the_speed_asked_for() {
    let studio = Studio::new();
    studio.exits(0, "capture fight.ron --ticks ..9 --every 3 --speed 2 --scale 3 --out a.gif");
    // Each picture follows a graphic control block, which holds its delay in hundredths of a second.
    let bytes = studio.read("a.gif");
    let delays: Vec<_> = bytes.windows(5).filter(|it| it.starts_with(&[0x21, 0xf9, 4])).map(|it| it[4]).collect();
    assert_eq!(delays, [7, 8, 7, 8]);
}

#[test]
fn a_raid_and_its_trace_give_the_same_picture() {
    let studio = Studio::new();
    let (raid, engine) = (concat!(env!("CARGO_MANIFEST_DIR"), "/data/raid/default.ron"), Engine::new());
    let Ok(pictures::Footage::Battle(battle)) = pictures::Footage::open(&engine, raid) else { panic!("no battle") };
    crowntick::TraceWriter::create(studio.path("raid.jsonl"), &battle).unwrap().finish().unwrap();
    studio.command("capture --tick 0 --scale 6 --out raid.png").arg(raid).assert().success();
    assert!(Picture::from_png(&studio.read("raid.png")).unwrap() == studio.still("raid.jsonl"));
}
