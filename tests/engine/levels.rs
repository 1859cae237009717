//! Levels scale hitpoints and damage, each on its own ladder.

use super::support::*;

fn hitpoints(sides: &str) -> Vec<(&'static str, i32)> {
    let text = format!(
        r#"(shuffle: false, blue: (deck: {deck:?}, {sides}), red: (deck: {deck:?}),
            plays: [(tick: 90, team: Blue, card: "Knight", at: (3500, 9500)),
                    (tick: 91, team: Blue, card: "Tombstone", at: (9500, 9500))])"#,
        deck = ["Knight", "Tombstone", "Zap", "Arrows", "Giant", "Archers", "Minions", "Cannon"],
    );
    let mut battle = start(&Engine::new(), &Scenario::from_ron(&text).unwrap());
    battle.run_to(112);
    let units = battle.frame().units.into_iter().filter(|unit| unit.team == Blue && unit.kind != Kind::Building);
    let mut figures: Vec<_> = units.map(|unit| (unit.name.as_str(), unit.max_hp)).collect();
    figures.dedup();
    figures
}

fn named(figures: [i32; 4]) -> Vec<(&'static str, i32)> {
    ["King Tower", "Princess Tower", "Knight", "Skeleton"].into_iter().zip(figures).collect()
}

#[test]
fn everything_is_at_level_11_unless_told_otherwise() {
    assert_eq!(hitpoints(""), named([4824, 3052, 1766, 81]));
}

#[test]
fn kings_princesses_and_cards_climb_their_own_ladders() {
    assert_eq!(hitpoints("level: 16"), named([24 * 322, 14 * 347, 690 * 409 / 100, 32 * 409 / 100]));
}

#[test]
fn a_spawned_unit_has_its_parents_level() {
    assert_eq!(hitpoints(r#"tower_level: 1, levels: {"Tombstone": 9}"#), named([2400, 1400, 1766, 32 * 212 / 100]));
}
