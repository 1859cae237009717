//! Reasons to stop a battle.

use std::fmt;
use std::str::FromStr;

use crowntick_core::data::Fault;
use crowntick_core::notation::parse_tick;
use crowntick_core::prelude::*;

use crate::{Change, Run};

/// What a [`Debugger`](crate::Debugger) stops at. As text it is `140`, `1:20`, `death`, `death#7`, `health` or `health.hp#7`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Breakpoint {
    /// The frame with this number.
    Tick(u32),
    /// The death of a unit, or of any.
    Death(Option<UnitId>),
    /// A change in a component or one of its fields, of a unit or of any. It must last to the end of its tick.
    Change(String, Option<UnitId>),
}

impl Breakpoint {
    /// Refuses a change that could never be seen: in state that the battle does not declare, or in a trace.
    pub fn check(&self, run: &mut Run) -> Result<(), Fault> {
        let Self::Change(field, _) = self else { return Ok(()) };
        let world =
            run.world(0).ok_or_else(|| Fault::new("a trace holds no components: break at a tick or a death"))?;
        let active =
            world.resource::<Catalogue>().mechanics().filter_map(|name| world.resource::<Mechanics>().get(name));
        let known: Vec<_> = active.flat_map(|it| it.state_names()).map(Name::as_str).chain(["exists"]).collect();
        let state = field.split(['.', '[']).next().unwrap_or_default();
        if known.contains(&state) { Ok(()) } else { Err(Fault::unknown("component", state, known)) }
    }

    pub(crate) fn is_hit(&self, events: &[BattleEvent], changes: &[Change]) -> bool {
        match self {
            Self::Tick(_) => false,
            Self::Death(who) => events
                .iter()
                .any(|event| matches!(event, BattleEvent::Died { unit, .. } if who.is_none_or(|who| who == *unit))),
            Self::Change(field, who) => changes.iter().any(|change| {
                change.is_within(field) && who.is_none_or(|who| change.unit.is_some_and(|unit| unit.id == who))
            }),
        }
    }
}

impl FromStr for Breakpoint {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let wrong = || {
            Fault::new(
                "a breakpoint is a tick, a time, `death`, `death#7`, a component such as `health`, or `health#7`",
            )
        };
        let (what, who) = text.split_once('#').map_or((text, None), |(what, who)| (what, Some(who)));
        let who = who.map(|id| id.trim().parse().map(UnitId)).transpose().map_err(|_| wrong())?;
        match what.trim().to_lowercase() {
            what if what == "death" => Ok(Self::Death(who)),
            what if what.starts_with(char::is_alphabetic) => Ok(Self::Change(what, who)),
            what => parse_tick(&what).ok().filter(|_| who.is_none()).map(Self::Tick).ok_or_else(wrong),
        }
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tick(tick) => write!(out, "frame {tick}"),
            Self::Death(None) => write!(out, "any death"),
            Self::Death(Some(unit)) => write!(out, "the death of {unit}"),
            Self::Change(field, None) => write!(out, "any change in {field}"),
            Self::Change(field, Some(unit)) => write!(out, "a change in {field} of {unit}"),
        }
    }
}
