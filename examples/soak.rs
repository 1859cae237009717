//! Plays many matches of random decks and random plays, to find panics. One in fifty is also played again from its replay
//! and from a snapshot.
//!
//! `cargo run --release --example soak -- 10000`

use std::error::Error;

use crowntick::prelude::*;
use crowntick::{Replay, Snapshot};
use rayon::prelude::*;

fn main() -> Result<(), Box<dyn Error>> {
    let matches: u64 = std::env::args().nth(1).map_or(Ok(100), |count| count.parse())?;
    let engine = Engine::new();
    let cards: Vec<_> = engine.cards().map(|(definition, _)| definition.name()).collect();
    let blank = || Battle::new(&engine, &Scenario::between_bots()).expect("the default match starts");
    let checked = (0..matches).into_par_iter().map_init(blank, |battle, seed| {
        deal(battle, &cards, seed);
        play(battle, &engine, seed.is_multiple_of(50)).map_err(|fault| format!("seed {seed}: {fault}"))
    });
    let checked = checked.collect::<Result<Vec<_>, _>>()?.into_iter().filter(|&checked| checked).count();
    println!("{matches} matches played; {checked} verified from their replays and snapshots");
    Ok(())
}

/// Draws decks until both keep to the limits on forms.
fn deal(battle: &mut Battle, cards: &[Name], seed: u64) {
    let (mut chance, mut cards) = (Chance::new(seed), cards.to_vec());
    loop {
        chance.shuffle(Team::Blue, &mut cards);
        let [blue, red] = [0, 8].map(|first| Side::new(Deck::new(cards[first..first + 8].to_vec())).with_bot("random"));
        let mut scenario = Scenario::new(blue, red);
        scenario.seed = seed;
        if battle.reset(&scenario).is_ok() {
            return;
        }
    }
}

fn play(battle: &mut Battle, engine: &Engine, check: bool) -> Result<bool, Fault> {
    battle.run_to(1000);
    let snapshot = check.then(|| battle.save().to_json());
    battle.finish();
    let Some(snapshot) = snapshot else { return Ok(false) };
    let mut resumed = Battle::load(engine, &Snapshot::from_json(&snapshot)?)?;
    resumed.finish();
    match Replay::from_ron(&battle.replay().to_ron())?.verify(engine)? {
        Some(mismatch) => Err(Fault::new(mismatch)),
        None if resumed.hash() != battle.hash() => Err(Fault::new("the snapshot plays on differently")),
        None => Ok(true),
    }
}
