//! Duels. At level 11 a Fireball deals 688, a Zap 192 and a Knight 202.

use crowntick::answers::{Alone, Answer, Duel, DuelAnswer};
use crowntick::prelude::*;
use serde_json::json;

use super::played;
use crate::desk::Desk;

fn duel(blue: &str, red: &str, towers: bool) -> DuelAnswer {
    let mut duel = Duel::new(blue, red);
    duel.towers = towers;
    duel.ask(&Engine::new(), &Alone).unwrap()
}

fn left(answer: &DuelAnswer) -> Vec<(&str, i32)> {
    answer.survivors.iter().map(|unit| (unit.name.as_str(), unit.hp)).collect()
}

#[test]
fn spells_find_their_targets_at_any_level() {
    let answer = &Desk::new().json("duel --blue Fireball,Zap --red Musketeer@14 --json")[0];
    // 282 at level 1 is 955 at level 14.
    assert_eq!(
        answer["survivors"],
        json!([{"team": "Red", "name": "Musketeer", "hp": 75, "max_hp": 955, "shield": 0}])
    );
    assert_eq!(
        [&answer["winner"], &answer["elixir"], &answer["elixir_trade"]],
        [&json!("Red"), &json!([6, 4]), &json!(-2)]
    );
    assert_eq!(left(&duel("Wizard", "Fireball", false)), [("Wizard", 755 - 688)]);
    for (spell, victim) in
        [("Arrows", "Minion Horde"), ("The Log", "Skeleton Army"), ("Poison", "Musketeer"), ("Zap", "Bats")]
    {
        let answer = duel(spell, victim, false);
        assert_eq!((answer.winner, left(&answer)), (Some(Team::Blue), vec![]), "{spell}");
    }
}

#[test]
fn a_spell_is_timed_against_another() {
    let answer = duel("The Log", "Goblin Barrel", true);
    assert_eq!((answer.winner, answer.tower_damage), (Some(Team::Blue), [0, 0]));
    assert!(duel("", "Goblin Barrel", true).tower_damage[0] > 0);
}

#[test]
fn towers_take_part_only_on_request() {
    let alone = duel("Giant", "Hog Rider", false);
    assert_eq!(
        (alone.winner, alone.tower_damage, left(&alone)),
        (None, [0, 0], vec![("Giant", 3968), ("Hog Rider", 1697)])
    );
    let defended = duel("Hog Rider", "Knight", true);
    assert_eq!(
        (defended.winner, defended.tower_damage[0], left(&defended)),
        (Some(Team::Red), 0, vec![("Knight", 1766)])
    );
    assert!(defended.tower_damage[1] > 0 && defended.tower_damage[1] % 317 == 0);
    assert_eq!(duel("Zap at 9,29", "", true).king_activated, [false, true]);
}

#[test]
fn given_places_and_times_hold_on_either_half() {
    let answer = duel("Knight at 9,20 after 1.5s, Zap@12 after 3s at (9.5, 22)", "Cannon at 9000,24000", false);
    let plays: Vec<_> = answer.plays.iter().map(|play| (play.card.as_str(), play.tick, play.at.into())).collect();
    assert_eq!(plays, [("Cannon", 0, (9000, 24_000)), ("Knight", 30, (9000, 20_000)), ("Zap", 60, (9500, 22_000))]);
    let frame = played(answer.scenario().unwrap(), 31).frame();
    assert_eq!(frame.units.iter().find(|unit| unit.name == "Knight").unwrap().y, 20_000);
}

#[test]
fn any_cards_fight_and_their_scenario_plays_out_the_same() {
    let answer =
        duel("Golem, Golem, Evo Knight, Evo Archers, Evo Bats, Hero Giant", "Spirit Empress, P.E.K.K.A@16", true);
    assert_eq!(answer.elixir, [29, 13]);
    let battle = played(answer.scenario().unwrap(), u32::MAX);
    let units: Vec<_> = battle.frame().units.into_iter().filter(|unit| unit.kind != Kind::Tower).collect();
    assert_eq!(Vec::from_iter(units.iter().map(|unit| (unit.name.as_str(), unit.hp))), left(&answer));
    assert_eq!(battle.tick(), answer.ticks);
    assert!(battle.replay().verify(&Engine::new()).unwrap().is_none());
}

#[test]
fn a_mirror_copies_the_card_before_it_a_level_higher() {
    let answer = duel("Fireball, Mirror", "Giant", false);
    assert_eq!((left(&answer), answer.elixir), (vec![("Giant", 3968 - 688 - 755)], [9, 5]));
}

#[test]
fn an_ability_is_pressed_and_paid_for() {
    assert_eq!(duel("Archer Queen", "Knight", false).winner, Some(Team::Red));
    let answer = duel("Archer Queen press 2s", "Knight", false);
    assert_eq!((answer.winner, answer.elixir), (Some(Team::Blue), [6, 3]));
    let scenario = answer.scenario().unwrap();
    let end = played(scenario, u32::MAX);
    assert_eq!((end.refused(), end.tick() - scenario.start), (&[][..], answer.ticks));
}

#[test]
fn a_spell_s_units_join_a_fight_that_they_lose() {
    assert!(duel("Graveyard", "Valkyrie", false).hits.iter().any(|it| it.attacker == "Valkyrie"));
}

#[test]
fn a_flag_that_marks_an_ability_is_no_survivor() {
    let answer = duel("Hero Goblins", "Valkyrie", false);
    assert_eq!((answer.winner, answer.survivors.len()), (Some(Team::Red), 1));
    // A hidden Tesla cannot be touched either.
    assert_eq!(duel("Tesla", "Skeletons", false).winner, Some(Team::Blue));
}

#[test]
fn a_defence_that_dies_with_the_push_has_won() {
    let answer = duel("Hog Rider", "Cannon", true);
    assert_eq!((answer.winner, answer.tower_damage, left(&answer)), (Some(Team::Red), [0, 0], vec![]));
}

#[test]
fn it_is_saved_as_a_scenario_a_film_and_a_page() {
    let desk = Desk::new();
    let (text, _) = desk.exits(0, "duel --blue Zap --red Skeletons --scenario s.ron --gif f.gif --html p.html");
    assert!(text.starts_with("Blue wins after"), "{text}");
    assert!(std::fs::read(desk.path("f.gif")).unwrap().starts_with(b"GIF89a"));
    assert!(desk.read("p.html").contains(r#"title="Skeleton"></i>"#));
    assert_eq!(desk.exits(0, "run s.ron --events").0.matches("Skeleton dies, 3 times").count(), 1);
}

#[test]
fn bad_duels_name_their_cause() {
    let desk = Desk::new();
    for (words, cause) in [
        ("--blue Knigt --red Zap", "did you mean `Knight`"),
        ("--blue Knight@17 --red Zap", "1 to 16"),
        ("--blue Knight@high --red Zap", "not a level"),
        ("--blue Knight", "a card on each side"),
        ("--blue Mirror --red Zap", "list a card before it"),
        ("--blue Knight~press~2s --red Zap", "has no ability"),
        ("--blue Monk~after~5s~press~2s --red Zap", "NO_SUCH_UNIT"),
        ("--blue Knight~at~3,3~Zap~at~4,4 --red Zap", "put a comma"),
        ("--blue Knight~at~3 --red Zap", "not a point"),
        ("--blue Knight~at~30,3 --red Zap", "outside the arena"),
        ("--blue Knight~after~soon --red Zap", "not a time"),
        ("--blue Knight~after~2:00 --red Zap", "a minute at most"),
        ("--blue Knight --red Zap --gif f.txt", ".gif"),
        ("--blue Knight --red Zap --scenario a --html ./a", "two outputs"),
    ] {
        desk.refuses(&format!("duel {words}"), &[cause]);
    }
    desk.refuses(&format!("duel --blue {} --red Zap", ["Knight"; 17].join(",")), &["limit of 16"]);
    assert_eq!(desk.files(), [""; 0]);
}
