//! Fork: one attack strikes several enemies.

use smallvec::SmallVec;

use crate::kit::*;

pub(crate) fn plugin(app: &mut App) {
    app.mechanic("fork")
        .about("Splits each attack into this many strikes, at the nearest enemies in range. Spare ones hit the target.")
        .card_data::<Fork>()
        .beside("attack")
        .systems(Phase::Attack, || split)
        .only_with::<Fork>()
        .after("attack")
        .before("strike");
}

#[derive(Component, Clone, Deserialize)]
struct Fork(Count);

fn split(
    field: Cached<Field>,
    mut strikes: CachedMut<Strikes>,
    mut budget: CachedMut<Budget>,
    attackers: Query<(&Fork, &Attack)>,
) {
    for index in (0..strikes.len()).rev() {
        let Some((me, (fork, attack))) =
            strikes[index].attacker(&field).and_then(|me| Some((me, attackers.get(me.entity).ok()?)))
        else {
            continue;
        };
        if !budget.spend(strikes[index].cue.source.card, fork.0.0 as u32) {
            return;
        }
        strikes[index].bonus /= fork.0.0.max(1);
        let mut strike = strikes[index];
        strike.on_strike = Script::NONE;
        let open = |other: &&Presence| {
            other.team != me.team && Some(other.id) != strike.cue.target && !other.is(Flags::UNTARGETABLE)
        };
        let in_range = |other: &&Presence| attack.layers.include(other.flies) && me.within(other, attack.range.0);
        let mut others: SmallVec<[_; 8]> = field.iter().rev().filter(open).filter(in_range).collect();
        others.sort_by_key(|other| (other.position - me.position).length_squared());
        for branch in 1..fork.0.0 as usize {
            let cue =
                others.get(branch - 1).map_or(strike.cue, |other| strike.cue.moved_to(other.position).on(other.id));
            strikes.insert(index + branch, Strike { cue, ..strike });
        }
    }
}
