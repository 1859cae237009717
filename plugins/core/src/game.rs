//! What a game gives the engine: its commands, its refusals and its outcome.

use bevy_ecs::prelude::{Resource, World};
use bevy_ecs::world::EntityWorldMut;
use serde::{Deserialize, Serialize};

use crate::frame::Board;
use crate::geometry::Point;
use crate::name::Name;
use crate::seats::Team;

/// What a player does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Plays a card.
    Play {
        /// The card, by its base name.
        card: Name,
        /// The tap.
        at: Point,
    },
    /// Presses the ability of a card's unit.
    Ability {
        /// The card, by its base name.
        card: Name,
    },
}

impl Action {
    /// The card that the action names.
    pub fn card(&self) -> Name {
        match *self {
            Self::Play { card, .. } | Self::Ability { card } => card,
        }
    }
}

/// An action with its time and side. It is judged against frame `tick`, and shows in the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    /// When.
    pub tick: u32,
    /// Who.
    pub team: Team,
    /// What.
    pub action: Action,
}

/// Why a command cannot happen. Each game lists its own as constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    code: &'static str,
    meaning: &'static str,
}

impl Refusal {
    /// The battle has ended.
    pub const GAME_OVER: Self = Self::new("GAME_OVER", "the battle has ended");

    /// A refusal with its code for programs, and its meaning for people.
    pub const fn new(code: &'static str, meaning: &'static str) -> Self {
        Self { code, meaning }
    }

    /// The code, such as `NOT_ENOUGH_ELIXIR`.
    pub const fn code(self) -> &'static str {
        self.code
    }

    /// What it means, for people.
    #[doc(hidden)]
    pub const fn meaning(self) -> &'static str {
        self.meaning
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} ({})", self.code, self.meaning)
    }
}

impl std::error::Error for Refusal {}

impl Serialize for Refusal {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code)
    }
}

/// The score, and whether the battle has ended. Any mechanic may end it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Crowns or stars, Blue first.
    pub score: [i32; 2],
    /// Whether the battle has ended.
    pub over: bool,
    /// None while it runs, and after a draw.
    pub winner: Option<Team>,
}

impl Outcome {
    /// Ends the battle, unless it has ended already.
    pub fn end(&mut self, winner: Option<Team>) {
        if !self.over {
            (self.over, self.winner) = (true, winner);
        }
    }

    /// The team with the higher score.
    pub fn leader(&self) -> Option<Team> {
        Team::BOTH.into_iter().find(|team| self.score[team.index()] > self.score[team.enemy().index()])
    }
}

/// A game's side of the commands, for code that must work with any game.
pub trait Game: Send + Sync {
    /// Whether an action would be accepted now.
    fn check(&self, world: &World, team: Team, action: Action) -> Result<(), Refusal>;

    /// Accepts and pays for an action, which then happens in the next tick.
    fn accept(&self, world: &mut World, team: Team, action: Action) -> Result<(), Refusal>;

    /// Whether a card may go on a point, whatever the time, the hand and the elixir.
    fn check_ground(&self, world: &World, team: Team, card: Name, at: Point) -> Result<(), Refusal>;

    /// Whether a ground unit could stand on a point.
    fn is_dry(&self, world: &World, at: Point) -> bool;

    /// As [`is_dry`](Self::is_dry), as one team reads the edges of the ground. Rules ask this, so that they obey the mirror.
    fn is_dry_for(&self, world: &World, _team: Team, at: Point) -> bool {
        self.is_dry(world, at)
    }

    /// The point itself if it is dry, and otherwise where a troop of this team is put ashore from it.
    #[doc(hidden)]
    fn ashore(&self, _world: &World, _team: Team, at: Point) -> Point {
        at
    }

    /// Makes a unit that an effect has moved plan its route afresh.
    #[doc(hidden)]
    fn forget_route(&self, _unit: &mut EntityWorldMut) {}

    /// The terrain.
    fn board(&self, world: &World) -> Board;
}

/// The game that a world is playing.
#[derive(Resource, Clone, Copy)]
pub struct ActiveGame(pub &'static dyn Game);
