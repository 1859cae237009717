//! Bots, and what they see.
#![deny(clippy::float_arithmetic)]

mod aim;
mod knowledge;
mod placing;
mod random;
mod sandbox;
mod scripted;
mod search;
mod situation;
mod trial;

use std::sync::Arc;

use crowntick_core::frame::HandView;
use crowntick_core::state::digest;

use self::knowledge::Lore;
use crate::TileMask;
use crate::prelude::*;

/// Plays for one side.
///
/// A fork or a loaded snapshot gets a new bot. One that keeps no memory, and draws only on [`Seat::chance`], plays on
/// exactly as it would have.
pub trait Bot: Send + Sync + 'static {
    /// Called before every tick.
    fn act(&mut self, seat: &mut Seat) -> Option<Action>;
}

pub(crate) type BotMaker = Arc<dyn Fn() -> Box<dyn Bot> + Send + Sync>;

pub(crate) fn builtin() -> Vec<(Name, BotMaker)> {
    let lore = Lore::default();
    let same_lore = lore.clone();
    vec![
        (name!("idle"), Arc::new(|| Box::new(Idle))),
        (name!("random"), Arc::new(|| Box::new(random::Random))),
        (name!("scripted"), Arc::new(move || Box::new(scripted::Scripted::new(&lore)))),
        (name!("search"), Arc::new(move || Box::new(search::Search::new(&same_lore)))),
    ]
}

/// Never plays.
struct Idle;

impl Bot for Idle {
    fn act(&mut self, _: &mut Seat) -> Option<Action> {
        None
    }
}

/// A battle as one player sees it.
pub struct Seat<'a> {
    world: &'a World,
    team: Team,
    tick: u32,
    chance: Chance,
}

impl<'a> Seat<'a> {
    pub(crate) fn new(world: &'a World, team: Team, seed: u64) -> Self {
        let tick = world.resource::<Clock>().tick;
        Self { world, team, tick, chance: Chance::new(digest(&("bot", seed, team, tick))) }
    }

    /// The side that it plays.
    pub fn team(&self) -> Team {
        self.team
    }

    /// The ticks finished.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Its own elixir and cards.
    pub fn player(&self) -> &'a Player {
        &self.world.resource::<Players>()[self.team]
    }

    /// The battle as plain data, with the opponent's elixir and hand blank.
    pub fn frame(&self) -> Frame {
        let (mut frame, enemy) = (Frame::of(self.world), self.team.enemy().index());
        (frame.elixir[enemy], frame.hands[enemy]) = (0, HandView::default());
        frame
    }

    /// Whether an action would be accepted now.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        self.world.resource::<ActiveGame>().0.check(self.world, self.team, action)
    }

    /// The tiles that a card may go on now.
    pub fn legal_tiles(&self, card: Name) -> TileMask {
        TileMask::of(self.world, self.team, card)
    }

    /// A number below `bound`, from a generator that depends only on the scenario's seed, the seat and the tick.
    pub fn chance(&mut self, bound: usize) -> usize {
        self.chance.below(self.team, bound as u32) as usize
    }
}
