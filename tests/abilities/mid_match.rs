//! Scenarios that start in mid-match, and the command delay.

use crowntick::{Replay, refusal};

use super::*;

const DOCS: &str = include_str!("../../docs/scenarios.md");

fn written(top: &str, blue: &str) -> Result<Battle, Fault> {
    let deck = r#"["Evo Knight", "Monk", "Zap", "Arrows", "Giant", "Cannon", "Minions", "Mirror"]"#;
    let text = format!("(shuffle: false, blue: (deck: {deck}, {blue}), red: (deck: \"hog-cycle\"), {top})");
    Battle::new(&Engine::new(), &Scenario::from_ron(&text)?)
}

#[test]
fn the_examples_of_the_docs_run_with_no_refusal_and_replay() {
    let examples: Vec<_> = DOCS.split("```ron").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        let engine = Engine::new();
        let mut battle = Battle::new(&engine, &Scenario::from_ron(example).unwrap()).unwrap();
        battle.finish();
        assert_eq!(battle.refused(), []);
        assert!(Replay::from_ron(&battle.replay().to_ron()).unwrap().verify(&engine).unwrap().is_none());
    }
}

#[test]
fn a_start_in_mid_match_sets_the_clock_the_hand_and_the_units() {
    let units = r#"start: 2400, units: [(team: Red, card: "Knight", at: (9000, 20000), hitpoints: 500, level: 12)]"#;
    let side = r#"elixir: 2, hand: ["Mirror", "Giant"], cycled: {"Knight": 2}, levels: {"knight-ev1": 12}"#;
    let mut battle = written(units, side).unwrap();
    let frame = battle.frame();
    let hand: Vec<_> = frame.hands[0].slots.iter().flatten().map(|card| card.name.as_str()).collect();
    assert_eq!((frame.tick, hand), (2400, vec!["Mirror", "Giant", "Knight", "Monk"]));
    assert_eq!(frame.units.last().map(|knight| (knight.hp, knight.max_hp)), Some((500, 1938)));
    battle.run_to(2428);
    assert_eq!(battle.player(Team::Blue).elixir(), 3000, "elixir is double");
    let knight = &cycle_to(&mut battle, "Knight")[0];
    assert_eq!((knight.name.as_str(), knight.max_hp), ("Evo Knight", 1938));
}

#[test]
fn a_fallen_princess_has_given_its_crown_opened_its_lane_and_woken_the_king() {
    let mut battle = written("start: 3590", "towers: (left: 0, right: 700)").unwrap();
    let frame = battle.frame();
    let towers: Vec<_> = frame.units.iter().filter(|unit| unit.team == Team::Blue).collect();
    assert_eq!(towers.iter().map(|tower| (tower.x, tower.hp)).collect::<Vec<_>>(), [(9000, 4824), (14_500, 700)]);
    assert!(!towers[0].tags.contains(&name!("asleep")));
    let open = battle.legal_tiles(Team::Red, "Hog Rider");
    assert_eq!((frame.crowns, open.allows(3, 12), open.allows(14, 12)), ([0, 1], true, false));
    battle.finish();
    assert_eq!((battle.tick(), battle.outcome().winner), (3600, Some(Team::Red)));

    let asleep = |towers| written("", towers).unwrap().frame().units[0].tags.contains(&name!("asleep"));
    assert_eq!(["towers: (right: 1)", "towers: (king: 4823)"].map(asleep), [true, false]);
}

#[test]
fn absurd_starts_are_refused_with_field_and_cause() {
    let knight = |more: &str| format!(r#"units: [(team: Red, card: "Knight", at: (9000, 20000), {more})]"#);
    let early = r#"start: 500, plays: [(tick: 100, team: Blue, card: "Zap", at: (1, 1))]"#;
    for (top, blue, expected) in [
        ("start: 4294967295", "", "start: 4294967295 is out of range: 0 to 6000"),
        ("start: 500, ticks: 100", "", "ticks: 100 is out of range: 500 to"),
        (early, "", "tick: 100 is out of range: 500 to"),
        (&knight("hitpoints: -5"), "", "hitpoints: -5 is out of range: 1 to 1766"),
        (&knight("hitpoints: 2147483647"), "", "2147483647 is out of range: 1 to 1766"),
        (&knight("level: 0"), "", "level 0 is out of range: 1 to 16"),
        ("", "towers: (king: 0)", "king: 0 is out of range: 1 to 4824"),
        ("", "towers: (left: -5)", "left: -5 is out of range: 0 to 3052"),
        ("", "towers: (rihgt: 5)", "right"),
        ("", "elixir: 11", "11 is out of range: 0 to 10 elixir"),
        ("", "delay: 201", "delay: 201 is out of range: 0 to 200"),
        ("", r#"hand: ["Golem"]"#, "`Golem` is not in the deck"),
        ("", r#"hand: ["Zap", "zap"]"#, "`Zap` is in the hand twice"),
        ("", r#"hand: ["Zap", "Monk", "Giant", "Cannon", "Arrows"]"#, "a hand holds 4 cards"),
        ("", r#"cycled: {"Knight": 3}"#, "3 is out of range: 0 to 2 plays"),
        ("", r#"cycled: {"Giant": 1}"#, "no evolution of `Giant`"),
    ] {
        let message = written(top, blue).err().expect(expected).to_string();
        assert!(message.starts_with("scenario:1:") && message.contains(expected), "{message}");
    }
}

#[test]
fn a_delayed_play_is_the_same_as_a_later_one() {
    let played = |tick: u32, delay: &str| {
        let play = format!(r#"plays: [(tick: {tick}, team: Blue, card: "Knight", at: (3500, 10500))]"#);
        let mut battle = written(&play, delay).unwrap();
        battle.run_to(110);
        let early = battle.frame();
        battle.run_to(200);
        (early, battle.frame())
    };
    assert_eq!(played(100, "delay: 21"), played(121, ""));
    assert_ne!(played(100, "delay: 21").1, played(100, "").1);
}

#[test]
fn a_delayed_command_holds_its_card_and_its_elixir() {
    let mut battle = written("start: 100", "delay: 20, elixir: 6").unwrap();
    battle.play(Team::Blue, "Monk", SPOT).unwrap();
    assert_eq!(battle.play(Team::Blue, "Zap", SPOT), Err(refusal::DUPLICATE_TEAM));
    battle.step();
    assert_eq!(battle.play(Team::Blue, "Monk", SPOT), Err(refusal::CARD_PENDING));
    assert_eq!(battle.play(Team::Blue, "Zap", SPOT), Err(refusal::NOT_ENOUGH_ELIXIR));
}

#[test]
fn a_delayed_press_for_a_unit_that_has_died_is_dropped_and_costs_nothing() {
    let top = r#"start: 100,
        units: [(team: Blue, card: "Monk", at: (3500, 21000), hitpoints: 1)],
        abilities: [(tick: 100, team: Blue, card: "Monk")]"#;
    let mut battle = written(top, "delay: 56, elixir: 5").unwrap();
    battle.run_to(157);
    let dropped = BattleEvent::Dropped { team: Team::Blue, card: name!("Monk"), reason: name!("NO_SUCH_UNIT") };
    assert!(battle.events().contains(&dropped));
    assert_eq!(battle.player(Team::Blue).elixir() / 1000, 6);
}
