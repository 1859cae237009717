//! The cards whose play and cost depend on their side: Mirror and the Spirit Empress.

use crowntick::refusal;

use super::*;

fn holding(cards: &[&str], elixir: i32) -> Battle {
    let mut scenario = scenario(cards);
    (scenario.start, scenario.blue.elixir) = (100, Some(Count(elixir)));
    scenario.blue.hand = cards.iter().map(|&card| card.into()).collect();
    Battle::new(&Engine::new(), &scenario).unwrap()
}

#[test]
fn mirror_plays_the_last_card_a_level_higher_for_one_more_elixir() {
    let mut battle = holding(&["Knight", "Mirror"], 10);
    assert_eq!(battle.play(Team::Blue, "Mirror", SPOT), Err(refusal::NOTHING_TO_MIRROR));
    cycle_to(&mut battle, "Knight");
    let shown = battle.frame().hands[0].slots[1].unwrap();
    assert_eq!((shown.cost, shown.form), (4, Some(name!("Knight"))));
    assert_eq!(battle.play(Team::Blue, "Mirror", (9500, 20_500)), Err(refusal::OUT_OF_TERRITORY));
    assert_eq!(battle.legal_tiles(Team::Blue, "Mirror"), battle.legal_tiles(Team::Blue, "Knight"));
    assert_eq!(cycle_to(&mut battle, "Mirror")[0].max_hp, 1938);
    assert_eq!(battle.player(Team::Blue).elixir() / 1000, 3);
}

#[test]
fn mirror_copies_a_hero_as_a_hero_and_an_evolution_as_its_base_card() {
    for (form, copy) in [("Hero Knight", "Hero Knight"), ("Evo Knight", "Knight")] {
        let mut scenario = scenario(&[form, "Mirror"]);
        scenario.blue.hand = vec![form.into(), "Mirror".into()];
        scenario.blue.cycled.extend(form.starts_with("Evo").then(|| ("Knight".to_owned(), 2)));
        let mut battle = Battle::new(&lavish(), &scenario).unwrap();
        assert_eq!(cycle_to(&mut battle, "Knight")[0].name, form);
        assert_eq!(cycle_to(&mut battle, "Mirror")[0].name, copy);
    }
}

#[test]
fn the_spirit_empress_rides_if_her_side_can_pay_for_it() {
    for (elixir, unit, left) in [(6, "Spirit Empress Mounted", 0), (5, "Spirit Empress On Foot", 2)] {
        let mut battle = holding(&["Spirit Empress"], elixir);
        assert_eq!(battle.frame().hands[0].slots[0].unwrap().cost, elixir - left);
        assert_eq!(cycle_to(&mut battle, "Spirit Empress")[0].name, unit);
        assert_eq!(battle.player(Team::Blue).elixir() / 1000, left);
    }
    assert_eq!(
        holding(&["Spirit Empress"], 2).play(Team::Blue, "Spirit Empress", SPOT),
        Err(refusal::NOT_ENOUGH_ELIXIR)
    );
}

#[test]
fn mirror_copies_the_variant_that_was_played() {
    let mut battle = holding(&["Spirit Empress", "Mirror"], 3);
    cycle_to(&mut battle, "Spirit Empress");
    battle.run_to(600);
    assert_eq!(battle.frame().hands[0].slots[1].unwrap().cost, 4);
    assert_eq!(cycle_to(&mut battle, "Mirror")[0].name, "Spirit Empress On Foot");
}
