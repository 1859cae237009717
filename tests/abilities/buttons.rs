//! Presses: their cost, their refusals, and the cast that follows.

use crowntick::{Replay, refusal};

use super::*;

#[test]
fn a_press_is_refused_with_its_reason() {
    let mut scenario = scenario(&["Boss Bandit"]);
    (scenario.start, scenario.blue.elixir) = (100, Some(Count(6)));
    let mut battle = Battle::new(&Engine::new(), &scenario).unwrap();
    assert_eq!(press(&mut battle, "Boss Bandit"), Err(refusal::NO_SUCH_UNIT));
    battle.play(Team::Blue, "Boss Bandit", (9500, 500)).unwrap();
    battle.step();
    assert_eq!(press(&mut battle, "Boss Bandit"), Err(refusal::NOT_ENOUGH_ELIXIR));
    assert_eq!(battle.player(Team::Blue).pressable(battle.tick()).count(), 0);

    battle.run_to(160);
    assert_eq!(battle.player(Team::Blue).pressable(160).collect::<Vec<_>>(), [name!("Boss Bandit")]);
    let before = battle.player(Team::Blue).elixir();
    press(&mut battle, "Boss Bandit").unwrap();
    assert_eq!(battle.player(Team::Blue).elixir(), before - 1000);
    assert_eq!(press(&mut battle, "Boss Bandit"), Err(refusal::DUPLICATE_TEAM));

    battle.run_to(220);
    assert_eq!(press(&mut battle, "Boss Bandit"), Err(refusal::ABILITY_NOT_READY));
    assert!(!battle.frame().hands[0].abilities[0].ready);
    battle.step();
    assert!(battle.frame().hands[0].abilities[0].ready);
    press(&mut battle, "Boss Bandit").unwrap();
    battle.run_to(300);
    assert_eq!(press(&mut battle, "Boss Bandit"), Err(refusal::ABILITY_SPENT));
}

#[test]
fn the_newest_unit_has_the_button_and_a_death_takes_it_away() {
    let fight = lone("Hero Knight").unit(Team::Blue, "Hero Knight", (14_500, 12_000)).press(0, Team::Blue, "Knight");
    let mut bout = fight.start();
    bout.watch(5);
    assert_eq!(bout.units("Hero Knight").iter().map(|knight| knight.shield).collect::<Vec<_>>(), [0, 512]);
    assert_eq!(bout.frame().hands[0].abilities.len(), 1);

    let mut bout = lone("Archer Queen").play(0, Team::Red, "Lightning", SPOT).start();
    assert_eq!(bout.watch(20).deaths("Archer Queen").len(), 1);
    assert_eq!(press(&mut bout, "Archer Queen"), Err(refusal::NO_SUCH_UNIT));
    assert!(bout.frame().hands[0].abilities.is_empty());
}

#[test]
fn a_clone_has_no_button() {
    let mut bout = lone("Monk").play(0, Team::Blue, "Clone", SPOT).start();
    bout.watch(20);
    let monks = bout.units("Monk");
    assert_eq!(monks.len(), 2);
    assert_eq!(bout.player(Team::Blue).buttons().map(|button| button.unit).collect::<Vec<_>>(), [monks[0].id]);
}

#[test]
fn a_press_during_the_deploy_waits_for_its_end() {
    let fight = Fight::new().in_deck(Team::Blue, "Hero Knight").play(0, Team::Blue, "Knight", SPOT);
    let log = fight.press(5, Team::Blue, "Knight").start().watch(50);
    assert_eq!([22, 23].map(|tick| after(&log, tick, "Hero Knight").shield), [0, 512]);
    let walked: Vec<_> = (1..).zip(log.steps("Hero Knight")).filter(|&(_, step)| step > 0).map(|it| it.0).collect();
    assert_eq!(walked[..2], [20, 44]);
}

#[test]
fn every_ability_survives_forks_snapshots_and_a_replay() {
    let engine = Engine::new();
    let casts = |name: Name| engine.library().definition(name).unwrap().get::<crowntick::Ability>().is_some();
    let has_ability = |(definition, card): &(&Definition, &crowntick::Card)| match card.form {
        Some(form) => form.cycles().is_none(),
        None => casts(definition.name()) || definition.mentions().any(casts),
    };
    let cards: Vec<_> = engine.cards().filter(has_ability).map(|(definition, _)| definition.name()).collect();
    assert_eq!(cards.len(), 24);
    for card in cards {
        let base = card.as_str().trim_start_matches("Hero ");
        let fight = Fight::new().in_deck(Team::Blue, card.as_str()).play(0, Team::Blue, base, SPOT);
        let mut bout =
            fight.unit(Team::Red, "Valkyrie", (3500, 16_500)).unit(Team::Red, "Giant", (3500, 18_000)).start();
        while press(&mut bout, base).is_err() {
            assert!(bout.step() && bout.tick() < 300, "{card} could never be pressed");
        }
        bout.step();
        if let Err(divergence) = crowntick::testing::check_determinism(bout.fork(), 30) {
            panic!("{card}: {divergence}");
        }
        bout.watch(40);
        let replay = Replay::from_ron(&bout.replay().to_ron()).unwrap();
        assert!(replay.verify(&engine).unwrap().is_none(), "{card}");
    }
}
