//! What a person can change, and how each change rewrites the plan.

use std::mem::discriminant;

use crowntick_battle::prelude::*;
use crowntick_battle::{Edit, EditKind, FreePlay, Site};
use crowntick_royale::standing_towers;

use crate::plan::Plan;

/// Something on the board that can be dragged or deleted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    /// A unit.
    Unit(UnitId),
    /// One of the plays that [wait](crate::Sandbox::waiting) in this frame, by its place among them.
    Waiting(usize),
}

/// A change to the frame in hand.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line describes its fields")]
pub enum Change {
    /// Has the next tick play a card exactly on a point, at no cost.
    Play { team: Team, card: Name, level: u8, at: Point },
    /// Puts one unit on a point, deployed.
    Place { team: Team, unit: Name, level: u8, at: Point },
    /// Moves something to a point.
    Move(Thing, Point),
    /// Takes something away. A princess tower falls.
    Remove(Thing),
    /// Takes away every troop and building, and the plays that wait.
    Clear,
    /// Sets the hitpoints of a unit or a standing tower.
    Hitpoints(UnitId, i32),
    /// Sets the hitpoints of a tower, standing or fallen.
    Tower(Team, Site, i32),
    /// Sets a side's whole elixir.
    Elixir(Team, i32),
    /// Hands a side to a bot or to nobody, in place of its listed commands.
    Bot(Team, Option<Name>),
    /// Gives a side another deck. This and the next three are for the first frame only.
    Deck(Team, Deck),
    /// Sets the level of a side's towers.
    TowerLevel(Team, u8),
    /// Sets who stands in a side's princess towers.
    TowerTroop(Team, Name),
    /// Makes the towers hold their fire and take no harm, or fight again.
    IdleTowers(bool),
    /// Goes on with another scenario that has the same past, such as that of an answer.
    Follow(Box<Scenario>),
}

/// The unit that an edit names by its id.
fn subject(edit: &Edit) -> Option<UnitId> {
    match edit.change {
        EditKind::Move { unit, .. } | EditKind::Remove { unit } | EditKind::Hitpoints { unit, .. } => Some(unit),
        _ => None,
    }
}

/// A plan, and the world that holds the frame in which it is changed.
pub(crate) struct Bench<'a> {
    pub plan: &'a mut Plan,
    pub world: &'a World,
    pub engine: &'a Engine,
}

impl Bench<'_> {
    pub fn make(&mut self, change: Change) -> Result<(), Fault> {
        let tick = self.plan.since;
        // Later units may now get other ids, or never come.
        self.plan.listed.edits.retain(|edit| edit.tick <= tick || subject(edit).is_none());
        match change {
            Change::Play { team, card, level, at } => {
                let mut play = FreePlay::new(tick, team, card, at);
                play.level = Some(level);
                self.plan.listed.free_plays.push(play);
            }
            Change::Place { team, unit, level, at } => {
                let place = EditKind::Place { card: unit, at, hitpoints: None, level: Some(level) };
                self.plan.listed.edits.push(Edit::new(tick, team, place));
            }
            Change::Move(Thing::Waiting(index), to) => self.change_waiting(index, Some(to))?,
            Change::Remove(Thing::Waiting(index)) => self.change_waiting(index, None)?,
            Change::Move(Thing::Unit(unit), to) => self.change_unit(unit, EditKind::Move { unit, to })?,
            Change::Remove(Thing::Unit(unit)) => self.change_unit(unit, EditKind::Remove { unit })?,
            Change::Hitpoints(unit, to) => self.change_unit(unit, EditKind::Hitpoints { unit, to })?,
            Change::Clear => {
                while self.change_waiting(0, None).is_ok() {}
                let units = self.world.resource::<Field>().iter().rev().filter(|unit| unit.kind != Kind::Tower);
                units.map(|unit| unit.id).try_for_each(|unit| self.change_unit(unit, EditKind::Remove { unit }))?;
            }
            Change::Tower(team, site, to) => self.set(team, EditKind::Tower { site, to }),
            Change::Elixir(team, to) => self.set(team, EditKind::Elixir { to: Count(to) }),
            Change::Bot(team, bot) => {
                self.plan.hand_over(tick, team, bot);
                self.plan.listed.side_mut(team).bot_for_people = None;
                self.plan.listed.takeover.iter_mut().for_each(|takeover| takeover.tick = takeover.tick.min(tick));
            }
            Change::Deck(team, deck) => {
                let deck = deck.checked(self.engine)?;
                let side = self.at_the_start("a deck")?.side_mut(team);
                (side.hand, side.cycled) = Default::default();
                side.replace_deck(deck);
            }
            Change::TowerLevel(team, level) => self.new_towers(team)?.tower_level = Some(level),
            Change::TowerTroop(team, troop) => self.new_towers(team)?.tower_troop = Some(troop),
            Change::IdleTowers(are_idle) => self.at_the_start("what the towers do")?.idle_towers = are_idle,
            Change::Follow(scenario) => *self.plan = Plan::new(*scenario),
        }
        Ok(())
    }

    fn at_the_start(&mut self, what: &str) -> Result<&mut Scenario, Fault> {
        if self.plan.since > self.plan.listed.start {
            return Err(Fault::new(format!("{what} can change only in the first frame: go back to it")));
        }
        Ok(&mut self.plan.listed)
    }

    /// A side whose towers are whole again, since other towers have other hitpoints.
    fn new_towers(&mut self, team: Team) -> Result<&mut Side, Fault> {
        let listed = self.at_the_start("the sort of tower")?;
        listed.edits.retain(|edit| edit.team != team || !matches!(edit.change, EditKind::Tower { .. }));
        listed.side_mut(team).towers = Default::default();
        Ok(listed.side_mut(team))
    }

    /// Adds an edit, in place of any in this frame that sets the same thing.
    fn set(&mut self, team: Team, change: EditKind) {
        let new = Edit::new(self.plan.since, team, change);
        let is_same = |old: &Edit| match (old.change, change) {
            (EditKind::Tower { site: one, .. }, EditKind::Tower { site: other, .. }) => one == other,
            (one, other) => discriminant(&one) == discriminant(&other) && subject(old) == subject(&new),
        };
        self.plan.listed.edits.retain(|old| (old.tick, old.team) != (new.tick, team) || !is_same(old));
        self.plan.listed.edits.push(new);
    }

    fn change_unit(&mut self, id: UnitId, change: EditKind) -> Result<(), Fault> {
        let unit = self.world.resource::<Field>().get(id);
        let &Presence { team, position, .. } = unit.ok_or_else(|| Fault::new(format!("unit {id} is not here")))?;
        let site = standing_towers(self.world, team).iter().position(|&tower| tower == Some(id));
        match (site.map(|site| Site::ALL[site]), self.placement_of(id, team, position), change) {
            (Some(site), _, EditKind::Hitpoints { to, .. }) => self.set(team, EditKind::Tower { site, to }),
            (Some(Site::King), _, EditKind::Remove { .. }) => return Err(Fault::new("a match needs its kings")),
            (Some(site), _, EditKind::Remove { .. }) => self.set(team, EditKind::Tower { site, to: 0 }),
            (Some(_), ..) => return Err(Fault::new("a tower cannot move")),
            (_, Some(index), EditKind::Remove { .. }) => _ = self.plan.listed.edits.remove(index),
            (_, Some(index), _) => match (&mut self.plan.listed.edits[index].change, change) {
                (EditKind::Place { at, .. }, EditKind::Move { to, .. }) => *at = to,
                (EditKind::Place { hitpoints, .. }, EditKind::Hitpoints { to, .. }) => *hitpoints = Some(to),
                _ => {}
            },
            (None, None, _) => self.set(team, change),
        }
        Ok(())
    }

    /// The edit of this frame that has placed a unit. To change that edit keeps the saved file short.
    fn placement_of(&self, id: UnitId, team: Team, position: Point) -> Option<usize> {
        let (edits, tick) = (&self.plan.listed.edits, self.plan.since);
        if edits.iter().any(|edit| edit.tick == tick && subject(edit) >= Some(id)) {
            return None;
        }
        // Units that were placed on one point are in the order of their edits, after any that the tick brought there.
        let born_here = self.world.resource::<Events>().iter().filter_map(|event| match *event {
            BattleEvent::Spawned { unit, team: side, at, .. } if (side, at) == (team, position) => Some(unit),
            _ => None,
        });
        let mut placed_here = edits.iter().enumerate().filter(|(_, edit)| {
            let is_here = matches!(edit.change, EditKind::Place { at, .. } if at == position);
            is_here && (edit.tick, edit.team) == (tick, team)
        });
        let later = born_here.rev().position(|unit| unit == id)?;
        placed_here.nth_back(later).map(|(index, _)| index)
    }

    /// Moves a waiting play, or with no point removes it.
    fn change_waiting(&mut self, index: usize, to: Option<Point>) -> Result<(), Fault> {
        let (listed, tick) = (&mut self.plan.listed, self.plan.since);
        let free: Vec<_> = (0..listed.free_plays.len()).filter(|&it| listed.free_plays[it].tick == tick).collect();
        let mut paid = (0..listed.plays.len()).filter(|&it| listed.plays[it].tick == tick);
        match (free.get(index), index.checked_sub(free.len()).and_then(|index| paid.nth(index)), to) {
            (Some(&index), _, Some(to)) => listed.free_plays[index].at = to,
            (Some(&index), _, None) => _ = listed.free_plays.remove(index),
            (_, Some(index), Some(to)) => listed.plays[index].at = to,
            (_, Some(index), None) => _ = listed.plays.remove(index),
            (None, None, _) => return Err(Fault::new("no such play waits in this frame")),
        }
        Ok(())
    }
}
