//! The phase debugger: what each turn of a tick changed, and where two runs part.

use std::path::Path;

use crowntick_files::{Input, in_file, io_fault};

use crate::director::Setup;
use crate::prelude::*;
use crate::stored::Playable;
use crate::{EngineBuilder, Trace};

use crowntick_probe::{Run, Source};

/// The run of a scenario or a raid, which is called `name` in messages.
pub fn run(name: &str, engine: &Engine, setup: impl Into<Setup>) -> Result<Run, Fault> {
    Battle::new(engine, setup).map(|start| from_start(name, start))
}

/// The run in a scenario, a raid, a replay, a snapshot or a trace.
pub fn open(engine: &Engine, path: impl AsRef<Path>) -> Result<Run, Fault> {
    Opened::file(engine, path.as_ref()).map(|opened| opened.run)
}

/// Each play of the run is a fork, since a file that the battle was made from may be gone by then.
fn from_start(name: &str, start: Battle) -> Run {
    Run::battle(name, move || start.fork())
}

/// A run, with what the command line tells about its file.
pub struct Opened {
    /// The run itself.
    pub run: Run,
    /// What is wrong with a trace that opens all the same.
    pub warning: Option<String>,
    /// Whether the engine's data applies to it. Other files carry their own.
    pub takes_data: bool,
}

impl Opened {
    /// The frames of a trace or a recording, which is called `name` in messages.
    pub fn trace(name: &str, trace: Trace) -> Result<Self, Fault> {
        let (board, frames, warning) = trace.into_parts();
        Ok(Self { run: Run::trace(name, board, frames)?, warning, takes_data: false })
    }

    /// The plays of another program's recording, as our engine plays them.
    pub fn plays(builder: EngineBuilder, recording: &Trace) -> Result<Self, Fault> {
        let run = from_start("its plays in Crowntick", recording.play(builder)?);
        Ok(Self { run, warning: recording.plays()?.warning(), takes_data: true })
    }

    /// Opens a scenario, a raid, a replay, a snapshot, a trace or another program's recording.
    pub fn file(engine: &Engine, path: &Path) -> Result<Self, Fault> {
        Self::from_input(engine, path.into())
    }

    /// The same, for a file that may be in memory.
    pub fn from_input(engine: &Engine, input: Input) -> Result<Self, Fault> {
        let (path, name) = (input.path(), input.path().display().to_string());
        if Trace::is_in(input) {
            return Self::trace(&name, Trace::from_input(Some(engine), input, None)?);
        }
        let is_ours = |suffix: &std::ffi::OsStr| ["ron", "json"].iter().any(|ours| suffix.eq_ignore_ascii_case(ours));
        let playable = Playable::from_input(input).map_err(|fault| match path.extension() {
            Some(suffix) if input.is_file() && !is_ours(suffix) => io_fault(
                path,
                format!(
                    "unknown suffix `.{}`: give a scenario, a raid or a replay (.ron), a snapshot (.json), a trace \
                     (.jsonl) or a recording (.msgpack). `crowntick import` turns a match log into a scenario",
                    suffix.display()
                ),
            ),
            _ => fault,
        })?;
        let takes_data = !matches!(playable, Playable::Replay(_) | Playable::Snapshot(_));
        let run = from_start(&name, playable.battle(engine).map_err(|fault| in_file(path, fault))?);
        Ok(Self { run, warning: None, takes_data })
    }
}

impl Source for Battle {
    fn world(&self) -> &World {
        self.world()
    }

    fn blank_world(&self) -> World {
        BattlePlugin::new(self.engine()).world()
    }

    fn step(&mut self) -> bool {
        self.step()
    }

    fn is_finished(&self) -> bool {
        self.is_finished()
    }

    fn is_edited(&self) -> bool {
        self.setup().scenario().is_some_and(|scenario| scenario.edits.iter().any(|edit| edit.tick == self.tick()))
    }

    fn commands(&self) -> &[Command] {
        self.commands()
    }

    fn vacate(&mut self, team: Team) {
        self.seat_a_person(team);
    }

    fn act(&mut self, team: Team, action: Action) -> Result<(), Refusal> {
        self.act(team, action)
    }

    fn save_replay(&self, path: &Path) -> Result<(), Fault> {
        self.with_waiting_played().replay().save(path)
    }
}

impl Battle {
    /// A copy in which any play that waits has had its tick, so that it belongs to the replay.
    #[doc(hidden)]
    pub fn with_waiting_played(&self) -> Self {
        let mut ahead = self.fork();
        if self.commands().last().is_some_and(|command| command.tick == self.tick()) {
            ahead.step();
        }
        ahead
    }
}
