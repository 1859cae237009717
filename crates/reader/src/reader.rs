//! The reader, and one recording on its way through it.

use std::io::Read;
use std::path::{Path, PathBuf};

use crowntick_battle::prelude::*;
use crowntick_files::{in_file, io_fault};
use crowntick_logs::Options;
use crowntick_pictures::film::{Film, Format};
use crowntick_royale::Pace;
use crowntick_screen::{Detector, Portraits, Screen};

use crate::cards::{Cards, key};
use crate::frame::Frame;
use crate::played::Match;
use crate::show;
use crate::source::{Source, VIDEOS};
use crate::timeline::{Sample, Timeline};

/// The largest file of weights.
const MAX_WEIGHTS: u64 = 64 << 20;

/// Reads pictures and videos of the real game, with a folder of portraits.
pub struct Reader {
    engine: Engine,
    cards: Cards,
    portraits: Portraits,
    strays: Vec<String>,
    detector: Detector,
    options: Options,
    /// When regular time and overtime end, in seconds.
    ends: [f64; 2],
}

impl Reader {
    /// The frames for each second that are enough to find the plays.
    pub const RATE: f64 = 5.0;

    /// `art` has a picture of each card, named for it. Of `options`, the decks and the levels count.
    pub fn new(engine: &Engine, art: impl AsRef<Path>, options: &Options) -> Result<Self, Fault> {
        let cards = Cards::of(engine);
        let (mut portraits, strays) = cards.portraits(engine, art.as_ref())?;
        for (team, deck) in Team::BOTH.into_iter().zip(&options.decks) {
            let entries = deck.as_ref().map(|deck| deck.resolve(engine)).transpose();
            let entries = entries.map_err(|(_, fault)| fault.in_field(&format!("--{team}").to_lowercase()))?;
            for card in entries.iter().flatten().filter_map(|&entry| cards.get(&key(engine, entry))) {
                portraits.add_to_deck(team.index(), &key(engine, card.entry), &key(engine, card.base), card.cost);
            }
        }
        let pace = Pace::of(engine.library()).ok_or_else(|| Fault::new("these rules are not a match's"))?;
        let regular = Battle::new(engine, &Scenario::between_bots())?.frame().ticks_left;
        let ends = [regular, pace.plays().end].map(|tick| f64::from(tick) * f64::from(TICK_MS) / 1000.0);
        let mut options = options.clone();
        (options.seconds, options.tiles) = (false, false);
        Ok(Self { engine: engine.clone(), cards, portraits, strays, detector: Detector::default(), options, ends })
    }

    /// Finds units with the weights that `python -m crowntick.vision detector` wrote, in place of the built-in ones.
    pub fn with_detector(self, path: impl AsRef<Path>) -> Result<Self, Fault> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let read = std::fs::File::open(path).and_then(|file| file.take(MAX_WEIGHTS).read_to_end(&mut bytes));
        read.map_err(|error| io_fault(path, error))?;
        let cause =
            format!("this is no whole detector of at most {} MB from `python -m crowntick.vision`", MAX_WEIGHTS >> 20);
        Ok(Self { detector: Detector::unpack(&bytes).ok_or_else(|| io_fault(path, cause))?, ..self })
    }

    /// The files among the portraits that are no picture of a card that the engine has, and so are not used.
    pub fn unused_art(&self) -> &[String] {
        &self.strays
    }

    /// Opens a picture or a video. With `rate`, about so many frames of each second are read, and otherwise all.
    pub fn open(&self, path: impl AsRef<Path>, rate: Option<f64>) -> Result<Recording<'_>, Fault> {
        if rate.is_some_and(|rate| rate.is_nan() || rate <= 0.0) {
            return Err(Fault::new("the frames for each second must be above 0"));
        }
        Ok(Recording {
            reader: self,
            path: path.as_ref().to_owned(),
            source: Source::open(path.as_ref(), rate)?,
            screen: Screen::new(&self.portraits, &self.detector),
            timeline: Some(Timeline::new(self.ends)),
            ended: None,
            show: None,
            has_match: false,
            is_over: false,
        })
    }
}

/// The videos of a folder, by their suffixes, in order of name.
pub fn videos_in(folder: &Path) -> Result<Vec<PathBuf>, Fault> {
    let listed = std::fs::read_dir(folder).and_then(|all| all.map(|it| Ok(it?.path())).collect::<Result<Vec<_>, _>>());
    let mut paths = listed.map_err(|error| io_fault(folder, error))?;
    paths.retain(|path| VIDEOS.iter().any(|it| path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case(it))));
    paths.sort();
    let none =
        || io_fault(folder, format!("this folder has no video, with a name that ends in .{}", VIDEOS.join(", .")));
    if paths.is_empty() { Err(none()) } else { Ok(paths) }
}

/// What a recording yields.
#[derive(Debug)]
#[non_exhaustive]
pub enum Found {
    /// A frame has been read.
    Frame(Box<Frame>),
    /// A match has ended, or the recording has.
    Match(Box<Match>),
}

/// A file that is being read. It yields each frame, and each match after its frames. One that shows no match ends in an error.
pub struct Recording<'a> {
    reader: &'a Reader,
    path: PathBuf,
    source: Source,
    screen: Screen<'a>,
    timeline: Option<Timeline>,
    /// The frames of a match that has yet to be yielded.
    ended: Option<Vec<Sample>>,
    show: Option<(PathBuf, Option<Film>)>,
    has_match: bool,
    is_over: bool,
}

impl Recording<'_> {
    /// How many frames it will yield.
    pub fn frames(&self) -> usize {
        self.source.len()
    }

    /// Yields frames alone, and keeps none of them.
    pub fn without_matches(self) -> Self {
        Self { timeline: None, ..self }
    }

    /// Writes the frames with their readings drawn on them, as an MP4, a GIF or, for a picture, a PNG.
    pub fn showing(self, path: impl AsRef<Path>) -> Result<Self, Fault> {
        if Format::of(path.as_ref())? == Format::Png && self.frames() > 1 {
            return Err(io_fault(path.as_ref(), "a PNG holds one frame: end the name in .mp4 or .gif"));
        }
        Ok(Self { show: Some((path.as_ref().to_owned(), None)), ..self })
    }

    /// What `ffmpeg` found wrong with a video that it could still decode in part. Ask at the end.
    pub fn damage(&mut self) -> Option<String> {
        self.source.complaint()
    }

    fn advance(&mut self) -> Result<Option<Found>, Fault> {
        let Reader { engine, cards, options, .. } = self.reader;
        if let Some(samples) = self.ended.take().filter(|samples| !samples.is_empty()) {
            let read = Match::of(engine, cards, &samples, options).map_err(|fault| in_file(&self.path, fault))?;
            return Ok(Some(Found::Match(read.into())));
        } else if self.is_over {
            return Ok(None);
        }
        let frame = self.source.next()?;
        let reading = frame.as_ref().and_then(|frame| self.screen.read(&frame.picture));
        self.has_match |= reading.is_some();
        if !self.has_match && (frame.is_none() || self.frames() == 1) {
            let cause = "this shows no match: no elixir bar was found. The hand must be in the picture, and upright.";
            return Err(io_fault(&self.path, cause));
        }
        let Some(frame) = frame else {
            (self.is_over, self.ended) = (true, self.timeline.take().map(Timeline::finish));
            self.show.take().and_then(|show| show.1).map(Film::finish).transpose()?;
            return self.advance();
        };
        if let Some((path, film)) = &mut self.show {
            let milliseconds = ((1000.0 * self.source.spacing()).round() as u32).max(10);
            let drawn = show::drawn(&frame.picture, reading.as_ref())?;
            let begun = film.take().map_or_else(|| Film::create(path, drawn.size(), milliseconds, false), Ok)?;
            film.insert(begun).add(frame.index, drawn)?;
        }
        if let (Some(timeline), Some(reading)) = (&mut self.timeline, &reading) {
            self.ended = timeline.add(frame.index, frame.seconds, reading.clone());
        }
        Ok(Some(Found::Frame(Frame { index: frame.index, seconds: frame.seconds, reading }.into())))
    }
}

impl Iterator for Recording<'_> {
    type Item = Result<Found, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().inspect_err(|_| self.is_over = true).transpose()
    }
}
