//! `crowntick capture`.

use std::collections::VecDeque;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use crowntick_battle::prelude::*;
use crowntick_battle::stored::Playable;
use crowntick_battle::{EngineBuilder, Trace};
use crowntick_files::io_fault;
use crowntick_pictures as pictures;
use crowntick_pictures::film::{Film, Format, numbered};
use crowntick_pictures::{Camera, Footage, Moment, Overlay, Panel, Rect, Stage};
use indicatif::ProgressBar;

use super::values::{self, Span};
use crate::options::DataOptions;
use crate::{Stop, warn};

/// Browsers slow down a GIF whose pictures show for less than this, in milliseconds.
const SHORTEST_PICTURE: u32 = 20;

/// Draw a battle as a PNG, a numbered sequence, a GIF or an MP4, with no display and no GPU
///
/// The suffix of --out says which. With --ticks, each PNG has its tick in its name: fight.png gives fight-00600.png and so
/// on. With neither --tick nor --ticks, a PNG shows the last frame, and a GIF or an MP4 the whole battle. An MP4 needs
/// ffmpeg on the PATH.
#[derive(Args)]
#[command(after_help = "Examples:
  crowntick capture match.ron --tick 1200 --out fight.png
  crowntick capture match.ron --ticks 1:00..1:15 --speed 2 --out fight.gif
  crowntick capture match.jsonl --tick 1200 --crop 0,10000,9000,22000 --scale 60 --overlays routes,targets --out lane.png
  crowntick capture fight.ron --tick 300 --ghost-set tick.order=MoveFirst --out both.png")]
pub(crate) struct Capture {
    /// A scenario, a raid, a replay, a snapshot, a trace or another program's recording [default: a match between two bots]
    file: Option<PathBuf>,
    /// The file to write: .png, .gif or .mp4
    #[arg(long, short, value_name = "F.png")]
    out: PathBuf,
    /// The frame to draw: a tick, or a time such as 1:20
    #[arg(long, value_name = "N", value_parser = crate::values::tick, conflicts_with = "ticks", allow_negative_numbers = true)]
    tick: Option<u32>,
    /// The frames to draw, both ends included; either may be left out
    #[arg(long, value_name = "FROM..TO", value_parser = values::span)]
    ticks: Option<Span>,
    /// Draw every Nth frame [default: 2 for a GIF, or else 1; more if --speed needs it]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=6000))]
    every: Option<u32>,
    /// How many times faster than life a GIF or an MP4 plays
    #[arg(long, value_name = "X", default_value = "1", value_parser = values::within(0.05..=100.0))]
    speed: f32,
    /// Pixels to a tile [default: 32, or 20 for a GIF; less for a village]
    #[arg(long, value_name = "PIXELS", value_parser = values::within(2.0..=1000.0))]
    scale: Option<f32>,
    /// Draw only the box between two corners of the board, in tiles or millitiles
    #[arg(long, value_name = "X,Y,X,Y", value_parser = values::crop, allow_hyphen_values = true)]
    crop: Option<[Point; 2]>,
    /// The seat at the bottom
    #[arg(long, value_name = "SEAT", default_value = "blue", value_parser = crate::values::team)]
    seat: Team,
    /// Overlays to draw, joined by commas, or `all`
    #[arg(long, alias = "overlay", value_name = "NAMES", value_delimiter = ',', long_help = values::overlay_help())]
    overlays: Vec<String>,
    /// Single out the unit with this id, and show its range, route and target
    #[arg(long, value_name = "ID")]
    unit: Option<u32>,
    /// Leave out the hands, the elixir, the score and the clock
    #[arg(long)]
    no_panel: bool,
    /// A second run, drawn as a ghost where it differs
    #[arg(long, value_name = "FILE")]
    ghost: Option<PathBuf>,
    /// Change a rule or figure for the ghost alone, which is FILE again unless --ghost is given; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    ghost_set: Vec<String>,
    /// As --mod, for the ghost alone
    #[arg(long, value_name = "PATH")]
    ghost_mod: Vec<PathBuf>,
    /// As --rules, for the ghost alone
    #[arg(long, value_name = "PRESET")]
    ghost_rules: Option<String>,
    /// Play the plays of another program's recording in this engine, as the ghost
    #[arg(long)]
    ghost_plays: bool,
    /// Lay a file over the built-in theme; may be repeated
    #[arg(long, value_name = "F.ron")]
    theme: Vec<PathBuf>,
    #[command(flatten)]
    data: DataOptions,
}

impl Capture {
    pub fn run(self, builder: EngineBuilder, out: &mut dyn Write) -> Result<(), Stop> {
        let format = Format::of(&self.out)?;
        let claims = self.data.claims().mods(&self.ghost_mod).reads("a theme", &self.theme);
        let claims = claims.battles(self.file.iter().chain(&self.ghost)).writes("--out", Some(&self.out))?;
        let (every, milliseconds) = self.pace(format)?;
        let overlays = values::overlays(&self.overlays)?;
        let (mut footage, mut ghost) = self.open(builder)?;
        let (stage, camera) = self.set_up(&footage, format)?;
        if let Some(ghost) = ghost.as_ref().filter(|ghost| ghost.board().size() != footage.board().size()) {
            return Err(Fault::new(format!("the ghost's board is of another size, {}", ghost.board().size())).into());
        }
        let span = self.span(format);
        let is_sequence = format == Format::Png && self.ticks.is_some();
        let mut film = Film::create(&self.out, camera.size(), milliseconds, is_sequence)?;

        let start = footage.tick();
        let mut recent = wind(&mut footage, span.map(|span| span.first.unwrap_or(start)));
        let (first, progress) = (footage.tick(), ProgressBar::no_length());
        if let Some(wanted) = span.and_then(|span| span.first).filter(|&wanted| wanted != first) {
            return Err(self.out_of_range(wanted, start, &mut footage).into());
        }
        let last = span.map_or(Some(first), |span| span.last);
        if let Some(last) = last {
            progress.set_length(u64::from(last.saturating_sub(first) / every) + 1);
        }
        let (mut drawn, mut lacks_ghost, mut has_unit) = (first, false, false);
        while last.is_none_or(|last| footage.tick() <= last) {
            if (footage.tick() - first).is_multiple_of(every) {
                drawn = footage.tick();
                if is_sequence {
                    claims.check("--out", &numbered(&self.out, drawn))?;
                }
                let frames = recent.make_contiguous();
                let (frame, earlier) = frames.split_last().expect("the current frame is kept");
                let ghost_frame = ghost.as_mut().and_then(|ghost| ghost_of(frame, ghost));
                let ground = overlays.contains(Overlay::NoDeploy).then(|| footage.ground(self.seat)).flatten();
                let mut moment = Moment::new(frame);
                (moment.earlier, moment.overlays) = (earlier.iter().collect(), overlays);
                (moment.ghost, moment.ground) = (ghost_frame.as_ref(), ground.as_ref());
                moment.selected = self.unit.map(UnitId);
                lacks_ghost |= ghost.is_some() && ghost_frame.is_none();
                has_unit |= moment.selected.and_then(|id| frame.unit(id)).is_some();
                film.add(drawn, camera.shoot(&stage.scene(&moment)))?;
                progress.inc(1);
            }
            if !advance(&mut footage, &mut recent) {
                break;
            }
        }
        progress.finish_and_clear();
        footage.fault().map_or(Ok(()), Err)?;
        if let Some(wanted) = last.filter(|&last| last > footage.tick() || last < first) {
            return Err(self.out_of_range(wanted, start, &mut footage).into());
        }
        let warning = film.warning();
        film.finish()?;
        warning.into_iter().for_each(warn);
        if lacks_ghost {
            warn("the ghost's run does not cover every tick that was drawn, and is left out where it does not");
        }
        if let Some(id) = self.unit.filter(|_| !has_unit) {
            warn(format!("unit {id} is in none of the pictures; `--overlays names` shows the ids"));
        }
        let (width, height) = camera.size();
        let name = |tick| if is_sequence { numbered(&self.out, tick) } else { self.out.clone() }.display().to_string();
        let names =
            if name(first) == name(drawn) { name(first) } else { format!("{} to {}", name(first), name(drawn)) };
        let ticks = match (drawn - first) / every + 1 {
            1 => format!("tick {first}"),
            count => format!("{count} pictures of ticks {first} to {drawn}"),
        };
        Ok(writeln!(out, "{names}: {ticks}, {width} x {height} pixels")?)
    }

    /// The ticks to draw, or none for only the last.
    fn span(&self, format: Format) -> Option<Span> {
        let single = self.tick.map(|tick| Span { first: Some(tick), last: Some(tick) });
        single.or(self.ticks).or((format != Format::Png).then(Span::default))
    }

    /// The ticks from one picture to the next, and the milliseconds that each shows for.
    fn pace(&self, format: Format) -> Result<(u32, u32), Fault> {
        let usual = if format == Format::Gif { 2 } else { 1 };
        let needed = (self.speed * SHORTEST_PICTURE as f32 / TICK_MS as f32).ceil() as u32;
        let every = self.every.unwrap_or(needed.max(usual));
        if format == Format::Gif && every < needed {
            return Err(Fault::new(format!("a GIF shows at most 50 pictures a second: give --every {needed} or more")));
        }
        Ok((every, (((every * TICK_MS as u32) as f32 / self.speed).round() as u32).max(1)))
    }

    /// The run, and its ghost.
    fn open(&self, builder: EngineBuilder) -> Result<(Footage, Option<Footage>), Fault> {
        let engine = self.data.engine(builder.clone())?;
        let footage = open(&engine, self.file.as_deref())?;
        if let Some(path) = self.file.as_deref().filter(|path| !self.data.is_empty() && carries_data(path)) {
            self.data.warn_unused(path);
        }
        let path = self.ghost.as_deref().or(self.file.as_deref());
        if self.ghost_set.is_empty() && self.ghost_mod.is_empty() && self.ghost_rules.is_none() && !self.ghost_plays {
            return Ok((footage, self.ghost.as_ref().map(|_| open(&engine, path)).transpose()?));
        }
        let changed = self.ghost_rules.iter().fold(self.data.apply(builder), |builder, preset| builder.rules(preset));
        let changed = self.ghost_mod.iter().fold(changed, EngineBuilder::mod_file);
        let changed = self.ghost_set.iter().fold(changed, |builder, assignment| builder.set(assignment));
        if let Some(recording) = crate::debugger::recording_to_play(&engine, path, self.ghost_plays)? {
            recording.plays()?.notes.iter().for_each(warn);
            return Ok((footage, Some(recording.play(changed)?.into())));
        }
        if let Some(path) = path.filter(|path| carries_data(path)) {
            return Err(io_fault(
                path,
                "it carries its own rules and cards, so the ghost cannot run under others: give a scenario",
            ));
        }
        Ok((footage, Some(open(&changed.build()?, path)?)))
    }

    fn set_up(&self, footage: &Footage, format: Format) -> Result<(Stage, Camera), Fault> {
        let (board, panel) = (footage.board(), if self.no_panel { Panel::None } else { Panel::Beside });
        let stage = Stage::new(pictures::theme_with(&self.theme)?, &board, self.seat, panel);
        // A village gets a picture as tall as an arena's.
        let usual = if format == Format::Gif { 20.0 } else { 32.0 } * (32.0 / stage.field().size().y).min(1.0);
        let view = match self.crop {
            None => Rect::between(Default::default(), stage.size()),
            Some([one, other]) if [one, other].iter().all(|&it| it == it.clamped(Point::ZERO, board.size())) => {
                stage.rect(one, other)
            }
            Some(_) => {
                return Err(Fault::new(format!("--crop leaves the board, which runs from (0, 0) to {}", board.size())));
            }
        };
        let camera = Camera::cropped(&stage, self.scale.unwrap_or(usual.round()), view)?;
        Ok((stage, camera))
    }

    fn out_of_range(&self, wanted: u32, start: u32, footage: &mut Footage) -> Fault {
        footage.run_to(u32::MAX);
        if let Some(fault) = footage.fault() {
            return fault;
        }
        let (side, end) = (if wanted < start { "before the start" } else { "past the end" }, footage.tick());
        let cause = format!("tick {wanted} is {side}: choose a tick from {start} to {end}");
        self.file.as_ref().map_or_else(|| Fault::new(&cause), |path| io_fault(path, &cause))
    }
}

fn open(engine: &Engine, path: Option<&Path>) -> Result<Footage, Fault> {
    let Some(path) = path else { return Battle::new(engine, &Scenario::between_bots()).map(Footage::from) };
    Footage::open(engine, path).inspect(|footage| footage.warning().into_iter().for_each(warn))
}

/// Whether a file's battle is the same whatever the rules and mods.
fn carries_data(path: &Path) -> bool {
    Trace::is_trace(path) || matches!(Playable::load(path), Ok(Playable::Replay(_) | Playable::Snapshot(_)))
}

/// Goes to a tick, or to the end, and gives the frame there after those that lead up to it.
fn wind(footage: &mut Footage, tick: Option<u32>) -> VecDeque<Frame> {
    footage.run_to(tick.map_or(0, |tick| tick.saturating_sub(Moment::MEMORY as u32)));
    let mut recent = VecDeque::from([footage.frame()]);
    while tick.is_none_or(|tick| footage.tick() < tick) && advance(footage, &mut recent) {}
    recent
}

fn advance(footage: &mut Footage, recent: &mut VecDeque<Frame>) -> bool {
    let has_moved = footage.step();
    if has_moved {
        recent.push_back(footage.frame());
        recent.drain(..recent.len().saturating_sub(Moment::MEMORY + 1));
    }
    has_moved
}

fn ghost_of(frame: &Frame, ghost: &mut Footage) -> Option<Frame> {
    ghost.run_to(frame.recorded_tick());
    ghost.frame().as_ghost_of(frame)
}
