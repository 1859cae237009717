//! Starts a match in a world.

use crowntick_core::data::{Fault, Library};
use crowntick_core::state;
use crowntick_mechanics::kit::*;

use crate::card::Card;
use crate::deploying::leading_unit;
use crate::elixir::ElixirRules;
use crate::forms::base_name;
use crate::judge::MatchRules;
use crate::offer::{is_playable, least_cost};
use crate::players::{DeckCard, HAND_SIZE, Player, Players};
use crate::tally::Tally;
use crate::{Form, arena, towers};

/// What one side brings to a match.
#[derive(Clone, Debug)]
pub struct Lineup {
    /// Its cards, in the order of the deal.
    pub deck: Vec<LineupCard>,
    /// The cards that start in the hand whatever the deal, by their base names.
    pub hand: Vec<Name>,
    /// Whether the deck is shuffled first.
    pub shuffle: bool,
    /// What stands in place of its two princess towers.
    pub tower_troop: Option<Name>,
    /// The level of its towers.
    pub tower_level: u8,
    /// Its elixir, if not the rules' own.
    pub elixir: Option<i32>,
    /// Ticks between each of its commands and the effect.
    pub delay: u32,
}

impl Lineup {
    /// These cards, unshuffled, with them and the towers at one level.
    pub fn new(cards: impl IntoIterator<Item = Name>, level: u8) -> Self {
        let deck = cards.into_iter().map(|name| LineupCard { name, level, cycled: 0 }).collect();
        Self { deck, hand: Vec::new(), shuffle: false, tower_troop: None, tower_level: level, elixir: None, delay: 0 }
    }
}

/// One card of a [`Lineup`].
#[derive(Clone, Copy, Debug)]
pub struct LineupCard {
    /// The card or form.
    pub name: Name,
    /// Its level.
    pub level: u8,
    /// The plays already made toward its evolution.
    pub cycled: u8,
}

/// The last tick at which a match can start under a library's rules.
pub fn last_start(library: &Library) -> u32 {
    library.rules::<MatchRules>().map_or(0, |rules| rules.plays_close)
}

/// Clears a world, and sets up the first frame of a match. The catalogue must hold both decks.
pub fn start(world: &mut World, catalogue: &Catalogue, seed: u64, lineups: &[Lineup; 2]) -> Result<(), Fault> {
    state::reset(world, catalogue, seed)?;
    if Context::of(world).seats.size != arena::SIZE {
        return Err(Fault::new(format!("a match's `field.size` must be {}", arena::SIZE)));
    }
    world.insert_resource(crate::GAME);
    for (team, lineup) in Team::BOTH.into_iter().zip(lineups) {
        // Symmetric seats must deal alike, so there the deck tells the two shuffles apart.
        let cards = || lineup.deck.iter().map(|card| (card.name, card.level)).collect::<Vec<_>>();
        let salt = if Context::of(world).seats.symmetric { state::digest(&cards()) } else { team.index() as u64 };
        let deck = deal(catalogue, lineup, Chance::new(state::digest(&(seed, salt))))?;
        let rules = world.resource::<ElixirRules>();
        let [elixir, usual] = [lineup.elixir, None].map(|elixir| elixir.unwrap_or(rules.start.0).min(rules.cap.0));
        world.resource_mut::<Players>()[team] = Player::new(&deck, elixir);
        world.resource_mut::<Players>()[team].tally = Tally::new(usual);
        world.resource_mut::<Players>()[team].delay = lineup.delay;
        let level = world.resource::<Levels>().on(Levels::CARD, lineup.tower_level);
        towers::raise_towers(world, team, lineup.tower_troop, level);
    }
    Ok(())
}

/// A card as a hand holds it, and whether it is kept out of the first hand.
pub(crate) fn deck_card(catalogue: &Catalogue, entry: LineupCard) -> Result<(DeckCard, bool), Fault> {
    let playable = |name: Name| {
        let definition = catalogue.get(name).filter(|definition| is_playable(definition, catalogue));
        let found = definition.and_then(|definition| Some((definition, definition.get::<Card>()?)));
        found.ok_or_else(|| Fault::new(format!("`{name}` cannot be played: it needs `card`, and `play` or `body`")))
    };
    let (definition, card) = playable(entry.name)?;
    let (base, _) = playable(card.form.map_or(entry.name, Form::base))?;
    let held = DeckCard {
        name: base.name(),
        level: entry.level,
        cost: least_cost(definition, catalogue),
        form: card.form.map(|_| definition.name()),
        evolution: card.form.and_then(Form::cycles).map(|needed| (entry.cycled, needed)),
    };
    Ok((held, card.dealt_late))
}

fn deal(catalogue: &Catalogue, lineup: &Lineup, mut chance: Chance) -> Result<Vec<DeckCard>, Fault> {
    let mut deck = lineup.deck.iter().map(|&entry| deck_card(catalogue, entry)).collect::<Result<Vec<_>, _>>()?;
    if lineup.shuffle {
        chance.shuffle(Team::Blue, &mut deck);
    }
    let slot_of = |card: &DeckCard| lineup.hand.iter().position(|&name| name == card.name);
    deck.sort_by_key(|card| slot_of(&card.0).unwrap_or(HAND_SIZE));
    while let Some(late) = deck.iter().take(HAND_SIZE).position(|card| card.1 && slot_of(&card.0).is_none())
        && let Some(spare) = (HAND_SIZE..deck.len()).find(|&index| !deck[index].1)
    {
        deck.swap(late, spare);
    }
    Ok(deck.into_iter().map(|card| card.0).collect())
}

/// Puts one unit exactly on a point, already deployed. A card stands for the first unit that it deploys.
pub fn place_unit(world: &mut World, team: Team, card: Name, level: u8, at: Point) -> Result<UnitId, Fault> {
    let catalogue = Context::of(world).catalogue;
    let definition = catalogue.get(card).ok_or_else(|| Fault::new(format!("`{card}` is not part of this battle")))?;
    let unit = leading_unit(catalogue, definition).ok_or_else(|| Fault::new(format!("`{card}` brings no unit")))?;
    arena::check_inside(at)?;
    let level = world.resource::<Levels>().on(Levels::CARD, level);
    let mut birth = Birth::new(unit.name(), Source::card(team, base_name(definition), level), at);
    birth.deploy = Some(Millis(0));
    world.spawn_unit(&birth).ok_or_else(|| Fault::new(format!("a battle holds at most {} units", Field::CAPACITY)))
}
