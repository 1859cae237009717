//! Recordings that are too large or too deep.

use super::*;

#[track_caller]
fn is_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let message = load(bytes).err().unwrap();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn deep_nesting_is_refused() {
    let (json, cause) = ("[".repeat(100_000), "nested deeper than the limit of 32");
    is_refused([&b"\x84\xa6header"[..], &[0x91; 100_000]].concat(), cause);
    is_refused(format!(r#"{{"frames":{json}"#), cause);
    is_refused(
        lines([live_frame(0, &[])]) + &format!(r#"{{"event":"other","more":{json}{}}}"#, "]".repeat(100_000)),
        cause,
    );
}

#[test]
fn a_length_that_the_file_only_claims_takes_no_memory() {
    for marker in [0xc6, 0xdb, 0xdd, 0xdf] {
        is_refused([&b"\x84\xa6header"[..], &[marker, 0xff, 0xff, 0xff, 0xff]].concat(), "cut short");
    }
}

#[test]
fn a_small_gzip_that_unpacks_without_end_is_refused() {
    let bomb = [gzip(lines([])), gzip([b' '; 100_000]).repeat(10_000)].concat();
    is_refused(bomb, "longer than the limit of 8 MB");
}

#[test]
fn a_trace_past_the_limit_of_size_is_refused() {
    let desk = Desk::new();
    let path = desk.write("large.msgpack", b"\x84\xa6header");
    std::fs::File::options().write(true).open(&path).unwrap().set_len((128 << 20) + 1).unwrap();
    assert!(Trace::load(path).err().unwrap().to_string().contains("larger than the limit of 128 MB"));
}

#[test]
fn too_many_values_or_units_are_refused() {
    is_refused([&b"\x84\xa5steps\xdd\xff\xff\xff\xff"[..], &vec![0; 2_000_001]].concat(), "limit of 2000000 values");
    let crowd = vec![entity("a", 26_000_000, 0, (0, 0), 1); 2_000];
    is_refused(lines([live_frame(0, &crowd)]), "line 3: the frame has more than the limit of 2000 units");
}
