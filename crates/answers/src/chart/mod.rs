//! What kills what, in how many hits, at which levels?

mod changes;
mod count;
mod report;
mod trial;

use std::collections::HashSet;

use crowntick_battle::deck::{check_level, find_entry};
use crowntick_battle::describe::brought;
use crowntick_battle::prelude::*;
use crowntick_core::data::Outline;
use serde::Serializer;

pub use self::changes::{ChangesAnswer, Flip};
use self::count::{Entry, count_hits};
use crate::answer::USUAL_LEVEL;
use crate::driver::Work;
use crate::order::Order;
use crate::units::is_tower;
use crate::{Basis, Driver};

/// The most attackers, and the most victims with each of their levels.
const MAX_ENTRIES: usize = 4000;

/// The hits or casts that each attacker needs to kill one unit of each victim.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Chart {
    /// Cards, towers or units joined by commas, each perhaps with a level, as in `Zap@12`. If it is empty, all of them.
    pub attackers: String,
    /// As `attackers`.
    pub victims: String,
    /// The level of each that has none of its own.
    pub level: u8,
    /// If there are any, each victim with no level of its own is listed at every one of these.
    pub victim_levels: Vec<u8>,
}

impl Default for Chart {
    fn default() -> Self {
        Self { attackers: String::new(), victims: String::new(), level: USUAL_LEVEL, victim_levels: Vec::new() }
    }
}

/// A [`Chart`], filled in. It serialises `hits[attacker][victim]`, without the pairs that cannot hit.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct ChartAnswer {
    hits: Grid,
    /// The level of every card whose name has no `@`.
    pub level: u8,
    /// The data that it was found with.
    #[serde(flatten)]
    pub basis: Basis,
}

#[derive(Clone)]
struct Grid {
    attackers: Vec<Entry>,
    victims: Vec<Entry>,
    /// A row for each attacker.
    rows: Vec<Vec<Option<u32>>>,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Row<'a>(&'a [Entry], &'a [Option<u32>]);
        impl Serialize for Row<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().zip(self.1).filter_map(|(it, hits)| Some((&it.label, (*hits)?))))
            }
        }
        serializer
            .collect_map(self.attackers.iter().zip(&self.rows).map(|(it, row)| (&it.label, Row(&self.victims, row))))
    }
}

impl ChartAnswer {
    /// The hits of one pair, each named as in `Zap` or `Zap@12`. It is none if the pair cannot hit, or is not in the chart.
    pub fn hits(&self, attacker: &str, victim: &str) -> Option<u32> {
        let place = |entries: &[Entry], label| entries.iter().position(|entry| entry.label == label);
        self.hits.rows[place(&self.hits.attackers, attacker)?][place(&self.hits.victims, victim)?]
    }

    /// Each attacker and victim that can hit, with their hits.
    #[doc(hidden)]
    pub fn pairs(&self) -> impl Iterator<Item = (Name, Name, u32)> {
        let Grid { attackers, victims, rows } = &self.hits;
        attackers.iter().zip(rows).flat_map(move |(attacker, row)| {
            victims.iter().zip(row).filter_map(|(victim, &hits)| Some((attacker.card, victim.card, hits?)))
        })
    }
}

impl Chart {
    /// Has each attacker strike each victim until it dies.
    pub fn ask(&self, engine: &Engine, driver: &dyn Driver) -> Result<ChartAnswer, Fault> {
        let [attackers, victims] = self.entries(engine)?;
        let rows = count_hits(engine, &Work::new(engine, driver), 0.0..1.0, &attackers, &victims)?;
        Ok(ChartAnswer { hits: Grid { attackers, victims, rows }, level: self.level, basis: Basis::of(engine) })
    }

    /// The attackers, and the victims.
    fn entries(&self, engine: &Engine) -> Result<[Vec<Entry>; 2], Fault> {
        let mut levels = self.victim_levels.iter().chain([&self.level]);
        levels.try_for_each(|&level| check_level(engine, level)).map_err(|fault| fault.in_field("level"))?;
        let attackers = self.listed(engine, &self.attackers, &[]).map_err(|fault| fault.in_field("attackers"))?;
        let victims = self.listed(engine, &self.victims, &self.victim_levels).map_err(|it| it.in_field("victims"))?;
        let victims: Vec<_> =
            victims.into_iter().filter(|it| it.is_victim(engine) || !self.victims.is_empty()).collect();
        match victims.iter().find(|victim| !victim.is_victim(engine)) {
            Some(it) => {
                Err(Fault::new(format!("`{}` brings no unit, so nothing kills it: list it as an attacker", it.card)))
            }
            None => Ok([attackers, victims]),
        }
    }

    fn listed(&self, engine: &Engine, text: &str, levels: &[u8]) -> Result<Vec<Entry>, Fault> {
        // A tower, or a unit such as the Golemite, is no card.
        let unit =
            |name| engine.library().definition(name).ok().filter(|it| it.get::<Body>().is_some()).map(|it| it.name());
        let orders =
            Order::list_by(engine, text, |name| find_entry(engine, name).or_else(|fault| unit(name).ok_or(fault)))?;
        if orders.iter().any(|order| order.at.is_some() || order.after.or(order.press).is_some()) {
            return Err(Fault::new("a chart has no places and no times: ask `duel` about those"));
        }
        let mut cards: Vec<_> = orders.iter().map(|order| (order.card, order.level)).collect();
        if text.is_empty() {
            cards.extend(everything(engine).into_iter().map(|card| (card, None)));
        }
        let mut entries = Vec::new();
        for (card, own) in cards {
            let levels = if own.is_some() || levels.is_empty() { &[own.unwrap_or(self.level)] } else { levels };
            for entry in levels.iter().map(|&level| Entry::new(engine, card, level, self.level)) {
                entries.extend((!entries.contains(&entry)).then_some(entry));
            }
            if entries.len() > MAX_ENTRIES {
                return Err(Fault::new(format!("a chart lists at most {MAX_ENTRIES} on each side")));
            }
        }
        Ok(entries)
    }
}

/// Every card, then every tower, and then the units that no card stands for, such as the Golemite.
fn everything(engine: &Engine) -> Vec<Name> {
    let (library, mut names) = (engine.library(), Vec::from_iter(engine.cards().map(|(card, _)| card.name())));
    let leaders = names.iter().filter_map(|&card| Some(brought(engine, card).first()?.0.name()));
    let (listed, mut spawned) = (HashSet::<_>::from_iter(leaders.chain(names.iter().copied())), HashSet::new());
    for definition in library.data().names().into_iter().filter_map(|name| library.definition(name).ok()) {
        note_spawned(&definition.outline(), &mut spawned);
    }
    let is_unit = |name| spawned.contains(&name) || is_tower(engine, name);
    let mut others: Vec<_> =
        library.data().names().into_iter().filter(|&it| !listed.contains(&it) && is_unit(it)).collect();
    others.sort_by_key(|&name| !is_tower(engine, name));
    names.extend(others);
    names
}

/// Notes the units that effects bring. The others are only another state of some unit, or lend it their attack.
fn note_spawned(value: &Outline, spawned: &mut HashSet<Name>) {
    if let (Some(effect), Some(&Outline::Unit(unit, _))) = (value.label(), value.field("unit")) {
        spawned.extend((effect != "Become").then_some(unit));
    }
    match value {
        Outline::Script(items) | Outline::List(items) => items.iter().for_each(|item| note_spawned(item, spawned)),
        _ => value.fields().iter().for_each(|(_, field)| note_spawned(field, spawned)),
    }
}
