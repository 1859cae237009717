//! Reads a trace of ours or another program's recording, plain or gzipped, whole or cut short.

use std::path::Path;
use std::sync::LazyLock;

use crowntick_core::frame::Board;
use crowntick_files::{Input, check_version, io_fault};
use serde_json::Value;

use super::VERSION;
use super::foreign::{self, RecordedMatch, Recording};
use super::limits::{check_board, check_frame};
use super::lines::Lines;
use crate::prelude::*;

/// Kept, since looking up a recording's cards parses them all.
static BUILTIN: LazyLock<Engine> = LazyLock::new(Engine::new);

/// The frames of a battle, read from a trace, a RoyaleGym trace or a RoyaleLive capture.
#[derive(Clone)]
pub struct Trace {
    path: std::path::PathBuf,
    /// The first line of a trace of these frames.
    pub(super) header: Value,
    board: Board,
    frames: Vec<Frame>,
    warning: Option<String>,
    /// None for a trace of ours.
    plays: Option<Result<RecordedMatch, String>>,
}

/// Only the version, since a newer header may differ in everything else.
#[derive(Deserialize)]
struct Version {
    trace: u64,
}

#[derive(Deserialize)]
struct Header {
    board: Board,
    /// Whether it may skip ticks, as one that was converted does.
    #[serde(default)]
    gaps: bool,
}

impl Trace {
    /// Whether a file is a trace or another program's recording, by its suffix or else by its start.
    pub fn is_trace(path: impl AsRef<Path>) -> bool {
        Self::is_in(path.as_ref().into())
    }

    pub(crate) fn is_in(input: Input) -> bool {
        let is_named =
            |suffix: &std::ffi::OsStr| ["jsonl", "gz", "msgpack"].iter().any(|it| suffix.eq_ignore_ascii_case(it));
        let has_header = |mut lines: Lines| matches!(lines.next(), Ok(true)) && lines.parse::<Version>().is_ok();
        // Looking into a pipe would use up its start.
        input.path().extension().is_some_and(is_named)
            || input.is_file() && (Self::is_foreign(input) || Lines::open(input).is_ok_and(has_header))
    }

    /// Whether a file starts as another program's recording does.
    pub(crate) fn is_foreign(input: Input) -> bool {
        Lines::open(input).is_ok_and(|mut lines| {
            foreign::gym::starts(lines.start()) || matches!(lines.next(), Ok(true)) && foreign::live::is_event(&lines)
        })
    }

    /// Reads a trace or another program's recording, which it tells apart by their contents. One that was cut short opens up
    /// to its last whole frame, with a [`warning`](Self::warning).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Fault> {
        Self::open(None, path.as_ref(), None)
    }

    /// As [`load`](Self::load). Another program's cards are looked up in `engine`, if not in the built-in data, and `battle`
    /// chooses among those of a capture, from 1.
    #[doc(hidden)]
    pub fn open(engine: Option<&Engine>, path: &Path, battle: Option<usize>) -> Result<Self, Fault> {
        Self::from_input(engine, path.into(), battle)
    }

    pub(crate) fn from_input(engine: Option<&Engine>, input: Input, battle: Option<usize>) -> Result<Self, Fault> {
        let path = input.path();
        let at = |lines: &Lines, cause| io_fault(path, format!("line {}: {cause}", lines.number));
        let engine = || engine.map_or_else(|| Ok(BUILTIN.clone()), |it| it.for_game(crowntick_royale::ROYALE));
        let only_one = |trace: Self| match battle {
            Some(number) if number != 1 => Err(io_fault(path, format!("it holds one battle, so no battle {number}"))),
            _ => Ok(trace),
        };
        let mut lines = Lines::open(input)?;
        if foreign::gym::starts(lines.start()) {
            let recording = foreign::gym::read(&engine()?, &mut lines).map_err(|cause| io_fault(path, cause))?;
            return only_one(Self::of(path, recording));
        }
        // Frames take more memory than their text, so a file past the limits is refused before any is kept.
        if input.is_file() {
            while lines.next().map_err(|cause| at(&lines, cause))? {}
            lines = Lines::open(input)?;
        }
        if !lines.next().map_err(|cause| at(&lines, cause))? {
            return Err(at(&lines, "the trace is empty, or was cut short in its header".into()));
        }
        let stranger = match lines.parse::<Version>() {
            Ok(version) => return only_one(Self::read(path, version, &mut lines).map_err(|cause| at(&lines, cause))?),
            Err(cause) => at(
                &lines,
                format!("not the header of a trace, nor the start of a RoyaleGym or RoyaleLive recording: {cause}"),
            ),
        };
        let recording = foreign::live::read(&engine()?, &mut lines, battle).map_err(|cause| io_fault(path, cause))?;
        recording.map(|recording| Self::of(path, recording)).ok_or(stranger)
    }

    fn read(path: &Path, version: Version, lines: &mut Lines) -> Result<Self, String> {
        check_version("trace", version.trace, VERSION).map_err(|fault| fault.to_string())?;
        let (Header { board, gaps }, header) = (lines.parse()?, lines.parse()?);
        check_board(&board)?;
        let mut frames: Vec<Frame> = Vec::new();
        while lines.next()? {
            match lines.parse() {
                Ok(frame) => frames.push(checked(frame, frames.last(), gaps)?),
                Err(cause) => lines.forgive(cause)?,
            }
        }
        let last = frames.last().ok_or("the trace has no whole frame")?.tick;
        let warning = lines.is_cut.then(|| format!("{}: {}", path.display(), cut_short("trace", last)));
        Ok(Self { path: path.to_owned(), header, board, frames, warning, plays: None })
    }

    fn of(path: &Path, Recording { source, board, frames, is_cut, mut warnings, plays }: Recording) -> Self {
        let has_gaps = frames.windows(2).any(|pair| pair[0].tick + 1 != pair[1].tick);
        let header = serde_json::json!({
            "trace": VERSION, "release": super::RELEASE, "game": crowntick_royale::ROYALE, "source": source,
            "gaps": has_gaps, "board": board,
        });
        warnings.extend(frames.last().filter(|_| is_cut).map(|last| cut_short("recording", last.tick)));
        let warning = (!warnings.is_empty()).then(|| format!("{}: {}", path.display(), warnings.join("; and ")));
        Self { path: path.to_owned(), header, board, frames, warning, plays: Some(plays) }
    }

    /// The terrain.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Its frames in order, of which there is at least one. A trace of a resumed battle starts after tick 0. A trace of ours
    /// has a frame for each tick, while another program's recording may skip some.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The frame of a tick, if it was recorded.
    pub fn frame(&self, tick: u32) -> Option<&Frame> {
        self.frames.binary_search_by_key(&tick, |frame| frame.tick).ok().map(|index| &self.frames[index])
    }

    /// What to tell the user if it was cut short, or holds more than was opened.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// The other program that recorded it: `RoyaleGym` or `RoyaleLive`.
    pub fn source(&self) -> Option<&str> {
        self.header["source"].as_str()
    }

    /// The match that another program recorded, for our engine to play, or why the file does not tell it.
    pub fn plays(&self) -> Result<&RecordedMatch, Fault> {
        let ours =
            "a trace of ours holds frames and no plays: use the battle's scenario or replay, or the original recording";
        let plays = self.plays.as_ref().map_or(Err(ours), |plays| plays.as_ref().map_err(String::as_str));
        plays.map_err(|cause| io_fault(&self.path, cause))
    }

    /// Our engine's battle of those plays, at its first frame.
    #[doc(hidden)]
    pub fn play(&self, builder: crate::EngineBuilder) -> Result<Battle, Fault> {
        let plays = self.plays()?;
        let engine = plays.settings.iter().fold(builder, |builder, setting| builder.set(setting)).build()?;
        Battle::new(&engine, &plays.scenario)
            .map_err(|fault| io_fault(&self.path, format!("its match cannot be set up: {fault}")))
    }

    pub(crate) fn into_parts(self) -> (Board, Vec<Frame>, Option<String>) {
        (self.board, self.frames, self.warning)
    }
}

fn cut_short(what: &str, last: u32) -> String {
    format!("the {what} was cut short; its last whole frame is tick {last}")
}

/// A sound frame that follows the last.
fn checked(frame: Frame, last: Option<&Frame>, may_skip: bool) -> Result<Frame, String> {
    if let Some(last) = last.filter(|last| if may_skip { last.tick >= frame.tick } else { last.tick + 1 != frame.tick })
    {
        return Err(format!("tick {} follows tick {}, and a trace has every frame in order", frame.tick, last.tick));
    }
    check_frame(&frame).map(|()| frame)
}
