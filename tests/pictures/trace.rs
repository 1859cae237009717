//! Reading traces.

use std::io::Write;

use crowntick::Trace;
use crowntick::pictures::Footage;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;

const HEADER: &str = r#"{"trace":1,"board":{"cell":1000,"rows":["..",".."]}}"#;

fn lines(frames: u32) -> String {
    let frame = |tick| format!("{}\n", json!({"tick": tick, "units": [knight(json!({"hp": tick}))]}));
    format!("{HEADER}\n{}", (0..frames).map(frame).collect::<String>())
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).and_then(|()| encoder.finish()).unwrap()
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Trace, String> {
    Trace::load(Studio::new().write("t.jsonl", bytes)).map_err(|fault| fault.to_string())
}

#[test]
fn a_trace_gives_back_the_frames_of_its_battle() {
    let (studio, engine) = (Studio::new(), Engine::new());
    studio.exits(0, "run fight.ron --trace fight.jsonl.gz");
    let [mut played, mut read] =
        ["fight.ron", "fight.jsonl.gz"].map(|name| Footage::open(&engine, studio.path(name)).unwrap());
    assert_eq!((read.board(), read.warning()), (played.board(), None));
    while played.step() {
        assert!(read.step());
        let mut frame = read.frame();
        frame.hash.clear();
        assert_eq!(frame, played.frame());
    }
    assert_eq!((read.step(), read.tick()), (false, 120));
}

#[test]
fn cut_at_any_byte_it_opens_up_to_its_last_whole_frame() {
    let (text, whole) = (lines(3), load(lines(3)).unwrap());
    for cut in lines(1).len()..text.len() {
        let (trace, kept) = (load(&text[..cut]).unwrap(), &text[..cut]);
        let frames = (1..=3).rfind(|&frames| kept.starts_with(lines(frames).trim_end())).unwrap();
        assert_eq!(trace.frames(), &whole.frames()[..frames as usize]);
        assert_eq!(trace.warning().is_some(), kept.trim_end() != lines(frames).trim_end(), "cut at {cut}");
    }
}

#[test]
fn a_gzip_cut_short_opens_with_a_warning() {
    let packed = gzip(lines(900));
    let trace = load(&packed[..packed.len() / 2]).unwrap();
    let last = trace.frames().last().unwrap().tick;
    assert!((100..800).contains(&last));
    assert!(trace.warning().unwrap().ends_with(&format!("cut short; its last whole frame is tick {last}")));
}

#[test]
fn the_way_that_it_was_saved_does_not_matter() {
    let (text, clean) = (lines(3), load(lines(3)).unwrap());
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let in_two = [gzip(&text[..90]), gzip(&text[90..])].concat();
    for bytes in [format!("\u{feff}\n{}", text.replace('\n', "\r\n\r\n")).into_bytes(), wide, in_two] {
        let studio = Studio::new();
        let path = studio.write("renamed.txt", bytes);
        let trace = Trace::load(&path).unwrap();
        assert!(Trace::is_trace(&path) && trace.frames() == clean.frames() && trace.warning().is_none());
    }
}

#[test]
fn a_bad_trace_is_refused_with_its_line_and_cause() {
    let text = lines(3);
    for (bad, cause) in [
        (String::new(), "line 1: the trace is empty"),
        (HEADER.to_owned(), "no whole frame"),
        (r#"{"trace":2,"terrain":7}"#.to_owned(), "format version 2"),
        (text.replace(r#""trace":1,"#, ""), "line 1: not the header"),
        (text.replace(r#""cell":1000"#, r#""cell":0"#), "a cell is 100 to"),
        (text.replace(r#""tick":1"#, r#""tick":7"#), "line 3: tick 7 follows tick 0"),
        (text.replace(r#""tick":1,"#, "\"tick\":1,\n"), "line 3: EOF"),
        (text.replace(r#""hp":2,"#, r#""hp":"2","#), "line 4: invalid type"),
        (text.replace("5500", "2147483647"), "line 2: 2147483647 is out of range"),
    ] {
        let message = load(bad).err().unwrap();
        assert!(message.contains("t.jsonl") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_small_gzip_that_unpacks_without_end_is_refused() {
    for (byte, cause) in [(b' ', "longer than the limit of 8 MB"), (b'\n', "250000 lines")] {
        let bomb = [gzip(lines(1)), gzip([byte; 100_000]).repeat(10_000)].concat();
        assert!(load(bomb).err().unwrap().contains(cause));
    }
}
