//! Reading RoyaleLive's captures.

use super::*;

const KNIGHT: i64 = 26_000_000;
const GOLEM: i64 = 26_000_009;

fn ticks(trace: &Trace) -> Vec<u32> {
    trace.frames().iter().map(|frame| frame.tick).collect()
}

#[test]
fn a_frame_has_what_its_line_tells_and_the_rest_is_unknown() {
    let mut minion = entity("a", 26_000_005, 1, (3000, 9000), 230);
    (minion["target"], minion["path_nodes"], minion["behavior_state"]) =
        (json!("(3500, 6500)"), json!([100, 64]), json!(4));
    let mut line = live_frame(5, &[minion, entity("b", 27_000_099, 0, (1, 2), -1)]);
    line["players"][0]["elixir_raw"] = json!(-1);
    line["effects"] = json!([{"side": 0, "card_id": 28000000, "x": 1, "y": 2, "x2": 3, "y2": 4, "projectile_x": 5, "projectile_y": 6}]);
    let trace = load(lines([line])).unwrap();
    let frame = trace.frame(5).unwrap();
    let [.., minion, stranger] = &frame.units[..] else { panic!() };
    assert_eq!((minion.name.as_str(), minion.team, minion.flies, minion.hp), ("Minion", Team::Red, true, 230));
    assert_eq!((json!(minion.route), json!(minion.tags)), (json!([[14250, 750], [14250, 1250]]), json!(["deploying"])));
    assert_eq!(frame.unit(minion.target.unwrap()).unwrap().position(), Point::new(3500, 6500));
    assert_eq!((stranger.name.as_str(), stranger.kind, stranger.knows("hp")), ("#27000099", Kind::Building, false));
    assert_eq!(json!(frame.shots), json!([{"team": "Blue", "card": "Fireball", "at": [1, 2], "aim": [5, 6]}]));

    let [blue, red] = &frame.hands;
    assert_eq!((frame.elixir[0], blue.next.unwrap().name), (6123, name!("Fireball")));
    assert_eq!(json!(blue.slots[3]), json!({"name": "Musketeer", "cost": 4, "form": "Hero Musketeer"}));
    for field in ["slots", "next", "elixir"] {
        assert!(blue.knows(field) && !red.knows(field), "{field}");
    }
    assert!(!frame.knows("shield") && frame.knows("route"));
}

#[test]
fn an_id_that_is_used_again_is_another_unit() {
    let [knight, golem, golemite] =
        [(KNIGHT, 1766), (GOLEM, 5120), (GOLEM, 1039)].map(|(card, hp)| entity("a", card, 0, (3000, 9000), hp));
    let units = [vec![knight.clone()], vec![knight.clone()], vec![], vec![knight], vec![golem], vec![golemite]];
    let trace = load(lines((0..).zip(units).map(|(tick, units)| live_frame(tick, &units)))).unwrap();
    let told = |sort| {
        Vec::from_iter(events(&trace, sort).iter().map(|(tick, it)| format!("{tick} {} {}", it["name"], it["unit"])))
    };
    assert_eq!(told("spawned"), [r#"3 "Knight" 8"#, r#"4 "Golem" 9"#, r#"5 "Golemite" 10"#]);
    assert_eq!(told("died"), [r#"2 "Knight" 7"#, r#"4 "Knight" 8"#, r#"5 "Golem" 9"#]);
}

#[test]
fn fallen_towers_give_crowns_and_a_frozen_tick_ends_the_match() {
    let without = |tick, tower| {
        let mut frame = live_frame(tick, &[]);
        frame["entities"].as_array_mut().unwrap().remove(tower);
        frame
    };
    let ending = |last: Value, repeats| {
        let mut shown = last.clone();
        (shown["players"][0]["deck"], shown["players"][0]["hand"]) =
            (last["players"][1]["deck"].clone(), json!([7, 6, 5, 4]));
        let trace = load(lines([vec![live_frame(8, &[])], vec![last; repeats], vec![shown]].concat())).unwrap();
        let [first, last] = trace.frames() else { panic!("a repeated tick is one frame") };
        assert!(!first.hands[1].knows("slots") && last.hands[1].knows("slots") && !first.over);
        (last.crowns, last.over, last.winner)
    };
    assert_eq!(ending(without(9, 5), 18), ([1, 0], false, None));
    assert_eq!(ending(without(9, 5), 19), ([1, 0], true, Some(Team::Blue)));
    assert_eq!(ending(without(9, 0), 0), ([0, 3], true, Some(Team::Red)));
    assert_eq!(ending(live_frame(9, &[]), 30), ([0, 0], true, None));
}

#[test]
fn a_play_shows_in_the_hand_or_in_the_elixir() {
    let units = [entity("a", KNIGHT, 0, (3499, 9500), 1766), entity("b", GOLEM, 1, (9500, 30499), 5120)];
    let mut frames = [100, 101, 102].map(|tick| live_frame(tick, if tick > 100 { &units } else { &[] }));
    for (frame, hand) in frames[1..].iter_mut().zip([[4, 1, 2, 3], [4, 1, -1, 3]]) {
        (frame["players"][1]["hand"], frame["players"][0]["elixir_raw"]) = (json!(hand), json!(10_180));
    }
    let trace = load(lines(frames)).unwrap();
    let played = |team, card, at| (101, json!({"event": "played", "team": team, "card": card, "at": at}));
    assert_eq!(
        events(&trace, "played"),
        [played("Blue", "Knight", [3500, 9500]), played("Red", "Golem", [9500, 30500])]
    );
    assert_eq!(
        events(&trace, "played_unseen"),
        [(102, json!({"event": "played_unseen", "team": "Blue", "card": "Zap"}))]
    );
    let plays = trace.plays().unwrap();
    assert_eq!((plays.scenario.plays.len(), plays.scenario.ticks), (2, Some(101)));
    assert!(plays.notes.concat().contains("up to tick 101, where Blue plays Zap at a place that is not shown"));
}

#[test]
fn a_variant_is_played_as_its_card() {
    let engine = Engine::new();
    let (_, on_foot) = engine.cards().find(|(card, _)| card.name() == "Spirit Empress On Foot").unwrap();
    let mut after = live_frame(101, &[entity("a", on_foot.id.unwrap().into(), 1, (9500, 30500), 1)]);
    after["players"][0]["elixir_raw"] = json!(60_180);
    let trace = load(lines([live_frame(100, &[]), after])).unwrap();
    assert_eq!(trace.plays().unwrap().scenario.plays[0].card, "Spirit Empress");
}

#[test]
fn frames_may_be_missing_or_out_of_order_and_a_file_may_hold_several_battles() {
    let desk = Desk::new();
    let path = desk.write("frames.jsonl", lines([900, 900, 0, 2, 1, 7, 300, 1, 2].map(|tick| live_frame(tick, &[]))));
    let trace = Trace::load(path).unwrap();
    assert_eq!((ticks(&trace), trace.frame(3)), (vec![0, 1, 2, 7, 300], None));
    assert!(trace.warning().unwrap().contains("it holds 3 battles, and this is battle 2"));
    let (told, warned) = desk.exits(0, "convert frames.jsonl --battle 3 --out third.jsonl");
    assert_eq!(
        (told.as_str(), warned.as_str()),
        ("third.jsonl: 2 frames, from tick 1 to 2, recorded by RoyaleLive\n", "")
    );
    assert!(desk.exits(2, "convert frames.jsonl --battle 4 --out x.jsonl").1.contains("from 1 to 3"));
}

#[test]
fn a_frame_under_another_event_is_not_left_out_in_silence() {
    let mut frames = [0, 1, 2].map(|tick| live_frame(tick, &[]));
    (frames[1]["event"], frames[2]["event"]) = (json!("preview"), json!(" Frame"));
    let trace = load(lines(frames)).unwrap();
    assert!(ticks(&trace) == [0, 2] && trace.warning().unwrap().ends_with("is not `frame`: 1, from line 4"));
}

#[test]
fn cut_anywhere_it_opens_up_to_its_last_whole_frame() {
    let text = |frames| lines((0..frames).map(|tick| live_frame(tick, &[])));
    let (start, whole) = (text(2).len(), text(3));
    let after = |mark: &str| start + whole[start..].find(mark).unwrap() + mark.len();
    for cut in [start + 1, after(":-"), after("[1."), after(":tr"), after("\"play"), whole.len() - 2] {
        let trace = load(&whole[..cut]).unwrap();
        assert!(
            ticks(&trace) == [0, 1] && trace.warning().unwrap().ends_with("its last whole frame is tick 1"),
            "{cut}"
        );
    }
    assert_eq!(load(whole.trim_end()).unwrap().warning(), None);
    let packed = gzip(text(200));
    let trace = load(&packed[..packed.len() / 2]).unwrap();
    assert!(trace.warning().is_some() && (30..170).contains(&trace.frames().len()));
}

#[test]
fn a_bad_capture_is_refused_with_its_line_and_cause() {
    let text = lines([0, 1].map(|tick| live_frame(tick, &[])));
    for (bad, cause) in [
        (lines([]), "the capture has no active frame"),
        (text.replacen(r#""seq":0,"#, "\n", 1), "line 3: EOF"),
        (text.replacen(":9000,", ":\"9000\",", 1), "line 3: `x` is not a number"),
        (text.replace(r#""tick":1,"#, r#""tick":100001,"#), "line 4: tick 100001 is past the limit"),
        (text.replace(r#""side":1"#, r#""side":7"#), "line 3: `side` is not 0 or 1"),
        (text.replace("entities", "things"), "line 3: `entities` is missing"),
        (text.clone() + "[1]\n", "line 5: the line is not a JSON object"),
        (
            "tick,x\n1,2\n".into(),
            "line 1: not the header of a trace, nor the start of a RoyaleGym or RoyaleLive recording",
        ),
    ] {
        let message = load(bad).err().unwrap();
        assert!(message.contains("recording: ") && message.contains(cause), "{message}");
    }
}
