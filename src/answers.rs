//! Direct answers: who wins a fight, what kills what, how to stop a push, and what a play was worth.
//!
//! ```
//! use crowntick::answers::{Alone, Answer, Duel};
//! use crowntick::prelude::*;
//!
//! let duel = Duel::new("Fireball, Zap", "Wizard").ask(&Engine::new(), &Alone)?;
//! assert_eq!(duel.winner, Some(Team::Blue));
//! println!("{}", duel.report());
//! # Ok::<(), Fault>(())
//! ```
//!
//! Each question takes a [`Driver`]: [`Alone`], or the threads of [`Runner::driver`](crate::batch::Runner::driver).

pub use crowntick_answers::{
    Alone, Answer, Arm, Basis, Branch, BranchAnswer, ChangesAnswer, Chart, ChartAnswer, Counter, CounterAnswer,
    Defence, Driver, Duel, DuelAnswer, Exchange, Flip, Game, Goal, Mistake, Odds, Play, Review, ReviewAnswer, Slack,
    Survivor,
};
pub use crowntick_report::Report;
