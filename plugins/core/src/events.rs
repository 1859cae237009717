//! What happened during a tick.

use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::cue::{Delivery, Source};
use crate::geometry::Point;
use crate::name::Name;
use crate::seats::Team;
use crate::unit::{Kind, UnitId};

/// Something that happened in a battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line describes its fields")]
pub enum BattleEvent {
    /// A team played a card, which landed on a point.
    Played { team: Team, card: Name, at: Point },
    /// A team played a card, and another program's recording does not show where.
    PlayedUnseen { team: Team, card: Name },
    /// A team pressed the ability of a card's unit.
    Pressed { team: Team, card: Name, unit: UnitId },
    /// A delayed command no longer passed when it arrived. The reason is a refusal's code.
    Dropped { team: Team, card: Name, reason: Name },
    /// A unit appeared.
    Spawned { unit: UnitId, team: Team, name: Name, at: Point },
    /// A hit took `amount` from a victim's hitpoints, or from its shield.
    Hit { source: Source, delivery: Delivery, victim: UnitId, victim_kind: Kind, amount: i32, shielded: bool },
    /// An area acted for the first time.
    Burst { team: Team, card: Name, at: Point, radius: i32 },
    /// A unit regained `amount` hitpoints.
    Healed { unit: UnitId, amount: i32 },
    /// A unit died.
    Died { unit: UnitId, team: Team, name: Name, kind: Kind, at: Point },
    /// A sleeping king was disturbed, and will wake. This is raised once. Only a match has kings; it is here for the released API.
    KingActivated { unit: UnitId, team: Team },
}

/// The events of the tick that is running, or that ran last. They are cleared as the next one starts.
#[derive(Resource, Default)]
pub struct Events(pub(crate) Vec<BattleEvent>);

impl Events {
    /// Raises an event.
    pub fn push(&mut self, event: BattleEvent) {
        self.0.push(event);
    }
}

impl std::ops::Deref for Events {
    type Target = [BattleEvent];
    fn deref(&self) -> &[BattleEvent] {
        &self.0
    }
}
