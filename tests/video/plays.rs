//! From a video to plays, a log, a scenario and a review. These need `ffmpeg`, and pass without it.

use super::*;

/// Screens from `start` seconds into a match, `every` seconds apart. Each hand is digits of the deck, with `-` for an empty
/// slot, then the next card, and after a space the elixir.
fn screens(start: f32, every: f32, hands: &[&str]) -> Vec<Screen> {
    let one = |(index, hand): (usize, &&str)| {
        let (cards, elixir) = hand.split_once(' ').unwrap();
        let card = |place: usize| cards[place..=place].parse().map_or(EMPTY, |it: usize| DECK[it]);
        let left = (180.0 - start - every * index as f32).ceil() as u32;
        let (hands, timer) =
            (vec![(std::array::from_fn(card), elixir.parse().unwrap())], format!("{}:{:02}", left / 60, left % 60));
        Screen { hands, timer, next: card(4).0, ..screen() }
    };
    hands.iter().enumerate().map(one).collect()
}

fn plays(line: &Value, keys: &[&str]) -> Value {
    let plays = line["plays"].as_array().unwrap().iter();
    plays
        .map(|play| keys.iter().map(|key| play[key].to_string().replace('"', "")).collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn a_play_is_timed_by_the_fall_in_elixir_and_a_drag_that_comes_back_is_none() {
    let hands = ["01234 9", "0-234 9", "01234 9", "01-34 9", "01-34 10", "01-34 7", "01435 7", "01435 7", "01435 7"];
    let (desk, mut screens) = (desk(), screens(9.0, 0.5, &hands));
    screens[7..].iter_mut().for_each(|screen| screen.clock = Some((6.0, 11.0)));
    if !film(&desk, "a.mp4", "2", &screens) {
        return;
    }
    let line = &desk.json("read a.mp4 --art art --json --log a.csv --out a.ron --show shown.mp4")[0];
    assert_eq!(plays(line, &["side", "card", "frame", "tile", "source"]), json!(["blue cannon 5 [6,11] hand"]));
    // It was let go 11.25 seconds into the match, and acts 21 ticks later.
    assert!(line["plays"][0]["tick"].as_u64().unwrap().abs_diff(246) <= 6, "{line}");
    assert_eq!(json!([line["towers"][0]["read"][3], line["towers"][0]["simulated"][3]]), json!([3052, 3052]));
    assert!(desk.read("a.ron").contains("one-sided") && desk.path("shown.mp4").metadata().unwrap().len() > 1000);

    desk.exits(0, "import a.csv --out b.ron");
    let [read, imported] = ["a", "b"].map(|name| desk.json(&format!("run {name}.ron --json")).remove(0));
    assert_eq!((&read["hash"], &read["refused"]), (&imported["hash"], &json!([])));
}

#[test]
fn plays_between_frames_are_put_in_order_and_one_that_no_frame_shows_comes_from_the_cycle() {
    // The Ice Spirit, 4, is drawn and played between two frames. Later the Log goes before the Skeletons.
    let hands = ["01234 10", "01256 8", "01657 6", "01753 4", "01342 2", "01342 3"];
    let desk = desk();
    if film(&desk, "a.mp4", "1/4", &screens(14.0, 4.0, &hands)) {
        let line = &desk.json("read a.mp4 --art art --json --log a.csv")[0];
        let expected = [
            "ice-golem 1 hand",
            "ice-spirit 1 cycle",
            "cannon 2 hand",
            "fireball 3 hand",
            "the-log 4 hand",
            "skeletons 4 hand",
        ];
        assert_eq!(plays(line, &["card", "frame", "source"]), json!(expected), "{}", desk.read("a.csv"));
    }
}

#[test]
fn a_spectators_video_gives_both_sides_and_goes_to_review() {
    let [blue, red] =
        [["01234 9", "41235 5", "41235 6"], ["76543 10", "76543 10", "76342 9"]].map(|it| screens(20.0, 2.0, &it));
    let both =
        blue.into_iter().zip(red).map(|(blue, red)| Screen { hands: [blue.hands.clone(), red.hands].concat(), ..blue });
    let desk = desk();
    if film(&desk, "a.mp4", "1/2", &both.collect::<Vec<_>>()) {
        let line = &desk.json("read a.mp4 --art art --json --log a.csv --html a.html --effort 1")[0];
        assert_eq!(
            plays(line, &["side", "card", "frame"]),
            json!(["blue hog-rider 1", "red skeletons 2"]),
            "{}",
            desk.read("a.csv")
        );
        assert!(line["review"]["chances"].is_array() && desk.read("a.html").contains("Hog Rider"));
    }
}

#[test]
fn a_folder_gives_a_scenario_for_each_match_and_goes_on_past_a_bad_video() {
    let matches = [100.0, 10.0].map(|start| screens(start, 1.0, &["01234 9", "41235 5", "41235 5"])).concat();
    let desk = desk();
    std::fs::create_dir(desk.path("videos")).unwrap();
    desk.write("videos/a.mp4", "not a video");
    if film(&desk, "videos/b.MOV", "1", &matches) {
        let (report, errors) = desk.exits(2, "read videos --art art --out lessons");
        assert!(errors.contains("a.mp4") && errors.contains("1 of its 2 videos"), "{errors}");
        assert!(report.contains("from 1:40") && report.contains("from 0:10"), "{report}");
        for name in ["b.MOV", "b-2.MOV"] {
            assert!(desk.read(&format!("lessons/{name}.csv")).contains(",hog-rider,"));
            assert_eq!(desk.json(&format!("run lessons/{name}.blue.ron --json"))[0]["refused"], json!([]));
        }
    }
}

#[test]
fn frames_are_numbered_as_in_the_file_however_many_are_read() {
    let desk = desk();
    if film(&desk, "a:b.mkv", "10", &screens(9.0, 1.0, &["01234 9"; 5])) {
        let lines = desk.json("read a:b.mkv --art art --frames --fps 5");
        let read: Value = lines.iter().map(|line| json!([line["frame"], line["t"], line["timer"]])).collect();
        assert_eq!(read, json!([[0, 0.0, "2:51"], [2, 0.2, "2:49"], [4, 0.4, "2:47"]]));
        desk.refuses("read a:b.mkv --art art --out a.ron --frames --fps 0", &["above 0"]);
    }
}
