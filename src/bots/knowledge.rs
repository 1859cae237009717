//! What bots know of cards and units. It all follows from the data, so remembering it changes no choice.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::trial::{self, FAR, NEAR};
use crate::CardKind;
use crate::prelude::*;

/// How a unit fights.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Traits {
    /// Damage a second.
    pub dps: i32,
    /// Whether it attacks troops on the ground, and in the air.
    pub hits: [bool; 2],
    pub splashes: bool,
    pub seeks_buildings: bool,
    pub flies: bool,
    pub range: i32,
    /// Millitiles a tick.
    pub speed: i32,
}

impl Traits {
    pub fn of(catalogue: &Catalogue, unit: &Unit) -> Self {
        let Some(definition) = catalogue.get(unit.name) else { return Self::default() };
        let field = |mechanic, field| definition.source().field(mechanic)?.field(field).map(ToString::to_string);
        let seeks_buildings = field("targets", "only").is_some_and(|prey| prey.eq_ignore_ascii_case("Buildings"));
        let attack = definition.get::<Attack>();
        Self {
            dps: attack.map_or(0, |it| it.damage.at(unit.level).min(100_000) * 1000 / it.period()),
            hits: [false, true].map(|air| !seeks_buildings && attack.is_some_and(|it| it.layers.include(air))),
            splashes: field("attack", "splash").is_some_and(|splash| splash != "None"),
            seeks_buildings,
            flies: definition.get::<Body>().is_some_and(|body| body.flies),
            range: attack.map_or(0, |it| it.range.0),
            speed: definition.get::<Walk>().map_or(0, |walk| walk.speed.0),
        }
    }
}

/// What playing a card does.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Profile {
    pub kind: CardKind,
    pub cost: i32,
    /// Whether it may go on the enemy's side.
    pub goes_anywhere: bool,
    /// How many units it brings.
    pub bodies: i32,
    /// The hitpoints and shields of them all.
    pub hp: i32,
    /// The damage a second of them all to troops on the ground, and in the air.
    pub dps: [i32; 2],
    /// The sturdiest of them, and its hitpoints.
    pub leader: Traits,
    pub leader_hp: i32,
    pub blast: Option<Blast>,
}

impl Profile {
    pub fn add_unit(&mut self, hp: i32, traits: Traits) {
        self.bodies += 1;
        self.hp = self.hp.saturating_add(hp);
        for (dps, hits) in self.dps.iter_mut().zip(traits.hits) {
            *dps = dps.saturating_add(if hits { traits.dps } else { 0 });
        }
        if hp > self.leader_hp {
            (self.leader, self.leader_hp) = (traits, hp);
        }
    }
}

/// The harm that a spell does by itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blast {
    /// To a troop on the ground, and in the air.
    pub damage: [i32; 2],
    pub tower_damage: i32,
    /// How far from the tap a small troop's centre is hit.
    pub radius: i32,
    /// How far ahead it reaches, if it rolls.
    pub roll: i32,
    /// The ticks to its first hit at [`NEAR`] and at [`FAR`].
    pub delays: [i32; 2],
}

impl Blast {
    /// The ticks to its first hit, at a distance from its caster's back edge.
    pub fn delay(&self, y: i32) -> i32 {
        let [near, far] = self.delays;
        (near + (far - near) * (y - NEAR.y) / (FAR.y - NEAR.y)).clamp(0, 400)
    }
}

/// The results of trials, by a definition's address and a level. All the bots of an engine share them, since a trial
/// costs as much as a match. The weak handle keeps the address from being used again.
#[derive(Clone, Default)]
pub(super) struct Lore(Arc<Mutex<HashMap<(usize, u8), (Weak<Definition>, Profile)>>>);

impl Lore {
    fn profile(&self, engine: &Engine, card: Name, level: u8) -> Profile {
        let Ok(definition) = engine.library().definition(card) else { return Profile::default() };
        let (key, known) =
            ((Arc::as_ptr(definition).addr(), level), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((_, profile)) = known().get(&key) {
            return *profile;
        }
        let profile = trial::profile(engine, card, level).unwrap_or_default();
        let mut known = known();
        known.retain(|_, (definition, _)| definition.strong_count() > 0);
        known.insert(key, (Arc::downgrade(definition), profile));
        profile
    }
}

/// What one bot has looked up in its battle, which it then reads with no lock.
pub(super) struct Knowledge {
    lore: Lore,
    cards: Vec<((Name, u8), Profile)>,
    units: Vec<((Name, Level), Traits)>,
}

fn recall<K: PartialEq, V: Copy>(known: &mut Vec<(K, V)>, key: K, learn: impl FnOnce() -> V) -> V {
    known.iter().find(|(its, _)| *its == key).map(|(_, value)| *value).unwrap_or_else(|| {
        let value = learn();
        known.push((key, value));
        value
    })
}

impl Knowledge {
    pub fn new(lore: &Lore) -> Self {
        Self { lore: lore.clone(), cards: Vec::new(), units: Vec::new() }
    }

    pub fn card(&mut self, engine: &Engine, card: Name, level: u8) -> Profile {
        recall(&mut self.cards, (card, level), || self.lore.profile(engine, card, level))
    }

    pub fn unit(&mut self, catalogue: &Catalogue, unit: &Unit) -> Traits {
        recall(&mut self.units, (unit.name, unit.level), || Traits::of(catalogue, unit))
    }

    /// A unit's price when whole, in thousandths of elixir: the share of its card's cost that its hitpoints are.
    pub fn price(&mut self, engine: &Engine, unit: &Unit, health: &Health) -> i32 {
        let Profile { cost, hp, .. } = self.card(engine, unit.card, unit.level.number);
        // What a spell makes of its victims, or a unit that no card brings, goes by its hitpoints alone.
        if hp == 0 { health.max_hp.min(5000) * 2 } else { share(1000 * cost, health.max_hp.min(hp), hp) }
    }
}

/// `part / whole` of a value. The part counts for at most twice the whole, which leaves room for a shield.
pub(super) fn share(value: i32, part: i32, whole: i32) -> i32 {
    let whole = i64::from(whole.max(1));
    (i64::from(value) * i64::from(part).clamp(0, 2 * whole) / whole) as i32
}
