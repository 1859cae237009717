//! Starts a match in a world.

use crowntick_core::data::Fault;
use crowntick_core::state;
use crowntick_mechanics::prelude::*;

use crate::card::{Card, Play};
use crate::deploying::leading_unit;
use crate::players::{DeckCard, ElixirRules, HAND_SIZE, Player, Players};
use crate::{arena, towers};

/// What one side brings to a match.
#[derive(Clone, Debug)]
pub struct Lineup {
    /// Each card with its level, in the order of the deal.
    pub deck: Vec<(Name, u8)>,
    /// Whether the deck is shuffled first.
    pub shuffle: bool,
    /// The level of its towers.
    pub tower_level: u8,
    /// Its elixir, if not the rules' own.
    pub elixir: Option<i32>,
}

/// Clears a world, and sets up frame 0 of a match. The catalogue must hold both decks.
pub fn start(world: &mut World, catalogue: &Catalogue, seed: u64, lineups: &[Lineup; 2]) -> Result<(), Fault> {
    state::reset(world, catalogue, seed)?;
    if world.resource::<Seats>().size != arena::SIZE {
        return Err(Fault::new(format!("a match's `field.size` must be {}", arena::SIZE)));
    }
    world.insert_resource(crate::GAME);
    for (team, lineup) in Team::BOTH.into_iter().zip(lineups) {
        // Symmetric seats must deal alike, so there the deck tells the two shuffles apart.
        let salt = if world.resource::<Seats>().symmetric { state::digest(&lineup.deck) } else { team.index() as u64 };
        let deck = deal(catalogue, lineup, Chance::new(state::digest(&(seed, salt))))?;
        let rules = world.resource::<ElixirRules>();
        let elixir = lineup.elixir.unwrap_or(rules.start.0).min(rules.cap.0);
        world.resource_mut::<Players>()[team] = Player::new(&deck, elixir);
        towers::raise_towers(world, team, world.resource::<Levels>().on(Levels::CARD, lineup.tower_level));
    }
    Ok(())
}

fn deal(catalogue: &Catalogue, lineup: &Lineup, mut chance: Chance) -> Result<Vec<DeckCard>, Fault> {
    let mut deck = Vec::new();
    for &(name, level) in &lineup.deck {
        let definition = catalogue.get(name).filter(|it| it.get::<Play>().is_some() || it.get::<Body>().is_some());
        let (Some(definition), Some(card)) = (definition, definition.and_then(Definition::get::<Card>)) else {
            return Err(Fault::new(format!("`{name}` cannot be played: it needs `card`, and `play` or `body`")));
        };
        deck.push((DeckCard { name: definition.name(), level, cost: card.cost.0 }, card.dealt_late));
    }
    if lineup.shuffle {
        chance.shuffle(Team::Blue, &mut deck);
    }
    while let Some(late) = deck.iter().take(HAND_SIZE).position(|card| card.1)
        && let Some(spare) = (HAND_SIZE..deck.len()).find(|&index| !deck[index].1)
    {
        deck.swap(late, spare);
    }
    Ok(deck.into_iter().map(|card| card.0).collect())
}

/// Puts one unit exactly on a point, already deployed. A card stands for the first unit that it deploys.
pub fn place_unit(world: &mut World, team: Team, card: Name, level: u8, at: Point) -> Result<UnitId, Fault> {
    let catalogue = world.resource::<Catalogue>();
    let definition = catalogue.get(card).ok_or_else(|| Fault::new(format!("`{card}` is not part of this battle")))?;
    let unit = leading_unit(catalogue, definition).ok_or_else(|| Fault::new(format!("`{card}` brings no unit")))?;
    if !arena::is_inside(at) {
        return Err(Fault::new(format!("{at} is outside the arena, which ends at {}", arena::SIZE)));
    }
    let level = world.resource::<Levels>().on(Levels::CARD, level);
    let mut birth = Birth::new(unit.name(), Source::card(team, definition.name(), level), at);
    birth.deploy = Some(Millis(0));
    world.spawn_unit(&birth).ok_or_else(|| Fault::new(format!("a battle holds at most {} units", Field::CAPACITY)))
}
