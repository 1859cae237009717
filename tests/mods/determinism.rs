//! The harness finds state that a mechanic hides.

use std::sync::atomic::{AtomicI32, Ordering};

use crowntick::prelude::*;
use crowntick::testing::{Divergence, Fight, check_determinism};

/// The verdict on a mechanic that has this system, in a fight whose first hit lands on tick 9.
fn verdict<M, S: IntoScheduleConfigs<bevy_ecs::system::ScheduleSystem, M>>(
    system: impl Fn() -> S + Copy + Send + Sync + 'static,
) -> Result<(), Divergence> {
    let plugin = move |app: &mut App| {
        app.mechanic("suspect").always().resource::<Counter>("counter").systems(Phase::Status, system);
    };
    let fight = Fight::new().plugin(plugin).unit(Team::Blue, "Knight", (9000, 14000));
    fight.unit(Team::Red, "Giant", (9000, 15500)).check_determinism(16)
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Counter {
    declared: i32,
    #[serde(skip)]
    skipped: i32,
}

fn hurt_every_twelfth(count: &mut i32, hits: &mut Hits) {
    *count += 1;
    if *count % 12 == 0 {
        hits.drain(UnitId(1), 5);
    }
}

#[test]
fn declared_state_passes() {
    verdict(|| |mut it: ResMut<Counter>, mut hits: ResMut<Hits>| hurt_every_twelfth(&mut it.declared, &mut hits))
        .unwrap();
}

#[test]
fn state_in_a_local_is_caught_with_its_tick_and_mechanic() {
    let found = verdict(|| |mut count: Local<i32>, mut hits: ResMut<Hits>| hurt_every_twelfth(&mut count, &mut hits));
    let found = found.unwrap_err();
    assert_eq!((found.tick, found.step.map(|step| step.mechanic)), (11, Some(name!("suspect"))));
    let text = found.to_string();
    assert!(
        text.starts_with("at tick 11,") && text.contains("`suspect` (Status)") && text.contains("hits.losses"),
        "{text}"
    );
}

#[test]
fn a_local_that_remembers_one_tick_is_caught() {
    let echo = |mut last: Local<i32>, healths: Query<&Health>, mut counter: ResMut<Counter>| {
        let total = healths.iter().map(|health| health.hp).sum();
        counter.declared += (std::mem::replace(&mut *last, total) - total).max(0);
    };
    assert_eq!(verdict(move || echo).unwrap_err().tick, 10);
}

#[test]
fn a_skipped_field_and_a_static_are_caught() {
    let skipped = |mut it: ResMut<Counter>, mut hits: ResMut<Hits>| hurt_every_twelfth(&mut it.skipped, &mut hits);
    assert_eq!(verdict(move || skipped).unwrap_err().tick, 11);

    static CALLS: AtomicI32 = AtomicI32::new(0);
    let shared = |mut it: ResMut<Counter>| it.declared = CALLS.fetch_add(1, Ordering::Relaxed);
    assert_eq!(verdict(move || shared).unwrap_err().tick, 0);
}

#[test]
fn a_local_that_shows_only_in_the_next_battle_is_caught() {
    let leak = |mut calls: Local<i32>, mut counter: ResMut<Counter>| {
        *calls += 1;
        counter.declared = i32::from(*calls > 20);
    };
    let found = verdict(move || leak).unwrap_err();
    assert!(found.tick == 4 && found.to_string().contains("a world that had been used"), "{found}");
}

#[test]
fn a_match_between_bots_passes() {
    let engine = Engine::builder().set("match.plays_open=0").build().unwrap();
    check_determinism(Battle::new(&engine, &Scenario::between_bots()).unwrap(), 80).unwrap();
}
