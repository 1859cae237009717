//! Spawns that never end are refused, and chains that end are not.

use crowntick::prelude::*;
use crowntick::testing::Fight;

use super::{faults_of, patch, refusal_of};

/// Cards named A, B and so on, which extend the Knight with these keys.
fn cards(keys: &[&str]) -> String {
    let lines = ('A'..).zip(keys).map(|(name, keys)| format!("\"{name}\": (extends: \"Knight\", {keys}),\n"));
    format!("(cards: {{{}}})", lines.collect::<String>())
}

#[test]
fn cycles_of_spawns_are_refused_with_their_chain() {
    for (keys, chain) in [
        (&[r#"on_death: [Spawn(unit: "A")]"#][..], "A -> A (on_death)"),
        (&[r#"on_birth: [After(ms: 500, then: [Spawn(unit: "a", count: 2)])]"#], "A -> A (on_birth)"),
        (&[r#"deploy: (on_ready: [Deploy(unit: "A")])"#], "A -> A (deploy)"),
        (&[r#"spawner: (pause: 1000, then: [Spawn(unit: "A")])"#], "A -> A (spawner)"),
        (
            &[r#"spawner: (pause: 1000, then: [Spawn(unit: "B")])"#, r#"on_death: [Spawn(unit: "A")]"#],
            "A -> B (spawner) -> A (on_death)",
        ),
    ] {
        let fault = refusal_of(&cards(keys));
        assert!(fault.starts_with("mod.ron:1:") && fault.contains(&format!("never end: {chain};")), "{fault}");
    }
}

#[test]
fn a_cycle_through_built_in_cards_points_at_the_mod() {
    let fault = refusal_of(&patch("Golemite", r#"on_death: [Spawn(unit: "Golem")]"#));
    assert!(fault.starts_with("mod.ron:1:") && fault.contains("Golem -> Golemite (on_death) -> Golem"), "{fault}");
}

#[test]
fn chains_that_can_end_are_accepted() {
    let egg = |hatches| format!("spawner: (first: 4000, pause: 4000, then: [Spawn(unit: {hatches:?}), Die])");
    let lays = r#"on_death: [Spawn(unit: "B")]"#;
    for keys in [
        &[lays, &egg("C"), ""][..],
        &[lays, &egg("A")],
        &[r#"spawner: (pause: 1000, then: [Spawn(unit: "Tombstone")])"#],
        &[r#"on_death: [Spawn(unit: "B"), Spawn(unit: "C")]"#, r#"on_death: [Spawn(unit: "C")]"#, ""],
        &[r#"attack: (on_hit: [Spawn(unit: "A")])"#],
        &[r#"play: [Deploy(unit: "A", count: 3)]"#],
    ] {
        assert_eq!(faults_of(&cards(keys)), [""; 0], "{keys:?}");
    }
}

#[test]
fn the_advice_ends_the_chain() {
    let twice = r#"(cards: {
        "Zombie": (extends: "Skeleton", on_birth: [Die], on_death: [Spawn(unit: "Risen")]),
        "Risen": (extends: "Zombie", on_death: None),
    })"#;
    let log = Fight::new().data(twice).unit(Team::Blue, "Zombie", (9000, 9000)).start().watch(20);
    assert_eq!((log.deaths("Zombie").len(), log.deaths("Risen").len(), log.births("Risen").len()), (1, 1, 1));
}
