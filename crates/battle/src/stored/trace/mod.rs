//! Traces: every frame of a battle as JSON Lines, which need no engine to read.

mod foreign;
mod limits;
mod lines;
mod reader;

use std::io::Write;
use std::path::{Path, PathBuf};

use crowntick_files::{Draft, io_fault};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use super::{RELEASE, hex};
use crate::prelude::*;

pub use foreign::RecordedMatch;
pub use limits::{check_board, check_frame};
pub use reader::Trace;

const VERSION: u32 = 1;

/// Writes a trace, gzipped if its name ends in `.gz`. The file appears on [`finish`](Self::finish).
pub struct TraceWriter {
    path: PathBuf,
    sink: Sink,
    line: Vec<u8>,
}

enum Sink {
    Plain(Draft),
    Gzip(GzEncoder<Draft>),
}

impl TraceWriter {
    /// Starts a trace with its header and the battle's current frame.
    pub fn create(path: impl AsRef<Path>, battle: &Battle) -> Result<Self, Fault> {
        let (mut writer, setup) = (Self::empty(path.as_ref())?, battle.setup());
        let mut header = json!({"trace": VERSION, "release": RELEASE, "game": setup.game(), "seed": setup.seed()});
        match setup.scenario() {
            Some(scenario) => {
                header["decks"] = json!([&scenario.blue.deck, &scenario.red.deck]);
                header["season"] = json!(battle.engine().season());
            }
            None => header["sides"] = json!(setup.sides()),
        }
        header["board"] = json!(battle.board());
        writer.write_line(&header)?;
        writer.record(battle)?;
        Ok(writer)
    }

    fn empty(path: &Path) -> Result<Self, Fault> {
        let sink = match (Draft::new(path)?, path.extension()) {
            (draft, Some(suffix)) if suffix.eq_ignore_ascii_case("gz") => {
                Sink::Gzip(GzEncoder::new(draft, Compression::fast()))
            }
            (draft, _) => Sink::Plain(draft),
        };
        Ok(Self { path: path.to_owned(), sink, line: Vec::new() })
    }

    /// Adds the battle's current frame.
    pub fn record(&mut self, battle: &Battle) -> Result<(), Fault> {
        let mut frame = battle.frame();
        frame.hash = hex(battle.hash());
        self.write_line(&frame)
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<(), Fault> {
        match self.sink {
            Sink::Plain(draft) => draft.commit(),
            Sink::Gzip(encoder) => encoder.finish().map_err(|error| io_fault(&self.path, error))?.commit(),
        }
    }

    fn write_line(&mut self, value: &impl Serialize) -> Result<(), Fault> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, value).expect("frames are plain data");
        self.line.push(b'\n');
        let written = match &mut self.sink {
            Sink::Plain(draft) => draft.write_all(&self.line),
            Sink::Gzip(encoder) => encoder.write_all(&self.line),
        };
        written.map_err(|error| io_fault(&self.path, error))
    }
}

impl Trace {
    /// Writes it as a trace of ours, gzipped if the name ends in `.gz`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Fault> {
        let mut writer = TraceWriter::empty(path.as_ref())?;
        writer.write_line(&self.header)?;
        self.frames().iter().try_for_each(|frame| writer.write_line(&with_nulls(frame)))?;
        writer.finish()
    }
}

/// A frame with null, and not zero, for what its source does not know.
fn with_nulls(frame: &Frame) -> Value {
    let mut line = json!(frame);
    if frame.is_foreign() {
        line["hash"] = Value::Null;
    }
    for (side, _) in frame.hands.iter().enumerate().filter(|(_, hand)| !hand.knows("elixir")) {
        line["elixir"][side] = Value::Null;
    }
    for (index, unit) in frame.units.iter().enumerate() {
        // Any other field is left out at zero.
        for field in ["hp", "max_hp", "radius", "facing"].into_iter().filter(|it| !frame.knows(it) || !unit.knows(it)) {
            line["units"][index][field] = Value::Null;
        }
    }
    line
}
