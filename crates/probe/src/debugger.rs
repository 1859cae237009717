//! Moves through a run by frame, phase and mechanic, and keeps a world at the frame in hand.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;
use std::path::Path;

use crowntick_core::data::Fault;
use crowntick_core::prelude::*;
use crowntick_core::state::State;

use crate::timeline::{Deed, Due, Timeline, give, tick_of};
use crate::{Breakpoint, Change, Comparison, Difference, Run, TickReport, Turn};

/// The most frames that are kept behind the one in hand.
const MEMORY: usize = 20;

/// The place in a run at which someone is looking, with their breakpoints, their seat and the run to compare with.
///
/// Its methods take the world that shows the battle, which must have the same mechanics. To play, call
/// [`prepare`](Self::prepare), [`play_due`](crate::play_due) and [`observe`](Self::observe) for each tick.
#[derive(Resource)]
pub struct Debugger {
    /// Whether time runs.
    pub playing: bool,
    /// What stops it.
    pub breakpoints: Vec<Breakpoint>,
    run: Run,
    ghost: Option<Run>,
    comparison: Option<Comparison>,
    /// The frame that the world holds, and its ghost.
    frame: Frame,
    ghost_frame: Option<Frame>,
    /// The frames that it has just passed through, oldest first.
    earlier: VecDeque<Frame>,
    /// The tick that follows the frame, and the turns of it that are shown.
    inside: Option<(TickReport, Range<usize>)>,
    /// The state before the tick that is due, if a breakpoint needs it.
    watched: Option<State>,
    stopped_by: Option<Breakpoint>,
    revision: u64,
}

impl Debugger {
    /// Stands paused at a run's first frame. Call [`seek`](Self::seek) to put it into a world.
    pub fn new(mut run: Run, ghost: Option<Run>) -> Self {
        run.reach(u32::MAX);
        Self::paused(run, ghost)
    }

    /// The same, but the run is played no further than it has been.
    #[doc(hidden)]
    pub fn paused(mut run: Run, ghost: Option<Run>) -> Self {
        Self {
            playing: false,
            breakpoints: Vec::new(),
            frame: run.frame(0),
            run,
            ghost,
            comparison: None,
            ghost_frame: None,
            earlier: VecDeque::new(),
            inside: None,
            watched: None,
            stopped_by: None,
            revision: 0,
        }
    }

    /// The run.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The run, to read other frames of.
    pub fn run_mut(&mut self) -> &mut Run {
        &mut self.run
    }

    /// The run to compare with.
    pub fn ghost(&self) -> Option<&Run> {
        self.ghost.as_ref()
    }

    /// The number of the frame that the world holds.
    pub fn tick(&self) -> u32 {
        self.frame.tick
    }

    /// The battle as it is shown: at a frame, or after a turn inside the tick that follows it.
    pub fn frame(&self) -> &Frame {
        self.turns().last().map_or(&self.frame, |turn| &turn.frame)
    }

    /// The frames that led here one by one, oldest first. A jump leaves none.
    pub fn earlier(&self) -> impl Iterator<Item = &Frame> {
        self.earlier.iter()
    }

    /// The ghost at the same place.
    pub fn ghost_frame(&self) -> Option<&Frame> {
        self.ghost_frame.as_ref()
    }

    /// The tick that is open, and the places of the turns in hand.
    pub fn inside(&self) -> Option<(&TickReport, Range<usize>)> {
        self.inside.as_ref().map(|(report, shown)| (report, shown.clone()))
    }

    /// The turns in hand: a phase's, one mechanic's, or between ticks none.
    pub fn turns(&self) -> &[Turn] {
        self.inside().map_or(&[], |(report, shown)| &report.turns[shown])
    }

    /// The units that the turns in hand changed, in creation order.
    #[doc(hidden)]
    pub fn changed_units(&self) -> Vec<UnitId> {
        let owners = self.turns().iter().flat_map(|turn| &turn.changes).filter_map(|change| change.unit);
        BTreeSet::from_iter(owners.map(|unit| unit.id)).into_iter().collect()
    }

    /// The breakpoint that stopped the battle here.
    pub fn stopped_by(&self) -> Option<&Breakpoint> {
        self.stopped_by.as_ref()
    }

    /// Goes to a frame, or to the nearest that there is.
    pub fn seek(&mut self, world: &mut World, tick: u32) {
        let tick = self.run.reach(tick);
        if let Some(timeline) = self.run.timeline() {
            timeline.seek(world, None, tick);
        }
        self.arrive(world, tick);
        self.show_waiting(world);
    }

    /// The last frame that there is to see: the last that has been played, or the one after a play that waits there.
    pub fn last_frame(&self) -> u32 {
        let waits = self.run.timeline().is_some_and(|timeline| !timeline.waiting().is_empty());
        self.run.span().end() + u32::from(waits)
    }

    /// The commands that a person has given at this frame, and whose tick has not run.
    pub fn waiting(&self) -> &[Command] {
        self.run.timeline().filter(|timeline| timeline.frontier() == self.tick()).map_or(&[], Timeline::waiting)
    }

    /// The hand and the elixir answer at once, though the world is given a command only with its tick.
    fn show_waiting(&mut self, world: &mut World) {
        let Some(timeline) = self.run.timeline().filter(|_| !self.waiting().is_empty()) else { return };
        give(world, timeline.waiting());
        let Frame { hands, elixir, .. } = Frame::without_units(world);
        timeline.seek(world, None, self.frame.tick);
        (self.frame.hands, self.frame.elixir) = (hands, elixir);
    }

    /// Whether the battle has been played to its end, so that no more frames will come.
    pub fn is_finished(&self) -> bool {
        self.run.timeline().is_none_or(|timeline| timeline.source.is_finished())
    }

    /// Counts the frames, turns and runs that it has shown, for whoever keeps something that was made from one.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn arrive(&mut self, world: &World, tick: u32) {
        // A trace may skip frames, and time must still pass.
        let frame = if self.run.is_trace() { self.run.frame(tick).held_until(tick) } else { Frame::of(world) };
        let left = std::mem::replace(&mut self.frame, frame);
        if left.tick.checked_add(1) == Some(tick) {
            self.earlier.drain(..self.earlier.len().saturating_sub(MEMORY - 1));
            self.earlier.push_back(left);
        } else {
            self.earlier.clear();
        }
        let ghost = self.ghost.as_mut().map(|ghost| ghost.frame(self.frame.recorded_tick()));
        self.ghost_frame = ghost.and_then(|ghost| ghost.as_ghost_of(&self.frame));
        (self.inside, self.stopped_by) = (None, None);
        self.revision += 1;
    }

    /// Plays or pauses. Playing from inside a tick finishes that tick first, so the same breakpoint does not stop it again.
    pub fn set_playing(&mut self, world: &mut World, playing: bool) {
        if playing && self.inside.is_some() {
            self.seek(world, self.tick() + 1);
        }
        self.playing = playing;
    }

    /// Makes the next tick due, if time runs and there is one.
    pub fn prepare(&mut self, world: &mut World) {
        let tick = self.tick();
        self.playing = self.playing && self.run.reach(tick.saturating_add(1)) > tick;
        if let Some(timeline) = self.run.timeline().filter(|_| self.playing) {
            let watches = self.breakpoints.iter().any(|it| matches!(it, Breakpoint::Change(..)));
            self.watched = watches.then(|| State::of(world));
            world.insert_resource(Due(timeline.commands_at(tick).to_vec()));
        }
    }

    /// Takes in the tick that was due. If it hit a breakpoint, stops inside it, at the turn that did.
    pub fn observe(&mut self, world: &mut World) {
        if !self.playing {
            return;
        }
        let ran = self.tick();
        if let Some(timeline) = self.run.timeline().filter(|timeline| !timeline.follows_from_commands(ran + 1)) {
            timeline.seek(world, None, ran + 1);
        }
        self.arrive(world, if self.run.is_trace() { ran + 1 } else { tick_of(world) });
        let changes = self.watched.take().map_or(Vec::new(), |before| Change::between(&before, &State::of(world)));
        let breakpoints = self.breakpoints.clone();
        let hit_in = |turn: &Turn| breakpoints.iter().find(|it| it.is_hit(&turn.events, &turn.changes));
        let between = breakpoints.iter().find(|it| it.is_hit(&self.frame.events, &changes));
        // What befell a unit on the tick that it came or went shows only from inside.
        let may_hide = changes.iter().any(|change| change.field == "exists");
        let stops_inside = (between.is_some() || may_hide)
            && self.enter(world, ran, |it| {
                it.turns.iter().position(|turn| hit_in(turn).is_some()).map(|turn| turn..turn + 1)
            });
        let reached = breakpoints.iter().find(|it| **it == Breakpoint::Tick(ran + 1));
        self.stopped_by = if stops_inside { hit_in(&self.turns()[0]) } else { between.or(reached) }.cloned();
        self.playing = self.stopped_by.is_none();
    }

    /// Opens a tick at the turns that `choose` picks. Returns false, and stays, if there is no such tick or it picks none.
    pub fn enter(
        &mut self,
        world: &mut World,
        tick: u32,
        choose: impl Fn(&TickReport) -> Option<Range<usize>>,
    ) -> bool {
        let open = self.inside.as_ref().filter(|(report, _)| report.tick == tick).map(|(report, _)| choose(report));
        let (report, shown) = match open {
            Some(None) => return false,
            Some(Some(shown)) => (self.inside.take().expect("the tick is open").0, shown),
            None => {
                let Ok(report) = self.run.explain(tick) else { return false };
                let Some(shown) = choose(&report) else { return false };
                self.seek(world, tick);
                (report, shown)
            }
        };
        // With another order of phases, the ghost's same turn is the fair one to show.
        let last = &report.turns[shown.end - 1];
        if let Some(theirs) = self.ghost.as_mut().and_then(|ghost| ghost.explain(tick).ok()) {
            let same = theirs.turns.into_iter().find(|turn| (turn.phase, turn.mechanic) == (last.phase, last.mechanic));
            self.ghost_frame = same.map(|turn| turn.frame).or(self.ghost_frame.take());
        }
        (self.inside, self.playing, self.stopped_by) = (Some((report, shown)), false, None);
        self.revision += 1;
        true
    }

    /// Steps to the next or the previous phase, into the neighbouring tick if need be.
    pub fn step_phase(&mut self, world: &mut World, forward: bool) {
        self.step(world, forward, TickReport::phase_of);
    }

    /// Steps to the next or the previous mechanic. From a whole phase, forward goes to that phase's first.
    pub fn step_mechanic(&mut self, world: &mut World, forward: bool) {
        match self.inside().map(|(_, shown)| shown) {
            Some(shown) if forward && shown.len() > 1 => {
                self.enter(world, self.tick(), |_| Some(shown.start..shown.start + 1));
            }
            _ => self.step(world, forward, |_, turn| turn..turn + 1),
        }
    }

    fn step(&mut self, world: &mut World, forward: bool, around: fn(&TickReport, usize) -> Range<usize>) {
        self.playing = false;
        let tick = self.tick();
        let here = self.inside().map(|(report, shown)| (around(report, shown.start), report.turns.len()));
        let (tick, turn) = match (here, forward) {
            (Some((shown, all)), true) if shown.end < all => (Some(tick), Some(shown.end)),
            (Some(_), true) => (Some(tick + 1), Some(0)),
            (None, true) => (Some(tick), Some(0)),
            (Some((shown, _)), false) if shown.start > 0 => (Some(tick), Some(shown.start - 1)),
            (_, false) => (tick.checked_sub(1), None),
        };
        let choose = |report: &TickReport| Some(around(report, turn.or(report.turns.len().checked_sub(1))?));
        if !tick.is_some_and(|tick| self.enter(world, tick, choose)) && self.inside.is_some() {
            self.seek(world, tick.unwrap_or(0));
        }
    }

    /// The comparison with the ghost, which is made when it is first asked for. A battle that a person plays has none.
    pub fn comparison(&mut self) -> Option<&Comparison> {
        if self.comparison.is_none() && !self.has_seat() {
            self.comparison = Comparison::of(&mut self.run, self.ghost.as_mut()?).ok();
        }
        self.comparison.as_ref()
    }

    /// Goes to the turn that made a difference, or as near to it as the sources tell.
    pub fn show(&mut self, world: &mut World, difference: &Difference) {
        let culprit = |turn: &Turn| Some((turn.phase, turn.mechanic)) == difference.phase.zip(difference.mechanic);
        let choose = |report: &TickReport| report.turns.iter().position(culprit).map(|turn| turn..turn + 1);
        self.playing = false;
        if !difference.tick.is_some_and(|tick| self.enter(world, tick, choose)) {
            self.seek(world, difference.frame);
        }
    }

    /// All that a person has done, oldest first.
    pub fn deeds(&self) -> &[Deed] {
        self.run.timeline().map_or(&[], |timeline| &timeline.deeds)
    }

    /// Whether a person has taken either seat.
    pub fn has_seat(&self) -> bool {
        !self.deeds().is_empty()
    }

    /// Whether a person has taken this seat.
    pub fn is_seated(&self, team: Team) -> bool {
        self.deeds().iter().any(|deed| deed.team == team)
    }

    /// Takes a side over from this frame on, in place of its bot and its listed commands.
    pub fn take_seat(&mut self, world: &mut World, team: Team) {
        _ = self.branch(world, team, None);
    }

    /// Gives a person's action at this frame. It shows in the next. Whatever had been played past this frame is forgotten.
    pub fn act(&mut self, world: &mut World, team: Team, action: Action) -> Result<(), Refusal> {
        let tick = self.tick();
        let Some(timeline) = self.run.timeline().filter(|it| tick < it.frontier() || !it.source.is_finished()) else {
            return Err(Refusal::GAME_OVER);
        };
        // A refused action must not cost the frames that lie ahead.
        if tick < timeline.frontier() {
            world.resource::<ActiveGame>().0.check(world, team, action)?;
        }
        self.branch(world, team, Some(action))
    }

    fn branch(&mut self, world: &mut World, team: Team, action: Option<Action>) -> Result<(), Refusal> {
        let tick = self.tick();
        let timeline = self.run.timeline_mut().ok_or(Refusal::GAME_OVER)?;
        timeline.branch(Deed { tick, team, action })?;
        self.show_waiting(world);
        (self.comparison, self.inside) = (None, None);
        self.revision += 1;
        Ok(())
    }

    /// Writes the replay of all that has been played.
    pub fn save_replay(&self, path: &Path) -> Result<(), Fault> {
        self.run.timeline().ok_or_else(|| Fault::new("a trace has no commands, so no replay"))?.source.save_replay(path)
    }

    /// Pauses at a frame of another run, which is played no further than that. The ghost and the breakpoints stay.
    pub fn restart(&mut self, world: &mut World, run: Run, tick: u32) {
        (self.run, self.comparison, self.playing) = (run, None, false);
        self.seek(world, tick);
        self.earlier.clear();
    }

    /// Takes the same battles under other data, and plays them again to the same place, with a person's plays.
    pub fn replace(&mut self, world: &mut World, mut run: Run, ghost: Option<Run>) {
        let (tick, shown) = (self.tick(), self.turns().iter().map(|it| (it.phase, it.mechanic)).collect::<Vec<_>>());
        match run.timeline_mut() {
            Some(timeline) if self.has_seat() => timeline.redo(self.deeds()),
            _ => _ = run.reach(u32::MAX),
        }
        (self.run, self.ghost, self.comparison) = (run, ghost, None);
        self.seek(world, tick);
        if !shown.is_empty() {
            let same = |turn: &Turn| shown.contains(&(turn.phase, turn.mechanic));
            self.enter(world, tick, |it| Some(it.turns.iter().position(same)?..it.turns.iter().rposition(same)? + 1));
        }
    }
}
