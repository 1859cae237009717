//! The hashes of the battles in `crowntick_battle::testing::pins`. When one changes, stored replays stop verifying.
//!
//! To pin a new card, new weights, or a change that is meant, run `UPDATE_PINS=1 cargo test pinned_cards`.

use std::collections::BTreeMap;

use crowntick_battle::testing::pins::{STRIDE, table};

use super::support::*;

const TABLE: &str = "tests/engine/pinned_cards.txt";

#[test]
fn every_card_some_raids_and_the_learned_bot_play_as_they_did() {
    let now = table(&Engine::builder()).unwrap();
    if std::env::var_os("UPDATE_PINS").is_some() {
        std::fs::write(TABLE, &now).unwrap();
    }
    assert_pinned(&now);
}

#[test]
fn they_play_the_same_with_the_alphabet_shuffled() {
    // While the table is being rewritten, there is nothing to compare with.
    if std::env::var_os("UPDATE_PINS").is_none() {
        assert_pinned(&table(&Engine::builder().plugin(shuffled(1))).unwrap());
    }
}

fn assert_pinned(now: &str) {
    let stored = std::fs::read_to_string(TABLE).unwrap();
    let [pinned, now] = [&stored, now].map(|it| BTreeMap::from_iter(it.lines().filter_map(|row| row.split_once(": "))));
    let gone = pinned.keys().filter(|&name| !now.contains_key(name)).map(|name| format!("{name} is gone"));
    let changed = now.iter().filter_map(|(name, row)| {
        let Some(old) = pinned.get(name) else { return Some(format!("{name} is not pinned")) };
        let alike = old.bytes().zip(row.bytes()).skip(17).take_while(|(old, new)| old == new).count() as u32;
        (old != row).then(|| format!("{name} differs by tick {}", (alike + 1) * STRIDE))
    });
    let changes: Vec<_> = gone.chain(changed).collect();
    assert!(changes.is_empty(), "{changes:#?}\nIf that is meant, run `UPDATE_PINS=1 cargo test pinned_cards`");
}
