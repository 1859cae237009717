//! Tests of the sandbox without its window, and of the edits that it saves.

mod changes;
mod edits;
mod previews;
mod questions;

use crowntick::debugger;
use crowntick::frame::UnitView;
use crowntick::prelude::*;
use crowntick_sandbox::{Change, Sandbox, Thing, empty_arena};

use crate::debugger::{Window, hashes, short_match};

/// A sandbox, driven as the window drives it.
struct Table {
    window: Window,
    sandbox: Sandbox,
}

impl Table {
    fn on(scenario: &Scenario, tick: u32) -> Self {
        let engine = Engine::new();
        let mut window = Window::open(&engine, debugger::run("", &engine, scenario).unwrap(), None);
        window.seek(tick);
        Self { sandbox: Sandbox::open(&engine, &window.debugger, window.app.world()).unwrap(), window }
    }

    fn empty() -> Self {
        let mut scenario = empty_arena(&Engine::new());
        scenario.ticks = Some(scenario.start);
        Self::on(&scenario, 0)
    }

    fn try_to(&mut self, change: Change) -> Result<(), Fault> {
        self.sandbox.change(&mut self.window.debugger, self.window.app.world_mut(), change)
    }

    #[track_caller]
    fn make(&mut self, change: Change) {
        self.try_to(change).unwrap();
    }

    /// Places a unit of level 11, and gives its id.
    fn place(&mut self, team: Team, unit: &str, at: (i32, i32)) -> UnitId {
        self.make(Change::Place { team, unit: unit.into(), level: 11, at: at.into() });
        self.frame().units.last().unwrap().id
    }

    fn undo(&mut self) -> Result<(), Fault> {
        self.sandbox.undo(&mut self.window.debugger, self.window.app.world_mut())
    }

    fn redo(&mut self) -> Result<(), Fault> {
        self.sandbox.redo(&mut self.window.debugger, self.window.app.world_mut())
    }

    fn frame(&self) -> &Frame {
        self.window.debugger.frame()
    }

    fn unit(&self, id: UnitId) -> &UnitView {
        self.frame().unit(id).unwrap()
    }

    fn scenario(&self) -> Scenario {
        self.sandbox.scenario(&self.window.debugger)
    }

    /// Checks that the saved scenario has the window's hash in this frame and in so many more, played or jumped to.
    #[track_caller]
    fn check_saved(&mut self, more: u32) {
        let (now, mut saved) = (self.frame().tick, Scenario::from_ron(&self.scenario().to_ron()).unwrap());
        saved.ticks = Some(now + more);
        let all = hashes(&Engine::new(), &saved);
        let expected = |tick: u32| all[(tick - saved.start) as usize];
        for tick in now..=now + more {
            assert_eq!((self.frame().tick, self.window.hash()), (tick, expected(tick)));
            self.window.play(1);
        }
        for tick in [saved.start, now.saturating_sub(1).max(saved.start), now + more, now] {
            self.window.seek(tick);
            assert_eq!(self.window.hash(), expected(tick), "after a jump to frame {tick}");
        }
    }
}
