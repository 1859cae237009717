//! One play of a scenario at another time, with another card or at another level.

use crowntick_battle::deck::{base_of, find_card, find_entry};
use crowntick_battle::prelude::*;
use crowntick_core::notation::parse_tick;

/// What a sweep varies of a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Aspect {
    /// Its tick. The values are times.
    Time,
    /// Its card, which changes places with the new one in the deck and in the side's other plays.
    Card,
    /// The level of its card, for the whole match.
    Level,
}

impl Aspect {
    /// The scenario with one value for this aspect of `plays[play]`.
    pub(crate) fn vary(
        self,
        engine: &Engine,
        scenario: &Scenario,
        play: usize,
        value: &str,
    ) -> Result<Scenario, Fault> {
        let mut scenario = scenario.clone();
        let timed = *scenario.plays.get(play).ok_or_else(|| Fault::new("the scenario has no such play"))?;
        let (card, side) = (find_card(engine, timed.card)?, scenario.side_mut(timed.team));
        side.spell_out(engine);
        match self {
            Self::Time => scenario.plays[play].tick = parse_tick(value)?,
            Self::Level => {
                let level = value.parse().map_err(|_| Fault::new(format!("`{value:.40}` is not a level")))?;
                side.levels.retain(|key, _| !is_card(engine, Name::new(key), card));
                side.levels.insert(card.to_string(), level);
            }
            Self::Card => swap(engine, &mut scenario, timed.team, card, find_entry(engine, Name::new(value))?),
        }
        Ok(scenario)
    }
}

fn is_card(engine: &Engine, entry: Name, card: Name) -> bool {
    find_card(engine, entry).is_ok_and(|it| it == card)
}

/// Puts `new` wherever a side has `old`. If the deck holds both, they change places, so that the cycle stays as it was.
fn swap(engine: &Engine, scenario: &mut Scenario, team: Team, old: Name, new: Name) {
    let (base, side) = (base_of(engine, new), scenario.side_mut(team));
    let held = |card| side.deck.cards().iter().copied().find(|&entry| is_card(engine, entry, card));
    let (old_entry, holds_both) = (held(old).unwrap_or(old), held(base).is_some());
    let swapped = |entry: Name| match entry {
        _ if is_card(engine, entry, old) => new,
        _ if is_card(engine, entry, base) => old_entry,
        _ => entry,
    };
    side.deck = Deck::new(side.deck.cards().iter().copied().map(swapped));
    side.hand.iter_mut().for_each(|card| *card = swapped(*card));
    if !holds_both {
        side.levels = side.levels.iter().map(|(key, &level)| (swapped(Name::new(key)).to_string(), level)).collect();
    }
    side.cycled.retain(|key, _| !is_card(engine, Name::new(key), old) && !is_card(engine, Name::new(key), base));
    scenario.plays.iter_mut().filter(|play| play.team == team).for_each(|play| play.card = swapped(play.card));
}
