//! Other programs' recordings.
//!
//! `royalegym.msgpack.gz` is the last 15 seconds of a match, recorded by RoyaleGym 0.1.25 on RoyaleSim 0.1.42. The figures that
//! the tests expect of it are those that RoyaleViser 0.1.2 shows. The captures are made here.

mod commands;
mod comparing;
mod gym;
mod limits;
mod live;

use std::io::{Read, Write};

use crowntick::Trace;
use crowntick::prelude::*;
use flate2::Compression;
use serde_json::{Value, json};

use crate::desk::Desk;

const SAMPLE: &[u8] = include_bytes!("royalegym.msgpack.gz");

fn packed() -> Vec<u8> {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(SAMPLE).read_to_end(&mut bytes).unwrap();
    bytes
}

/// The sample, with only the frames whose ticks pass.
fn sample(keep: impl Fn(u64) -> bool) -> Value {
    let mut trace: Value = rmp_serde::from_slice(&packed()).unwrap();
    trace["frames"].as_array_mut().unwrap().retain(|frame| keep(frame[0].as_u64().unwrap()));
    trace
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).and_then(|()| encoder.finish()).unwrap()
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Trace, String> {
    Trace::load(Desk::new().write("recording", bytes)).map_err(|fault| fault.to_string())
}

/// The events of one sort, each with its frame.
fn events(trace: &Trace, sort: &str) -> Vec<(u32, Value)> {
    let all = trace.frames().iter().flat_map(|frame| frame.events.iter().map(|event| (frame.tick, json!(event))));
    all.filter(|(_, event)| event["event"] == sort).collect()
}

fn entity(id: &str, card: i64, side: usize, (x, y): (i32, i32), hp: i32) -> Value {
    json!({
        "id": id, "card_id": card, "side": side, "x": x, "y": y, "hp": hp, "max_hp": hp, "behavior_state": 1, "target": null,
        "movement_direction_x": 0, "movement_direction_y": 256, "path_nodes": [], "more": {"fields": [1.5]},
    })
}

/// A capture's frame with all six towers, in which Blue's hand is known and Red's is not.
fn live_frame(tick: u32, units: &[Value]) -> Value {
    let towers = [(0, 3000, 6500), (1, 29000, 25500)].into_iter().flat_map(|(side, king, princess)| {
        let sites = [((9000, king), 4824), ((3500, princess), 3052), ((14500, princess), 3052)];
        sites.map(|(at, hp)| entity(&format!("{at:?}"), -1, side, at, hp))
    });
    let deck = [26000000, 26000009, 28000008, 203000014, 28000000, 26000005, 27000000, 26000003];
    json!({
        "event": "frame", "active": true, "seq": tick, "tick": tick,
        "players": [
            {"side": 1, "elixir_raw": 90_000, "deck": [], "hand": [-1, -1, -1, -1], "cycle": []},
            {"side": 0, "elixir_raw": 61_239, "deck": deck, "hand": [0, 1, 2, 3], "cycle": [4, 5, 6, 7]},
        ],
        "entities": towers.chain(units.iter().cloned()).collect::<Vec<_>>(),
        "effects": [],
    })
}

fn lines(frames: impl IntoIterator<Item = Value>) -> String {
    let before = [json!({"event": "start"}), json!({"event": "frame", "active": false, "tick": -1})];
    before.into_iter().chain(frames).map(|line| format!("{line}\n")).collect()
}

/// What `diff` prints as JSON, if it exits with this status.
#[track_caller]
fn diff(desk: &Desk, status: i32, words: &str) -> Value {
    serde_json::from_str(&desk.exits(status, &format!("diff {words} --json")).0).unwrap()
}
