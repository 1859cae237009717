//! Triggers on what befalls a unit: a hit, a kill, a broken shield, lost hitpoints, and the end of a condition.

use crowntick_mechanics::kit::*;

use super::aimed;

pub(super) fn plugin(app: &mut App) {
    app.mechanic("on_hurt")
        .about("Runs a script on the unit whenever a hit takes some of its hitpoints.")
        .card_data::<OnHurt>()
        .systems(Phase::Resolve, || notice_hurt)
        .only_with::<OnHurt>()
        .after("damage")
        .before("buffs");
    app.mechanic("on_shield_lost")
        .about("Runs a script on the unit when a hit takes the last of its shield.")
        .card_data::<OnShieldLost>()
        .systems(Phase::Resolve, || notice_broken_shields)
        .only_with::<OnShieldLost>()
        .after("damage");
    app.mechanic("on_kill")
        .about("Runs a script on each unit that this one's hits have just killed.")
        .card_data::<OnKill>()
        .systems(Phase::Resolve, || notice_kills)
        .only_with::<OnKill>()
        .after("damage");
    app.mechanic("on_worn")
        .about("Runs each of some scripts on the unit once, as its hitpoints fall to that script's share.")
        .card_data::<OnWorn>()
        .state::<Worn>("worn")
        .systems(Phase::Resolve, || notice_wear)
        .only_with::<OnWorn>()
        .after("damage");
    app.mechanic("on_leaving")
        .about("Runs a script on the unit when a condition of its own ends, such as `hidden` or `invisible`.")
        .card_data::<OnLeaving>()
        .state::<WasIn>("was_in")
        .systems(Phase::Path, || notice_leaving)
        .only_with::<OnLeaving>();
}

#[derive(Component, Clone, Deserialize)]
struct OnHurt(Script);

#[derive(Component, Clone, Deserialize)]
struct OnShieldLost(Script);

#[derive(Component, Clone, Deserialize)]
struct OnKill(Script);

/// The shares of its whole hitpoints, falling, each with its script.
#[derive(Component, Clone, Deserialize)]
#[require(Worn)]
struct OnWorn(Vec<(Percent, Script)>);

/// How many of them have run.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Worn(u32);

#[derive(Component, Clone, Deserialize)]
#[require(WasIn)]
struct OnLeaving {
    /// The condition's name.
    name: Name,
    /// What happens.
    then: Script,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct WasIn(bool);

/// The source of the last of this tick's hits on a unit's shield, or on its hitpoints.
fn last_hit(world: &World, unit: UnitId, on_shield: bool) -> Option<Source> {
    world.resource::<Events>().iter().rev().find_map(|event| match *event {
        BattleEvent::Hit { source, victim, shielded, .. } if victim == unit && shielded == on_shield => Some(source),
        _ => None,
    })
}

/// Runs the script that `trigger` finds for each unit that was hit on this tick, in creation order.
fn for_victims(world: &mut World, trigger: fn(&World, &Presence) -> Option<(Script, Cue)>) {
    let victim = |event: &BattleEvent| if let BattleEvent::Hit { victim, .. } = event { Some(*victim) } else { None };
    let mut victims: smallvec::SmallVec<[UnitId; 16]> = world.resource::<Events>().iter().filter_map(victim).collect();
    victims.sort_unstable();
    victims.dedup();
    for victim in victims {
        if let Some((script, cue)) = Context::of(world).field.get(victim).and_then(|unit| trigger(world, unit)) {
            script.run(&cue, world);
        }
    }
}

fn notice_hurt(world: &mut World) {
    for_victims(world, |world, unit| {
        let script = world.get::<OnHurt>(unit.entity)?.0;
        last_hit(world, unit.id, false).map(|_| (script, Cue::of(world.entity(unit.entity))))
    });
}

fn notice_broken_shields(world: &mut World) {
    for_victims(world, |world, unit| {
        let script = world.get::<OnShieldLost>(unit.entity)?.0;
        let broken = world.get::<Health>(unit.entity)?.shield == 0 && last_hit(world, unit.id, true).is_some();
        broken.then(|| (script, Cue::of(world.entity(unit.entity))))
    });
}

fn notice_kills(world: &mut World) {
    for_victims(world, |world, victim| {
        world.get::<Health>(victim.entity).filter(|health| health.hp <= 0)?;
        let killer = Context::of(world).field.get(last_hit(world, victim.id, false)?.unit?)?;
        Some((world.get::<OnKill>(killer.entity)?.0, aimed(killer, world.get(killer.entity)?, victim)))
    });
}

fn notice_wear(mut units: Query<(&UnitId, &OnWorn, &Health, &mut Worn)>, mut effects: Effects) {
    for (&id, OnWorn(stages), health, mut worn) in &mut units {
        let share = i64::from(health.hp) * 100 / i64::from(health.max_hp.max(1));
        if let Some(&(percent, script)) = stages.get(worn.0 as usize)
            && health.hp > 0
            && share <= i64::from(percent.0)
        {
            worn.0 += 1;
            effects.run_on_self(script, id);
        }
    }
}

fn notice_leaving(mut units: Query<(&UnitId, &OnLeaving, &Conditions, &mut WasIn)>, mut effects: Effects) {
    for (&id, trigger, conditions, mut was_in) in &mut units {
        let is_in = conditions.has(Condition::new(trigger.name, &[]));
        if std::mem::replace(&mut was_in.0, is_in) && !is_in {
            effects.run_on_self(trigger.then, id);
        }
    }
}
