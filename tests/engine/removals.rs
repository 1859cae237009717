//! A script may remove any unit at any moment, whichever loop is at work on it.

use super::support::*;

fn patched(unit: &str, keys: &str) -> Fight {
    range().data(TOOLS).data(&format!("(patch: {{{unit:?}: ({keys})}})"))
}

#[test]
fn a_unit_that_vanishes_in_its_own_death_dies_once() {
    let fight = patched("Knight", r#"on_death: [Vanish, Spawn(unit: "Skeleton")]"#).unit(Blue, "Knight", (9500, 9500));
    let log = fight.play(2, Red, "Meteor", (9500, 9500)).start().watch(5);
    assert_eq!((log.deaths("Knight"), log.births("Skeleton")), (vec![2], vec![2]));
}

#[test]
fn a_dead_unit_that_an_earlier_death_removes_leaves_with_no_death() {
    let fight =
        patched("Knight", "on_death: [Around(radius: 900, hits: (side: Friends, others: true), then: [Vanish])]");
    let fight = fight.unit(Blue, "Knight", (9200, 9500)).unit(Blue, "Golem", (9800, 9500));
    let mut bout = fight.play(0, Red, "Meteor", (9500, 9500)).start();
    let log = bout.watch(3);
    assert_eq!((log.deaths("Knight"), log.deaths("Golem"), log.births("Golemite")), (vec![0], vec![], vec![]));
    assert!(bout.units("Golem").is_empty());
}

#[test]
fn a_unit_may_vanish_as_it_is_born_and_its_button_then_refuses() {
    let mut bout = patched("Monk", "on_birth: [Vanish]").play(0, Blue, "Monk", (9500, 9500)).start();
    let log = bout.watch(30);
    assert_eq!((log.births("Monk"), log.track("Monk").len()), (vec![0], 0));
    assert_eq!(bout.act(Blue, Action::Ability { card: "Monk".into() }), Err(crowntick::refusal::NO_SUCH_UNIT));
}

#[test]
fn a_mods_loop_can_read_an_entity_that_its_script_removed_and_no_query_finds_it() {
    #[derive(Component, Clone, Deserialize)]
    struct Doom(Script);

    fn doom(world: &mut World) {
        for unit in world.resource::<Field>().to_vec() {
            let Some(&Doom(script)) = world.get(unit.entity) else { continue };
            script.run(&Cue::of(world.entity(unit.entity)), world);
            assert_eq!(world.entity(unit.entity).get::<UnitId>(), Some(&unit.id));
            assert_eq!(world.query::<&Doom>().iter(world).count(), 0);
        }
    }
    let plugin = |app: &mut App| _ = app.mechanic("doom").card_data::<Doom>().systems(Phase::Status, || doom);
    let mut bout = patched("Knight", "doom: [Vanish]").plugin(plugin).unit(Blue, "Knight", (9500, 9500)).start();
    let entity = bout.world().resource::<Field>().last().unwrap().entity;
    bout.step();
    assert!(bout.world().get_entity(entity).is_err());
}
