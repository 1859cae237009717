//! The board's own systems with 1,000 units and every overlay, which must take under 4 ms a frame.
//!
//! The app has no renderer, so no rasteriser is in the figure. It shows three frames to a tick, as a screen of 60 Hz does.
//! The battle is played several times, and each frame counts with its quickest, so that a busy machine changes little.

use std::time::{Duration, Instant};

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::gizmos::GizmoPlugin;
use bevy::prelude::*;
use crowntick_battle::prelude::{BattlePlugin, Clock, Field, Scenario, Team};
use crowntick_battle::{Placement, Side};
use crowntick_scene::Overlay;
use crowntick_viewer::{BoardPlugin, Piece};

const UNITS: usize = 1000;
const TICKS: u32 = 50;
const LAPS: usize = 5;
const FRAMES_TO_A_TICK: u32 = 3;

/// Two crowds that walk into each other. They are hardy, so that none dies while the frames are timed.
fn crowd() -> (BattlePlugin, Scenario) {
    let cards = ["Knight", "Giant", "Musketeer", "Baby Dragon", "Valkyrie", "Prince", "Wizard", "Dark Prince"];
    let hardy = cards.iter().chain(&["Princess Tower", "King Tower"]).map(|it| format!("{it}.body.hitpoints=200000"));
    let engine = hardy.fold(crowntick_battle::Engine::builder(), |builder, assignment| builder.set(&assignment));
    let side = || Side::new(crowntick_battle::Deck::new(cards));
    let mut scenario = Scenario::new(side(), side());
    let place = |index: usize| {
        let (team, (column, row)) = (Team::BOTH[index % 2], ((index / 2 % 25) as i32, (index / 50) as i32));
        let depth = 1500 + row * 700;
        Placement::new(team, cards[index / 2 % cards.len()], (600 + column * 700, 16_000 - team.forward() * depth))
    };
    scenario.units = (0..UNITS).map(place).collect();
    (BattlePlugin::new(&engine.build().expect("the assignments are valid")), scenario)
}

fn main() {
    let ((battle, scenario), mut board, mut app) = (crowd(), BoardPlugin::default(), App::new());
    board.overlays = Overlay::ALL.into_iter().collect();
    app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), GizmoPlugin));
    app.init_asset::<Mesh>().init_asset::<ColorMaterial>().add_plugins((battle, board));
    app.edit_schedule(Update, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    let laps: Vec<_> = (0..LAPS).map(|_| lap(app.world_mut(), &scenario)).collect();
    let quickest = |frame: usize| laps.iter().map(|lap| lap[frame]).min().unwrap_or_default().as_secs_f64() * 1000.0;
    let mut times: Vec<_> = (0..laps[0].len()).map(quickest).collect();
    times.sort_by(f64::total_cmp);
    let (frames, mean) = (times.len(), times.iter().sum::<f64>() / times.len() as f64);
    let (median, most) = (times[frames / 2], times[frames * 95 / 100]);
    println!("{UNITS} units and the towers, with every overlay, over {frames} frames");
    println!("mean {mean:.2} ms, median {median:.2} ms, 95th percentile {most:.2} ms");
}

/// The time of each frame. The first of a tick's frames also reads the battle. The tick itself is not timed.
fn lap(world: &mut World, scenario: &Scenario) -> Vec<Duration> {
    BattlePlugin::start(world, scenario).expect("the scenario is valid");
    let mut frames = Vec::new();
    while world.resource::<Clock>().tick < TICKS {
        world.run_schedule(FixedUpdate);
        world.insert_resource(Time::<Fixed>::from_hz(20.0));
        let mut reading = timed(|| world.run_schedule(FixedPostUpdate));
        for _ in 0..FRAMES_TO_A_TICK {
            world.resource_mut::<Time<Fixed>>().accumulate_overstep(Duration::from_millis(16));
            let own = timed(|| world.run_schedule(RunFixedMainLoop)) + timed(|| world.run_schedule(Update));
            frames.push(own + std::mem::take(&mut reading));
            // Bevy's own work, which frees the meshes and the gizmos of the frame.
            world.run_schedule(PreUpdate);
            world.run_schedule(Last);
        }
    }
    let pieces = world.query::<&Piece>().iter(world).count();
    assert!(pieces == world.resource::<Field>().len() && pieces >= UNITS, "{pieces} units are drawn");
    frames
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
