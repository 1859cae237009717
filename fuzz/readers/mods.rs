//! Data mods, and the assignments of `--set`.

use crowntick::prelude::*;
use crowntick::raid::{RAID, Raid, Village};
use crowntick::{Placement, TimedPlay, mods};

use super::Target;
use super::uses::{SCENARIO, file, play, text};

/// Its target.
pub const TARGET: Target = Target { name: "mods", pages: &["mechanics.md", "modding.md"], samples: &["mod.ron"], read };

fn read(bytes: &[u8]) -> Result<(), Fault> {
    let engine = match bytes.first() {
        Some(first) if first.is_ascii_alphabetic() => Engine::builder().set(&text(bytes)).build()?,
        _ => Engine::builder().mod_file(file(bytes)).build()?,
    };
    if engine.library().data().game() == RAID {
        let raid = Raid::new(Village::new(["TTTT.CCC", "TTTT.CCC", "TTTT.CCC", "TTTT...."]), "2 Giants".parse()?);
        return play(Battle::new(&engine, &raid.landing_at((32000, 24000)))?);
    }
    // The seeds call their unit `Squire` and their spell `Hailstorm`.
    let mut scenario = SCENARIO.clone();
    if mods::sheet(&engine, "Squire".into(), 11).is_ok() {
        scenario.units.push(Placement::new(Team::Red, "Squire", (9500, 13000)));
    }
    if mods::sheet(&engine, "Hailstorm".into(), 11).is_ok() {
        let swap = |card: Name| if card == "Fireball" { "Hailstorm".into() } else { card };
        scenario.blue.deck = Deck::new(scenario.blue.deck.cards().iter().copied().map(swap));
        scenario.plays.iter_mut().for_each(|TimedPlay { card, .. }| *card = swap(*card));
    }
    play(Battle::new(&engine, &scenario)?)
}
