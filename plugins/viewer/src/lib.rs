//! Crowntick's window and phase debugger.
//!
//! The battle lives in the app's own world, and `FixedUpdate` ticks it. A [`Debugger`] says when, and everything here
//! only reads: the board paints the scene that pictures are made from, and egui panels stand around it.
//! [`watch`] opens a plainer window, on a run in another process.

mod board;
mod canvas;
mod closing;
mod controls;
mod desk;
mod journal;
mod keyboard;
mod lens;
mod live;
mod look;
mod panels;
mod performance;
mod reload;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{WindowResizeConstraints, WindowResolution};
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass, UiRenderOrder};
use crowntick_core::data::Fault;
use crowntick_core::prelude::{TICK_MS, Team, UnitId};
use crowntick_probe::Debugger;
use crowntick_scene::{Overlays, Theme};

pub use live::{Watch, watch};
pub use reload::Reload;

/// How the window opens and closes.
pub struct Options {
    /// The board's colours and shapes.
    pub theme: Arc<Theme>,
    /// The window's size in pixels.
    pub size: (u32, u32),
    /// The side at the bottom.
    pub bottom: Team,
    /// The overlays that are on.
    pub overlays: Overlays,
    /// The unit in the inspector.
    pub pinned: Option<UnitId>,
    /// Where the replay is saved, if not under a new name in the working folder.
    pub replay: Option<PathBuf>,
    /// Closes the window after this long.
    pub lifetime: Option<Duration>,
    /// Whether to keep the last picture.
    pub shot: bool,
    /// Gets a line of JSON whenever what is shown changes.
    pub journal: Option<std::fs::File>,
    /// The files to watch.
    pub reload: Reload,
    /// Something to tell at the start.
    pub warning: Option<String>,
}

/// What is left when the window has closed.
pub struct Closed {
    /// The debugger, with all that was played.
    pub debugger: Debugger,
    /// The last picture as a PNG, if it was asked for.
    pub shot: Option<Vec<u8>>,
}

/// Opens the window, and returns when it closes. `battle` registers the mechanics and ticks them, and `start` puts the
/// first frame into the world.
pub fn run(
    battle: impl Plugin,
    mut options: Options,
    start: impl FnOnce(&mut World) -> Debugger,
) -> Result<Closed, Fault> {
    let mut app = open_window(options.size)?;
    app.add_plugins(battle)
        .insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(TICK_MS as u64)))
        .add_systems(FixedPreUpdate, |world: &mut World| debug(world, Debugger::prepare))
        .add_systems(FixedPostUpdate, |world: &mut World| debug(world, Debugger::observe))
        .add_systems(Update, (keyboard::read.pipe(controls::obey), reload::watch).chain())
        .add_systems(EguiPrimaryContextPass, panels::draw);

    let debugger = start(app.world_mut());
    app.insert_resource(desk::Desk::new(&debugger, &options)).insert_resource(debugger);
    if let Some(file) = options.journal.take() {
        journal::keep(&mut app, file, journal::describe);
    }
    let closed = closing::arrange(&mut app, options.lifetime, options.shot);
    app.insert_resource(reload::Watcher::new(options.reload)).run();
    let (shot, debugger) = closing::collect(&closed)?;
    Ok(Closed { debugger: debugger.expect("the world held it"), shot })
}

fn debug(world: &mut World, act: fn(&mut Debugger, &mut World)) {
    world.resource_scope(|world, mut debugger: Mut<Debugger>| act(&mut debugger, world));
}

/// Bevy panics if it finds no display or no graphics driver, and that is no fault of the program.
fn open_window((width, height): (u32, u32)) -> Result<App, Fault> {
    let window = Window {
        title: "Crowntick".into(),
        resolution: WindowResolution::new(width, height),
        resize_constraints: WindowResizeConstraints { min_width: 960.0, min_height: 540.0, ..default() },
        ..default()
    };
    let windows = WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() };
    let plugins = DefaultPlugins.set(windows).set(LogPlugin { level: Level::ERROR, ..default() });
    let (mut app, hook) = (App::new(), panic::take_hook());
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(hook);
    let Err(panic) = opened else {
        let egui = EguiPlugin { ui_render_order: UiRenderOrder::BevyUiAboveEgui, ..default() };
        app.add_plugins((egui, performance::plugin));
        // egui smooths its own edges.
        app.world_mut().spawn((Camera2d, Msaa::Off));
        return Ok(app);
    };
    let cause =
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied()).unwrap_or_default();
    let remedy = if cause.contains("event loop") {
        "no display can be reached. Run it in a desktop session with DISPLAY set, or under `xvfb-run -a`".to_owned()
    } else if cause.contains("GPU") {
        "no graphics driver was found. Install a Vulkan one: Debian's `mesa-vulkan-drivers` needs no GPU".to_owned()
    } else {
        format!("{cause}. docs/viewer.md lists the libraries that it needs")
    };
    Err(Fault::new(format!("cannot open a window: {remedy}. `capture`, `explain` and `diff` need no window")))
}
