//! RoyaleLive's captures of the real client: JSON Lines, of which those of active frames count.

mod frames;
mod plays;

use std::collections::BTreeMap;

use serde::de::DeserializeSeed;

use super::super::lines::{Lines, in_line};
use super::Recording;
use super::cards::Cards;
use super::cell::{Bounded, Cell, Item};
use super::reel::Reel;
use crate::prelude::*;
use frames::{Sample, Sampler};

/// A tick that falls by this much starts another battle. A smaller fall is a frame out of order.
const NEW_BATTLE: u32 = 100;
/// A match is over once this many frames in a row have its last tick. Fewer are a stall.
const FROZEN: usize = 20;

/// The frames of one battle, by tick.
#[derive(Default)]
struct Take {
    samples: BTreeMap<u32, Sample>,
    /// How many frames have had the latest tick.
    repeats: usize,
}

impl Take {
    fn last_tick(&self) -> u32 {
        self.samples.last_key_value().map_or(0, |(&tick, _)| tick)
    }
}

fn parse(lines: &Lines) -> Result<Cell, String> {
    let mut json = serde_json::Deserializer::from_slice(lines.text());
    let cell = Bounded.deserialize(&mut json).and_then(|cell| json.end().map(|()| cell)).map_err(in_line)?;
    if cell.called("line").is_map() { Ok(cell) } else { Err("the line is not a JSON object".into()) }
}

/// Whether the line in hand is one of a capture.
pub fn is_event(lines: &Lines) -> bool {
    parse(lines).is_ok_and(|line| line.called("line").get("event").text().is_some())
}

/// Reads on from the line in hand. Gives none if the file is no capture at all.
pub fn read(engine: &Engine, lines: &mut Lines, battle: Option<usize>) -> Result<Option<Recording>, String> {
    let (mut sampler, mut reel) = (Sampler::new(Cards::new(engine, None)?), Reel::default());
    let (mut takes, mut is_capture) = (Vec::new(), false);
    let mut strays = Vec::new();
    let mut read_all = || loop {
        match parse(lines) {
            Ok(line) => {
                let line = line.called("line");
                is_capture |= line.get("event").text().is_some();
                let is_frame = line.get("event").text().is_some_and(|it| it.trim().eq_ignore_ascii_case("frame"));
                if is_frame && line.get("active").maybe::<u8>()? == Some(1) {
                    add(line, &mut sampler, &mut reel, &mut takes)?;
                } else if !is_frame && line.get("entities").is_known() && line.get("active").maybe() == Ok(Some(1u8)) {
                    strays.push(lines.number);
                }
            }
            Err(cause) => lines.forgive(cause)?,
        }
        if !lines.next()? {
            return Ok(());
        }
    };
    let done = read_all().map_err(|cause: String| format!("line {}: {cause}", lines.number));
    if !is_capture {
        return Ok(None);
    }
    done?;

    // A capture that starts on the screen of the last battle's result has one tick of that battle.
    let first = takes.iter().position(|take: &Take| take.samples.len() > 1).unwrap_or(0);
    let (count, chosen) = (takes.len(), battle.map_or(first, |number| number.wrapping_sub(1)));
    let Some(take) = takes.into_iter().nth(chosen) else {
        return Err(match count {
            0 if lines.is_cut => "the capture was cut short before its first whole, active frame".into(),
            0 => "the capture has no active frame".into(),
            _ => format!("choose a battle from 1 to {count}"),
        });
    };
    let others =
        format!("it holds {count} battles, and this is battle {}: `convert --battle N` takes another", chosen + 1);
    let mut warnings = Vec::from_iter((count > 1 && battle.is_none()).then_some(others));
    warnings.extend(strays.first().map(|first| {
        format!("lines with entities are left out where `event` is not `frame`: {}, from line {first}", strays.len())
    }));
    let decks = frames::join(&sampler.cards, take.samples.into_values(), take.repeats >= FROZEN, &mut reel);
    let script = plays::find(&sampler.cards, &mut reel, decks);
    reel.find_births_and_deaths();
    let plays = script.into_match(&sampler.cards, &reel);
    let is_cut = lines.is_cut && chosen + 1 == count;
    Ok(Some(Recording {
        source: "RoyaleLive",
        board: sampler.cards.board,
        frames: reel.frames,
        is_cut,
        warnings,
        plays,
    }))
}

fn add(line: Item, sampler: &mut Sampler, reel: &mut Reel, takes: &mut Vec<Take>) -> Result<(), String> {
    let sample = sampler.read(line)?;
    reel.admit(&sample.frame)?;
    let tick = sample.frame.tick;
    if takes.last().is_none_or(|take| tick + NEW_BATTLE <= take.last_tick()) {
        takes.push(Take::default());
    }
    let take = takes.last_mut().expect("one has been started");
    if tick >= take.last_tick() {
        take.repeats = if tick == take.last_tick() { take.repeats + 1 } else { 1 };
    }
    // Of the frames of one tick the last knows the most, since the result's screen shows both hands.
    take.samples.insert(tick, sample);
    Ok(())
}
