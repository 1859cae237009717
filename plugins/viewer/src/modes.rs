//! Going from one mode to another, and what the sandbox's keys and buttons do.

use crowntick_core::data::Fault;
use crowntick_core::prelude::*;
use crowntick_probe::{Debugger, Mode};
use crowntick_sandbox::{Change, Item, Sandbox, Thing, Trials};

use crate::desk::View;
use crate::lens::Framing;
use crate::workshop::{Job, Workshop};

impl View<'_> {
    /// Goes to a mode, or says why it cannot.
    pub fn enter(&mut self, mode: Mode) {
        if let Err(fault) = self.try_to_enter(mode) {
            self.desk.tell(fault);
        }
    }

    pub fn try_to_enter(&mut self, mode: Mode) -> Result<(), Fault> {
        match mode {
            _ if mode == self.desk.mode => return Ok(()),
            Mode::Debugger => {}
            Mode::Play if self.debugger.run().is_trace() => {
                return Err(Fault::new("a recording holds only frames: open its scenario or its replay to play"));
            }
            Mode::Play => {
                // Only the attacker of a raid has cards.
                let hands = &self.debugger.frame().hands;
                let team = Some(self.own_side()).filter(|team| !hands[team.index()].slots.is_empty());
                self.desk.bottom = team.unwrap_or(self.own_side().enemy());
                if !self.debugger.is_seated(self.desk.bottom) {
                    self.debugger.take_seat(self.world, self.desk.bottom);
                }
            }
            Mode::Sandbox => {
                if self.desk.workshop.is_none() {
                    let sandbox = Sandbox::open(&self.desk.engine, self.debugger, self.world)?;
                    self.desk.trials = Trials::new(sandbox.engine());
                    self.desk.workshop = Some(Workshop::new(sandbox));
                }
                self.debugger.playing = false;
            }
        }
        if mode != Mode::Debugger && self.debugger.inside().is_some() {
            self.debugger.seek(self.world, self.debugger.tick());
        }
        if mode == Mode::Play {
            (self.desk.framing, self.desk.pinned) = (Framing::WHOLE, None);
        }
        (self.desk.mode, self.desk.held) = (mode, None);
        self.desk.restage(self.debugger);
        Ok(())
    }

    /// The side that the keys play for.
    pub fn own_side(&self) -> Team {
        let bottom = self.desk.bottom;
        [bottom, bottom.enemy()].into_iter().find(|&team| self.debugger.is_seated(team)).unwrap_or(bottom)
    }

    /// Rewrites the sandbox's match, and tells of a fault. Returns whether it did.
    pub fn rewrite(&mut self, act: impl FnOnce(&mut Sandbox, &mut Debugger, &mut World) -> Result<(), Fault>) -> bool {
        let Some(workshop) = self.desk.sandbox() else { return false };
        let done = act(&mut workshop.sandbox, self.debugger, self.world);
        match &done {
            Ok(()) => {
                workshop.forget_answer();
                (self.desk.notes, self.desk.notice) = Default::default();
            }
            Err(fault) => self.desk.tell(fault),
        }
        done.is_ok()
    }

    pub fn change(&mut self, change: Change) -> bool {
        self.rewrite(|sandbox, debugger, world| sandbox.change(debugger, world, change))
    }

    /// Picks something from the shelf, in place of any card of a hand.
    pub fn take_from_shelf(&mut self, item: Item) {
        self.desk.held = None;
        self.desk.sandbox().into_iter().for_each(|workshop| workshop.picked = Some(item));
    }

    /// What the pointer is on. A play that waits lies over the units.
    pub fn thing_at(&self, spot: crowntick_scene::Spot) -> Option<Thing> {
        let (stage, listed) = (&self.desk.stage, self.desk.workshop.as_ref()?.sandbox.waiting(self.debugger).len());
        let is_near = |at: Point| (stage.spot(at) - spot).length() < 0.9;
        let mut waiting = self.desk.notes.waiting.last().into_iter().flatten().take(listed);
        let index = waiting.position(|play| is_near(play.at) || play.units.iter().any(|unit| is_near(unit.position())));
        index.map(Thing::Waiting).or_else(|| stage.unit_at(self.debugger.frame(), spot).map(Thing::Unit))
    }

    /// Deletes what is under the pointer, or else the pinned unit.
    pub fn delete(&mut self) {
        let under = self.desk.pointer.and_then(|spot| self.thing_at(spot));
        match under.or(self.desk.pinned.map(Thing::Unit)) {
            Some(thing) if self.change(Change::Remove(thing)) => self.desk.pinned = None,
            Some(_) => {}
            None => self.desk.tell("Point at what you want to delete"),
        }
    }

    /// Starts the search for a side's answer to the frame in hand.
    pub fn ask(&mut self, team: Team) {
        self.debugger.playing = false;
        let Some(workshop) = self.desk.sandbox() else { return };
        let mut question = workshop.sandbox.question(self.debugger, team);
        (question.counter.goal, question.counter.cards) = (workshop.goal, workshop.cards);
        workshop.forget_answer();
        (workshop.search_job, workshop.shows_counter, workshop.picked) = (Some(Job::start(question)), true, None);
        self.desk.folded[1] = false;
    }

    /// Takes in the answer of a search that has ended.
    pub fn listen(&mut self) {
        let Some(workshop) = &mut self.desk.workshop else { return };
        let Some(result) = workshop.search_job.as_mut().and_then(Job::poll) else { return };
        workshop.search_job = None;
        match result {
            Ok(answer) => workshop.answer = Some(answer),
            Err(fault) => self.desk.tell(fault),
        }
    }

    /// Lists the plays of the defence in hand, and lets time run.
    pub fn follow_answer(&mut self) {
        let Some(Workshop { answer: Some(answer), chosen, .. }) = self.desk.sandbox() else { return };
        let (since, scenario) = (answer.since, answer.answers[*chosen].scenario.clone());
        self.pause_at(since);
        self.debugger.playing = self.change(Change::Follow(scenario.into()));
    }

    pub fn pause_at(&mut self, tick: u32) {
        self.debugger.playing = false;
        self.debugger.seek(self.world, tick);
    }
}
