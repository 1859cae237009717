//! Walks through the document, and hands over each frame as it comes, so that a cut loses only the one that it falls in.

use std::fmt;
use std::io::ErrorKind;

use rmp_serde::decode::Error::{InvalidDataRead, InvalidMarkerRead};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::super::super::lines::without_mark;
use super::super::cell::{Bounded, Cell};
use crate::Scenario;

pub const PARTS: [&str; 4] = ["header", "steps", "frames", "result"];
const MAX_PARTS: usize = 16;

pub trait Reader {
    /// Takes a part other than the frames.
    fn part(&mut self, name: &str, cell: Cell) -> Result<(), String>;
    fn frame(&mut self, cell: Cell) -> Result<(), String>;
}

/// Whether it starts with a map of MessagePack that is small enough to be a trace's. A PNG starts like a larger one.
pub fn is_packed(bytes: &[u8]) -> bool {
    matches!(bytes, [0x81..=0x8f, 0xa1..=0xbf, ..] | [0xde, 0, ..] | [0xdf, 0, 0, 0, ..] | [0x84])
}

/// Says whether the document was whole.
pub fn read(bytes: &[u8], reader: &mut dyn Reader) -> Result<bool, String> {
    let mut walk = Walk { reader, place: String::new() };
    let failure = if is_packed(bytes) {
        let mut rest = bytes;
        match (&mut walk).deserialize(&mut rmp_serde::Deserializer::new(&mut rest)) {
            Ok(()) if rest.is_empty() => return Ok(true),
            Ok(()) => format!("{} more bytes follow the end of the trace", rest.len()),
            Err(InvalidDataRead(cause) | InvalidMarkerRead(cause)) if cause.kind() == ErrorKind::UnexpectedEof => {
                return Ok(false);
            }
            Err(error) => format!("{error}, at byte {}", bytes.len() - rest.len()),
        }
    } else {
        let mut json = serde_json::Deserializer::from_slice(without_mark(bytes));
        match (&mut walk).deserialize(&mut json).and_then(|()| json.end()) {
            Ok(()) => return Ok(true),
            Err(error) if error.is_eof() => return Ok(false),
            Err(error) => error.to_string(),
        }
    };
    Err(walk.place + &failure)
}

struct Walk<'a> {
    reader: &'a mut dyn Reader,
    /// The part that is being read, as the start of a message.
    place: String,
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Walk<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of frames")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        if !self.place.is_empty() {
            return Err(de::Error::invalid_type(de::Unexpected::Map, &self));
        }
        let mut seen = Vec::new();
        while let Some(name) = parts.next_key::<String>()? {
            self.place = format!("`{:.40}`: ", crowntick_files::printable(&name));
            if seen.contains(&name) || seen.len() == MAX_PARTS {
                return Err(de::Error::custom(format_args!("a trace has each part once, and at most {MAX_PARTS}")));
            } else if name == "frames" {
                parts.next_value_seed(&mut *self)?;
            } else {
                self.reader.part(&name, parts.next_value_seed(Bounded)?).map_err(de::Error::custom)?;
            }
            self.place.clear();
            seen.push(name);
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut frames: A) -> Result<(), A::Error> {
        let most = 2 * Scenario::MAX_TICKS;
        for index in 0..=most {
            self.place = format!("`frames[{index}]`: ");
            let Some(frame) = frames.next_element_seed(Bounded)? else { return Ok(()) };
            self.reader.frame(frame).map_err(de::Error::custom)?;
        }
        Err(de::Error::custom(format_args!("there are more than the limit of {most} frames")))
    }
}
