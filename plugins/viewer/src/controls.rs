//! What keys, buttons and clicks do.

use bevy::prelude::{In, Time, Virtual};
use bevy_egui::egui::Vec2;
use crowntick_core::prelude::*;
use crowntick_probe::{Breakpoint, Control, Difference, Mode};
use crowntick_sandbox::{Change, Sandbox};
use crowntick_scene::Overlay;

use crate::desk::{Held, Tab, View};
use crate::lens::Framing;
use crate::workshop::first_free;

const SECOND: u32 = 1000 / TICK_MS as u32;
const SPEEDS: std::ops::RangeInclusive<f32> = 0.125..=16.0;

pub(crate) fn obey(In(controls): In<Vec<Control>>, world: &mut World) {
    View::with(world, |view| controls.into_iter().for_each(|control| view.obey(control)));
}

pub(crate) fn overlay(name: &str) -> Overlay {
    Overlay::ALL.into_iter().find(|overlay| overlay.name() == name).expect("the list of keys names overlays that exist")
}

impl View<'_> {
    pub fn obey(&mut self, control: Control) {
        let (tick, first) = (self.debugger.tick(), *self.debugger.run().span().start());
        if let Some(mode) = mode_of(control).filter(|&mode| mode != self.desk.mode) {
            // A slip of the finger must not show a player the other hand.
            if self.desk.mode == Mode::Play {
                return;
            }
            self.enter(mode);
            if self.desk.mode != mode {
                return;
            }
        }
        match control {
            Control::Enter(mode) => self.enter(mode),
            Control::PlayOrPause => self.debugger.set_playing(self.world, !self.debugger.playing),
            // From inside a tick, the frame before it is one step back.
            Control::Tick { forward: false } if self.debugger.inside().is_some() => self.pause_at(tick),
            Control::Tick { forward } => self.pause_at(tick.saturating_add_signed(if forward { 1 } else { -1 })),
            Control::Second { forward: true } => self.debugger.seek(self.world, tick.saturating_add(SECOND)),
            Control::Second { forward: false } => self.debugger.seek(self.world, tick.saturating_sub(SECOND)),
            Control::Edge { forward } => self.pause_at(if forward { self.debugger.last_frame() } else { first }),
            Control::Speed { up } => {
                let speed = (self.speed() * if up { 2.0 } else { 0.5 }).clamp(*SPEEDS.start(), *SPEEDS.end());
                self.world.resource_mut::<Time<Virtual>>().set_relative_speed(speed);
            }
            Control::Phase { .. }
            | Control::Mechanic { .. }
            | Control::TakeSeat
            | Control::Slot(_)
            | Control::Ability
                if self.debugger.run().is_trace() =>
            {
                self.desk.tell("A trace holds only frames. Open the scenario or the replay to step or to play");
            }
            Control::Phase { forward } => self.debugger.step_phase(self.world, forward),
            Control::Mechanic { forward } => self.debugger.step_mechanic(self.world, forward),
            Control::FirstDifference => self.show_first_difference(),
            Control::BreakHere => {
                self.toggle(self.desk.pinned.map_or(Breakpoint::Tick(tick), |unit| Breakpoint::Death(Some(unit))));
            }
            Control::Overlay(name) => self.desk.overlays.toggle(overlay(name)),
            Control::Flip | Control::TakeSeat if self.desk.mode == Mode::Play => {}
            Control::Flip => {
                (self.desk.bottom, self.desk.framing.pan) = (self.desk.bottom.enemy(), Vec2::ZERO);
                self.desk.restage(self.debugger);
            }
            Control::TakeSeat => {
                self.debugger.take_seat(self.world, self.desk.bottom);
                self.desk.tell(format!("You play {}: pick a card, then click the board", self.desk.bottom));
            }
            Control::Slot(slot) => self.pick(self.own_side(), slot),
            Control::Ability => {
                let team = self.own_side();
                let abilities = &self.debugger.frame().hands[team.index()].abilities;
                match abilities.iter().find(|ability| ability.ready).or(abilities.first()) {
                    Some(&ability) => _ = self.act(team, Action::Ability { card: ability.card }),
                    None => self.desk.tell(format!("{team} has no unit with an ability on the field")),
                }
            }
            Control::SaveReplay => self.save(),
            Control::Search => {
                self.desk.folded[0] = false;
                self.desk.sandbox().into_iter().for_each(|workshop| workshop.wants_search_focus = true);
            }
            Control::OtherSide => self.desk.sandbox().into_iter().for_each(|it| it.team = it.team.enemy()),
            Control::Delete | Control::Clear | Control::Undo | Control::Redo if self.desk.mode != Mode::Sandbox => {}
            Control::Delete => self.delete(),
            Control::Clear => _ = self.change(Change::Clear),
            Control::Undo => _ = self.rewrite(Sandbox::undo),
            Control::Redo => _ = self.rewrite(Sandbox::redo),
            Control::Counter => self.ask(self.desk.bottom),
            Control::Fold { right } => self.desk.folded[usize::from(right)] ^= true,
            Control::Release if self.desk.shows_help => self.desk.shows_help = false,
            Control::Release if self.is_holding() => self.let_go(),
            Control::Release => (self.desk.pinned, self.desk.framing) = (None, Framing::WHOLE),
            Control::NextTab if let Some(workshop) = self.desk.sandbox() => workshop.shows_counter ^= true,
            Control::NextTab => self.desk.tab = Tab::ALL[(self.desk.tab as usize + 1) % Tab::ALL.len()].0,
            Control::Performance => crate::performance::toggle(self.world),
            Control::Help => self.desk.shows_help ^= true,
        }
        if matches!(control, Control::Phase { .. } | Control::Mechanic { .. }) && self.desk.tab != Tab::Queues {
            self.desk.tab = Tab::Changes;
        }
    }

    pub fn speed(&self) -> f32 {
        self.world.resource::<Time<Virtual>>().relative_speed()
    }

    pub fn toggle(&mut self, breakpoint: Breakpoint) {
        match self.debugger.breakpoints.iter().position(|other| *other == breakpoint) {
            Some(index) => _ = self.debugger.breakpoints.remove(index),
            None => self.debugger.breakpoints.push(breakpoint),
        }
    }

    fn show_first_difference(&mut self) {
        match self.debugger.comparison().map(|comparison| comparison.first.clone()) {
            Some(Some(first)) => self.show(&first),
            Some(None) => self.desk.tell("The two runs are the same"),
            None => {}
        }
        self.desk.tab = Tab::Compare;
    }

    pub fn show(&mut self, difference: &Difference) {
        self.debugger.show(self.world, difference);
        self.desk.pinned = difference.fields[0].unit.map(|unit| unit.id).or(self.desk.pinned);
    }

    pub fn is_holding(&mut self) -> bool {
        self.desk.held.is_some() || self.desk.sandbox().is_some_and(|it| it.picked.is_some() || it.dragged.is_some())
    }

    pub fn let_go(&mut self) {
        (self.desk.held, self.desk.is_carrying) = (None, false);
        self.desk.sandbox().into_iter().for_each(|workshop| (workshop.picked, workshop.dragged) = (None, None));
    }

    /// Lifts a card, or puts it back.
    pub fn pick(&mut self, team: Team, slot: usize) {
        let card = self.debugger.frame().hands[team.index()].slots.get(slot).copied().flatten();
        let held = card.filter(|_| !self.debugger.run().is_trace()).map(|card| Held { team, slot, card: card.name });
        let held = held.filter(|&held| self.desk.held != Some(held));
        self.let_go();
        self.desk.held = held;
    }

    /// Gives an action, which takes the seat if need be. Returns whether it was accepted.
    pub fn act(&mut self, team: Team, action: Action) -> bool {
        let (was_seated, card) = (self.debugger.is_seated(team), action.card());
        let done = self.debugger.act(self.world, team, action);
        match done {
            Err(refusal) if self.desk.mode == Mode::Play => self.desk.tell(format!("No {card}: {}", refusal.meaning())),
            Err(refusal) => self.desk.tell(format!("{card} is refused: {refusal}")),
            Ok(()) if !was_seated => self.desk.tell(format!("You play {team} from here on")),
            Ok(()) if !self.debugger.playing => self.desk.tell(format!("{card} acts in the next tick")),
            Ok(()) => {}
        }
        if let Some(workshop) = self.desk.workshop.as_mut().filter(|_| done.is_ok()) {
            workshop.forget_answer();
        }
        done.is_ok()
    }

    /// Saves the sandbox's scenario, and in the other modes the replay.
    fn save(&mut self) {
        let saved = match &self.desk.workshop {
            Some(workshop) if self.desk.mode == Mode::Sandbox => workshop.save(self.debugger, &mut self.desk.scenario),
            _ => {
                let path = self.desk.replay.get_or_insert_with(|| first_free("replay"));
                self.debugger.save_replay(path).map(|()| format!("Saved {}", path.display()))
            }
        };
        self.desk.tell(saved.unwrap_or_else(|fault| fault.to_string()));
    }
}

/// The mode that a control goes to before it acts, if it belongs to one.
fn mode_of(control: Control) -> Option<Mode> {
    match control {
        Control::Phase { .. } | Control::Mechanic { .. } | Control::FirstDifference => Some(Mode::Debugger),
        Control::BreakHere => Some(Mode::Debugger),
        Control::Search | Control::Counter => Some(Mode::Sandbox),
        _ => None,
    }
}
