//! What makes one defence better than another.

use std::str::FromStr;

use crowntick_battle::prelude::*;

use super::push::{Push, Try};

/// What a defence is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[non_exhaustive]
pub enum Goal {
    /// The least tower damage, and then the least elixir.
    #[default]
    Damage,
    /// The least elixir that keeps the damage to what is allowed.
    Elixir,
    /// The most hitpoints left on the field, with the damage kept to what is allowed.
    Alive,
    /// Waking the king, with no tower lost and the least damage.
    King,
}

impl FromStr for Goal {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let goals = [("damage", Self::Damage), ("elixir", Self::Elixir), ("alive", Self::Alive), ("king", Self::King)];
        let found = goals.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|(_, goal)| *goal).ok_or_else(|| Fault::unknown("goal", text, goals.map(|(name, _)| name)))
    }
}

impl TryFrom<String> for Goal {
    type Error = Fault;

    fn try_from(text: String) -> Result<Self, Fault> {
        text.parse()
    }
}

/// A goal, with the damage that it puts up with.
#[derive(Clone, Copy)]
pub(super) struct Standard {
    pub goal: Goal,
    pub allow: i32,
}

/// Less is better. The first figure says how far a try is from holding at all.
pub(super) type Rank = [i32; 3];

impl Standard {
    pub fn new(goal: Goal, allow: Option<i32>, push: &Push) -> Result<Self, Fault> {
        if goal == Goal::King && push.is_king_awake {
            return Err(Fault::new(format!("{}'s king is awake already: choose another goal", push.team)));
        }
        let usual = if matches!(goal, Goal::Elixir | Goal::Alive) { push.unanswered.damage / 10 } else { 0 };
        Ok(Self { goal, allow: allow.unwrap_or(usual) })
    }

    pub fn rank(self, tried: &Try) -> Rank {
        let excess = (tried.damage - self.allow).max(0);
        match self.goal {
            Goal::Damage | Goal::Elixir => [excess, tried.cost, tried.damage],
            Goal::Alive => [excess, -tried.left, tried.cost],
            Goal::King if tried.wakes_king => [excess, tried.cost, tried.damage],
            Goal::King => [i32::MAX, tried.damage, tried.cost],
        }
    }

    /// The most damage that a try may take, and still hold as well as this one.
    pub fn bound(self, tried: &Try) -> i32 {
        self.rank(tried)[0].saturating_add(self.allow)
    }
}
