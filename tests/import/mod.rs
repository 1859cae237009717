//! Importing match logs.

mod command;
mod deals;
mod evidence;
mod experiment;
mod reading;
mod repairs;
mod replay_sites;
mod units;

use std::sync::LazyLock;

use crowntick::import::{Import, Options};
use crowntick::prelude::*;

static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);

/// The cards that the letters from A stand for.
const CARDS: [&str; 10] =
    ["Hog Rider", "Musketeer", "Cannon", "Ice Golem", "Ice Spirit", "Skeletons", "Fireball", "The Log", "Zap", "Giant"];

/// A clean log of two sides. Blue's Skeletons are on line 4.
const LOG: &str = "side,time,ability,card,x,y
blue,217,0,hog-rider,16500,14500
red,278,0,Cannon,14500,21500
blue,1344,0,Skeletons,8500,10500
red,1395,0,mini_pekka,9500,31499
";

/// A log in which Blue plays these letters, with time to pay for each. The play at index `i` is on line `i + 2`.
fn log_of(letters: &str) -> String {
    let row = |(index, letter)| format!("blue,{},{},9500,9500\n", 400 + 230 * index, CARDS[usize::from(letter - b'A')]);
    letters.bytes().enumerate().map(row).fold("side,time,card,x,y\n".to_owned(), |log, row| log + &row)
}

#[track_caller]
fn import(log: &str) -> Import {
    Import::from_csv(&ENGINE, log, &Options::default()).unwrap_or_else(|fault| panic!("{fault}"))
}

#[track_caller]
fn assert_refused(log: &str, options: &Options, parts: &[&str]) {
    let message = Import::from_csv(&ENGINE, log, options).expect_err("it should be refused").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "`{message}` should name {parts:?}");
}

/// The code of each refusal when a scenario is played through its last command.
fn refusals(engine: &Engine, scenario: &Scenario) -> Vec<&'static str> {
    let mut battle = Battle::new(engine, scenario).unwrap();
    battle.run_to(scenario.plays.last().map_or(0, |play| play.tick + 1));
    battle.refused().iter().map(|refused| refused.reason.code()).collect()
}

/// An engine whose towers do not fall, so that a match lasts as long as its log.
fn sturdy() -> Engine {
    let builder = Engine::builder().set("Princess Tower.body.hitpoints=900000");
    builder.set("King Tower.body.hitpoints=900000").build().unwrap()
}
