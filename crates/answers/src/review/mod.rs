//! Where was this match lost?

mod course;
mod report;
mod second_guess;

use crowntick_battle::CardRecord;
use crowntick_battle::prelude::*;

use self::course::Course;
pub use self::course::Odds;
pub use self::second_guess::Mistake;
use crate::driver::{Work, check_effort};
use crate::play::from_the_start;
use crate::{Basis, Driver};

/// A whole match as the `learned` bot judges it.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Review {
    /// The side whose plays are judged. Without one, the side that lost or is behind.
    pub team: Option<Team>,
    /// How long it searches for better plays, in percent of the usual.
    pub effort: u32,
    /// Seeds the games of that search.
    pub seed: u64,
}

impl Default for Review {
    fn default() -> Self {
        Self { team: None, effort: 100, seed: 0 }
    }
}

/// What a [`Review`] has found. Each pair has Blue's figure first.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct ReviewAnswer {
    /// The side that is reviewed.
    pub team: Team,
    /// Who won, if either side did.
    pub winner: Option<Team>,
    /// Whether the match was played to its end.
    pub over: bool,
    /// The crowns taken.
    pub crowns: [i32; 2],
    /// The reviewed side's chance of winning, each second.
    pub chances: Vec<Odds>,
    /// The elixir that came while a side's bar was full, in thousandths.
    pub elixir_wasted: [i32; 2],
    /// What each side's cards and towers did.
    pub cards: [Vec<CardRecord>; 2],
    /// The few plays where another did much better, in the order of the match.
    pub mistakes: Vec<Mistake>,
    /// The data that it was played with.
    #[serde(flatten)]
    pub basis: Basis,
}

impl Review {
    /// Reviews a match from its first frame to its last, wherever it stands now.
    pub fn ask(&self, battle: &Battle, driver: &dyn Driver) -> Result<ReviewAnswer, Fault> {
        check_effort(self.effort)?;
        let start = from_the_start(battle)?;
        let Course { result, over, mut chances, elixir_wasted } = Course::of(&start)?;
        let is_blue_ahead = chances.last().is_some_and(|last| last.chance > 0.5);
        let team = self.team.unwrap_or(if is_blue_ahead { Team::Red } else { Team::Blue });
        if team == Team::Red {
            chances.iter_mut().for_each(|odds| *odds = odds.turned());
        }
        let mistakes = second_guess::mistakes(&start, team, &chances, self, &Work::new(battle.engine(), driver))?;
        let (winner, crowns, cards, basis) = (result.winner, result.crowns, result.cards, Basis::of(battle.engine()));
        Ok(ReviewAnswer { team, winner, over, crowns, chances, elixir_wasted, cards, mistakes, basis })
    }
}
