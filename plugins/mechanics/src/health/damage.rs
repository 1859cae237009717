//! `Damage`, and the mechanic that applies every change of hitpoints.

use super::hits::apply_hits;
use super::loss::{Die, Drain};
use crate::kit::*;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("damage")
        .about("Applies the tick's healing, then its hits. A shield takes a whole hit, and the excess is lost.")
        .always()
        .resource::<Hits>("hits")
        .effect::<Damage>("Damage")
        .effect::<Heal>("Heal")
        .effect::<Die>("Die")
        .effect::<Drain>("Drain")
        .systems(Phase::Resolve, || apply_hits)
        .only_if(Hits::is_waiting);
}

/// Hurts the target.
#[derive(Clone, Copy, Deserialize)]
#[non_exhaustive]
pub struct Damage {
    /// The damage at level 1.
    pub amount: Hitpoints,
    /// The share of it that is dealt, once it is scaled: a half, for a figure that is per second.
    #[serde(default = "Percent::whole")]
    pub percent: Percent,
    /// The share that a crown tower takes, rounded up.
    #[serde(default = "Percent::whole")]
    pub tower_percent: Percent,
    /// Whether a crown tower's share is taken before `percent`, as it is of a figure that is per second.
    #[serde(default)]
    tower_first: bool,
    /// What a crown tower takes at level 1, in place of a share.
    #[serde(default)]
    pub tower_amount: Option<Hitpoints>,
    /// The share that any other building takes.
    #[serde(default = "Percent::whole")]
    pub building_percent: Percent,
}

impl Damage {
    /// What it deals to a unit of a kind, at a level.
    #[doc(hidden)]
    #[inline]
    pub fn dealt_to(&self, kind: Kind, level: Level) -> i32 {
        let whole = self.percent.of(self.amount.at(level));
        match (kind, self.tower_amount) {
            (Kind::Tower, Some(amount)) => amount.at(level),
            (Kind::Tower, None) if self.tower_first => {
                self.percent.of(self.tower_percent.of_rounded_up(self.amount.at(level)))
            }
            (Kind::Building, _) => self.building_percent.of(whole),
            (kind, _) => damage_to(kind, whole, self.tower_percent),
        }
    }
}

impl Effect for Damage {
    fn run(&self, cue: &Cue, world: &mut World) {
        if let Some(&victim) = Context::of(world).target(cue) {
            world.resource_mut::<Hits>().hit(cue, victim.id, self.dealt_to(victim.kind, cue.source.level));
        }
    }
}

pub(crate) fn damage_to(kind: Kind, amount: i32, tower_percent: Percent) -> i32 {
    if kind == Kind::Tower { tower_percent.of_rounded_up(amount) } else { amount }
}
