//! Running totals of games, from one side's point of view.

use crowntick_battle::prelude::*;
use serde_json::{Value, json};

use crate::{Estimate, GameResult, Mean, Measure};

/// Wins, losses and draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The wins of the first side, and of the second.
    pub wins: [u64; 2],
    /// The games that neither won.
    pub draws: u64,
}

impl Score {
    pub(crate) fn add(&mut self, game: &GameResult, seat: Team) {
        *game.winner.map_or(&mut self.draws, |winner| &mut self.wins[usize::from(winner != seat)]) += 1;
    }

    /// How many games it counts.
    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The first side's win rate, with a draw as half a win.
    pub fn win_rate(&self) -> Estimate {
        Estimate::win_rate(self.wins[0], self.draws, self.games())
    }

    /// The same games, from the other side.
    pub(crate) fn turned(self) -> Self {
        Self { wins: [self.wins[1], self.wins[0]], ..self }
    }
}

/// One card's figures, for each game in which its side had it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of `CardRecord`")]
pub struct CardTally {
    pub card: Name,
    pub plays: Mean,
    pub damage: Mean,
    pub tower_damage: Mean,
}

/// The totals of some games. Each pair has the first side's figure, and then its opponent's.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// Who won them.
    pub score: Score,
    /// How many of the score's draws are fights that their scenario stopped.
    pub unfinished: u64,
    /// In how many of them a command was refused.
    pub refusals: u64,
    /// The crowns taken.
    pub crowns: [Mean; 2],
    /// The damage dealt to crown towers.
    pub tower_damage: [Mean; 2],
    /// The first side's tower damage, less its opponent's.
    pub net_tower_damage: Mean,
    /// Their length.
    pub ticks: Mean,
    /// What each card did.
    pub cards: [Vec<CardTally>; 2],
}

impl Tally {
    /// The first side's win rate, unless a fight was stopped before its end.
    pub fn win_rate(&self) -> Option<Estimate> {
        (self.unfinished == 0).then(|| self.score.win_rate())
    }

    /// `stop` is the tick at which the game's scenario stops.
    pub(crate) fn add(&mut self, game: &GameResult, seat: Team, stop: Option<u32>) {
        self.score.add(game, seat);
        self.unfinished += u64::from(game.was_stopped(stop));
        self.refusals += u64::from(game.refused > 0);
        self.ticks.add(game.ticks.into());
        self.net_tower_damage.add(game.tower_damage(seat) - game.tower_damage(seat.enemy()));
        for (side, team) in [seat, seat.enemy()].into_iter().enumerate() {
            self.crowns[side].add(game.crowns[team.index()].into());
            self.tower_damage[side].add(game.tower_damage(team));
            let cards = &mut self.cards[side];
            for record in &game.cards[team.index()] {
                let index = cards.iter().position(|known| known.card == record.card).unwrap_or_else(|| {
                    let none = Mean::default();
                    cards.push(CardTally { card: record.card, plays: none, damage: none, tower_damage: none });
                    cards.len() - 1
                });
                cards[index].plays.add(record.plays.into());
                cards[index].damage.add(record.damage.into());
                cards[index].tower_damage.add(record.tower_damage.into());
            }
        }
    }

    /// A side's cards, by their damage to towers and then to anything.
    pub(crate) fn ranked_cards(&self, side: usize) -> Vec<&CardTally> {
        let mut cards: Vec<_> = self.cards[side].iter().collect();
        cards.sort_by(|a, b| {
            let by = |figure: fn(&CardTally) -> Mean| figure(b).value().total_cmp(&figure(a).value());
            by(|it| it.tower_damage).then(by(|it| it.damage)).then(a.card.as_str().cmp(b.card.as_str()))
        });
        cards
    }

    /// The figure that a measure names: hitpoints, or a win rate in percent.
    pub(crate) fn measured(&self, measure: Measure) -> f64 {
        match measure {
            Measure::Net => self.net_tower_damage.value(),
            Measure::Dealt => self.tower_damage[0].value(),
            Measure::Taken => self.tower_damage[1].value(),
            Measure::Wins => 100.0 * self.score.win_rate().value,
        }
    }

    pub(crate) fn to_json(&self) -> Value {
        json!({
            "games": self.score.games(),
            "wins": self.score.wins,
            "draws": self.score.draws,
            "unfinished": self.unfinished,
            "win_rate": self.win_rate(),
            "refusals": self.refusals,
            "crowns": self.crowns,
            "tower_damage": self.tower_damage,
            "net_tower_damage": self.net_tower_damage,
            "ticks": self.ticks,
        })
    }

    pub(crate) fn cards_json(&self, side: usize) -> Value {
        let card = |it: &CardTally| {
            let [plays, damage, tower_damage] = [it.plays, it.damage, it.tower_damage].map(|mean| mean.value());
            json!({"card": it.card, "plays": plays, "damage": damage, "tower_damage": tower_damage})
        };
        self.ranked_cards(side).into_iter().map(card).collect()
    }
}
