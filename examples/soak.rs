//! Plays random games, and checks on every tick what must always hold. `docs/testing.md` says what that is.
//!
//! `cargo run --release --example soak -- 10000`, or with `--mods` for random data mods.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/soak/net/mod.rs"]
mod net;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use crowntick::prelude::*;
use net::{Dealer, Modder, Tally};
use rayon::prelude::*;

#[derive(Parser)]
struct Soak {
    /// How many games
    #[arg(default_value_t = 100)]
    games: u64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Give each game a random data mod
    #[arg(long)]
    mods: bool,
    /// Write each game that fails into this folder, as a scenario and its mod
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Write the games that pass, too
    #[arg(long, requires = "save")]
    all: bool,
}

fn main() -> ExitCode {
    let (soak, dealer, modder) = (Soak::parse(), Dealer::new(), Modder::new());
    let play = |seed: u64| {
        let (result, battle) = if soak.mods {
            modder.play(&dealer, seed)
        } else {
            let mut battle = dealer.battle(seed);
            (net::play(&mut battle, false), Some(battle))
        };
        if let Some(battle) = battle.filter(|_| soak.all || result.is_err()) {
            soak.save(&battle, soak.mods.then(|| modder.write(seed)));
        }
        result.inspect_err(|cause| println!("seed {seed}, {cause}")).map_or((Tally::default(), 1), |tally| (tally, 0))
    };
    let seeds = (soak.seed..soak.seed + soak.games).into_par_iter();
    let (tally, failed) = seeds.map(play).reduce(Default::default, |a, b| (a.0.plus(b.0), a.1 + b.1));
    println!("{tally:#?}\n{failed} failed");
    ExitCode::from(u8::from(failed > 0))
}

impl Soak {
    fn save(&self, battle: &Battle, data: Option<String>) {
        let Some(folder) = &self.save else { return };
        let scenario = battle.setup().with_commands(battle.commands(), Some(battle.tick() + 1)).to_ron();
        std::fs::create_dir_all(folder).expect("the folder can be made");
        for (suffix, text) in [("ron", Some(scenario)), ("mod.ron", data)] {
            let path = folder.join(format!("{}.{suffix}", battle.setup().seed()));
            text.into_iter().for_each(|text| std::fs::write(&path, text).expect("the folder can be written"));
        }
    }
}
