//! Checks a scenario against an engine, and turns it into a first frame and a list of commands.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crowntick_royale::{Form, HAND_SIZE, Lineup, LineupCard, cards_behind};

use crate::deck::{base_of, check_level, find_card, find_entry, find_tower_troop, form_of};
use crate::prelude::*;
use crate::{FreePlay, Placement};

/// The longest command delay: ten seconds.
const MAX_DELAY: u32 = 200;

pub(super) fn check_range<T: PartialOrd + Display>(
    value: T,
    range: RangeInclusive<T>,
    unit: &str,
) -> Result<(), Fault> {
    if range.contains(&value) {
        Ok(())
    } else {
        Err(Fault::new(format!("{value} is out of range: {} to {}{unit}", range.start(), range.end())))
    }
}

/// The unit or card that a placement names.
pub(super) fn placed(engine: &Engine, name: Name) -> Result<Name, Fault> {
    let exact = engine.library().definition(name).map(|definition| definition.name());
    exact.or_else(|fault| find_entry(engine, name).map_err(|_| fault))
}

/// The base card or the unit that a key of a side's tables stands for.
fn keyed(engine: &Engine, key: &str) -> Name {
    let name = Name::new(key);
    base_of(engine, placed(engine, name).unwrap_or(name))
}

impl Side {
    pub(super) fn level_of(&self, engine: &Engine, card: Name) -> u8 {
        let own = self.levels.iter().find(|(key, _)| keyed(engine, key) == base_of(engine, card));
        let in_deck = || self.deck.levels().find(|(entry, _)| keyed(engine, entry.as_str()) == base_of(engine, card));
        own.map(|(_, &level)| level).or_else(|| Some(in_deck()?.1)).unwrap_or(self.level)
    }
}

impl Scenario {
    /// Its commands by tick. Within a tick, plays come first, as listed.
    pub(crate) fn commands(&self, engine: &Engine) -> Result<Vec<Command>, Fault> {
        let check_tick = |tick| check_range(tick, self.start..=Self::MAX_TICKS, " ticks");
        let command = |list: &str, index: usize, tick: u32, team, card, action: &dyn Fn(Name) -> Action| {
            let at = |field: &str, fault| self.origin.locate(&[list, &index.to_string(), field], fault);
            check_tick(tick).map_err(|fault| at("tick", fault))?;
            Ok(Command { tick, team, action: action(find_card(engine, card).map_err(|fault| at("card", fault))?) })
        };
        let plays = self.plays.iter().enumerate().map(|(index, play)| {
            command("plays", index, play.tick, play.team, play.card, &|card| Action::Play { card, at: play.at })
        });
        let presses = self.abilities.iter().enumerate().map(|(index, press)| {
            command("abilities", index, press.tick, press.team, press.card, &|card| Action::Ability { card })
        });
        let mut commands = plays.chain(presses).collect::<Result<Vec<_>, Fault>>()?;
        commands.sort_by_key(|command| command.tick);
        self.ticks.map_or(Ok(()), check_tick).map_err(|fault| self.origin.locate(&["ticks"], fault))?;
        Ok(commands)
    }

    /// What its battle can reach.
    #[doc(hidden)]
    pub fn catalogue(&self, engine: &Engine) -> Result<Catalogue, Fault> {
        self.catalogue_for(engine, &self.lineups(engine)?)
    }

    fn catalogue_for(&self, engine: &Engine, lineups: &[Lineup; 2]) -> Result<Catalogue, Fault> {
        let mut cards: Vec<_> = lineups.iter().flat_map(|lineup| &lineup.deck).map(|card| card.name).collect();
        cards.extend(lineups.iter().filter_map(|lineup| lineup.tower_troop));
        for (index, unit) in self.units.iter().enumerate() {
            let known = placed(engine, unit.card);
            cards.push(known.map_err(|fault| self.origin.locate(&["units", &index.to_string(), "card"], fault))?);
        }
        for (index, play) in self.free_plays.iter().enumerate() {
            let known = find_entry(engine, play.card);
            cards.push(known.map_err(|fault| self.origin.locate(&["free_plays", &index.to_string(), "card"], fault))?);
        }
        for (index, card) in self.edits.iter().enumerate().filter_map(|(index, edit)| Some((index, edit.card()?))) {
            let known = placed(engine, card);
            cards.push(known.map_err(|fault| self.origin.locate(&["edits", &index.to_string(), "change"], fault))?);
        }
        Catalogue::new(engine.library(), cards.into_iter().flat_map(|card| cards_behind(engine.library(), card)))
    }

    /// Clears a world, and sets up the first frame.
    pub(crate) fn set_up(&self, engine: &Engine, world: &mut World) -> Result<(), Fault> {
        check_range(self.start, 0..=crowntick_royale::last_start(engine.library()), " ticks")
            .map_err(|fault| self.origin.locate(&["start"], fault))?;
        self.check_edits(engine)?;
        let lineups = self.lineups(engine)?;
        crowntick_royale::start(world, &self.catalogue_for(engine, &lineups)?, self.seed, &lineups)?;
        world.resource_mut::<Clock>().tick = self.start;
        for team in Team::BOTH {
            let towers = self.side(team).towers;
            let sites = [("king", towers.king), ("left", towers.left), ("right", towers.right)];
            for (site, (field, hitpoints)) in sites.into_iter().enumerate() {
                let Some(hitpoints) = hitpoints else { continue };
                crowntick_royale::set_tower(world, team, site, hitpoints)
                    .map_err(|fault| self.locate_in_side(team, &["towers", field], fault))?;
            }
        }
        if self.idle_towers {
            crowntick_royale::idle_towers(world);
        }
        for (index, play) in self.free_plays.iter().enumerate() {
            let locate = |fault| match self.origin.file() {
                Some(_) => self.origin.locate(&["free_plays", &index.to_string()], fault),
                None => fault,
            };
            self.queue(engine, world, play).map_err(locate)?;
        }
        self.units.iter().enumerate().try_for_each(|(index, unit)| self.place(engine, world, index, unit))
    }

    fn queue(&self, engine: &Engine, world: &mut World, play: &FreePlay) -> Result<(), Fault> {
        let card = find_entry(engine, play.card)?;
        let level = play.level.unwrap_or_else(|| self.side(play.team).level_of(engine, card));
        check_level(engine, level).and(check_range(play.tick, self.start..=Self::MAX_TICKS, " ticks"))?;
        crowntick_royale::play_free(world, play.tick, play.team, card, level, play.at)
    }

    fn place(&self, engine: &Engine, world: &mut World, index: usize, unit: &Placement) -> Result<(), Fault> {
        let at =
            |path: &[&str], fault| self.origin.locate(&[&["units", index.to_string().as_str()], path].concat(), fault);
        let card = placed(engine, unit.card)?;
        let level = unit.level.unwrap_or_else(|| self.side(unit.team).level_of(engine, card));
        check_level(engine, level).map_err(|fault| at(&["level"], fault))?;
        let id =
            crowntick_royale::place_unit(world, unit.team, card, level, unit.at).map_err(|fault| at(&[], fault))?;
        if let (Some(hitpoints), Some(mut placed)) = (unit.hitpoints, world.unit_mut(id)) {
            let mut health = placed.get_mut::<Health>().expect("every unit has health");
            check_range(hitpoints, 1..=health.max_hp, " hitpoints").map_err(|fault| at(&["hitpoints"], fault))?;
            health.hp = hitpoints;
        }
        Ok(())
    }

    fn lineups(&self, engine: &Engine) -> Result<[Lineup; 2], Fault> {
        Ok([self.lineup(engine, Team::Blue)?, self.lineup(engine, Team::Red)?])
    }

    pub(super) fn lineup(&self, engine: &Engine, team: Team) -> Result<Lineup, Fault> {
        let side = self.side(team);
        let at = |path: &[&str], fault| self.locate_in_side(team, path, fault);
        let cards = side.deck.resolve(engine).map_err(|(index, fault)| match index {
            Some(index) => at(&["deck", &index.to_string()], fault),
            None => at(&["deck"], fault),
        })?;
        let troop = side.tower_troop.or(side.deck.tower_troop()).map(|troop| find_tower_troop(engine, troop));
        let tower_troop = troop.transpose().map_err(|fault| at(&["tower_troop"], fault))?.flatten();
        let tower_level = side.tower_level.or(side.deck.tower_level()).unwrap_or(side.level);
        check_level(engine, side.level).map_err(|fault| at(&["level"], fault))?;
        check_level(engine, tower_level).map_err(|fault| at(&["tower_level"], fault))?;
        for (key, &level) in &side.levels {
            check_level(engine, level).map_err(|fault| at(&["levels", key], fault))?;
            let others = self.units.iter().map(|unit| unit.card).chain(self.free_plays.iter().map(|play| play.card));
            let known = cards.iter().copied().chain(others).chain(self.edits.iter().filter_map(|edit| edit.card()));
            if !known.clone().any(|card| keyed(engine, card.as_str()) == keyed(engine, key)) {
                return Err(at(&["levels", key], Fault::unknown("card of this side", key, known.map(Name::as_str))));
            }
        }
        let elixir = side.elixir.map(|elixir| elixir.0);
        check_range(elixir.unwrap_or(0), 0..=crowntick_royale::elixir_cap(engine.library()), " elixir")
            .map_err(|fault| at(&["elixir"], fault))?;
        check_range(side.delay, 0..=MAX_DELAY, " ticks").map_err(|fault| at(&["delay"], fault))?;

        let mut deck: Vec<_> =
            cards.iter().map(|&name| LineupCard { name, level: side.level_of(engine, name), cycled: 0 }).collect();
        for (key, &plays) in &side.cycled {
            set_cycled(engine, &mut deck, key, plays).map_err(|fault| at(&["cycled", key], fault))?;
        }
        let mut hand = Vec::new();
        for (index, &entry) in side.hand.iter().enumerate() {
            hold(engine, &cards, &mut hand, entry).map_err(|fault| at(&["hand", &index.to_string()], fault))?;
        }
        Ok(Lineup { deck, hand, shuffle: self.shuffle, tower_troop, tower_level, elixir, delay: side.delay })
    }
}

fn set_cycled(engine: &Engine, deck: &mut [LineupCard], key: &str, plays: u8) -> Result<(), Fault> {
    let base = find_card(engine, Name::new(key))?;
    let card = deck.iter_mut().find(|card| base_of(engine, card.name) == base);
    let found = card.and_then(|card| Some((form_of(engine, card.name).and_then(Form::cycles)?, card)));
    let (needed, card) = found.ok_or_else(|| Fault::new(format!("the deck has no evolution of `{base}`")))?;
    card.cycled = plays;
    check_range(plays, 0..=needed, " plays")
}

fn hold(engine: &Engine, deck: &[Name], hand: &mut Vec<Name>, entry: Name) -> Result<(), Fault> {
    let card = find_card(engine, entry)?;
    if !deck.iter().any(|&known| base_of(engine, known) == card) {
        Err(Fault::new(format!("`{card}` is not in the deck")))
    } else if hand.contains(&card) {
        Err(Fault::new(format!("`{card}` is in the hand twice")))
    } else if hand.len() == HAND_SIZE {
        Err(Fault::new(format!("a hand holds {HAND_SIZE} cards")))
    } else {
        hand.push(card);
        Ok(())
    }
}
