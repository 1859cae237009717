//! A play in a match that is under way, and the moment at which it is made.

use std::fmt;

use crowntick_battle::prelude::*;
use crowntick_core::notation::{exact_clock, tile};
use crowntick_pictures::{Moment, Panel, Stage};
use crowntick_report::Poster;

/// A card on a point, at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Play {
    /// When.
    pub tick: u32,
    /// The card, by its base name.
    pub card: Name,
    /// Where.
    pub at: Point,
}

impl Play {
    /// The play that a command makes, unless it is a press.
    pub(crate) fn of(command: &Command) -> Option<Self> {
        let Action::Play { card, at } = command.action else { return None };
        Some(Self { tick: command.tick, card, at })
    }

    pub(crate) fn action(self) -> Action {
        Action::Play { card: self.card, at: self.at }
    }
}

impl fmt::Display for Play {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} on {} at {}", self.card, tile(self.at), exact_clock(self.tick))
    }
}

/// A copy of a match at a tick on which it is running.
pub(crate) fn wound(battle: &Battle, tick: u32) -> Result<Battle, Fault> {
    check_match(battle)?;
    let mut copy = if tick < battle.tick() { from_the_start(battle)? } else { battle.fork() };
    let first = copy.tick();
    copy.run_to(if tick < first { u32::MAX } else { tick });
    copy.soundness()?;
    if copy.tick() == tick && !copy.outcome().over {
        return Ok(copy);
    }
    let [asked, first, last] = [tick, first, copy.tick()].map(exact_clock);
    Err(Fault::new(format!("the match is not running at {asked}: its clock counts up from {first} to {last}")))
}

/// The first frame of a match, with every command that it has had and will have on its list.
pub(crate) fn from_the_start(battle: &Battle) -> Result<Battle, Fault> {
    check_match(battle)?;
    if battle.is_altered() {
        return Err(Fault::new("a battle that has been reseeded or dealt afresh cannot be played again"));
    }
    let mut whole = battle.fork();
    whole.finish();
    Battle::new(battle.engine(), &listing(&whole, whole.commands(), battle.setup().ticks()))
}

fn check_match(battle: &Battle) -> Result<(), Fault> {
    battle.setup().scenario().map(drop).ok_or_else(|| Fault::new("this is a raid, and the question is about a match"))
}

/// A match's start with only these commands, and no bots.
pub(crate) fn listing(battle: &Battle, commands: &[Command], ticks: Option<u32>) -> Scenario {
    battle.setup().with_commands(commands, ticks).scenario().expect("a match has a scenario").clone()
}

/// A frame of a match as a side sees it, with the tiles numbered.
pub(crate) fn poster(battle: &Battle, frame: &Frame, seat: Team, panel: Panel) -> Poster {
    let stage = Stage::new(crowntick_pictures::theme(), &battle.board(), seat, panel);
    let mut scene = stage.scene(&Moment::new(frame));
    stage.mark_axes(&mut scene);
    Poster::new(stage, scene)
}
