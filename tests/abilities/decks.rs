//! Forms in a deck: their spellings, their limits and the cycle of an evolution.

use super::*;

#[test]
fn an_evolution_comes_on_every_third_play_and_the_hand_shows_its_progress() {
    let mut battle = Battle::new(&lavish(), &scenario(&["Evo Knight"])).unwrap();
    let shown = battle.frame().hands[0].slots[0].unwrap();
    assert_eq!((shown.name.as_str(), shown.form, shown.evolution), ("Knight", None, Some((0, 2))));
    let played: Vec<_> = (0..6).map(|_| cycle_to(&mut battle, "Knight")[0].name.as_str()).collect();
    assert_eq!(played, ["Knight", "Knight", "Evo Knight", "Knight", "Knight", "Evo Knight"]);
}

#[test]
fn a_hero_comes_on_every_play_by_either_name() {
    let mut battle = Battle::new(&lavish(), &scenario(&["Hero Knight"])).unwrap();
    assert_eq!(battle.frame().hands[0].slots[0].unwrap().form, Some(name!("Hero Knight")));
    assert_eq!(cycle_to(&mut battle, "Knight")[0].name, "Hero Knight");
    assert_eq!(cycle_to(&mut battle, "Hero Knight")[0].name, "Hero Knight");
}

#[test]
fn a_form_can_be_spelled_as_sites_do() {
    let engine = Engine::new();
    let form = |entry| Battle::new(&engine, &scenario(&[entry])).unwrap().player(Team::Blue).hand()[0].unwrap().form;
    for entry in ["evo-knight", "knight-ev1", "KNIGHT_EV1", "Knight (Evo)", "Evolved Knight", "Knight Evolution"] {
        assert_eq!(form(entry), Some(name!("Evo Knight")), "{entry}");
    }
    assert_eq!(form("mini-pekka-hero"), Some(name!("Hero Mini P.E.K.K.A")));
    assert_eq!(form("26000000"), None, "an official id is the base card, though its forms inherit it");
    assert!(fault(&engine, &scenario(&["golem-ev1"])).contains("`Golem` has no such form"));
    assert!(fault(&engine, &scenario(&["Evo Knight", "Hero Knight"])).contains("`Knight` is in the deck twice"));
}

#[test]
fn the_limits_on_forms_are_rules_that_a_mod_can_change() {
    let three = scenario(&["Hero Giant", "Monk", "Hero Wizard"]);
    let refusal = fault(&Engine::new(), &three);
    assert!(refusal.contains("at most 2 heroes and champions") && refusal.contains("Hero Giant, Monk, Hero Wizard"));
    let with = |rule| Engine::builder().set(rule).build().unwrap();
    assert!(Battle::new(&with("forms.heroes=3"), &three).is_ok());

    let mixed = scenario(&["Evo Knight", "Monk", "Hero Wizard"]);
    assert!(Battle::new(&Engine::new(), &mixed).is_ok());
    assert!(fault(&with("forms.total=2"), &mixed).contains("`forms.total`"));
    assert!(fault(&with("forms.evolutions=0"), &mixed).contains("`forms.evolutions`"));
}

#[test]
fn evo_knight_takes_less_damage_until_his_first_hit() {
    let log = lone("Evo Knight").unit(Team::Red, "Valkyrie", (3500, 13_500)).start().watch(40);
    assert_eq!(log.hits("Evo Knight", "Valkyrie")[0].0, 9);
    assert_eq!(log.hits("Valkyrie", "Evo Knight"), [(1, 106), (31, 266)]);
}

#[test]
fn the_docs_example_adds_a_hero_and_an_evolution() {
    let docs = include_str!("../../docs/forms.md");
    let example = docs.split("```ron").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let log = with_dummy(pressed("Hero Prince").data(example), "Dummy", (6000, 12_000)).start().watch(10);
    assert_eq!(after(&log, 5, "Hero Prince").shield, 384);
    assert!(after(&log, 5, "Dummy").tags.contains(&name!("stun")));
    let log = with_dummy(lone("Evo Prince").data(example), "Dummy", (5000, 12_000)).start().watch(45);
    assert_eq!(amounts(log.hits("Evo Prince", "Dummy")), [391, 768]);
}
