//! The engine remembers where its values lie. A mod may move them all, and no battle changes.
//!
//! `docs/testing.md` says how to run this under valgrind.

use std::sync::atomic::{AtomicU32, Ordering};

use super::support::*;

#[derive(Component, Clone)]
struct Mark<const SIZE: usize>([u8; SIZE]);

/// Moves units' components and the engine's resources in every way that it can, and leaves their values as they were.
fn rummage(world: &mut World) {
    let (tick, units) = (world.resource::<Clock>().tick, world.resource::<Field>().to_vec());
    let unit = units[tick as usize % units.len()].entity;
    let (position, health) = world.entity_mut(unit).take::<(Position, Health)>().unwrap();
    // So many that the storage must grow, and then has holes filled.
    let strangers: Vec<_> =
        (0..tick.min(90) * 3).map(|_| world.spawn((position, health, Swing::default())).id()).collect();
    world.entity_mut(unit).insert((position, health));
    strangers.into_iter().for_each(|stranger| _ = world.despawn(stranger));
    match tick % 2 {
        0 => _ = world.entity_mut(unit).insert(Mark([0; 300])),
        _ => _ = world.entity_mut(units[0].entity).remove::<Mark<300>>().insert(Mark([0; 1])),
    }
    world.resource_scope::<Hits, _>(|world, _| {
        world.resource_scope::<Shots, _>(|world, _| _ = Field::fresh(world).len())
    });
    world.resource_scope::<Field, _>(|world, _| world.resource_scope::<Clock, _>(|_, _| {}));
    let events = world.remove_resource::<Events>().unwrap();
    world.insert_resource(events);
}

#[test]
fn a_mod_that_spawns_despawns_inserts_and_scopes_changes_no_hash() {
    let plugin = |app: &mut App| {
        for phase in [Phase::Upkeep, Phase::Spawn, Phase::Judge] {
            app.mechanic(&format!("rummage in {phase}")).always().systems(phase, || rummage);
        }
    };
    let [mut plain, mut rummaged] =
        [crowded(), crowded().plugin(plugin)].map(|builder| start(&builder.build().unwrap(), &random_match(1)));
    assert_eq!(hashes(&mut plain, 150), hashes(&mut rummaged, 150));
    assert!(plain.frame().units.len() > 12);
}

#[test]
fn a_mod_may_put_hooks_of_its_own_on_the_engines_types() {
    static PLACED: AtomicU32 = AtomicU32::new(0);
    let plugin = |app: &mut App| {
        app.world_mut()
            .register_component_hooks::<Position>()
            .on_add(|_, _| _ = PLACED.fetch_add(1, Ordering::Relaxed));
        app.world_mut().register_component_hooks::<Hits>().on_remove(|_, _| {});
        app.mechanic("rummage").always().systems(Phase::Judge, || rummage);
    };
    let [mut plain, mut hooked] =
        [crowded(), crowded().plugin(plugin)].map(|builder| start(&builder.build().unwrap(), &random_match(1)));
    assert_eq!(hashes(&mut plain, 100), hashes(&mut hooked, 100));
    assert!(PLACED.load(Ordering::Relaxed) > 100);
}

#[test]
fn a_world_makes_each_turn_once_whatever_decks_it_meets() {
    static MADE: AtomicU32 = AtomicU32::new(0);
    let plugin = |app: &mut App| {
        let systems = || {
            MADE.fetch_add(1, Ordering::Relaxed);
            || {}
        };
        app.mechanic("counted").always().systems(Phase::Move, systems).also_in_catch_up();
    };
    let mut battle = start(&crowded().plugin(plugin).build().unwrap(), &random_match(0));
    for seed in 0..8 {
        battle.reset(&random_match(seed)).unwrap();
        battle.run_to(150);
    }
    assert_eq!(MADE.load(Ordering::Relaxed), 1);
}
