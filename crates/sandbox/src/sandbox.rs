//! A match that a person changes, with its history.

use std::path::Path;

use crowntick_battle::prelude::*;
use crowntick_battle::{Edit, debugger};
use crowntick_core::state;
use crowntick_files::Draft;
use crowntick_probe::Debugger;
use crowntick_royale::{Pace, elixir_cap};

use crate::change::{Bench, Change};
use crate::plan::{Plan, Waiting};
use crate::question::Question;

/// The most changes that can be undone.
const HISTORY: usize = 200;

/// An arena with only its towers, where nobody plays. It starts when plays open, with full elixir and unshuffled decks.
pub fn empty_arena(engine: &Engine) -> Scenario {
    let mut scenario = Scenario::between_bots();
    scenario.shuffle = false;
    scenario.start = Pace::of(engine.library()).map_or(0, |pace| pace.plays().start);
    for side in [&mut scenario.blue, &mut scenario.red] {
        (side.bot, side.elixir) = (None, Some(Count(elixir_cap(engine.library()))));
    }
    scenario
}

/// Changes the match that a [`Debugger`] shows. Its methods take that debugger and its world.
pub struct Sandbox {
    engine: Engine,
    plan: Plan,
    /// Other plans, each with the frame in which it was changed.
    undone: Vec<(Plan, u32)>,
    earlier: Vec<(Plan, u32)>,
}

impl Sandbox {
    /// A sandbox on the match in hand, which stays as it is until the first change. The engine brings the cards.
    pub fn open(engine: &Engine, debugger: &Debugger, world: &World) -> Result<Self, Fault> {
        let opening = debugger.run().opening::<Battle>();
        let opening =
            opening.ok_or_else(|| Fault::new("a sandbox needs a battle, and a recording holds only frames"))?;
        let scenario = opening.setup().scenario().ok_or_else(|| Fault::new("the sandbox is for matches, not raids"))?;
        let mut plan = Plan::new(scenario.clone());
        // A snapshot's past cannot be played by its bots again.
        plan.settle(opening.tick(), opening.commands());
        let sandbox = Self { engine: engine.for_scenario(scenario)?, plan, undone: Vec::new(), earlier: Vec::new() };

        let mut again = Battle::new(&sandbox.engine, &sandbox.settled(debugger).scenario(&sandbox.engine))?;
        again.run_to(debugger.tick());
        if again.hash() != state::hash(world) {
            return Err(Fault::new(
                "this battle was played with other cards or rules, so no scenario leads to this frame: open it with \
                 the same --mod, --set and --rules",
            ));
        }
        Ok(sandbox)
    }

    /// The engine of its season.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The most elixir that a side can hold.
    pub fn elixir_cap(&self) -> i32 {
        elixir_cap(self.engine.library())
    }

    /// Whether it has ever been changed.
    pub fn is_changed(&self) -> bool {
        self.can_undo() || self.can_redo()
    }

    /// Whether there is a change to undo.
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Whether there is a change to make again.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The plan, with what a person has since played from a hand.
    fn current(&self, debugger: &Debugger) -> Plan {
        let mut plan = self.plan.clone();
        if debugger.deeds().first().is_some_and(|first| first.tick < plan.since) {
            // The seat was taken in the fixed past, so the other side's commands there have gone on as a list.
            plan = Plan::new(plan.scenario(&self.engine));
        }
        plan.take_in(debugger.deeds());
        plan
    }

    /// The same, with all before the frame in hand fixed.
    fn settled(&self, debugger: &Debugger) -> Plan {
        let mut plan = self.current(debugger);
        plan.settle(debugger.tick(), debugger.run().source::<Battle>().map_or(&[], Battle::commands));
        plan
    }

    /// Makes a change to the frame in hand, and pauses there. A change that cannot be made leaves all as it was.
    pub fn change(&mut self, debugger: &mut Debugger, world: &mut World, change: Change) -> Result<(), Fault> {
        if world.resource::<Outcome>().over {
            return Err(Fault::new("the match has ended: go back to an earlier frame"));
        }
        let (before, mut plan, tick) = (self.current(debugger), self.settled(debugger), debugger.tick());
        Bench { plan: &mut plan, world, engine: &self.engine }.make(change)?;
        let refusals = |battle: &Battle| {
            let refused = battle.refused().iter().filter(|it| it.tick == tick && Edit::is_refused_by(it.reason));
            refused.map(|it| it.reason).collect::<Vec<_>>()
        };
        let run = self.play(&plan, tick)?;
        let [old, new] = [debugger.run(), &run].map(|run| run.source().map(refusals).unwrap_or_default());
        if let Some(reason) = new.last().filter(|_| new.len() > old.len()) {
            return Err(Fault::new(reason.meaning()));
        }
        debugger.restart(world, run, tick);
        self.earlier.drain(..self.earlier.len().saturating_sub(HISTORY - 1));
        self.earlier.push((before, tick));
        (self.plan, self.undone) = (plan, Vec::new());
        Ok(())
    }

    fn play(&self, plan: &Plan, tick: u32) -> Result<crowntick_probe::Run, Fault> {
        let mut run = debugger::run("the sandbox", &self.engine, &plan.scenario(&self.engine))?;
        run.reach(tick);
        Ok(run)
    }

    /// Takes back the last change, and goes to its frame. Plays from a hand since then are taken back first, together.
    pub fn undo(&mut self, debugger: &mut Debugger, world: &mut World) -> Result<(), Fault> {
        let before_plays = debugger.deeds().first().map(|first| (self.plan.clone(), first.tick));
        let is_of_plays = before_plays.is_some();
        let step = before_plays.or_else(|| self.earlier.last().cloned());
        let left = self.go_to(debugger, world, step.ok_or_else(|| Fault::new("there is nothing to undo"))?)?;
        self.earlier.truncate(self.earlier.len() - usize::from(!is_of_plays));
        self.undone.push(left);
        Ok(())
    }

    /// Makes the change again that was last taken back.
    pub fn redo(&mut self, debugger: &mut Debugger, world: &mut World) -> Result<(), Fault> {
        let step = self.undone.last().cloned().ok_or_else(|| Fault::new("there is nothing to redo"))?;
        let left = self.go_to(debugger, world, step)?;
        self.undone.pop();
        self.earlier.push(left);
        Ok(())
    }

    /// Shows another plan at a frame, and gives the one that it leaves.
    fn go_to(&mut self, debugger: &mut Debugger, world: &mut World, step: (Plan, u32)) -> Result<(Plan, u32), Fault> {
        let ((plan, tick), left) = (step, self.current(debugger));
        debugger.restart(world, self.play(&plan, tick)?, tick);
        self.plan = plan;
        Ok((left, tick))
    }

    /// Plays the same plan with other data, to the same frame.
    pub fn reload(&mut self, engine: &Engine, debugger: &mut Debugger, world: &mut World) -> Result<(), Fault> {
        let (plan, tick) = (self.current(debugger), debugger.tick());
        let engine = engine.for_scenario(&plan.listed)?;
        Battle::new(&engine, &plan.scenario(&engine))?;
        self.engine = engine;
        self.go_to(debugger, world, (plan, tick)).map(drop)
    }

    /// The scenario that plays the debugger's match, with the same hash in every frame.
    pub fn scenario(&self, debugger: &Debugger) -> Scenario {
        self.current(debugger).scenario(&self.engine)
    }

    /// Writes that scenario.
    pub fn save(&self, debugger: &Debugger, path: &Path) -> Result<(), Fault> {
        Draft::holding(path, self.scenario(debugger).to_ron())?.commit()
    }

    /// The scenario's sides and settings. Its lists are not those of [`scenario`](Self::scenario).
    pub fn settings(&self) -> &Scenario {
        &self.plan.listed
    }

    /// The bot that has a side in the frame in hand.
    pub fn bot(&self, debugger: &Debugger, team: Team) -> Option<Name> {
        self.current(debugger).bot_at(debugger.tick(), team)
    }

    /// The listed plays that the tick after the frame in hand will make.
    pub fn waiting(&self, debugger: &Debugger) -> Vec<Waiting> {
        self.current(debugger).waiting(debugger.tick())
    }

    /// How should a side answer what is on the field? Nothing that would be played or changed later counts.
    pub fn question(&self, debugger: &Debugger, team: Team) -> Question {
        let mut plan = self.settled(debugger);
        plan.cut_after(debugger.tick());
        Question::new(self.engine.clone(), plan.scenario(&self.engine), team, debugger.tick())
    }
}
