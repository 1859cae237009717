//! `crowntick cards --ron`.

use crowntick::mods;
use crowntick::prelude::*;

use super::*;

#[test]
fn every_card_and_form_loads_as_a_mod_that_changes_nothing() {
    let engine = Engine::new();
    for (card, _) in engine.cards() {
        let (name, text) = (card.name(), mods::source(&engine, card.name()).unwrap());
        let modded = Engine::builder().mod_text("card.ron", &text).build().unwrap_or_else(|it| panic!("{name}: {it}"));
        assert!(modded.warnings().any(|warning| warning.to_string().contains("changes nothing")), "{name}");
    }
}

#[test]
fn an_edit_to_the_text_takes_effect() {
    let desk = desk();
    let (text, _) = desk.exits(0, "cards knight --ron");
    desk.write("knight.ron", text.replace("hitpoints: 690", "hitpoints: 800"));
    assert!(desk.exits(0, "check knight.ron").0.starts_with("Knight.body.hitpoints: 690 -> 800\nNo faults"));
}

#[test]
fn a_modded_card_is_written_so_that_it_needs_no_other_mod() {
    let desk = desk();
    let cards = r#""Squire": (extends: "Knight"), "Evo Squire": (extends: "Squire", card: (form: Evolution(of: "Squire", cycles: 1)))"#;
    let patch = r#""Prince": (charge: None), "Stab Goblin": (walk: None), "Wizard": (attack: (splash: None))"#;
    desk.write("mod.ron", format!("(cards: {{{cards}}}, patch: {{{patch}}})"));
    for card in ["Evo~Squire", "Prince", "Wizard", "Hero~Goblins"] {
        desk.write("copy.ron", desk.exits(0, &format!("cards {card} --ron --mod mod.ron")).0);
        let [copied, original] =
            ["copy.ron", "mod.ron"].map(|file| desk.exits(0, &format!("cards {card} --mod {file}")).0);
        assert_eq!(copied, original);
    }
}
