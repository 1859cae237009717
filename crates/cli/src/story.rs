//! What `run` tells of a battle's course: the towers and the stars, or with `--events` all that a player would notice.

use std::fmt::Write;

use crowntick_battle::prelude::*;
use crowntick_battle::raid::Score;
use crowntick_core::notation::{clock, exact_clock, tile};
use serde_json::{Value, json};

use crate::summaries::stars;

#[derive(Default)]
pub(crate) struct Story {
    /// Whether it tells of plays, deaths and kings too.
    is_full: bool,
    stars: i32,
    /// A line for each thing that it tells of.
    pub text: String,
    /// The same events for programs, each with its tick and its words.
    pub events: Vec<Value>,
}

impl Story {
    pub fn new(battle: &Battle, is_full: bool) -> Self {
        let text = if is_full { "The clock counts up from the start, and places are in tiles.\n" } else { "" };
        Self { is_full, stars: battle.outcome().score[0], text: text.to_owned(), events: Vec::new() }
    }

    /// Takes in the tick that a battle has just run.
    pub fn follow(&mut self, battle: &Battle) {
        let is_raid = battle.setup().raid().is_some();
        // An event has the tick on which it happened, which for a play is that of its command.
        let tick = battle.tick() - 1;
        let is_told =
            |it: &&BattleEvent| self.is_full || !is_raid && matches!(it, BattleEvent::Died { kind: Kind::Tower, .. });
        let told: Vec<_> = battle.events().iter().filter(is_told).filter_map(|it| Some((it, words(it)?))).collect();
        for alike in told.chunk_by(|one, other| one.1 == other.1) {
            let times = if alike.len() > 1 { format!(", {} times", alike.len()) } else { String::new() };
            self.tell(battle, format_args!("{}{times}", alike[0].1));
        }
        for (event, words) in told {
            self.events.push(json!(event));
            let last = self.events.last_mut().expect("it has just been added");
            (last["tick"], last["words"]) = (tick.into(), words.into());
        }
        if is_raid && self.stars != battle.outcome().score[0] {
            self.stars = battle.outcome().score[0];
            let destruction = battle.world().resource::<Score>().destruction;
            self.tell(battle, format_args!("{}  at {destruction}%", stars(self.stars)));
        }
    }

    fn tell(&mut self, battle: &Battle, line: std::fmt::Arguments) {
        _ = match self.is_full {
            true => writeln!(self.text, "{:7}  {line}", exact_clock(battle.tick() - 1)),
            false => writeln!(self.text, "{:4}  {line}", clock(battle.tick())),
        };
    }
}

/// Hits and births are too many to tell of. A trace has them.
fn words(event: &BattleEvent) -> Option<String> {
    Some(match *event {
        BattleEvent::Played { team, card, at } => format!("{team} plays {card} on {}", tile(at)),
        BattleEvent::Pressed { team, card, .. } => format!("{team} uses the ability of {card}"),
        BattleEvent::Dropped { team, card, reason } => format!("{team}'s {card} is dropped: {reason}"),
        BattleEvent::Died { team, name, kind: Kind::Troop, .. } => format!("{team}'s {name} dies"),
        BattleEvent::Died { team, name, at, .. } => format!("{team}'s {name} on {} falls", tile(at)),
        BattleEvent::KingActivated { team, .. } => format!("{team}'s king wakes"),
        _ => return None,
    })
}
