//! The command line. Each command has a file.

mod answers;
mod batch;
mod bots;
mod cards;
mod claims;
mod convert;
mod debugger;
mod decks;
mod import;
mod mods;
mod options;
mod outputs;
mod pictures;
mod raid;
mod read;
mod run;
mod signals;
mod story;
mod summaries;
mod values;
mod verify;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use crowntick_battle::EngineBuilder;
use crowntick_battle::prelude::*;
use miette::{GraphicalReportHandler, GraphicalTheme};

/// The whole `crowntick` command line. A mod's binary is `Cli::new().with(MyPlugin).run()`.
pub struct Cli {
    engine: EngineBuilder,
}

/// A deterministic battle engine for Clash Royale matches. Unofficial, and not endorsed by Supercell.
///
/// A time is `1:20` or `80s` on a clock that counts up from the start, or a whole number of ticks of 50 ms. A point is
/// `3.5,14.5` in tiles or `3500,14500` in millitiles, with Blue's back edge at y = 0. The exit status is 0 for success, 1
/// for a replay or a comparison that differs, and 2 for bad input.
#[derive(Parser)]
#[command(name = "crowntick", version)]
struct Arguments {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    Run(run::Run),
    #[command(flatten)]
    Answers(answers::Tasks),
    Verify(verify::Verify),
    Cards(cards::Cards),
    #[command(flatten)]
    Mods(mods::Tasks),
    #[command(flatten)]
    Debugger(debugger::Tasks),
    #[command(flatten)]
    Pictures(pictures::Tasks),
    #[command(flatten)]
    Import(import::Tasks),
    Convert(convert::Convert),
    Read(read::Read),
    #[command(flatten)]
    Batch(batch::Tasks),
    #[command(flatten)]
    Raid(raid::Tasks),
}

/// Why a command stopped short of success.
enum Stop {
    /// A replay or a comparison differs. The command has said how.
    Differs,
    Fault(Fault),
    /// Writing to standard output failed.
    Output(io::Error),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Default for Cli {
    fn default() -> Self {
        Self::new()
    }
}

impl Cli {
    /// The command line with the built-in mechanics and data.
    pub fn new() -> Self {
        Self::from(Engine::builder())
    }

    /// Adds a code mod.
    pub fn with(self, plugin: impl Plugin) -> Self {
        Self::from(self.engine.plugin(plugin))
    }

    /// Runs the command that the process's arguments name.
    pub fn run(self) -> ExitCode {
        self.run_with(std::env::args_os())
    }

    /// As [`run`](Self::run), with these arguments. The first names the program.
    #[doc(hidden)]
    pub fn run_with(self, arguments: impl IntoIterator<Item = std::ffi::OsString>) -> ExitCode {
        signals::watch();
        let out = &mut io::stdout().lock();
        let done = match Arguments::parse_from(arguments).task {
            Task::Run(task) => task.run(self.engine, out),
            Task::Answers(task) => task.run(self.engine, out),
            Task::Verify(task) => task.run(self.engine, out),
            Task::Cards(task) => task.run(self.engine, out),
            Task::Batch(task) => task.run(self.engine, out),
            Task::Pictures(task) => task.run(self.engine, out),
            Task::Debugger(task) => task.run(self.engine, out),
            Task::Mods(task) => task.run(self.engine, out),
            Task::Import(task) => task.run(self.engine, out),
            Task::Convert(task) => task.run(self.engine, out),
            Task::Read(task) => task.run(self.engine, out),
            Task::Raid(task) => task.run(self.engine, out),
        };
        match done.and_then(|()| Ok(out.flush()?)) {
            Ok(()) => ExitCode::SUCCESS,
            Err(Stop::Differs) => ExitCode::from(1),
            Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            Err(Stop::Output(error)) => fail(&Fault::new(format!("cannot write the output: {error}"))),
            Err(Stop::Fault(fault)) => fail(&fault),
        }
    }
}

/// The command line for an engine that has bots and data of its own, as well as plugins.
impl From<EngineBuilder> for Cli {
    fn from(engine: EngineBuilder) -> Self {
        Self { engine }
    }
}

fn fail(fault: &Fault) -> ExitCode {
    let theme = if io::stderr().is_terminal() { GraphicalTheme::default() } else { GraphicalTheme::none() };
    let mut report = String::new();
    let rendered = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).render_report(&mut report, fault);
    tell(if rendered.is_ok() { report.trim_end().to_owned() } else { fault.to_string() });
    ExitCode::from(2)
}

/// Writes a line to standard error. If even that is closed, there is nobody to tell.
fn tell(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

fn warn(message: impl std::fmt::Display) {
    tell(format_args!("warning: {message}"));
}
