//! The course of a match: its odds, its wasted elixir and its result.

use crowntick_battle::GameResult;
use crowntick_battle::prelude::*;
use crowntick_royale::{elixir_cap, elixir_income};

/// The ticks between two judgements.
const PACE: u32 = 20;

/// A side's chance of winning at a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// When.
    pub tick: u32,
    /// From 0 to 1. A draw counts as half a win.
    pub chance: f64,
}

impl Odds {
    /// Blue's, as a match stands.
    fn of(battle: &Battle) -> Self {
        Self { tick: battle.tick(), chance: f64::from(battle.winning_chance(Team::Blue).unwrap_or(500)) / 1000.0 }
    }

    /// The other side's.
    pub(super) fn turned(self) -> Self {
        Self { chance: (1000.0 - 1000.0 * self.chance).round() / 1000.0, ..self }
    }
}

pub(super) struct Course {
    pub result: GameResult,
    pub over: bool,
    /// Blue's.
    pub chances: Vec<Odds>,
    pub elixir_wasted: [i32; 2],
}

impl Course {
    pub fn of(start: &Battle) -> Result<Self, Fault> {
        let (mut battle, cap) = (start.fork(), 1000 * elixir_cap(start.engine().library()));
        let (mut chances, mut wasted) = (vec![Odds::of(&battle)], [0; 2]);
        let closing = crowntick_royale::last_start(start.engine().library());
        loop {
            let (before, (parts, whole)) =
                (Team::BOTH.map(|it| battle.player(it).elixir()), elixir_income(battle.world()));
            if !battle.step() {
                break;
            }
            for team in
                Team::BOTH.into_iter().filter(|&it| battle.player(it).elixir() == cap && battle.tick() <= closing)
            {
                // In millionths, so that a tick's share is not rounded away.
                let income = i64::from(parts) * 1_000_000 / i64::from(whole);
                wasted[team.index()] += (income - 1000 * i64::from(cap - before[team.index()])).max(0);
            }
            chances.extend((battle.tick().is_multiple_of(PACE) || battle.is_finished()).then(|| Odds::of(&battle)));
        }
        battle.soundness()?;
        let elixir_wasted = wasted.map(|millionths| (millionths / 1000) as i32);
        Ok(Self { result: GameResult::of(&mut start.fork()), over: battle.outcome().over, chances, elixir_wasted })
    }
}
