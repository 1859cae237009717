//! RoyaleGym's traces: one document of MessagePack or JSON, with a header, steps, frames and a result.

mod document;
mod frames;
mod header;
mod steps;

use super::super::lines::{Lines, without_mark};
use super::Recording;
use super::cell::Cell;
use super::reel::Reel;
use crate::prelude::*;
use document::{PARTS, Reader};
use header::Header;

const MAX_BYTES: u64 = 128 << 20;

/// Whether a file starts with a map of MessagePack, or with one of a trace's parts in JSON.
pub fn starts(bytes: &[u8]) -> bool {
    let inside = without_mark(bytes).trim_ascii_start().strip_prefix(b"{").unwrap_or_default().trim_ascii_start();
    document::is_packed(bytes) || PARTS.iter().any(|part| inside.starts_with(format!("\"{part}\"").as_bytes()))
}

/// What has been read of a trace so far.
struct Gathered<'a> {
    engine: &'a Engine,
    header: Option<Header>,
    steps: Cell,
    result: Cell,
    reel: Reel,
    /// Whether frames have been passed over, since they came before the header that names their columns.
    skipped_frames: bool,
}

impl Reader for Gathered<'_> {
    fn part(&mut self, name: &str, cell: Cell) -> Result<(), String> {
        match name {
            "header" if self.header.is_none() => self.header = Some(Header::read(self.engine, cell)?),
            "steps" => self.steps = cell,
            "result" => self.result = cell,
            _ => {}
        }
        Ok(())
    }

    fn frame(&mut self, cell: Cell) -> Result<(), String> {
        self.skipped_frames |= self.header.is_none();
        self.header.as_mut().map_or(Ok(()), |header| frames::add(header, &mut self.reel, cell.called("frames")))
    }
}

pub fn read(engine: &Engine, file: &mut Lines) -> Result<Recording, String> {
    let (bytes, reel) = (file.whole(MAX_BYTES)?, Reel::default());
    let mut read =
        Gathered { engine, header: None, steps: Cell::Null, result: Cell::Null, reel, skipped_frames: false };
    let is_cut = !document::read(&bytes, &mut read)? || file.is_cut;
    if read.skipped_frames && read.header.is_some() {
        document::read(&bytes, &mut read)?;
    }
    let Gathered { header, steps, result, mut reel, .. } = read;
    let Some(mut header) = header.filter(|_| !reel.frames.is_empty()) else {
        let cause = if is_cut { "it was cut short before" } else { "it lacks" };
        return Err(format!("{cause} the header or the first whole frame of a RoyaleGym trace"));
    };
    frames::find_next_cards(&mut reel.frames);
    frames::end(&mut reel.frames, result.called("result")).map_err(|cause| format!("the result: {cause}"))?;
    let script = steps::read(&mut header, &mut reel, steps.called("steps"))?;
    reel.find_births_and_deaths();
    let plays = match steps.called("steps").is_known() {
        true => script.into_match(&header.cards, &reel),
        false => Err("it has no `steps`, so its plays are not known".into()),
    };
    Ok(Recording { source: "RoyaleGym", board: header.board, frames: reel.frames, is_cut, warnings: Vec::new(), plays })
}
