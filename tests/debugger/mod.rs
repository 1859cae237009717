//! Tests of the debugger. `window.sh` tests the window itself.

mod breakpoints;
mod commands;
mod comparing;
mod explaining;
mod seats;
mod stepping;

use crowntick::bevy_app::FixedUpdate;
use crowntick::debugger::{self, Debugger, Run};
use crowntick::prelude::*;

/// A Zap kills Prince #7 in tick 115, one tick before his charge would hit tower #5.
const PRINCE: &str = "assets/viewer/prince.ron";

fn prince(engine: &Engine) -> Run {
    debugger::open(engine, PRINCE).unwrap()
}

fn engine_with(assignment: &str) -> Engine {
    Engine::builder().set(assignment).build().unwrap()
}

/// A debugger in an app, driven as the window drives it.
pub struct Window {
    pub app: App,
    pub debugger: Debugger,
}

impl Window {
    pub fn open(engine: &Engine, run: Run, ghost: Option<Run>) -> Self {
        let mut window = Self { app: App::new(), debugger: Debugger::new(run, ghost) };
        window.app.add_plugins(BattlePlugin::new(engine));
        window.seek(0);
        window
    }

    pub fn seek(&mut self, tick: u32) {
        self.debugger.seek(self.app.world_mut(), tick);
    }

    /// Presses play, and lets this many fixed updates pass.
    pub fn play(&mut self, updates: u32) {
        let world = self.app.world_mut();
        self.debugger.set_playing(world, true);
        for _ in 0..updates {
            self.debugger.prepare(world);
            world.run_schedule(FixedUpdate);
            self.debugger.observe(world);
        }
    }

    pub fn hash(&self) -> u64 {
        crowntick_core::state::hash(self.app.world())
    }

    /// The tick, and the phase and mechanics in hand.
    fn place(&self) -> (u32, &'static str, Vec<&'static str>) {
        let turns = self.debugger.turns();
        let phase = turns.first().map_or("", |turn| turn.phase.as_str());
        (self.debugger.tick(), phase, turns.iter().map(|turn| turn.mechanic.as_str()).collect())
    }
}

/// The hash of every frame of a headless battle.
pub fn hashes(engine: &Engine, scenario: &Scenario) -> Vec<u64> {
    let mut battle = Battle::new(engine, scenario).unwrap();
    let first = battle.hash();
    std::iter::once(first).chain(std::iter::from_fn(|| battle.step().then(|| battle.hash()))).collect()
}

/// The match between bots, cut short after two checkpoints.
pub fn short_match() -> Scenario {
    let mut scenario = Scenario::between_bots();
    scenario.ticks = Some(620);
    scenario
}
