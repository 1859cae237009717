//! `crowntick read`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use crowntick_answers::{Answer, Review};
use crowntick_battle::EngineBuilder;
use crowntick_battle::prelude::*;
use crowntick_files::{Draft, io_fault, printable};
use crowntick_logs::Options;
use crowntick_reader::{Found, Match, Reader, View, videos_in};
use crowntick_study::Runner;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::claims::Claims;
use crate::decks::{self, LevelOptions};
use crate::options::DataOptions;
use crate::{Stop, tell, warn};

/// Read a screenshot or a screen recording of the real game
///
/// Of a picture it says what the hands, the numbers and the board show. Of a video it finds the plays, repairs them by the
/// card cycle, and says what was read, guessed and unknown. A video needs `ffmpeg`. It only reads files.
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick read screenshot.png --art portraits
  crowntick read match.mp4 --art portraits --out match.ron --show checked.mp4
  crowntick read match.mp4 --art portraits --review --html review.html
  crowntick read videos --art portraits --out lessons")]
pub(crate) struct Read {
    /// A PNG, JPEG or WebP picture, a video, or a folder of videos
    file: PathBuf,
    /// A folder with a portrait of each card, named as `hog-rider.png` and `archers-ev1.png`
    #[arg(long, value_name = "FOLDER")]
    art: PathBuf,
    /// Write the match as a scenario. For a folder of videos, a folder that gets a scenario and a log of each match
    #[arg(long, value_name = "F.ron")]
    out: Option<PathBuf>,
    /// Write the match log, which you can correct and give to `import`
    #[arg(long, value_name = "F.csv")]
    log: Option<PathBuf>,
    /// Write the frames with the readings drawn on them, as an MP4, a GIF or a PNG
    #[arg(long, value_name = "F.mp4")]
    show: Option<PathBuf>,
    /// Review the match, as `review` does
    #[arg(long)]
    review: bool,
    /// Review the match, and write that as a page
    #[arg(long, value_name = "F.html")]
    html: Option<PathBuf>,
    /// How long the review searches for better plays, in percent of the usual
    #[arg(long, value_name = "PERCENT", default_value_t = 100)]
    effort: u32,
    /// Print a line of JSON for each frame, in place of the report
    #[arg(long, conflicts_with = "json")]
    frames: bool,
    /// Print a line of JSON for each match, in place of the report
    #[arg(long)]
    json: bool,
    /// About how many frames of each second to read [default: 5, or with --frames all]
    #[arg(long, value_name = "N")]
    fps: Option<f64>,
    /// Blue's cards and forms in any order, if they are known. They name the cards that have no portrait
    #[arg(long, value_name = "DECK")]
    blue: Option<String>,
    /// Red's cards and forms in any order, if they are known
    #[arg(long, value_name = "DECK")]
    red: Option<String>,
    #[command(flatten)]
    levels: LevelOptions,
    /// Find units with weights that you have trained
    #[arg(long, value_name = "F.net")]
    detector: Option<PathBuf>,
    #[command(flatten)]
    data: DataOptions,
}

/// The file of a recording's second match, and of those after it: `match-2.ron`.
fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    let renamed = path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
    if number == 1 { path.to_owned() } else { renamed }
}

impl Read {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let is_folder = self.file.is_dir();
        let files = if is_folder { videos_in(&self.file)? } else { vec![self.file.clone()] };
        let art = std::fs::read_dir(&self.art).into_iter().flatten().flatten().map(|entry| entry.path());
        let claims = self.data.claims().reads("the input", &files).reads("a portrait", art);
        let mut claims =
            claims.reads("a deck", decks::files([&self.blue, &self.red])).reads("--detector", &self.detector);
        let outputs = [("--out", &self.out), ("--log", &self.log), ("--show", &self.show), ("--html", &self.html)];
        for (flag, path) in outputs.into_iter().filter_map(|(flag, path)| Some((flag, path.as_ref()?))) {
            if !is_folder {
                claims = claims.writes(flag, Some(path))?;
                Draft::check(path)?;
            } else if flag != "--out" {
                return Err(io_fault(
                    &self.file,
                    format!("{flag} names one file, and this is a folder: give one video"),
                )
                .into());
            }
        }
        let engine = self.data.engine(builder)?;
        let reader = self.reader(&engine)?;
        if !is_folder {
            return self.read(&self.file, &engine, &reader, &claims, out);
        }
        self.out
            .iter()
            .try_for_each(|folder| std::fs::create_dir_all(folder).map_err(|error| io_fault(folder, error)))?;
        let mut failed = 0;
        for (index, file) in files.iter().enumerate() {
            tell(format_args!("{} of {}: {}", index + 1, files.len(), printable(&file.display().to_string())));
            match self.read(file, &engine, &reader, &claims, out) {
                Err(Stop::Fault(fault)) => (failed, ()) = (failed + 1, warn(fault)),
                other => other?,
            }
        }
        match failed {
            0 => Ok(()),
            _ => Err(io_fault(&self.file, format!("{failed} of its {} videos could not be read", files.len())).into()),
        }
    }

    fn reader(&self, engine: &Engine) -> Result<Reader, Fault> {
        let deck =
            |team: Team, text: &Option<String>| text.as_ref().map(|it| decks::read(engine, it, team)).transpose();
        let mut options = Options::default();
        options.decks = [deck(Team::Blue, &self.blue)?, deck(Team::Red, &self.red)?];
        options.levels = self.levels.get(engine)?;
        let reader = Reader::new(engine, &self.art, &options)?;
        if let unused @ [_, ..] = reader.unused_art() {
            let (first, more) = (printable(&unused[..unused.len().min(5)].join(", ")), unused.len().saturating_sub(5));
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            warn(format!("not a picture of a card of season {}, so not used: {first}{more}", engine.season()));
        }
        self.detector.iter().try_fold(reader, Reader::with_detector)
    }

    fn read(
        &self,
        file: &Path,
        engine: &Engine,
        reader: &Reader,
        claims: &Claims,
        out: &mut dyn Write,
    ) -> Result<(), Stop> {
        let mut recording = reader.open(file, self.fps.or((!self.frames).then_some(Reader::RATE)))?;
        let needs_plays = self.review || [&self.out, &self.log, &self.html].iter().any(|path| path.is_some());
        let is_still = recording.frames() == 1;
        if is_still && needs_plays {
            return Err(io_fault(file, "one picture shows no plays, so there is no match to write or review").into());
        } else if !needs_plays && (self.frames || is_still && !self.json) {
            recording = recording.without_matches();
        }
        let mut recording = self.show.iter().try_fold(recording, |recording, path| recording.showing(path))?;
        let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} frames, {eta} left").expect("it is valid");
        let (progress, mut matches) = (ProgressBar::new(recording.frames() as u64).with_style(style), 0);
        let mut written = 0;
        for found in &mut recording {
            match found.inspect_err(|_| progress.finish_and_clear())? {
                Found::Frame(frame) => {
                    progress.inc(1);
                    if self.frames {
                        progress.suspend(|| writeln!(out, "{}", frame.to_json()))?;
                    } else if is_still && !self.json {
                        progress.suspend(|| write!(out, "{frame}"))?;
                    }
                }
                Found::Match(read) => {
                    (matches, written) = (matches + 1, written + usize::from(read.import.is_some()));
                    progress.suspend(|| self.give(file, &read, (matches, written), engine, claims, out))?;
                }
                _ => {}
            }
        }
        progress.finish_and_clear();
        recording.damage().iter().for_each(|said| warn(format!("{}: `ffmpeg` found damage: {said}", file.display())));
        match needs_plays && written == 0 {
            true => Err(io_fault(file, "no play was seen, so there is no match to write or review").into()),
            false => Ok(()),
        }
    }

    /// Where the scenario, the log and the page of a file's match go.
    fn paths(&self, file: &Path, read: &Match, number: usize) -> [Option<PathBuf>; 3] {
        let Some(folder) = self.out.as_ref().filter(|_| self.file.is_dir()) else {
            return [&self.out, &self.log, &self.html].map(|path| Some(numbered(path.as_ref()?, number)));
        };
        let stem = numbered(&folder.join(file.file_name().unwrap_or_default()), number);
        // `imitate` learns from one side alone of a file that is named so.
        let suffix = if read.layout == View::Player { "blue.ron" } else { "ron" };
        [Some(stem.with_added_extension(suffix)), Some(stem.with_added_extension("csv")), None]
    }

    /// Writes a match's files, and prints it. It is the file's first, second and so on, of all and of those with plays.
    fn give(
        &self,
        file: &Path,
        read: &Match,
        (index, number): (usize, usize),
        engine: &Engine,
        claims: &Claims,
        out: &mut dyn Write,
    ) -> Result<(), Stop> {
        let (mut line, mut text) = (json!(read), format!("{}{read}", if index > 1 { "\n" } else { "" }));
        line["file"] = file.to_string_lossy().into();
        if let Some(import) = &read.import {
            let [scenario, log, page] = self.paths(file, read, number);
            let mut save = |flag: &str, path: Option<PathBuf>, contents: &str| {
                let Some(path) = path else { return Ok(()) };
                if number > 1 || self.file.is_dir() {
                    claims.check(flag, &path)?;
                }
                text += &format!("Wrote {}.\n", path.display());
                Draft::holding(&path, contents)?.commit()
            };
            save("--out", scenario, &read.to_ron().unwrap_or_default())?;
            save("--log", log, &read.log)?;
            if self.review || self.html.is_some() {
                let mut review = Review::default();
                (review.team, review.effort) = ((read.layout == View::Player).then_some(Team::Blue), self.effort);
                let answer =
                    review.ask(&Battle::new(engine, &import.scenario)?, &Runner::new().with_progress().driver()?)?;
                if page.is_some() {
                    save("--html", page, &answer.report().to_html()?)?;
                }
                (line["review"], text) = (json!(answer), format!("{text}\n{}", answer.report()));
            }
        }
        match (self.json, self.frames) {
            (true, _) => Ok(writeln!(out, "{line}")?),
            (_, true) => Ok(()),
            _ => Ok(write!(out, "{text}")?),
        }
    }
}
