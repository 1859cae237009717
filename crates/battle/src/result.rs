//! How a match ended, and what each card did in it.

use crate::prelude::*;
use crate::stored::hex;

/// A game that was played to its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameResult {
    /// Its length.
    pub ticks: u32,
    /// Who won, if either side did.
    pub winner: Option<Team>,
    /// The crowns, Blue first.
    pub crowns: [i32; 2],
    /// Its last hash, in hexadecimal.
    pub hash: String,
    /// How many commands were refused.
    pub refused: u32,
    /// What each side's cards and towers did, Blue first.
    pub cards: [Vec<CardRecord>; 2],
}

/// What one card did in one game, through every unit that it brought.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardRecord {
    /// The card, or a tower.
    pub card: Name,
    /// How often it was played.
    pub plays: u32,
    /// The hitpoints and shields that it took from anything, towers included.
    pub damage: u32,
    /// The hitpoints that it took from crown towers.
    pub tower_damage: u32,
}

fn entry(cards: &mut Vec<CardRecord>, card: Name) -> &mut CardRecord {
    let index = cards.iter().position(|known| known.card == card).unwrap_or_else(|| {
        cards.push(CardRecord { card, plays: 0, damage: 0, tower_damage: 0 });
        cards.len() - 1
    });
    &mut cards[index]
}

impl GameResult {
    /// Plays a battle to its end.
    pub fn of(battle: &mut Battle) -> Self {
        let mut cards = [Vec::new(), Vec::new()];
        // A card or tower that does nothing still counts toward its averages.
        for team in Team::BOTH {
            let (player, field) = (battle.player(team), battle.world().resource::<Field>());
            let deck = player.hand().iter().flatten().chain(player.queue()).map(|card| card.name);
            let units = field.iter().filter(|unit| unit.team == team);
            let standing = units.filter_map(|unit| Some(battle.world().get::<Unit>(unit.entity)?.card));
            deck.chain(standing).for_each(|card| _ = entry(&mut cards[team.index()], card));
        }
        while battle.step() {
            for event in battle.events() {
                match *event {
                    BattleEvent::Played { team, card, .. } => entry(&mut cards[team.index()], card).plays += 1,
                    BattleEvent::Hit { source, victim_kind, amount, .. } => {
                        let card = entry(&mut cards[source.team.index()], source.card);
                        card.damage = card.damage.saturating_add_signed(amount);
                        if victim_kind == Kind::Tower {
                            card.tower_damage = card.tower_damage.saturating_add_signed(amount);
                        }
                    }
                    _ => {}
                }
            }
        }
        let Outcome { winner, score: crowns, .. } = battle.outcome();
        let refused = battle.refused().len() as u32;
        Self { ticks: battle.tick(), winner, crowns, hash: hex(battle.hash()), refused, cards }
    }

    /// The damage that a side dealt to crown towers.
    pub fn tower_damage(&self, team: Team) -> i64 {
        self.cards[team.index()].iter().map(|card| i64::from(card.tower_damage)).sum()
    }

    /// Whether it was cut off, undecided, by a scenario that stops at this tick.
    #[doc(hidden)]
    pub fn was_stopped(&self, stop: Option<u32>) -> bool {
        self.winner.is_none() && Some(self.ticks) == stop
    }

    /// 2 for a win, 1 for a draw and 0 for a loss.
    #[doc(hidden)]
    pub fn points(&self, team: Team) -> i64 {
        self.winner.map_or(1, |winner| 2 * i64::from(winner == team))
    }
}
