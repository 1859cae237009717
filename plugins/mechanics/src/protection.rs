//! `Protect`: for a while, every hit on a unit is smaller.

use crate::kit::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("protection")
        .about("Takes a share off each hit on a protected unit. Only the largest share counts.")
        .things_in_play::<Wards>("wards")
        .effect::<Protect>("Protect")
        .systems(Phase::Resolve, || soften_hits)
        .only_if(|wards: &Wards| !wards.0.is_empty())
        .before("damage");
}

/// Protects the target, from this tick on.
#[derive(Deserialize)]
struct Protect {
    /// For how long.
    ms: Millis,
    /// The share of each hit that is stopped. A hit still deals at least 1.
    percent: Percent,
}

/// Each protected unit, with its share and the tick on which that ends.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Wards(Vec<(UnitId, Percent, u32)>);

impl Effect for Protect {
    fn run(&self, cue: &Cue, world: &mut World) {
        let Some(unit) = cue.target else { return };
        let (share, end) = (self.percent.min(Percent::WHOLE), Context::of(world).tick_after(self.ms));
        let wards = &mut world.resource_mut::<Wards>().into_inner().0;
        match wards.iter_mut().find(|ward| (ward.0, ward.1) == (unit, share)) {
            Some(ward) => ward.2 = ward.2.max(end),
            None => wards.push((unit, share, end)),
        }
    }
}

fn soften_hits(clock: Cached<Clock>, mut wards: CachedMut<Wards>, mut hits: CachedMut<Hits>) {
    wards.0.retain(|ward| ward.2 > clock.tick);
    for hit in hits.pending_mut().iter_mut().filter(|hit| hit.amount > 0) {
        if let Some(share) = wards.0.iter().filter(|ward| ward.0 == hit.victim).map(|ward| ward.1).max() {
            hit.amount = Percent(100 - share.0).of(hit.amount).max(1);
        }
    }
}
