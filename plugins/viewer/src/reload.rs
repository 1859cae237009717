//! Plays the battle again when one of its files is saved.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use bevy::prelude::{Resource, World};
use crowntick_battle::Engine;
use crowntick_core::data::Fault;
use crowntick_probe::{Mode, Run};
use crowntick_sandbox::Trials;

use crate::desk::View;

const POLL: Duration = Duration::from_millis(250);

/// The files behind a battle, and the way to read them again.
pub struct Reload {
    /// Lists the files as they are now, since a mod's folder can gain and lose them.
    pub files: Box<dyn Fn() -> Vec<PathBuf> + Send + Sync>,
    /// Opens the run and its ghost afresh.
    pub open: Box<dyn Fn() -> Result<(Run, Option<Run>), Fault> + Send + Sync>,
}

/// Builds the engine afresh, from the mods as they are now.
pub(crate) type Rebuild = Box<dyn Fn() -> Result<Engine, Fault> + Send + Sync>;

type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

#[derive(Resource)]
pub(crate) struct Watcher {
    reload: Reload,
    engine: Option<Rebuild>,
    polled: Instant,
    /// The files at the last poll, and when they were last read.
    seen: Stamps,
    read: Stamps,
}

fn stamps(reload: &Reload) -> Stamps {
    let stamp = |path: &PathBuf| path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())));
    (reload.files)().into_iter().map(|path| (stamp(&path), path)).map(|(stamp, path)| (path, stamp)).collect()
}

impl Watcher {
    pub fn new(reload: Reload, engine: Option<Rebuild>) -> Self {
        Self { polled: Instant::now(), seen: stamps(&reload), read: stamps(&reload), reload, engine }
    }
}

pub(crate) fn watch(world: &mut World) {
    let watcher = world.resource_mut::<Watcher>().into_inner();
    if watcher.polled.elapsed() < POLL {
        return;
    }
    let now = stamps(&watcher.reload);
    // An editor may save in several writes, so wait until the files have stood still for one poll.
    let is_saved = now == watcher.seen && now != watcher.read;
    (watcher.polled, watcher.seen) = (Instant::now(), now);
    if !is_saved {
        return;
    }
    watcher.read.clone_from(&watcher.seen);
    let (opened, engine) = ((watcher.reload.open)(), watcher.engine.as_ref().map(|build| build()).transpose());
    View::with(world, |view| {
        match opened.and_then(|(run, ghost)| replace(view, run, ghost, engine?)) {
            Ok(()) => view.desk.fault = None,
            Err(fault) => view.desk.fault = Some(fault.to_string()),
        };
    });
}

/// A sandbox that has been changed keeps its own scenario, and takes only the data.
fn replace(view: &mut View, run: Run, ghost: Option<Run>, engine: Option<Engine>) -> Result<(), Fault> {
    let engine = engine.unwrap_or_else(|| view.desk.engine.clone());
    let changed = view.desk.workshop.as_mut().filter(|workshop| workshop.sandbox.is_changed());
    let what = if changed.is_some() { "Reloaded the mods, and played the sandbox" } else { "Reloaded, and played" };
    if let Some(workshop) = changed {
        workshop.sandbox.reload(&engine, view.debugger, view.world)?;
        workshop.restock();
        view.desk.trials = Trials::new(workshop.sandbox.engine());
    } else {
        view.debugger.replace(view.world, run, ghost);
        (view.desk.workshop, view.desk.trials) = (None, Trials::new(&engine));
    }
    view.desk.engine = engine;
    view.desk.tell(format!("{what} again to frame {}", view.debugger.tick()));
    if view.desk.mode == Mode::Sandbox && view.desk.workshop.is_none() {
        view.desk.mode = Mode::Debugger;
        view.enter(Mode::Sandbox);
    }
    view.desk.restage(view.debugger);
    Ok(())
}
