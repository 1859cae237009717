//! `crowntick view`. Its options are read in every build, so that one without the window can say what to do.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use crowntick_battle::prelude::*;
use crowntick_live::Address;
use crowntick_probe::Breakpoint;

use super::sources::SecondData;
use crate::bots::BotOptions;
use crate::options::DataOptions;

#[cfg(feature = "viewer")]
mod attach;
#[cfg(feature = "viewer")]
mod window;

/// Watch, play, debug and change a battle in a window
///
/// With no file, it shows a match between two bots, and a person who takes a seat in it meets `learned`. Press H in the
/// window for its keys. The file and the mods are read again whenever they are saved.
#[derive(Args, Clone)]
#[cfg_attr(not(feature = "viewer"), allow(dead_code))]
#[command(after_help = "Examples:
  crowntick view --seat blue --blue hog-cycle --replay mine.ron
  crowntick view --sandbox --scenario fight.ron
  crowntick view match.ron --tick 1:20 --sandbox
  crowntick view --blue-bot mine.bot --red-bot search
  crowntick view fight.ron --mod balance.ron --break death
  crowntick view fight.ron --b-set tick.order=MoveFirst
  crowntick view battle.msgpack --ghost-plays
  crowntick view --attach 127.0.0.1:7341
  crowntick view match.ron --tick 140 --phase Resolve --seconds 3 --shot debugger.png")]
pub(crate) struct View {
    /// A scenario, a raid, a replay, a snapshot, a trace or another program's recording
    file: Option<PathBuf>,
    /// Watch a run that another process publishes, at a port or at HOST:PORT [default: 127.0.0.1:7341]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = Address::DEFAULT)]
    #[arg(conflicts_with_all = ["file", "blue", "red", "seed", "seat", "tick", "pin", "breakpoints", "ghost", "replay"])]
    #[arg(conflicts_with_all = ["bot", "blue_bot", "red_bot", "sandbox", "debugger", "scenario"])]
    attach: Option<Address>,
    /// Blue's deck in the match between bots
    #[arg(long, value_name = "DECK", conflicts_with = "file")]
    blue: Option<String>,
    /// Red's deck in that match
    #[arg(long, value_name = "DECK", conflicts_with = "file")]
    red: Option<String>,
    /// That match's seed
    #[arg(long, value_name = "N", conflicts_with = "file")]
    seed: Option<u64>,
    #[command(flatten)]
    bots: BotOptions,
    /// Play this side yourself: blue or red
    #[arg(long, value_name = "TEAM", value_parser = crate::values::team)]
    seat: Option<Team>,
    /// Open in the sandbox: with no file, on an empty arena
    #[arg(long)]
    sandbox: bool,
    /// Open in the debugger, with both hands in view, even with --seat
    #[arg(long, conflicts_with = "sandbox")]
    debugger: bool,
    /// The side at the bottom [default: your seat, or blue]
    #[arg(long, value_name = "TEAM", value_parser = crate::values::team)]
    bottom: Option<Team>,
    /// Open paused at this frame, or at a time such as 1:20
    #[arg(long, value_name = "N", value_parser = crate::values::tick)]
    tick: Option<u32>,
    /// Open inside that tick, at this phase
    #[arg(long, value_name = "PHASE", requires = "tick")]
    phase: Option<String>,
    /// Pin the unit with this id in the inspector
    #[arg(long, value_name = "ID")]
    pin: Option<u32>,
    /// Stop at a frame (`140`), a death (`death`, `death#7`) or a change (`health`, `health.hp#7`); may be repeated
    #[arg(long = "break", value_name = "WHEN")]
    breakpoints: Vec<Breakpoint>,
    /// Overlays to start with, joined by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',', alias = "overlays")]
    overlay: Vec<String>,
    /// Lay a theme file over the board's colours and shapes; may be repeated
    #[arg(long, value_name = "F.ron")]
    theme: Vec<PathBuf>,
    /// A second run, to show as a ghost [default: with any --b- option, the same battle]
    #[arg(long, value_name = "FILE")]
    ghost: Option<PathBuf>,
    /// Save the replay here when the window closes, and when S is pressed
    #[arg(long, value_name = "F.ron")]
    replay: Option<PathBuf>,
    /// Save the sandbox here when the window closes, and when S is pressed in it
    #[arg(long, value_name = "F.ron")]
    scenario: Option<PathBuf>,
    /// The window's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: (u32, u32),
    /// Close the window after this long
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Save the window's last picture
    #[arg(long, value_name = "F.png")]
    shot: Option<PathBuf>,
    /// Write a line of JSON, with the tick, the phase and the hash, whenever what is shown changes
    #[arg(long, value_name = "F.jsonl")]
    journal: Option<PathBuf>,
    #[command(flatten)]
    data: DataOptions,
    #[command(flatten)]
    second: SecondData,
}

impl View {
    /// Refuses an output that would overwrite an input, or another output.
    pub fn check_distinct(&self) -> Result<(), Fault> {
        let claims = self.data.claims().mods(&self.second.b_mod).reads("a theme", &self.theme);
        let claims = claims.reads("a bot", self.bots.files());
        let claims = claims.battles(self.file.iter().chain(&self.ghost)).writes("--replay", self.replay.as_ref())?;
        let claims = claims.writes("--scenario", self.scenario.as_ref())?;
        claims.writes("--journal", self.journal.as_ref())?.writes("--shot", self.shot.as_ref()).map(drop)
    }
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let sides = text.split_once(['x', 'X']).and_then(|(w, h)| w.trim().parse().ok().zip(h.trim().parse().ok()));
    let fits = |(width, height): &(u32, u32)| (960..=7680).contains(width) && (540..=4320).contains(height);
    sides.filter(fits).ok_or("expected a size from 960x540 to 7680x4320")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok()).ok_or("expected a number of seconds")
}

#[cfg(not(feature = "viewer"))]
impl View {
    pub fn run(self, _: crowntick_battle::EngineBuilder) -> Result<(), crate::Stop> {
        Err(Fault::new(
            "this build has no window: build it again with `--features viewer`, as in \
             `cargo run --release --features viewer -- view`. `capture`, `explain` and `diff` need no window",
        )
        .into())
    }
}
