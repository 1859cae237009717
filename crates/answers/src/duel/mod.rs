//! Who wins this fight, with what left?

mod aim;
mod fight;
mod places;
mod report;
mod side;

use crowntick_battle::FreePlay;
use crowntick_battle::deck::{base_of, check_level};
use crowntick_battle::prelude::*;
use crowntick_royale::{Pace, elixir_cap};

pub use self::fight::{Exchange, Survivor};
use crate::answer::USUAL_LEVEL;
use crate::driver::Work;
use crate::order::Order;
use crate::units::empty_arena;
use crate::{Basis, Driver};

/// A fight between any cards, with no decks and no limit on elixir.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Duel {
    /// Blue's cards, joined by commas. Each is a name, or at most `Monk@12 at 3.5,12.5 after 2s press 4s`.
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
    /// The side that beat the other's units, with its towers if they take part, or outlasted its spells.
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
    pub fn ask(&self, engine: &Engine, driver: &dyn Driver) -> Result<DuelAnswer, Fault> {
        check_level(engine, self.level).map_err(|fault| fault.in_field("level"))?;
        let read = |text, field| side::read(engine, text, self.level).map_err(|fault| fault.in_field(field));
        let [(blue_cards, blue), (red_cards, red)] = [read(&self.blue, "blue")?, read(&self.red, "red")?];
        let mut sides = [blue_cards, red_cards];
        if sides.iter().filter(|side| !side.is_empty()).count() < if self.towers { 1 } else { 2 } {
            return Err(Fault::new("a duel needs a card on each side, or on one side against the towers"));
        }
        let mut scenario = empty_arena(engine, self.level);
        scenario.idle_towers = !self.towers;
        list_presses(engine, &mut scenario, &mut sides);
        let mut battle = Battle::blank(engine);
        let (spells, work) = (places::place_troops(&mut battle, &mut scenario, &sides)?, Work::new(engine, driver));
        for (index, &(team, spell)) in spells.iter().enumerate() {
            let [from, to] = [index, index + 1].map(|aimed| aimed as f32 / spells.len() as f32);
            let play = aim::aim(&mut battle, &scenario, team, spell, &work, from..to)?;
            scenario.free_plays.push(play);
        }
        scenario.free_plays.sort_by_key(|play| play.tick);
        let (end, defender) = fight::length(&mut battle, &scenario)?;
        scenario.ticks = Some(end);

        let fight::Ending { winner, survivors, hits, tower_damage, king_activated } =
            fight::play(&mut battle, &scenario, defender.filter(|_| self.towers))?;
        Ok(DuelAnswer {
            winner,
            survivors,
            ticks: battle.tick() - scenario.start,
            hits,
            tower_damage,
            king_activated,
            elixir: [blue, red],
            elixir_trade: red - blue,
            plays: scenario.free_plays.clone(),
            basis: Basis::of(engine),
            scenario,
            engine: engine.clone(),
        })
    }
}

/// Lists the presses. They are refused until plays open, so the fight starts late enough for the first.
fn list_presses(engine: &Engine, scenario: &mut Scenario, sides: &mut [Vec<Order>; 2]) {
    let opening = Pace::of(engine.library()).map_or(0, |pace| pace.plays().start);
    let first = sides.iter().flatten().filter_map(|order| order.press).min();
    let start = first.map_or(0, |first| opening.saturating_sub(first));
    scenario.start = start;
    for (team, orders) in Team::BOTH.into_iter().zip(sides) {
        for order in orders {
            order.after = order.after.map(|after| start + after);
            if let Some(press) = order.press {
                let action = Action::Ability { card: base_of(engine, order.card) };
                scenario.add(Command { tick: start + press, team, action });
                scenario.side_mut(team).elixir = Some(Count(elixir_cap(engine.library())));
            }
        }
    }
}
