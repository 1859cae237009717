//! Bots, and what they see.
#![deny(clippy::float_arithmetic)]

mod aim;
mod knowledge;
pub mod learned;
mod placing;
mod profile;
mod random;
mod sandbox;
mod scripted;
mod search;
mod seat;
mod situation;
mod trial;

use std::path::Path;
use std::sync::Arc;

use crowntick_core::data::Fault;
use crowntick_mechanics::prelude::*;
pub use seat::{Bot, Host, Seat};

use self::knowledge::Lore;
use self::learned::{Learned, Network};

/// Makes a new bot for each battle.
pub type BotMaker = Arc<dyn Fn() -> Box<dyn Bot> + Send + Sync>;

/// The built-in bots, by name.
pub fn builtin() -> Vec<(Name, BotMaker)> {
    let lore = Lore::default();
    let same_lore = lore.clone();
    vec![
        (name!("idle"), Arc::new(|| Box::new(Idle))),
        (name!("random"), Arc::new(|| Box::new(random::Random))),
        (name!("scripted"), Arc::new(move || Box::new(scripted::Scripted::new(&lore)))),
        (name!("search"), Arc::new(move || Box::new(search::Search::new(&same_lore)))),
        (name!("learned"), Arc::new(|| Box::new(Learned::new(Network::shipped())))),
    ]
}

/// The bot of a file that the learner has exported. The file is read now.
pub fn from_file(path: &Path) -> Result<BotMaker, Fault> {
    let network = Arc::new(Network::load(path)?);
    Ok(Arc::new(move || Box::new(Learned::new(network.clone()))))
}

/// Never plays.
struct Idle;

impl Bot for Idle {
    fn act(&mut self, _: &mut Seat) -> Option<Action> {
        None
    }
}
