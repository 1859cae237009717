//! Reading RoyaleGym's traces.

use super::*;

#[test]
fn its_frames_are_those_that_royaleviser_shows() {
    let trace = load(SAMPLE).unwrap();
    assert_eq!((trace.frames().len(), trace.source(), trace.warning()), (301, Some("RoyaleGym"), None));
    assert_eq!(trace.board(), &Battle::new(&Engine::new(), &Scenario::between_bots()).unwrap().board());
    let frame = trace.frame(3380).unwrap();
    assert_eq!((frame.elixir, frame.crowns, frame.ticks_left, frame.units.len()), ([5500, 2857], [1, 0], 220, 15));
    let archer = frame.unit(UnitId(8)).unwrap();
    assert_eq!((archer.team, archer.x, archer.y, archer.hp, archer.radius), (Team::Blue, 13888, 10160, 304, 500));
    assert_eq!((archer.target, &archer.tags[..]), (Some(UnitId(15)), &[name!("poison")][..]));
    let hand: Vec<_> =
        frame.hands[1].slots.iter().flatten().chain(&frame.hands[1].next).map(|it| it.name.as_str()).collect();
    assert_eq!(hand, ["Golem", "Arrows", "The Log", "Skeletons", "Prince"]);
    assert_eq!(json!(frame.areas), json!([{"team": "Red", "card": "Poison", "at": [14500, 11500], "radius": 3500}]));

    let frame = trace.frame(3480).unwrap();
    let shots: Vec<_> = frame.shots.iter().map(|shot| (shot.card.as_str(), shot.at.y)).collect();
    assert_eq!(shots, [("Crown Tower", 6799), ("Fireball", 14205)]);
    assert_eq!(frame.areas[1].half_sides, Point::new(1950, 600));
    let ends: Vec<_> =
        trace.frames().iter().filter(|frame| frame.over).map(|frame| (frame.tick, frame.winner)).collect();
    assert_eq!(ends, [(3600, Some(Team::Blue))]);
}

#[test]
fn a_unit_has_its_own_name_and_not_its_cards() {
    let trace = load(SAMPLE).unwrap();
    let name = |tick, id| trace.frame(tick).unwrap().unit(UnitId(id)).unwrap().name.as_str();
    let names = [0, 2, 6, 9, 11, 15].map(|id| name(3380, id));
    assert_eq!(names, ["King Tower", "Princess Tower", "Hero Musketeer", "Witch", "Golemite", "Skeleton"]);
    assert_eq!(name(3480, 12), "Turret");
}

#[test]
fn plays_presses_births_and_deaths_become_events() {
    let trace = load(SAMPLE).unwrap();
    let played = events(&trace, "played");
    assert_eq!(played.len(), 6);
    assert_eq!(played[1], (3311, json!({"event": "played", "team": "Red", "card": "Witch", "at": [14500, 21500]})));
    let pressed = json!({"event": "pressed", "team": "Blue", "card": "Musketeer", "unit": 6});
    assert_eq!(events(&trace, "pressed"), [(3381, pressed)]);
    let (born, dead) = (&events(&trace, "spawned")[0], &events(&trace, "died")[0]);
    assert_eq!((born.0, &born.1["unit"], dead.0, &dead.1["name"]), (3311, &json!(6), 3348, &json!("Golem")));
}

#[test]
fn the_way_that_it_was_saved_does_not_matter() {
    let trace = sample(|tick| tick < 3315);
    let clean = load(rmp_serde::to_vec(&trace).unwrap()).unwrap();
    let mut sorted = trace.clone();
    sorted.sort_all_objects();
    let pretty = format!("\u{feff}\n{sorted:#}\n").replace('\n', "\r\n");
    let wide: Vec<u8> = pretty.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [trace.to_string().into_bytes(), gzip(trace.to_string()), pretty.into_bytes(), wide] {
        let desk = Desk::new();
        let path = desk.write("renamed.txt", bytes);
        let read = Trace::load(&path).unwrap();
        assert!(Trace::is_trace(&path) && read.frames() == clean.frames() && read.warning().is_none());
    }
}

/// Rearranges the columns of the frames and of their entities.
fn with_columns(mut trace: Value, frame_fields: &[&str], entity_fields: &[&str]) -> Value {
    let pick = |row: &Value, names: &Value, wanted: &[&str]| -> Value {
        let place = |name: &&str| names.as_array().unwrap().iter().position(|it| it == name).unwrap();
        wanted.iter().map(|name| row[place(name)].clone()).collect()
    };
    let header = trace["header"].clone();
    for frame in trace["frames"].as_array_mut().unwrap() {
        frame[1] =
            frame[1].as_array().unwrap().iter().map(|row| pick(row, &header["entity_fields"], entity_fields)).collect();
        *frame = pick(frame, &header["frame_fields"], frame_fields);
    }
    (trace["header"]["frame_fields"], trace["header"]["entity_fields"]) = (json!(frame_fields), json!(entity_fields));
    trace
}

#[test]
fn an_older_trace_is_read_by_its_columns_names_and_what_it_lacks_is_unknown() {
    let entity_fields = ["y", "x", "uid", "team", "kind", "card_id", "max_hp", "hp", "radius", "flying"];
    let frame_fields = ["hands", "tick", "entities", "elixir_milli", "crowns"];
    let mut old = with_columns(sample(|tick| tick <= 3400), &frame_fields, &entity_fields);
    old["steps"].as_array_mut().unwrap().retain_mut(|step| {
        step.as_array_mut().unwrap().truncate(4);
        step[0] != 3380
    });
    let (old, new) = (load(old.to_string()).unwrap(), load(SAMPLE).unwrap());
    let facts = |trace: &Trace| {
        let units = &trace.frame(3380).unwrap().units;
        units.iter().map(|unit| (unit.id, unit.position(), unit.hp, unit.max_hp)).collect::<Vec<_>>()
    };
    assert_eq!((facts(&old), &events(&old, "played")[..]), (facts(&new), &events(&new, "played")[..4]));
    for field in ["shield", "facing", "target", "shots", "areas"] {
        assert!(!old.frames()[0].knows(field) && new.frames()[0].knows(field), "{field}");
    }
    // The next card is known for as long as a later frame shows it drawn.
    let next =
        |tick| old.frame(tick).map(|frame| (frame.hands[0].next.map(|it| it.name), frame.hands[0].knows("next")));
    assert_eq!([next(3300), next(3400)], [Some((Some(name!("Knight")), true)), Some((None, false))]);
}

#[test]
fn cut_anywhere_it_opens_up_to_its_last_whole_frame() {
    let trace = sample(|tick| tick < 3303);
    let encoders: [fn(&Value) -> Vec<u8>; 2] = [|it| rmp_serde::to_vec(it).unwrap(), |it| it.to_string().into_bytes()];
    for encode in encoders {
        let (bytes, whole) = (encode(&trace), load(encode(&trace)).unwrap());
        let ends = [0, 1, 2].map(|index| {
            let frame = encode(&trace["frames"][index]);
            bytes.windows(frame.len()).position(|part| part == frame).unwrap() + frame.len()
        });
        for cut in [ends[0], ends[0] + 1, ends[1] - 100, ends[1] - 1, ends[1], ends[2] + 12, bytes.len() - 1] {
            let (read, kept) = (load(&bytes[..cut]).unwrap(), ends.iter().filter(|&&end| end <= cut).count());
            assert_eq!(read.frames(), &whole.frames()[..kept], "cut at {cut}");
            assert!(
                read.warning().unwrap().ends_with(&format!("cut short; its last whole frame is tick {}", 3299 + kept))
            );
        }
        for cut in [40, ends[0] - 1] {
            assert!(load(&bytes[..cut]).err().unwrap().contains("cut short before"));
        }
    }
    let read = load(&SAMPLE[..SAMPLE.len() * 2 / 3]).unwrap();
    assert!(read.warning().is_some() && (3400..3590).contains(&read.frames().last().unwrap().tick));
}

#[test]
fn a_bad_trace_is_refused_with_its_place_and_cause() {
    let good = sample(|tick| tick < 3312);
    for (place, value, cause) in [
        ("/header/version", json!(2), "RoyaleGym trace has format version 2"),
        ("/header/format", json!("other"), "its `format` is not"),
        ("/header/subtile", json!(0), "`subtile` must be above 0"),
        ("/header/tick_ms", json!(100), "ticks last 100 ms"),
        ("/header/grid/3", json!([0]), "row 3 of the board"),
        ("/frames/2/0", json!(3), "`frames[2]`: tick 3 follows tick 3301"),
        ("/frames/2/1/0/5", json!("far"), "`frames[2]`: `x` is not a number"),
        ("/frames/2/1/0/6", json!(i64::MAX), "`y` is out of range"),
        ("/frames/2/1/0/1", json!(2), "`team` is not 0 or 1"),
        ("/frames/2/1/0/0", json!(2), "two entities have the `uid` 2"),
        ("/frames/1/4/0/0", json!(999), "the header lists no card 999"),
        ("/frames", json!({}), "expected a list of frames"),
        ("/steps/1/2/0/team", json!(null), "`steps[1]`: `team` is missing"),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(place).unwrap() = value;
        let message = load(rmp_serde::to_vec(&bad).unwrap()).err().unwrap();
        assert!(message.contains("recording: ") && message.contains(cause), "{place}: {message}");
    }
    assert!(load([packed(), vec![0; 5]].concat()).err().unwrap().contains("5 more bytes follow"));
}

#[test]
fn every_card_that_it_lists_is_one_of_ours() {
    let (engine, trace) = (Engine::new(), sample(|_| false));
    let names = trace["header"]["cards"].as_array().unwrap().iter().map(|card| card["name"].as_str().unwrap());
    let ours: std::collections::HashSet<_> = names.map(|name| engine.card_called(name.into()).unwrap()).collect();
    assert_eq!(ours.len(), 145);
}
