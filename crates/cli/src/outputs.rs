//! Plays a battle to its end for `run` and `raid run`, and writes the files that were asked for.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use crowntick_battle::TraceWriter;
use crowntick_battle::prelude::*;
use crowntick_battle::stored::Playable;
use crowntick_core::notation::looks_like_tiles;
use crowntick_files::{Draft, in_file};

use crate::claims::Claims;
use crate::options::DataOptions;
use crate::story::Story;
use crate::{Stop, summaries, warn};

/// What is printed and written of a battle.
#[derive(Args)]
pub(crate) struct Outputs {
    /// Print one line of JSON for each battle
    #[arg(long)]
    json: bool,
    /// Tell what happened: each play, ability and death, and the waking of a king
    #[arg(long)]
    events: bool,
    /// Write every frame as JSON Lines, gzipped if the name ends in .gz
    #[arg(long, value_name = "F.jsonl")]
    trace: Option<PathBuf>,
    /// Write the replay
    #[arg(long, value_name = "F.ron")]
    replay: Option<PathBuf>,
    /// Write a snapshot, from which `run` can resume
    #[arg(long, value_name = "F.json")]
    snapshot: Option<PathBuf>,
    /// The tick or the time to take the snapshot at [default: the last]
    #[arg(long, value_name = "TICK", value_parser = crate::values::tick, requires = "snapshot")]
    snapshot_at: Option<u32>,
}

/// The battle of a file, with the file named in any fault.
pub(crate) fn open(playable: &Playable, path: &Path, engine: &Engine, data: &DataOptions) -> Result<Battle, Fault> {
    if matches!(playable, Playable::Replay(_) | Playable::Snapshot(_)) {
        data.warn_unused(path);
    }
    playable.battle(engine).map_err(|fault| in_file(path, fault))
}

/// Warns of a scenario's point that is in whole tiles, since a file takes whole numbers for millitiles.
pub(crate) fn warn_of_tiles(scenario: &Scenario) {
    let (units, plays) = (scenario.units.iter().map(|it| it.at), scenario.plays.iter().map(|it| it.at));
    let mut points = units.chain(plays).chain(scenario.free_plays.iter().map(|it| it.at));
    if let Some(Point { x, y }) = points.find(|&at| at.x > 1 && at.y > 1 && looks_like_tiles(at)) {
        warn(format_args!("({x}, {y}) is in millitiles, at the arena's corner: for tiles, write ({x}.0, {y}.0)"));
    }
}

impl Outputs {
    /// Refuses outputs that cannot hold this many battles, or that would overwrite another of the command's files.
    pub fn check(&self, battles: usize, claims: Claims) -> Result<(), Fault> {
        let outputs = [("--trace", &self.trace), ("--replay", &self.replay), ("--snapshot", &self.snapshot)];
        if battles > 1 && outputs.iter().any(|(_, path)| path.is_some()) {
            return Err(Fault::new("--trace, --replay and --snapshot each hold one battle: give one file"));
        }
        outputs.into_iter().try_fold(claims, |claims, (flag, path)| claims.writes(flag, path.as_ref())).map(drop)
    }

    /// Plays a battle to its end, writes its files, and prints its result.
    pub fn report(&self, battle: &mut Battle, heading: Option<&Path>, out: &mut dyn Write) -> Result<(), Stop> {
        battle.setup().scenario().into_iter().for_each(warn_of_tiles);
        let story = self.play(battle)?;
        if !self.json {
            heading.map_or(Ok(()), |path| writeln!(out, "{}", path.display()))?;
            // An army that lands on closed ground is refused troop by troop.
            for alike in battle.refused().chunk_by(|a, b| (a.team, a.card, a.reason) == (b.team, b.card, b.reason)) {
                match alike {
                    [first, rest @ ..] if battle.setup().raid().is_some() && !rest.is_empty() => {
                        warn(format_args!("{first}, and so were {} more", rest.len()));
                    }
                    _ => alike.iter().for_each(warn),
                }
            }
        }
        let mut line = match (battle.setup().raid(), self.json) {
            (None, false) => return Ok(summaries::print_match(battle, &story.text, out)?),
            (Some(raid), false) => return Ok(summaries::print_raid(battle, raid, &story.text, out)?),
            (None, true) => summaries::match_json(battle),
            (Some(_), true) => summaries::raid_json(battle),
        };
        if self.events {
            line["events"] = story.events.into();
        }
        Ok(writeln!(out, "{line}")?)
    }

    /// Plays to the end, and writes the outputs only once all of them are whole.
    fn play(&self, battle: &mut Battle) -> Result<Story, Fault> {
        let mut trace = self.trace.as_ref().map(|path| TraceWriter::create(path, battle)).transpose()?;
        let (first, mut snapshot, mut story) = (battle.tick(), None, Story::new(battle, self.events));
        loop {
            if self.snapshot_at == Some(battle.tick()) {
                snapshot = Some(battle.save());
            }
            if !battle.step() {
                break;
            }
            story.follow(battle);
            trace.as_mut().map_or(Ok(()), |trace| trace.record(battle))?;
        }
        battle.soundness()?;
        if let (Some(tick), None) = (self.snapshot_at, &snapshot) {
            return Err(Fault::new(format!(
                "--snapshot-at {tick}: this battle runs from tick {first} to tick {}",
                battle.tick()
            )));
        }
        let snapshot = self
            .snapshot
            .as_ref()
            .map(|path| Draft::holding(path, snapshot.unwrap_or_else(|| battle.save()).to_json()));
        let replay = self.replay.as_ref().map(|path| Draft::holding(path, battle.replay().to_ron()));
        let drafts = snapshot.into_iter().chain(replay).collect::<Result<Vec<_>, _>>()?;
        trace.map_or(Ok(()), TraceWriter::finish)?;
        drafts.into_iter().try_for_each(Draft::commit)?;
        Ok(story)
    }
}
