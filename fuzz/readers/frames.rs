//! Frames: traces, other programs' recordings and live streams.

use crowntick::live::{Feed, Reader};
use crowntick::{Fault, Trace, pictures};

use super::Target;
use super::uses::{ENGINE, draw, file};

/// Its target.
pub const TARGET: Target =
    Target { name: "frames", pages: &["formats.md", "recordings.md"], samples: &["trace-1.jsonl.gz"], read };

fn read(bytes: &[u8]) -> Result<(), Fault> {
    if bytes.starts_with(br#"{"live""#) {
        return stream(bytes);
    }
    let trace = Trace::load(file(bytes))?;
    if let Ok(plays) = trace.plays() {
        _ = crowntick::Battle::new(&ENGINE, &plays.scenario).map(|mut battle| battle.step());
    }
    trace.frames().iter().take(2).try_for_each(|frame| draw(trace.board(), frame, pictures::theme()))
}

fn stream(bytes: &[u8]) -> Result<(), Fault> {
    let (mut reader, mut feed) = (Reader::new(), Feed::default());
    reader.take(bytes, &mut feed);
    reader.end(&mut feed);
    if let Some((board, picture)) = feed.board.as_ref().zip(feed.pictures.back()) {
        draw(board, &picture.frame, pictures::theme())?;
    }
    feed.complaint.map_or(Ok(()), |complaint| Err(Fault::new(complaint)))
}
