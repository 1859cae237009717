//! The frames of a recording as they are gathered, and what follows from comparing them.

use std::collections::{HashMap, HashSet};

use crowntick_core::frame::UnitView;

use super::super::limits::check_frame;
use crate::prelude::*;

/// The most units in one frame. Pairing them with another run's takes time by their square.
const MAX_UNITS: usize = 2_000;
/// The most units, shots, areas and tags in all the frames together. Eight cells of a route count as one.
const MAX_THINGS: usize = 2_000_000;
/// The fields of a unit that no recording has.
pub const NEVER_TOLD: [Name; 4] = [name!("hash"), name!("range"), name!("sight"), name!("push")];

/// Where a unit came from.
#[derive(Clone, Copy)]
pub struct Origin {
    /// A tower has none.
    pub card: Option<Name>,
    pub level: Option<u8>,
}

#[derive(Default)]
pub struct Reel {
    pub frames: Vec<Frame>,
    pub origins: HashMap<UnitId, Origin>,
    things: usize,
}

impl Reel {
    /// Refuses a frame that is past the limits, or takes the recording past them.
    pub fn admit(&mut self, frame: &Frame) -> Result<(), String> {
        let of_units: usize = frame.units.iter().map(|unit| 1 + unit.tags.len() + unit.route.len() / 8).sum();
        let of_hands: usize = frame.hands.iter().map(|hand| (hand.slots.len() + hand.abilities.len()) / 8).sum();
        self.things += of_units + of_hands + frame.shots.len() + frame.areas.len();
        if frame.units.len() > MAX_UNITS {
            Err(format!("the frame has more than the limit of {MAX_UNITS} units"))
        } else if self.things > MAX_THINGS {
            Err(format!("the frames together hold more than the limit of {MAX_THINGS} units, shots and areas"))
        } else {
            check_frame(frame)
        }
    }

    /// Gives each frame the births and deaths that set it apart from the one before.
    pub fn find_births_and_deaths(&mut self) {
        for index in 1..self.frames.len() {
            let [before, after] = [index - 1, index].map(|index| &self.frames[index].units);
            let born = only_in(after, before).map(|it| BattleEvent::Spawned {
                unit: it.id,
                team: it.team,
                name: it.name,
                at: it.position(),
            });
            let dead = only_in(before, after).map(|it| BattleEvent::Died {
                unit: it.id,
                team: it.team,
                name: it.name,
                kind: it.kind,
                at: it.position(),
            });
            let events: Vec<_> = born.chain(dead).collect();
            self.frames[index].events.extend(events);
        }
    }

    /// The place of the first frame that shows what happened in a tick.
    pub fn after(&self, tick: u32) -> usize {
        self.frames.partition_point(|frame| frame.tick <= tick)
    }
}

/// The units of one frame that another lacks.
pub fn only_in<'a>(units: &'a [UnitView], others: &[UnitView]) -> impl Iterator<Item = &'a UnitView> + use<'a> {
    let ids: HashSet<_> = others.iter().map(|unit| unit.id).collect();
    units.iter().filter(move |unit| !ids.contains(&unit.id))
}

/// The cards that a frame shows in a side's hand.
pub fn held(frame: &Frame, team: Team) -> impl Iterator<Item = Name> {
    frame.hands[team.index()].slots.iter().flatten().map(|card| card.name)
}
