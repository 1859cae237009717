//! Plays the battle again when one of its files is saved.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use bevy::prelude::{Resource, World};
use crowntick_core::data::Fault;
use crowntick_probe::Run;

use crate::desk::View;

const POLL: Duration = Duration::from_millis(250);

/// The files behind a battle, and the way to read them again.
pub struct Reload {
    /// Lists the files as they are now, since a mod's folder can gain and lose them.
    pub files: Box<dyn Fn() -> Vec<PathBuf> + Send + Sync>,
    /// Opens the run and its ghost afresh.
    pub open: Box<dyn Fn() -> Result<(Run, Option<Run>), Fault> + Send + Sync>,
}

type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

#[derive(Resource)]
pub(crate) struct Watcher {
    reload: Reload,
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
    pub fn new(reload: Reload) -> Self {
        Self { polled: Instant::now(), seen: stamps(&reload), read: stamps(&reload), reload }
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
    let opened = (watcher.reload.open)();
    View::with(world, |view| match opened {
        Ok((run, ghost)) => {
            view.debugger.replace(view.world, run, ghost);
            view.desk.restage(view.debugger);
            view.desk.fault = None;
            view.desk.tell(format!("Reloaded, and played again to frame {}", view.debugger.tick()));
        }
        Err(fault) => view.desk.fault = Some(fault.to_string()),
    });
}
