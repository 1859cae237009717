//! The values that the options of several commands take.

use crowntick_battle::prelude::*;
pub(crate) use crowntick_core::notation::{parse_point as point, parse_tick as tick};

pub(crate) fn team(text: &str) -> Result<Team, String> {
    let found = Team::BOTH.into_iter().find(|team| team.to_string().eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| "a side is `blue` or `red`".into())
}
