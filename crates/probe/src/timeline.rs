//! A battle that is played once, and can then be restored at any frame.
//!
//! Only the source asks bots. Every other world is given the commands that the source accepted, so even a bot with a
//! memory, which no fork copies, plays the same battle after a seek.

use std::any::Any;
use std::path::Path;

use crowntick_core::data::Fault;
use crowntick_core::prelude::*;
use crowntick_core::state;

/// Ticks between two checkpoints. A seek plays at most this many, and each checkpoint is a world.
const INTERVAL: u32 = 250;

/// A battle that plays itself, with its listed commands and its bots.
pub trait Source: Any + Send + Sync {
    /// Its world.
    fn world(&self) -> &World;
    /// An empty world with the same mechanics.
    fn blank_world(&self) -> World;
    /// Runs a tick. Returns false, and does nothing, once it is finished.
    fn step(&mut self) -> bool;
    /// Whether it has no tick left to run.
    fn is_finished(&self) -> bool;
    /// Whether something other than a tick and its commands has made the frame that it holds.
    fn is_edited(&self) -> bool {
        false
    }
    /// The commands that it has accepted.
    fn commands(&self) -> &[Command];
    /// Leaves a side to a person from now on.
    fn vacate(&mut self, team: Team);
    /// Gives a person's action.
    fn act(&mut self, team: Team, action: Action) -> Result<(), Refusal>;
    /// Writes the replay of the battle so far.
    fn save_replay(&self, path: &Path) -> Result<(), Fault>;
}

pub(crate) type Opener = Box<dyn Fn() -> Box<dyn Source> + Send + Sync>;

/// What a person did at a tick.
#[derive(Clone, Copy)]
pub struct Deed {
    /// When.
    pub tick: u32,
    /// For which side.
    pub team: Team,
    /// An action, or with none, the taking of the seat.
    pub action: Option<Action>,
}

/// The commands of the tick that a world is to run next.
#[derive(Resource)]
pub(crate) struct Due(pub Vec<Command>);

/// Runs the tick that a [`Debugger`](crate::Debugger) has prepared in this world, if it has.
pub fn play_due(world: &mut World) {
    if let Some(Due(commands)) = world.remove_resource() {
        give(world, &commands);
        crowntick_core::TickSchedule::tick(world);
    }
}

pub(crate) fn give(world: &mut World, commands: &[Command]) {
    let game = world.resource::<ActiveGame>().0;
    for command in commands {
        // The source accepted it in the same state. Only a mechanic with undeclared state could now refuse it.
        _ = game.accept(world, command.team, command.action);
    }
}

pub(crate) fn tick_of(world: &World) -> u32 {
    world.resource::<Clock>().tick
}

pub(crate) struct Timeline {
    pub open: Opener,
    pub source: Box<dyn Source>,
    pub first: u32,
    /// The commands that a snapshot brought, which its state already shows.
    inherited: usize,
    /// Oldest first. Each edited frame has one, since no command leads to it.
    checkpoints: Vec<World>,
    pub deeds: Vec<Deed>,
    pub events: Vec<(u32, BattleEvent)>,
}

impl Timeline {
    pub fn new(open: Opener) -> Self {
        let source = open();
        let (first, inherited) = (tick_of(source.world()), source.commands().len());
        let mut timeline = Self { open, source, first, inherited, checkpoints: vec![], deeds: vec![], events: vec![] };
        timeline.keep_checkpoint();
        timeline
    }

    /// The last frame that has been played.
    pub fn frontier(&self) -> u32 {
        tick_of(self.source.world())
    }

    fn keep_checkpoint(&mut self) {
        let mut world = self.source.blank_world();
        state::fork(self.source.world(), &mut world).expect("the source built the same schedule");
        self.checkpoints.push(world);
    }

    /// Plays on to a frame, or to the end.
    pub fn extend(&mut self, tick: u32) {
        while self.frontier() < tick && self.source.step() {
            let now = self.frontier();
            self.events.extend(self.source.world().resource::<Events>().iter().map(|event| (now, event.clone())));
            if (now - self.first).is_multiple_of(INTERVAL) || self.source.is_edited() {
                self.keep_checkpoint();
            }
        }
    }

    pub fn commands_at(&self, tick: u32) -> &[Command] {
        let all = &self.source.commands()[self.inherited..];
        &all[all.partition_point(|it| it.tick < tick)..all.partition_point(|it| it.tick <= tick)]
    }

    /// The last checkpoint at or before a frame.
    fn checkpoint(&self, tick: u32) -> &World {
        &self.checkpoints[self.checkpoints.partition_point(|world| tick_of(world) <= tick) - 1]
    }

    /// Whether a world that has ticked into this frame holds it, as it does unless the frame was edited.
    pub fn follows_from_commands(&self, tick: u32) -> bool {
        tick_of(self.checkpoint(tick)) != tick
    }

    /// The commands that a person has given at the last frame, whose tick has not run.
    pub fn waiting(&self) -> &[Command] {
        self.commands_at(self.frontier())
    }

    /// Puts a frame that has been played into a world. `from` is the frame that it holds, if it holds one of this battle.
    pub fn seek(&self, world: &mut World, from: Option<u32>, tick: u32) {
        let checkpoint = self.checkpoint(tick);
        if !from.is_some_and(|from| (tick_of(checkpoint)..=tick).contains(&from)) {
            state::fork(checkpoint, world).expect("the source built the same schedule");
        }
        for now in tick_of(world)..tick {
            give(world, self.commands_at(now));
            crowntick_core::tick(world);
        }
    }

    /// Does a deed at its tick, and forgets whatever came after that tick.
    pub fn branch(&mut self, deed: Deed) -> Result<(), Refusal> {
        if deed.tick < self.frontier() {
            let mut kept = std::mem::take(&mut self.deeds);
            kept.retain(|earlier| earlier.tick < deed.tick);
            self.source = (self.open)();
            self.checkpoints.truncate(1);
            self.events.clear();
            self.redo(&kept);
        }
        self.extend(deed.tick);
        if deed.action.is_none() || !self.deeds.iter().any(|earlier| earlier.team == deed.team) {
            self.source.vacate(deed.team);
        }
        deed.action.map_or(Ok(()), |action| self.source.act(deed.team, action))?;
        self.deeds.push(deed);
        Ok(())
    }

    /// Does a person's deeds again. Under other data some may be refused, and those are dropped.
    pub fn redo(&mut self, deeds: &[Deed]) {
        deeds.iter().for_each(|&deed| _ = self.branch(deed));
    }
}
