//! Crowntick's window and phase debugger.
//!
//! The battle lives in the app's own world, and `FixedUpdate` ticks it. A [`Debugger`] says when. Bevy draws the board
//! from the shapes that pictures are made of, as [`BoardPlugin`] does for any app, and egui panels stand around it.
//! [`watch`] opens a plainer window, on a run in another process.

mod board;
mod closing;
mod controls;
mod desk;
mod icons;
mod journal;
mod keyboard;
mod lens;
mod live;
mod look;
mod modes;
mod moment;
mod panels;
mod performance;
mod pointer;
mod reload;
mod workshop;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{WindowResizeConstraints, WindowResolution};
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass, UiRenderOrder};
use crowntick_battle::Engine;
use crowntick_core::data::Fault;
use crowntick_core::prelude::{TICK_MS, Team, UnitId};
use crowntick_probe::{Debugger, Mode};
use crowntick_scene::{Overlays, Theme};

pub use bevy;
pub use board::{Board, BoardPlugin, Piece};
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

/// The mode that the window opens in, and what its sandbox needs.
#[derive(Default)]
#[non_exhaustive]
pub struct Start {
    /// The mode.
    pub mode: Mode,
    /// Where the sandbox is saved, by a key and when the window closes. Without it, a key saves under a new name.
    pub scenario: Option<PathBuf>,
    /// Builds the engine again when a file has been saved. Without it, the sandbox keeps the cards that it began with.
    pub engine: Option<reload::Rebuild>,
}

/// What is left when the window has closed.
pub struct Closed {
    /// The debugger, with all that was played.
    pub debugger: Debugger,
    /// The last picture as a PNG, if it was asked for.
    pub shot: Option<Vec<u8>>,
}

/// Opens the window in the debugger, and returns when it closes. `battle` registers the mechanics and ticks them, and
/// `start` puts the first frame into the world.
pub fn run(battle: impl Plugin, options: Options, start: impl FnOnce(&mut World) -> Debugger) -> Result<Closed, Fault> {
    run_from(Start::default(), battle, options, start)
}

/// As [`run`], in any mode.
pub fn run_from(
    start: Start,
    battle: impl Plugin,
    mut options: Options,
    first_frame: impl FnOnce(&mut World) -> Debugger,
) -> Result<Closed, Fault> {
    let mut app = open_window(options.size)?;
    // Whatever changes the frame in hand does so before the board is shown, and a mod's `Update` sees the two agree.
    let obey = (keyboard::read.pipe(controls::obey), reload::watch).chain().after(bevy::input::InputSystems);
    app.add_plugins(battle)
        .insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(TICK_MS as u64)))
        .init_resource::<look::Buttons>()
        .add_systems(PreUpdate, obey)
        .add_systems(FixedPreUpdate, |world: &mut World| debug(world, Debugger::prepare))
        .add_systems(FixedPostUpdate, |world: &mut World| debug(world, Debugger::observe))
        .add_systems(RunFixedMainLoop, moment::show.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
        .add_systems(EguiPrimaryContextPass, panels::draw);

    let debugger = first_frame(app.world_mut());
    let engine = app.world().get_resource::<Engine>().cloned().unwrap_or_default();
    app.insert_resource(desk::Desk::new(&debugger, &options, &start, engine)).insert_resource(debugger);
    let mut entered = Ok(());
    desk::View::with(app.world_mut(), |view| entered = view.try_to_enter(start.mode));
    entered?;
    if let Some(file) = options.journal.take() {
        journal::keep(&mut app, file, journal::describe);
    }
    let closed = closing::arrange(&mut app, options.lifetime, options.shot);
    app.insert_resource(reload::Watcher::new(options.reload, start.engine)).run();
    let (shot, remains) = closing::collect(&closed)?;
    let (debugger, desk) = remains.expect("the world held them");
    if let Some((workshop, path)) = desk.workshop.zip(start.scenario) {
        workshop.sandbox.save(&debugger, &path)?;
    }
    Ok(Closed { debugger, shot })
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
    // Otherwise a slow machine could show, and `--shot` save, frames whose board waits for its shaders.
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let plugins = DefaultPlugins.set(windows).set(render).set(LogPlugin { level: Level::ERROR, ..default() });
    let (mut app, hook) = (App::new(), panic::take_hook());
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(hook);
    let Err(panic) = opened else {
        let egui = EguiPlugin { ui_render_order: UiRenderOrder::BevyUiAboveEgui, ..default() };
        app.add_plugins((egui, performance::plugin));
        board::furnish(&mut app);
        app.world_mut().spawn(board::camera());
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
