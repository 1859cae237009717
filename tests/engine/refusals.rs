//! Each refusal by name, and the first when several apply.

use super::support::*;

const DECK: [&str; 8] = ["Knight", "Cannon", "The Log", "Golem", "Zap", "Goblin Barrel", "Archers", "Minions"];

fn open_match() -> Battle {
    let mut battle = start(&Engine::new(), &unshuffled(DECK, DECK));
    battle.run_to(90);
    battle
}

fn verdict(battle: &Battle, team: Team, card: &str, at: (i32, i32)) -> &'static str {
    battle.check(team, Action::Play { card: card.into(), at: at.into() }).map_or_else(Refusal::code, |()| "ok")
}

#[test]
fn the_ground_refuses_by_name() {
    let battle = open_match();
    let cases = [
        (Blue, "Knight", (0, 10_000), "OUT_OF_ARENA"),
        (Blue, "Knight", (1, 10_000), "ok"),
        (Red, "Knight", (9000, 32_000), "OUT_OF_ARENA"),
        (Blue, "Knight", (i32::MAX, i32::MIN), "OUT_OF_ARENA"),
        (Blue, "Knight", (9000, 14_999), "ok"),
        (Blue, "Knight", (9000, 15_000), "WATER"),
        (Blue, "The Log", (9000, 16_000), "WATER"),
        (Blue, "Knight", (500, 500), "NO_DEPLOY"),
        (Blue, "Knight", (500, 14_500), "NO_DEPLOY"),
        (Blue, "Knight", (9000, 3000), "NO_DEPLOY"),
        (Blue, "Knight", (9000, 29_000), "NO_DEPLOY"),
        (Blue, "Knight", (3500, 15_500), "OUT_OF_TERRITORY"),
        (Blue, "The Log", (3500, 20_500), "OUT_OF_TERRITORY"),
        (Blue, "Cannon", (9500, 20_500), "OUT_OF_TERRITORY"),
        (Red, "Knight", (3500, 6500), "OUT_OF_TERRITORY"),
        (Red, "Knight", (3500, 17_500), "ok"),
    ];
    for (team, card, at, expected) in cases {
        assert_eq!(verdict(&battle, team, card, at), expected, "{team}'s {card} at {at:?}");
    }
}

#[test]
fn time_the_hand_and_elixir_come_before_the_ground() {
    let (mut battle, river) = (start(&Engine::new(), &unshuffled(DECK, DECK)), (9000, 16_000));
    battle.run_to(89);
    assert_eq!(verdict(&battle, Blue, "Zap", river), "TOO_EARLY");
    battle.step();
    assert_eq!(verdict(&battle, Blue, "Zap", river), "NOT_IN_HAND");
    assert_eq!(verdict(&battle, Blue, "Golem", river), "NOT_ENOUGH_ELIXIR");
}

#[test]
fn a_side_plays_once_a_tick() {
    let (mut battle, spot) = (open_match(), (9500, 9500));
    battle.play(Blue, "Knight", spot).unwrap();
    assert_eq!(verdict(&battle, Blue, "The Log", spot), "DUPLICATE_TEAM");
    assert_eq!(verdict(&battle, Red, "The Log", own(Red, spot)), "ok");
    battle.step();
    assert_eq!(verdict(&battle, Blue, "The Log", spot), "ok");
}

#[test]
fn a_refused_play_changes_nothing() {
    let mut battle = open_match();
    let before = battle.hash();
    assert_eq!(battle.play(Blue, "Knight", (9000, 16_000)), Err(crowntick::refusal::WATER));
    assert_eq!((battle.hash(), battle.commands().len()), (before, 0));
}

#[test]
fn a_listed_command_after_the_end_is_refused_as_game_over() {
    let fight = Fight::new().data(TOOLS).play(3, Blue, "Meteor", (9500, 29_500));
    let mut bout = fight.play(50, Red, "Knight", (9500, 20_500)).start();
    bout.finish();
    let refused: Vec<_> = bout.refused().iter().map(|it| (it.tick, it.team, it.reason.code())).collect();
    assert_eq!(refused, [(50, Red, "GAME_OVER")]);
}
