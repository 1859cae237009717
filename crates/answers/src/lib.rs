//! Direct answers to the questions that players and balance designers ask.
//!
//! A question is plain data, and so is its [`Answer`]. Nothing here needs a terminal, a thread or a clock: the caller's
//! [`Driver`] spreads the work, hears of its progress and may cancel it.

mod answer;
mod branch;
mod chart;
mod counter;
mod driver;
mod duel;
mod order;
mod play;
mod review;
mod units;

pub use answer::{Answer, Basis};
pub use branch::{Arm, Branch, BranchAnswer, Game};
pub use chart::{ChangesAnswer, Chart, ChartAnswer, Flip};
pub use counter::{Counter, CounterAnswer, Defence, Goal, Slack};
pub use driver::{Alone, Driver};
pub use duel::{Duel, DuelAnswer, Exchange, Survivor};
pub use play::Play;
pub use review::{Mistake, Odds, Review, ReviewAnswer};
