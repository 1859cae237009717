//! Why a raid refuses a landing. When several apply, the first in this list is given.

use crowntick_mechanics::prelude::Refusal;

/// Refused, since the raid has ended.
pub const GAME_OVER: Refusal = Refusal::GAME_OVER;
/// Refused, since the command is not the attacker's, or not a landing.
pub const NOT_A_LANDING: Refusal = Refusal::new("NOT_A_LANDING", "a raid's only command is Blue landing a troop");
/// Refused, since the army has no such troop left.
pub const NOT_IN_ARMY: Refusal = Refusal::new("NOT_IN_ARMY", "the army has no such troop left");
/// Refused, since the point is off the field, or on its closed edge.
pub const OFF_FIELD: Refusal = Refusal::new("OFF_FIELD", "the point is off the field, or on its closed edge");
/// Refused, since the point is in the exclusion zone of a standing building.
pub const EXCLUSION_ZONE: Refusal = Refusal::new("EXCLUSION_ZONE", "the point is too near a standing building");
/// Refused, since the troop walks, and a wall stands on the point.
pub const ON_WALL: Refusal = Refusal::new("ON_WALL", "a wall stands there");
