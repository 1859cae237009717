//! Forms, abilities and starts in mid-match. Expected figures are at level 11, and follow the recorded battles.

mod buttons;
mod champions;
mod decks;
mod heroes;
mod mid_match;
mod mirror;

use crowntick::frame::UnitView;
use crowntick::prelude::*;
use crowntick::testing::{Fight, Log};

/// Where the unit under test stands: in Blue's low-x lane, out of every tower's sight.
const SPOT: (i32, i32) = (3500, 12_000);
const FILLERS: [&str; 8] = ["Zap", "Skeletons", "Ice Spirit", "Rage", "Arrows", "Cannon", "Minions", "Fireball"];

/// A Blue unit on the spot, among harmless towers.
fn lone(unit: &str) -> Fight {
    Fight::new().harmless_towers().unit(Team::Blue, unit, SPOT)
}

/// The same, pressed on tick 0.
fn pressed(unit: &str) -> Fight {
    lone(unit).press(0, Team::Blue, unit.trim_start_matches("Hero "))
}

/// Adds a Red troop that neither walks nor attacks, with 2560 hitpoints.
fn with_dummy(fight: Fight, name: &str, at: (i32, i32)) -> Fight {
    let card = format!(r#"(cards: {{"{name}": (body: (hitpoints: 1000, radius: 500, mass: 6), walk: (speed: 0))}})"#);
    fight.data(&card).unit(Team::Red, name, at)
}

/// The oldest unit of a name in the first frame that has one, as it is after `tick`, whatever it has become.
fn after<'a>(log: &'a Log, tick: usize, name: &str) -> &'a UnitView {
    let id = log.frames().iter().flat_map(|frame| &frame.units).find(|unit| unit.name == name).expect(name).id;
    log.frames()[tick + 1].unit(id).unwrap_or_else(|| panic!("{name} is gone after tick {tick}"))
}

fn amounts(hits: Vec<(u32, i32)>) -> Vec<i32> {
    hits.into_iter().map(|(_, amount)| amount).collect()
}

/// These cards, and spare ones up to eight.
fn deck(cards: &[&str]) -> Deck {
    Deck::new(cards.iter().chain(FILLERS.iter().filter(|spare| !cards.contains(spare))).take(8).copied())
}

/// An unshuffled match in which Blue has these cards first.
fn scenario(cards: &[&str]) -> Scenario {
    let mut scenario = Scenario::new(Side::new(deck(cards)), Side::new(deck(&[])));
    scenario.shuffle = false;
    scenario
}

/// Plays are open from tick 0, elixir never runs out, and no king falls.
fn lavish() -> Engine {
    Engine::builder()
        .set("King Tower.body.hitpoints=1000000")
        .set("match.plays_open=0")
        .set("elixir.cap=1000")
        .set("elixir.start=500")
        .build()
        .unwrap()
}

/// Plays Blue's other cards in the far corner until this one is in the hand, then plays it. Gives the units that it brings.
fn cycle_to(battle: &mut Battle, card: &str) -> Vec<UnitView> {
    while battle.play(Team::Blue, card, SPOT).is_err() {
        let spare =
            battle.player(Team::Blue).hand().iter().flatten().find(|held| FILLERS.iter().any(|it| held.name == *it));
        if let Some(&spare) = spare {
            battle.play(Team::Blue, spare.name, (16_500, 2500)).unwrap();
        }
        assert!(battle.step(), "{card} never came round");
    }
    let newest = battle.frame().units.last().expect("the towers stand").id;
    battle.step();
    battle.frame().units.into_iter().filter(|unit| unit.id > newest).collect()
}

fn press(battle: &mut Battle, card: &str) -> Result<(), Refusal> {
    battle.act(Team::Blue, Action::Ability { card: card.into() })
}

#[track_caller]
fn fault(engine: &Engine, scenario: &Scenario) -> String {
    Battle::new(engine, scenario).err().expect("it should be refused").to_string()
}
