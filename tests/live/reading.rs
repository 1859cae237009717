//! The reader of the stream, on bytes that no publisher would send.

use crowntick::live::{Feed, Link, Reader};
use crowntick::pictures::{self, Camera, Moment, Overlay, Panel, Stage};
use crowntick::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::battle_at;

const GREETING: &str = r#"{"live":1,"title":"by hand"}"#;
const CURVE: &str = r#"{"curve":{"age_ms":60000,"name":"loss","step":2,"value":0.5,"points":[[1,1],[2,0.5]]}}"#;

/// A greeting, a board, a picture and a curve.
fn sound_lines() -> Vec<String> {
    let battle = battle_at(700);
    let picture = json!({"picture": {"age_ms": 0, "frame": battle.frame()}});
    vec![GREETING.into(), json!({"board": battle.board()}).to_string(), picture.to_string(), CURVE.into()]
}

fn read(lines: &[String]) -> Feed {
    let mut feed = Feed::default();
    Reader::new().take((lines.join("\n") + "\n").as_bytes(), &mut feed);
    feed
}

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })
}

#[test]
fn pieces_of_any_size_and_other_line_ends_read_the_same() {
    let text = format!("\u{feff}{}\r\n", sound_lines().join("\r\n\r\n"));
    for size in [1, 7, 4096, text.len()] {
        let (mut reader, mut feed) = (Reader::new(), Feed::default());
        text.as_bytes().chunks(size).for_each(|piece| reader.take(piece, &mut feed));
        assert_eq!((&*feed.title, &feed.link, feed.dropped), ("by hand", &Link::Open, 0));
        assert_eq!((feed.pictures[0].frame.tick, feed.curves[0].0.value), (700, Some(0.5)));
        assert!(feed.curves[0].1.get().as_secs() >= 60);
    }
}

#[test]
fn each_malformed_line_is_counted_and_the_next_is_read() {
    let sound = sound_lines();
    let picture = |frame: Value| json!({"picture": {"age_ms": 0, "frame": frame}}).to_string();
    let curve = |name: &str, points: usize| {
        json!({"curve": {"age_ms": 0, "name": name, "step": 0, "points": vec![[0, 0]; points]}}).to_string()
    };
    let cases = [
        ("GET / HTTP/1.1".to_owned(), "not JSON"),
        (sound[2][..100].to_owned(), "not JSON"),
        ("[".repeat(10_000), "not JSON"),
        ("x".repeat(3 << 20), "limit of 1 MB"),
        (r#"{"song":{}}"#.to_owned(), "unknown variant"),
        (r#"{"board":{"cell":0,"rows":[]}}"#.to_owned(), "a board has"),
        (picture(json!({"tick": -1})), "-1"),
        (picture(json!({"tick": u32::MAX})), "past the limit"),
        (picture(json!({"period": "x".repeat(101)})), "at most 100"),
        (curve("long", 513), "512 points"),
        (curve("two\nlines", 1), "one line"),
        (r#"{"live":1,"title":7}"#.to_owned(), "expected a string"),
    ];
    for (line, cause) in cases {
        let feed = read(&[&sound[..2], &[line], &sound[2..]].concat());
        assert_eq!((feed.dropped, feed.pictures.len(), feed.curves.len()), (1, 1, 1), "{cause}");
        assert!(feed.complaint.as_ref().unwrap().contains(cause), "{:?} lacks {cause}", feed.complaint);
    }
}

#[test]
fn a_picture_needs_a_greeting_and_a_board() {
    let sound = sound_lines();
    let feed = read(&sound[1..]);
    assert_eq!((feed.link, feed.dropped, feed.received), (Link::Waiting, 3, 0));
    let feed = read(&[sound[0].clone(), sound[2].clone()]);
    assert_eq!((feed.dropped, feed.received), (1, 0));
}

#[test]
fn another_version_is_refused_by_name() {
    let feed = read(&[r#"{"live":2}"#.into(), CURVE.into()]);
    assert_eq!(feed.link, Link::Refused("the stream has format version 2, and this release reads 1".into()));
    assert!(feed.curves.is_empty());
}

#[test]
fn a_stream_that_breaks_off_keeps_its_last_picture() {
    let (mut reader, mut feed) = (Reader::new(), Feed::default());
    reader.take(sound_lines().join("\n").as_bytes(), &mut feed);
    reader.end(&mut feed);
    assert_eq!((feed.link, feed.dropped, feed.pictures.len(), feed.curves.len()), (Link::Lost, 1, 1, 0));
}

#[test]
fn an_endless_stream_fills_no_memory() {
    let mut lines = sound_lines()[..2].to_vec();
    lines.extend((0..700).map(|tick| json!({"picture": {"age_ms": 0, "frame": {"tick": tick}}}).to_string()));
    lines.extend((0..70).map(|number| CURVE.replace("loss", &number.to_string())));
    let feed = read(&lines);
    assert_eq!((feed.received, feed.pictures.len(), feed.pictures[0].frame.tick), (700, 600, 100));
    assert_eq!((feed.curves.len(), feed.dropped), (64, 6));

    let figures: Vec<_> = (0..20_001).map(|number| (format!("figure {number}"), 0)).collect();
    lines.push(json!({"picture": {"age_ms": 0, "frame": {"figures": figures}}}).to_string());
    assert!(read(&lines).complaint.unwrap().contains("20000 names"));
}

#[test]
fn noise_spoils_only_its_own_line() {
    let sound = sound_lines();
    let (head, tail) = (sound[..2].join("\n") + "\n", format!("\n{}\n", sound[3]));
    let edits = prop::collection::vec((0..sound[2].len(), any::<u8>()), 1..6);
    let done = runner(200).run(&edits, |edits| {
        let mut line = sound[2].clone().into_bytes();
        edits.iter().for_each(|&(place, byte)| line[place] = byte);
        let mut feed = Feed::default();
        Reader::new().take(&[head.as_bytes(), &line, tail.as_bytes()].concat(), &mut feed);
        prop_assert!(feed.curves.len() == 1 && feed.dropped + feed.received >= 1);
        Ok(())
    });
    done.unwrap();
}

fn numbers_in<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Number(_) => found.push(value),
        Value::Array(items) => items.iter_mut().for_each(|item| numbers_in(item, found)),
        Value::Object(fields) => fields.values_mut().for_each(|field| numbers_in(field, found)),
        _ => {}
    }
}

#[test]
fn any_picture_that_is_accepted_can_be_painted() {
    let sound = sound_lines();
    let stage = Stage::new(pictures::theme(), &battle_at(0).board(), Team::Red, Panel::Beside);
    let camera = Camera::new(&stage, 2.0).unwrap();
    let extremes = prop::sample::select(vec![i32::MIN, -1_000_000, -1, 0, 255, 1_000_000, i32::MAX]);
    let edits = prop::collection::vec((any::<prop::sample::Index>(), extremes), 1..4);
    let painted = std::cell::Cell::new(0);
    let done = runner(200).run(&edits, |edits| {
        let (mut picture, mut numbers): (Value, _) = (serde_json::from_str(&sound[2]).unwrap(), Vec::new());
        numbers_in(&mut picture, &mut numbers);
        edits.iter().for_each(|(place, number)| **place.get_mut(&mut numbers) = json!(number));
        let feed = read(&[&sound[..3], &[picture.to_string()]].concat());
        if let Some(last) = feed.pictures.get(1) {
            let mut moment = Moment::new(&last.frame);
            (moment.overlays, moment.earlier) = (Overlay::ALL.into_iter().collect(), vec![&feed.pictures[0].frame]);
            camera.shoot(&stage.scene(&moment));
            painted.set(painted.get() + 1);
        }
        Ok(())
    });
    done.unwrap();
    assert!(painted.get() > 40);
}
