//! A mod that runs away stops its battle with a fault that names the card, and `check` finds it if a short fight can.

use crowntick::Snapshot;
use crowntick::prelude::*;
use crowntick::testing::{Bout, Fight};

use super::{faults_of, patch};
use crate::desk::Desk;

const NESTED: &str =
    "play: [After(ms: 0, times: 1000, then: [After(ms: 0, times: 1000, then: [After(ms: 0, times: 1000, then: [
    Area(radius: 1, then: []), Area(radius: 1, then: []), Area(radius: 1, then: []),
])])])]";

fn played(card: &str, keys: &str) -> Bout {
    let mut bout = Fight::new().data(&patch(card, keys)).play(0, Team::Blue, card, (9500, 9500)).start();
    bout.run_to(300);
    bout
}

#[test]
fn each_limit_stops_the_battle_and_names_the_card() {
    let thousands = r#"play: [Spawn(unit: "Skeleton", count: 1000, then: [Spawn(unit: "Skeleton", count: 1000)])]"#;
    let hoard = "play: [After(ms: 0, times: 1000, then: [Onward(distance: 1, turns: [TURNS], then: [Obstruct(radius: 0, ms: 99000)])])]";
    let swarm = r#"play: [After(ms: 0, times: 9, then: [Spawn(unit: "Bat", count: 900, place: Ring(radius: 8000))])]"#;
    for (card, keys, cause) in [
        ("Zap", thousands, "more than 50000 effects"),
        (
            "Rage",
            "play: [After(ms: 0, times: 1000, then: [After(ms: 0, times: 1000, then: [After(ms: 99000, then: [])])])]",
            "more than 20000 timers",
        ),
        ("Arrows", &hoard.replace("TURNS", &"0,".repeat(900)), "more than 20000 obstacles"),
        ("Freeze", swarm, "more than 2000 of its units"),
    ] {
        let bout = played(card, keys);
        let fault = bout.fault().expect(card).to_string();
        assert!(fault.starts_with(&format!("`{card}` runs away")) && fault.contains(cause), "{fault}");
        assert!(bout.outcome().over && bout.outcome().winner.is_none());
        let restored = Battle::load(bout.engine(), &Snapshot::from_json(&bout.save().to_json()).unwrap()).unwrap();
        assert_eq!(restored.fault().unwrap().to_string(), fault);
    }
}

#[test]
fn a_chain_of_scripts_stops_before_the_stack_is_full() {
    let chain = "on_death: [Around(radius: 9000, hits: (side: Friends, others: true), then: [Detonate])]";
    let fight = Fight::new().data(&patch("Bat", chain)).set("Clone.play=[Spawn(unit: \"Bat\", count: 300)]");
    let fight = fight.set("Zap.play=[Seek(radius: 9000, by: Frailest, then: [Detonate])]");
    let mut bout = fight.play(0, Team::Blue, "Clone", (9500, 9500)).play(1, Team::Red, "Zap", (9500, 9500)).start();
    bout.run_to(5);
    assert!(bout.fault().unwrap().to_string().contains("more than 200 scripts"));
}

#[test]
fn a_mod_may_bring_a_thousand_units() {
    let mut bout = Fight::new()
        .set(r#"Zap.play=[Spawn(unit: "Bat", count: 1000, place: Ring(radius: 8000), then: [Heal(amount: 1)])]"#)
        .play(0, Team::Blue, "Zap", (9500, 9500))
        .start();
    assert_eq!(bout.watch(3).births("Bat").len(), 1000);
}

#[test]
fn check_finds_a_runaway_through_the_card_that_brings_the_unit() {
    let breeds = r#"on_birth: [Across(then: [Spawn(unit: "Golemite", count: 9)])]"#;
    let hatches = r#"spawner: (pause: 50, then: [Spawn(unit: "Barbarian", count: 9, place: Ring(radius: 8000)), Die])"#;
    for (unit, keys) in [("Golemite", breeds), ("Barbarian", hatches), ("Rage", NESTED)] {
        let faults = faults_of(&patch(unit, keys));
        assert!(
            matches!(&faults[..], [fault] if fault.starts_with("mod.ron:1:") && fault.contains("runs away")),
            "{faults:?}"
        );
    }
}

#[test]
fn commands_stop_with_the_fault() {
    let desk = Desk::new();
    desk.write("rage.ron", patch("Rage", NESTED));
    let deck = "Rage,Knight,Zap,Archers,Giant,Cannon,Minions,Arrows";
    desk.write("s.ron", format!(
        "(shuffle: false, blue: (deck: {deck:?}), red: (deck: {deck:?}), plays: [(tick: 90, team: Blue, card: \"Rage\", at: (9500, 9500))])"
    ));
    let batch = format!("batch --blue {deck} --red {deck} --games 2 --bot random");
    for command in
        ["run s.ron", "run s.ron --json", "explain s.ron --tick 300", "capture s.ron --tick 300 --out s.png", &batch]
    {
        let (printed, message) = desk.exits(2, &format!("{command} --mod rage.ron"));
        assert!(printed.is_empty() && message.contains("`Rage` runs away"), "{command}: {message}");
    }
}
