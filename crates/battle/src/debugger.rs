//! The phase debugger: what each turn of a tick changed, and where two runs part.

use std::path::Path;

use crowntick_files::{in_file, io_fault};

use crate::Trace;
use crate::director::Setup;
use crate::prelude::*;
use crate::stored::Playable;

use crowntick_probe::{Run, Source};

/// The run of a scenario or a raid, which is called `name` in messages.
pub fn run(name: &str, engine: &Engine, setup: impl Into<Setup>) -> Result<Run, Fault> {
    Battle::new(engine, &setup.into()).map(|start| from_start(name, start))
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
    /// Opens a scenario, a raid, a replay, a snapshot or a trace.
    pub fn file(engine: &Engine, path: &Path) -> Result<Self, Fault> {
        let name = path.display().to_string();
        if Trace::is_trace(path) {
            let trace = Trace::load(path)?;
            let run = Run::trace(&name, trace.board().clone(), trace.frames().to_vec())?;
            return Ok(Self { run, warning: trace.warning().map(str::to_owned), takes_data: false });
        }
        let is_ours = |suffix: &std::ffi::OsStr| ["ron", "json"].iter().any(|ours| suffix.eq_ignore_ascii_case(ours));
        let playable = Playable::load(path).map_err(|fault| match path.extension() {
            Some(suffix) if path.is_file() && !is_ours(suffix) => io_fault(
                path,
                format!(
                    "unknown suffix `.{}`: give a scenario, a raid or a replay (.ron), a snapshot (.json) or a trace \
                     (.jsonl). `crowntick import` turns a match log into a scenario",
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

    fn commands(&self) -> &[Command] {
        self.commands()
    }

    fn vacate(&mut self, team: Team) {
        self.vacate(team);
        self.face_a_person(team.enemy());
    }

    fn act(&mut self, team: Team, action: Action) -> Result<(), Refusal> {
        self.act(team, action)
    }

    fn save_replay(&self, path: &Path) -> Result<(), Fault> {
        self.replay().save(path)
    }
}
