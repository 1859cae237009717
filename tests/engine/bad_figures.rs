//! Absurd figures and unknown names are refused, with their cause.

use super::support::*;

#[track_caller]
fn assert_names<T>(result: Result<T, Fault>, words: &[&str]) {
    let message = result.err().unwrap_or_else(|| panic!("accepted, though it should name {words:?}")).to_string();
    assert!(words.iter().all(|word| message.contains(word)), "`{message}` should name {words:?}");
}

fn battle(blue: &str, rest: &str) -> Result<Battle, Fault> {
    let text = format!("(blue: ({blue}), red: (deck: {:?}), {rest})", DECKS[1]);
    Battle::new(&Engine::new(), &Scenario::from_ron(&text)?)
}

#[test]
fn negative_and_huge_hitpoints() {
    for figure in ["-5", "2147483647"] {
        let engine = Engine::builder().set(&format!("Knight.body.hitpoints={figure}")).build();
        assert_names(engine, &["hitpoints", figure, "out of range"]);
    }
}

#[test]
fn a_tick_near_the_end_of_time() {
    let deck = format!("deck: {:?}", DECKS[0]);
    assert_names(battle(&deck, "ticks: 4294967295"), &["ticks", "4294967295", "out of range"]);
    let play = r#"plays: [(tick: 4294967295, team: Blue, card: "Cannon", at: (9500, 9500))]"#;
    assert_names(battle(&deck, play), &["tick", "4294967295", "out of range"]);
}

#[test]
fn eight_knights_and_a_short_deck() {
    assert_names(battle(&format!("deck: {:?}", ["Knight"; 8]), ""), &["blue.deck", "Knight", "twice"]);
    assert_names(battle(&format!("deck: {:?}", &DECKS[0][..7]), ""), &["blue.deck", "8", "7"]);
}

#[test]
fn elixir_and_levels_out_of_range() {
    for (field, figure) in [("elixir", "-5"), ("elixir", "11"), ("level", "0"), ("level", "17")] {
        let side = format!("deck: {:?}, {field}: {figure}", DECKS[0]);
        assert_names(battle(&side, ""), &[field, figure, "out of range"]);
    }
}

#[test]
fn a_unit_outside_the_arena() {
    let unit = r#"units: [(team: Red, card: "Knight", at: (-1, 9500))]"#;
    assert_names(battle(&format!("deck: {:?}", DECKS[0]), unit), &["units", "outside the arena"]);
}

#[test]
fn an_override_of_an_unknown_card_field_or_law() {
    let set = |assignment| Engine::builder().set(assignment).build();
    assert_names(set("Knihgt.body.hitpoints=800"), &["Knihgt", "`Knight`"]);
    assert_names(set("Knight.body.hitponts=800"), &["hitponts", "`hitpoints`"]);
    assert_names(set("tick.order=MoveFrist"), &["MoveFrist", "`MoveFirst`"]);
}
