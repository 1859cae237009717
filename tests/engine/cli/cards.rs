//! `crowntick cards`.

use serde_json::json;

use super::super::support::DECKS;

#[test]
fn it_lists_every_core_card() {
    let (list, _) = super::desk().exits(0, "cards");
    for card in DECKS.concat() {
        assert!(list.lines().any(|line| line.starts_with(&format!("{card}  "))), "{card}");
    }
}

#[test]
fn json_gives_each_cards_face() {
    let cards = super::desk().json("cards --json");
    let poison = cards.iter().find(|card| card["name"] == "Poison").unwrap();
    assert_eq!(json!(["id", "cost", "kind"].map(|field| &poison[field])), json!([28_000_009, 4, "Spell"]));
}

#[test]
fn one_card_is_shown_with_overrides_applied_however_its_name_is_spelt() {
    let (card, _) = super::desk().exits(0, "cards mini-pekka --set MiniPekka.body.hitpoints=777");
    assert!(card.contains("Mini P.E.K.K.A") && card.contains(&format!("hitpoints {}", 777 * 256 / 100)), "{card}");
}
