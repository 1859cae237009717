//! Who wins this fight, with what left?

mod aim;
mod fight;
mod places;
mod report;

use crowntick_battle::FreePlay;
use crowntick_battle::deck::check_level;
use crowntick_battle::prelude::*;

pub use self::fight::{Exchange, Survivor};
use crate::Basis;
use crate::answer::USUAL_LEVEL;
use crate::order::Order;
use crate::units::{empty_arena, face};

/// The most cards on a side, and the longest that one may wait.
const MAX_CARDS: usize = 16;
const MAX_WAIT: u32 = 1200;

/// A fight between any cards, with no decks and no limit on elixir.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Duel {
    /// Blue's cards, joined by commas. Each is a name, or at most `Knight@12 at 3.5,12.5 after 2s`.
    pub blue: String,
    /// Red's cards.
    pub red: String,
    /// The level of the towers, and of each card that has none of its own.
    pub level: u8,
    /// Whether the towers take part.
    pub towers: bool,
}

impl Default for Duel {
    fn default() -> Self {
        Self::new("", "")
    }
}

/// How a [`Duel`] ended. Each pair has Blue's figure first.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct DuelAnswer {
    /// The side that beat the other's units, or outlasted its spells.
    pub winner: Option<Team>,
    /// The troops and buildings that are left.
    pub survivors: Vec<Survivor>,
    /// How long the fight lasted.
    pub ticks: u32,
    /// Who hit whom.
    pub hits: Vec<Exchange>,
    /// The hitpoints that each side's towers lost.
    pub tower_damage: [i32; 2],
    /// Whether each side's king was woken.
    pub king_activated: [bool; 2],
    /// The elixir that each side spent.
    pub elixir: [i32; 2],
    /// Red's elixir less Blue's, so that it is positive if Blue spent less.
    pub elixir_trade: i32,
    /// When and where each card was played.
    pub plays: Vec<FreePlay>,
    /// The data that it was played with.
    #[serde(flatten)]
    pub basis: Basis,
    #[serde(skip)]
    scenario: Scenario,
    #[serde(skip)]
    engine: Engine,
}

impl Duel {
    /// A duel at level 11, without towers.
    pub fn new(blue: &str, red: &str) -> Self {
        Self { blue: blue.to_owned(), red: red.to_owned(), level: USUAL_LEVEL, towers: false }
    }

    /// Sets the fight up, and plays it.
    pub fn ask(&self, engine: &Engine) -> Result<DuelAnswer, Fault> {
        check_level(engine, self.level).map_err(|fault| fault.in_field("level"))?;
        let sides = [self.side(engine, &self.blue, "blue")?, self.side(engine, &self.red, "red")?];
        if sides.iter().filter(|side| !side.is_empty()).count() < if self.towers { 1 } else { 2 } {
            return Err(Fault::new("a duel needs a card on each side, or on one side against the towers"));
        }
        let mut scenario = empty_arena(engine, self.level);
        scenario.idle_towers = !self.towers;
        let mut battle = Battle::new(engine, &scenario)?;
        for (team, spell) in places::place_troops(&mut battle, &mut scenario, &sides)? {
            let play = aim::aim(&mut battle, &scenario, team, spell)?;
            scenario.free_plays.push(play);
        }
        scenario.free_plays.sort_by_key(|play| play.tick);
        scenario.ticks = Some(fight::length(&mut battle, &scenario)?);

        let fight::Ending { winner, survivors, hits, tower_damage, king_activated } =
            fight::play(&mut battle, &scenario)?;
        let cost = |order: &Order| face(engine, order.card).map_or(0, |face| face.cost.0);
        let elixir @ [blue, red] = sides.each_ref().map(|side| side.iter().map(cost).sum::<i32>());
        Ok(DuelAnswer {
            winner,
            survivors,
            ticks: battle.tick(),
            hits,
            tower_damage,
            king_activated,
            elixir,
            elixir_trade: red - blue,
            plays: scenario.free_plays.clone(),
            basis: Basis::of(engine),
            scenario,
            engine: engine.clone(),
        })
    }

    fn side(&self, engine: &Engine, text: &str, field: &str) -> Result<Vec<Order>, Fault> {
        let check = |orders: Vec<Order>| match orders.len() {
            count if count > MAX_CARDS => Err(Fault::new(format!("{count} cards are over the limit of {MAX_CARDS}"))),
            _ if orders.iter().any(|order| order.after > Some(MAX_WAIT)) => {
                Err(Fault::new("a card may wait for a minute at most"))
            }
            _ => Ok(orders),
        };
        Order::list(engine, text).and_then(check).map_err(|fault| fault.in_field(field))
    }
}
