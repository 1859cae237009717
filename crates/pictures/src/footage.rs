//! Frames, one after another, from any file that has them.

use std::path::Path;

use crowntick_battle::Trace;
use crowntick_battle::prelude::*;
use crowntick_battle::stored::Playable;
use crowntick_core::frame::Board;
use crowntick_files::in_file;

use crate::Ground;

/// A source of frames, which stands at one of them and moves forward.
pub enum Footage {
    /// A battle, which plays as it goes.
    Battle(Box<Battle>),
    /// A trace or another program's recording, and the ticks by which it stands past its first frame.
    Trace(Box<Trace>, usize),
}

impl Footage {
    /// Opens a scenario, a raid, a replay, a snapshot, a trace or a recording at its first frame.
    pub fn open(engine: &Engine, path: impl AsRef<Path>) -> Result<Self, Fault> {
        let path = path.as_ref();
        if Trace::is_trace(path) {
            return Ok(Self::Trace(Trace::open(Some(engine), path, None)?.into(), 0));
        }
        let battle = Playable::load(path)?.battle(engine);
        battle.map(Self::from).map_err(|fault| in_file(path, fault))
    }

    /// The terrain.
    pub fn board(&self) -> Board {
        match self {
            Self::Battle(battle) => battle.board(),
            Self::Trace(trace, _) => trace.board().clone(),
        }
    }

    /// The tick that it stands at.
    pub fn tick(&self) -> u32 {
        match self {
            Self::Battle(battle) => battle.tick(),
            Self::Trace(trace, ticks) => trace.frames()[0].tick + *ticks as u32,
        }
    }

    /// The frame that it stands at.
    pub fn frame(&self) -> Frame {
        match self {
            Self::Battle(battle) => battle.frame(),
            Self::Trace(trace, _) => {
                let (frames, tick) = (trace.frames(), self.tick());
                frames[frames.partition_point(|frame| frame.tick <= tick) - 1].clone().held_until(tick)
            }
        }
    }

    /// Moves on a tick. Returns false, and does nothing, at the end.
    pub fn step(&mut self) -> bool {
        let tick = self.tick();
        match self {
            Self::Battle(battle) => battle.step(),
            Self::Trace(trace, ticks) => {
                let has_more = trace.frames().last().is_some_and(|last| tick < last.tick);
                *ticks += usize::from(has_more);
                has_more
            }
        }
    }

    /// Steps until frame `tick`, or until the end.
    pub fn run_to(&mut self, tick: u32) {
        while self.tick() < tick && self.step() {}
    }

    /// The tiles on which the most restricted card in a team's hand may go now. A trace cannot tell.
    pub fn ground(&self, team: Team) -> Option<Ground> {
        let Self::Battle(battle) = self else { return None };
        let (world, board, frame) = (battle.world(), battle.board(), battle.frame());
        let game = world.resource::<ActiveGame>().0;
        let cards = frame.hands[team.index()].slots.iter().flatten();
        let grounds =
            cards.map(|card| Ground::survey(&board, |at| game.check_ground(world, team, card.name, at).is_ok()));
        grounds.filter(|ground| ground.legal_tiles() > 0).min_by_key(Ground::legal_tiles)
    }

    /// What stopped its battle, if a mod ran away.
    #[doc(hidden)]
    pub fn fault(&self) -> Option<Fault> {
        if let Self::Battle(battle) = self { battle.fault() } else { None }
    }

    /// What to tell the user about the file, if anything.
    pub fn warning(&self) -> Option<&str> {
        if let Self::Trace(trace, _) = self { trace.warning() } else { None }
    }
}

impl From<Battle> for Footage {
    fn from(battle: Battle) -> Self {
        Self::Battle(Box::new(battle))
    }
}
