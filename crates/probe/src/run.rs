//! A battle or a trace, readable at any frame.

use std::any::Any;
use std::ops::{Range, RangeInclusive};

use crowntick_core::Budget;
use crowntick_core::data::Fault;
use crowntick_core::frame::Board;
use crowntick_core::prelude::*;

use crate::timeline::{Timeline, give};
use crate::timing::Stopwatch;
use crate::{Source, TickReport, Timings};

/// The frames of one battle. It is played as far as it is read, and keeps checkpoints to go back to.
pub struct Run {
    name: String,
    board: Board,
    content: Content,
}

enum Content {
    Battle(Box<Played>),
    Trace { frames: Vec<Frame>, events: Vec<(u32, BattleEvent)> },
}

struct Played {
    timeline: Timeline,
    /// A world to read frames in, and the frame that it holds.
    scratch: World,
    at: Option<u32>,
}

impl Played {
    fn seek(&mut self, tick: u32) -> &mut World {
        self.timeline.seek(&mut self.scratch, self.at.replace(tick), tick);
        &mut self.scratch
    }
}

impl Run {
    /// A battle, which is called `name` in messages. Each call of `open` must give it afresh, at its first frame.
    #[doc(hidden)]
    pub fn battle<S: Source + 'static>(name: &str, open: impl Fn() -> S + Send + Sync + 'static) -> Self {
        let timeline = Timeline::new(Box::new(move || Box::new(open())));
        let (world, scratch) = (timeline.source.world(), timeline.source.blank_world());
        let board = world.resource::<ActiveGame>().0.board(world);
        Self { name: name.into(), board, content: Content::Battle(Played { timeline, scratch, at: None }.into()) }
    }

    /// Recorded frames, in the order of their ticks.
    pub fn trace(name: &str, board: Board, frames: Vec<Frame>) -> Result<Self, Fault> {
        if frames.is_empty() {
            return Err(Fault::new(format!("{name}: the trace holds no whole frame")));
        }
        let events = frames.iter().flat_map(|frame| frame.events.iter().map(|event| (frame.tick, event.clone())));
        Ok(Self { name: name.into(), board, content: Content::Trace { events: events.collect(), frames } })
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Calls it something else.
    #[doc(hidden)]
    pub fn rename(&mut self, name: String) {
        self.name = name;
    }

    /// The terrain.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether it has only frames, and so no state, phases or seats.
    pub fn is_trace(&self) -> bool {
        self.timeline().is_none()
    }

    /// Whether another program recorded it.
    #[doc(hidden)]
    pub fn is_foreign(&self) -> bool {
        matches!(&self.content, Content::Trace { frames, .. } if frames[0].is_foreign())
    }

    /// Plays on to a frame or to the end, and gives the nearest frame that there is.
    pub fn reach(&mut self, tick: u32) -> u32 {
        if let Content::Battle(played) = &mut self.content {
            played.timeline.extend(tick);
        }
        tick.clamp(*self.span().start(), *self.span().end())
    }

    /// The frames that have been played.
    pub fn span(&self) -> RangeInclusive<u32> {
        match &self.content {
            Content::Battle(played) => played.timeline.first..=played.timeline.frontier(),
            Content::Trace { frames, .. } => frames[0].tick..=frames[frames.len() - 1].tick,
        }
    }

    /// The events of those frames, each with the frame that shows it.
    pub fn events(&self) -> &[(u32, BattleEvent)] {
        match &self.content {
            Content::Battle(played) => &played.timeline.events,
            Content::Trace { events, .. } => events,
        }
    }

    /// A frame, or the nearest that there is.
    pub fn frame(&mut self, tick: u32) -> Frame {
        let tick = self.reach(tick);
        match &mut self.content {
            Content::Battle(played) => Frame::of(played.seek(tick)),
            Content::Trace { frames, .. } => frames[frames.partition_point(|frame| frame.tick <= tick) - 1].clone(),
        }
    }

    /// A world that holds a frame, or the nearest that there is. A trace has none.
    pub fn world(&mut self, tick: u32) -> Option<&World> {
        let tick = self.reach(tick);
        self.played().ok().map(|played| &*played.seek(tick))
    }

    /// What each turn of a tick did.
    pub fn explain(&mut self, tick: u32) -> Result<TickReport, Fault> {
        self.played()?;
        if self.reach(tick.saturating_add(1)) <= tick || tick < *self.span().start() {
            let (last, first, name) = (self.reach(u32::MAX), *self.span().start(), &self.name);
            self.soundness()?;
            let choice = if last > first {
                format!("choose a tick from {first} to {}", last - 1)
            } else {
                "it runs no tick".into()
            };
            return Err(Fault::new(format!(
                "{name} runs from frame {first} to frame {last}, so it has no tick {tick}: {choice}"
            )));
        }
        let played = self.played()?;
        played.seek(tick);
        played.at = Some(tick + 1).filter(|&next| played.timeline.follows_from_commands(next));
        Ok(TickReport::record(&mut played.scratch, played.timeline.commands_at(tick)))
    }

    /// The schedule, timed over those of these ticks that the battle has.
    pub fn timings(&mut self, ticks: Range<u32>) -> Result<Timings, Fault> {
        let (from, to) = (self.reach(ticks.start), self.reach(ticks.end));
        self.soundness()?;
        let played = self.played()?;
        let mut stopwatch = Stopwatch::new(played.seek(from));
        for _ in 0..Stopwatch::LAPS {
            played.seek(from);
            for tick in from..to {
                if !played.timeline.follows_from_commands(tick) {
                    played.timeline.seek(&mut played.scratch, None, tick);
                }
                give(&mut played.scratch, played.timeline.commands_at(tick));
                stopwatch = stopwatch.time_tick(&mut played.scratch);
            }
            played.at = None;
            stopwatch.end_lap();
        }
        Ok(stopwatch.read(&played.scratch, from..to))
    }

    /// The battle behind it, as far as it has been played, if that is an `S`.
    #[doc(hidden)]
    pub fn source<S: Source>(&self) -> Option<&S> {
        (&*self.timeline()?.source as &dyn Any).downcast_ref()
    }

    /// The same battle afresh, at its first frame and with no person in a seat.
    #[doc(hidden)]
    pub fn opening<S: Source>(&self) -> Option<Box<S>> {
        ((self.timeline()?.open)() as Box<dyn Any>).downcast().ok()
    }

    /// Fails if a mod has run away in the frames that have been played.
    #[doc(hidden)]
    pub fn soundness(&self) -> Result<(), Fault> {
        self.timeline().and_then(|timeline| Budget::fault(timeline.source.world())).map_or(Ok(()), Err)
    }

    fn played(&mut self) -> Result<&mut Played, Fault> {
        match &mut self.content {
            Content::Battle(played) => Ok(played),
            Content::Trace { .. } => Err(Fault::new(format!(
                "{} is a trace, which holds frames and no phases: use the battle's scenario, replay or snapshot",
                self.name
            ))),
        }
    }

    pub(crate) fn timeline(&self) -> Option<&Timeline> {
        match &self.content {
            Content::Battle(played) => Some(&played.timeline),
            Content::Trace { .. } => None,
        }
    }

    /// The timeline, to rewrite.
    pub(crate) fn timeline_mut(&mut self) -> Option<&mut Timeline> {
        let played = self.played().ok()?;
        played.at = None;
        Some(&mut played.timeline)
    }
}
