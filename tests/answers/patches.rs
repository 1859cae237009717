//! Patches in the words of balance notes, and figures in the wrong unit.

use crowntick::prelude::*;

use crate::desk::Desk;

fn changes(patch: &str) -> Vec<String> {
    let report = Engine::builder().mod_text("m.ron", &format!("(patch: {{{patch}}})")).check();
    report.faults.iter().chain(&report.warnings).map(Fault::to_string).chain(report.changes).collect()
}

#[test]
fn a_figure_changes_by_a_percentage() {
    assert_eq!(changes(r#""Knight": (body: (hitpoints: "-6%"))"#), ["Knight.body.hitpoints: 690 -> 649"]);
    assert_eq!(changes(r#""Knight": (attack: (every: "+12.5%"))"#), ["Knight.attack.every: 1200 -> 1350"]);
    assert!(changes(r#""Zap": (play: (Damage: (amount: "+150%")))"#)[0].ends_with("75 -> 188"));
    assert_eq!(changes(r#""Knight": (body: (hitpoints: "−6 %"))"#), ["Knight.body.hitpoints: 690 -> 649"]);
    assert!(changes(r#""Knight": (body: (hitpoints: -6%))"#)[0].contains("in quotes"));
    assert!(changes(r#""Knight": (body: (shield: "+6%"))"#)[0].contains("no figure here"));
    assert!(changes(r#""Knight": (body: (hitpoints: "6%"))"#)[0].contains("write `+6%` or `-6%`"));
}

#[test]
fn a_figure_is_given_as_it_stands_at_a_level() {
    let desk = Desk::new();
    let stat = |card: &str, set: &str, key: &str| {
        desk.json(&format!("cards {card} --level 14 --json --set {set}"))[0][key].clone()
    };
    assert_eq!(stat("Knight", "Knight.body.hitpoints=2373@14", "hitpoints"), 2373);
    assert_eq!(stat("Fireball", "Fireball.play.Damage.amount=1017@14", "damage"), 1017);
    // A tower has a ladder of its own, on which level 14 is 288%.
    assert_eq!(stat("Princess~Tower", "Princess~Tower.body.hitpoints=2880@14", "hitpoints"), 2880);
    // A form follows its base card.
    assert_eq!(
        stat("Evo~Knight", "Knight.body.hitpoints=2373@14 --set Evo~Knight.body.hitpoints=+100%", "hitpoints"),
        4746
    );
    desk.refuses("check --set Knight.attack.range=2000@11", &["leave out the `@`"]);
    desk.refuses("check --set Knight.body.hitpoints=2000@40", &["1 to 16"]);
}

#[test]
fn figures_in_the_wrong_unit_are_warned_of() {
    for (patch, advice) in [
        (r#""Knight": (attack: (range: 5))"#, "for 5 tiles, write 5000"),
        (r#""Knight": (attack: (every: 2))"#, "for 2 s, write 2000"),
        (r#""Knight": (walk: (speed: 2))"#, "for 2 tiles a second, write 100"),
        (r#""Knight": (body: (hitpoints: 1700))"#, r#"write "1700@11""#),
        (r#""Fireball": (play: (Area: (radius: 3)))"#, "for 3 tiles, write 3000"),
    ] {
        let lines = changes(patch);
        assert!(lines.len() == 2 && lines[0].contains(advice) && lines[0].contains("m.ron:1:"), "{lines:?}");
    }
    assert_eq!(changes(r#""Knight": (attack: (range: 500, every: 900), body: (hitpoints: 800))"#).len(), 3);
}
