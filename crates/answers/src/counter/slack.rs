//! How far a play may be off in place or in time, and still hold.

use std::fmt;

use crowntick_battle::prelude::*;
use crowntick_core::notation::seconds;
use crowntick_report::words::count;

use super::push::STEP;
use crate::Play;

/// How many tiles round a play are tried, and how many steps of time to each side.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    tiles: i32,
    steps: u32,
}

pub(super) const NEXT: Reach = Reach { tiles: 1, steps: 2 };
pub(super) const WIDE: Reach = Reach { tiles: 2, steps: 8 };

/// What else holds as well as one play of an answer does, with the rest of the answer as it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Slack {
    /// The other tiles within two of its own that hold, at the same time.
    pub tiles: Vec<Point>,
    /// How many ticks sooner it may be, on the same tile. Steps of 5 are tried, up to 40.
    pub early: u32,
    /// How many ticks later it may be.
    pub late: u32,
}

impl Slack {
    /// `hold` says of each of some plays whether it holds in place of `play`. None can come before the tick `first`.
    pub(super) fn of(
        play: Play,
        legal: &[Point],
        first: u32,
        reach: Reach,
        mut hold: impl FnMut(&[Play]) -> Result<Vec<bool>, Fault>,
    ) -> Result<Self, Fault> {
        let is_near =
            |at: &&Point| (1..=1000 * reach.tiles).contains(&(at.x - play.at.x).abs().max((at.y - play.at.y).abs()));
        let moved: Vec<_> = legal.iter().filter(is_near).map(|&at| Play { at, ..play }).collect();
        let tiles = moved.iter().zip(hold(&moved)?).filter(|(_, holds)| *holds).map(|(other, _)| other.at).collect();
        let mut leeway = |sign: i32| {
            let mut held = 0;
            while held < reach.steps * STEP
                && let Some(tick) = play.tick.checked_add_signed(sign * (held + STEP) as i32).filter(|&it| it >= first)
                && hold(&[Play { tick, ..play }])?[0]
            {
                held += STEP;
            }
            Ok::<_, Fault>(held)
        };
        Ok(Self { tiles, early: leeway(-1)?, late: leeway(1)? })
    }
}

/// How forgiving an answer is: the tiles times the moments of its least forgiving play.
pub(super) fn ease(slack: &[Slack]) -> i64 {
    slack.iter().map(|it| (it.tiles.len() as i64 + 1) * i64::from((it.early + it.late) / STEP + 1)).min().unwrap_or(0)
}

impl fmt::Display for Slack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let place =
            if self.tiles.is_empty() { "this tile only".to_owned() } else { count(self.tiles.len() + 1, "tile") };
        match [self.early, self.late].map(|ticks| (ticks > 0).then(|| seconds(ticks))) {
            [None, None] => write!(formatter, "{place}, on time"),
            [Some(early), None] => write!(formatter, "{place}, up to {early} early"),
            [None, Some(late)] => write!(formatter, "{place}, up to {late} late"),
            [Some(early), Some(late)] => write!(formatter, "{place}, {early} early to {late} late"),
        }
    }
}
