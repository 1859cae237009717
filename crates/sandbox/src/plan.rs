//! A match as a person has arranged it, and the scenario that plays it.

use crowntick_battle::deck::find_card;
use crowntick_battle::prelude::*;
use crowntick_battle::{Edit, EditKind, Placement};
use crowntick_probe::Deed;

/// The bot that never plays.
const NOBODY: Name = name!("idle");

/// A play that the next tick will make.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waiting {
    /// Whose it is.
    pub team: Team,
    /// Its card.
    pub card: Name,
    /// Its point.
    pub at: Point,
    /// Whether it comes from the hand, and is paid for.
    pub is_from_hand: bool,
}

/// Before the frame of the last change, each side gives the commands that it really gave. A bot could not be trusted to
/// give them again: one that looks ahead would see the change coming.
#[derive(Clone)]
pub(crate) struct Plan {
    /// Its bots and its listed commands count from `since` on. All its units are edits.
    pub listed: Scenario,
    pub since: u32,
    past: Vec<Command>,
}

impl Plan {
    pub fn new(mut listed: Scenario) -> Self {
        let placed = std::mem::take(&mut listed.units).into_iter().map(|unit| {
            let Placement { team, card, at, hitpoints, level, .. } = unit;
            Edit::new(listed.start, team, EditKind::Place { card, at, hitpoints, level })
        });
        listed.edits.splice(0..0, placed.collect::<Vec<_>>());
        listed.ticks = None;
        Self { since: listed.start, listed, past: Vec::new() }
    }

    /// Fixes all that was played before a frame.
    pub fn settle(&mut self, tick: u32, accepted: &[Command]) {
        self.since = tick;
        self.past = accepted.iter().copied().filter(|command| command.tick < tick).collect();
    }

    /// Lists what a person has done in a seat.
    pub fn take_in(&mut self, deeds: &[Deed]) {
        for (index, &Deed { tick, team, action }) in deeds.iter().enumerate() {
            if action.is_none() || deeds[..index].iter().all(|earlier| earlier.team != team) {
                self.hand_over(tick, team, None);
                let rival = self.listed.side(team.enemy()).bot_for_people;
                if rival.is_some() && self.bot_at(tick, team.enemy()).is_some() {
                    self.hand_over(tick, team.enemy(), rival);
                }
            }
            action.into_iter().for_each(|action| self.listed.add(Command { tick, team, action }));
        }
    }

    /// Gives a side to a bot or to nobody from a tick on, in place of its listed commands.
    pub fn hand_over(&mut self, tick: u32, team: Team, bot: Option<Name>) {
        let listed = &mut self.listed;
        listed.plays.retain(|play| play.team != team || play.tick < tick);
        listed.abilities.retain(|press| press.team != team || press.tick < tick);
        listed.edits.retain(|edit| edit.team != team || edit.tick < tick || edit.bot().is_none());
        listed.edits.push(Edit::new(tick, team, EditKind::Bot { name: bot.unwrap_or(NOBODY) }));
    }

    /// The bot that has a side on a tick.
    pub fn bot_at(&self, tick: u32, team: Team) -> Option<Name> {
        let seatings = self.listed.edits.iter().filter(|edit| edit.team == team && edit.tick <= tick);
        let last = seatings.filter(|edit| edit.bot().is_some()).max_by_key(|edit| edit.tick);
        last.and_then(Edit::bot).or(self.listed.side(team).bot).filter(|&bot| bot != NOBODY)
    }

    /// Leaves out the bots, and all that would be played or changed after a tick.
    pub fn cut_after(&mut self, tick: u32) {
        let listed = &mut self.listed;
        listed.plays.retain(|play| play.tick <= tick);
        listed.abilities.retain(|press| press.tick <= tick);
        listed.free_plays.retain(|play| play.tick <= tick);
        listed.edits.retain(|edit| edit.tick <= tick && edit.bot().is_none());
        (listed.blue.bot, listed.red.bot) = (None, None);
    }

    /// The plays of a tick: the free ones, and then those from a hand.
    pub fn waiting(&self, tick: u32) -> Vec<Waiting> {
        let free = self.listed.free_plays.iter().filter(|play| play.tick == tick);
        let paid = self.listed.plays.iter().filter(|play| play.tick == tick);
        let free = free.map(|it| Waiting { team: it.team, card: it.card, at: it.at, is_from_hand: false });
        free.chain(paid.map(|it| Waiting { team: it.team, card: it.card, at: it.at, is_from_hand: true })).collect()
    }

    pub fn scenario(&self, engine: &Engine) -> Scenario {
        let (mut scenario, since, start) = (self.listed.clone(), self.since, self.listed.start);
        let (plays, presses) = (std::mem::take(&mut scenario.plays), std::mem::take(&mut scenario.abilities));
        self.past.iter().for_each(|&command| scenario.add(command));
        scenario.plays.extend(plays.into_iter().filter(|play| play.tick >= since));
        scenario.abilities.extend(presses.into_iter().filter(|press| press.tick >= since));

        scenario.edits.retain(|edit| edit.bot().is_none() || edit.tick > since);
        for team in Team::BOTH {
            let bot = self.bot_at(since, team);
            scenario.side_mut(team).bot = bot.filter(|_| since == start);
            let seating = bot.filter(|_| since > start).map(|name| Edit::new(since, team, EditKind::Bot { name }));
            scenario.edits.extend(seating);
        }
        scenario.edits.sort_by_key(|edit| edit.tick);
        scenario.edits.retain(|edit| match edit.change {
            EditKind::Place { card, at, hitpoints, level } if edit.tick == start => {
                let mut unit = Placement::new(edit.team, card, at);
                (unit.hitpoints, unit.level) = (hitpoints, level);
                scenario.units.push(unit);
                false
            }
            _ => true,
        });
        forget_idle_levels(engine, &mut scenario);
        scenario
    }
}

/// A scenario may give a level only to a card that it has.
fn forget_idle_levels(engine: &Engine, scenario: &mut Scenario) {
    let base = |card: Name| find_card(engine, card).unwrap_or(card);
    let placed = scenario.edits.iter().filter_map(|edit| match edit.change {
        EditKind::Place { card, .. } => Some(card),
        _ => None,
    });
    let listed = scenario.units.iter().map(|unit| unit.card).chain(scenario.free_plays.iter().map(|play| play.card));
    let others: Vec<_> = listed.chain(placed).collect();
    for Side { levels, deck, .. } in [&mut scenario.blue, &mut scenario.red] {
        levels.retain(|key, _| deck.cards().iter().chain(&others).any(|&card| base(card) == base(Name::new(key))));
    }
}
