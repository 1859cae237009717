//! Counts the hits of every pair with few trials: victims that take hits alike share one.

use std::ops::Range;

use crowntick_battle::describe::brought;
use crowntick_battle::prelude::*;

use super::trial::{self, Dummy, GUARDS, Weapon};
use crate::driver::Work;
use crate::units::{empty_arena, is_spell};

/// An attacker or a victim of a chart.
#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub card: Name,
    pub level: u8,
    /// Its name, with its level unless that is the chart's.
    pub label: String,
    /// Whether it is a spell that does harm by itself, and not only through its units.
    pub is_cast: bool,
}

impl Entry {
    pub fn new(engine: &Engine, card: Name, level: u8, usual: u8) -> Self {
        let label = if level == usual { card.to_string() } else { format!("{card}@{level}") };
        let has_damage = || engine.library().definition(card).is_ok_and(|it| it.effects::<Damage>().next().is_some());
        Self {
            card,
            level,
            label,
            is_cast: is_spell(engine, card) && (brought(engine, card).is_empty() || has_damage()),
        }
    }

    pub fn is_victim(&self, engine: &Engine) -> bool {
        !brought(engine, self.card).is_empty()
    }

    /// Its ways to do harm. Of several, the first that can hit a victim counts.
    fn weapons(&self, engine: &Engine) -> Vec<Weapon> {
        let spell = engine.library().definition(self.card).ok().filter(|_| is_spell(engine, self.card));
        let cast = spell.filter(|it| it.source().field("play").is_some()).map(|spell| (&**spell, true));
        let armed = brought(engine, self.card).into_iter().filter(|(unit, _)| unit.get::<Attack>().is_some());
        let all = cast.into_iter().chain(armed.map(|(unit, _)| (unit, false)));
        all.map(|(definition, is_cast)| Weapon::new(engine, definition, self.level, is_cast)).collect()
    }

    /// Its leading unit, with all that decides how that takes hits.
    fn dummy(&self, engine: &Engine) -> Option<(Dummy, String)> {
        let (unit, _) = *brought(engine, self.card).first()?;
        let (body, text) = (unit.get::<Body>()?, unit.source());
        let level = engine.library().rules::<Levels>()?.on(body.hitpoints_ladder, self.level);
        // Nothing is known of what a code mod makes of a hit, or of the unit that takes it.
        let has_code_mod = engine.library().mechanics().iter().any(|mechanic| !mechanic.is_builtin());
        let is_plain = !has_code_mod && GUARDS.iter().all(|key| text.field(key).is_none());
        let immunities = text.field("immune").map(ToString::to_string);
        let likeness = match is_plain {
            true => format!("{:?}", (body.kind, body.flies, body.shield.at(level), immunities)),
            false => format!("{}@{}", unit.name(), self.level),
        };
        Some((
            Dummy { name: unit.name(), level: self.level, hitpoints: body.hitpoints.at(level).max(1), is_plain },
            likeness,
        ))
    }
}

/// The place of an item in a list, to which it is added if it is new.
fn place_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// For each attacker, the hits that kill each victim.
pub(super) fn count_hits(
    engine: &Engine,
    work: &Work,
    span: Range<f32>,
    attackers: &[Entry],
    victims: &[Entry],
) -> Result<Vec<Vec<Option<u32>>>, Fault> {
    // The toughest of each likeness stands for them all: the others die on the way.
    let (mut likenesses, mut toughest) = (Vec::new(), Vec::<Dummy>::new());
    let mut enlist = |(dummy, likeness): (Dummy, String)| {
        let place = place_of(&mut likenesses, likeness);
        match toughest.get_mut(place) {
            Some(known) => *known = std::cmp::max_by_key(*known, dummy, |it| it.hitpoints),
            None => toughest.push(dummy),
        }
        (place, dummy.hitpoints)
    };
    let victims: Vec<_> = victims.iter().map(|victim| victim.dummy(engine).map(&mut enlist)).collect();
    let mut weapons = Vec::new();
    let attackers: Vec<Vec<_>> = attackers
        .iter()
        .map(|it| it.weapons(engine).into_iter().map(|it| place_of(&mut weapons, it)).collect())
        .collect();

    let pairs: Vec<_> = weapons.iter().flat_map(|&weapon| toughest.iter().map(move |&dummy| (weapon, dummy))).collect();
    let arena = empty_arena(engine, 1);
    let losses = work.map(&pairs, span, |battle, &(weapon, dummy)| trial::losses(battle, &arena, weapon, dummy))?;
    let hits = |own: &[usize], (likeness, hitpoints): (usize, i32)| {
        own.iter().find_map(|weapon| losses[weapon * toughest.len() + likeness].hits_to_take(hitpoints))
    };
    Ok(attackers.iter().map(|own| victims.iter().map(|&victim| hits(own, victim?)).collect()).collect())
}
