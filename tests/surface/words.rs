//! The keys, effects and rules of the release's data files. They are loaded and not looked up, so an alias will do.

use std::collections::BTreeMap;
use std::fs;

use crowntick::ROYALE;
use crowntick::prelude::*;
use crowntick::raid::RAID;

use super::{RELEASED, released};

/// Between them, these use every word.
pub const MODS: [&str; 4] = ["words/cards.ron", "words/match.ron", "words/other-laws.ron", "words/raid.ron"];
pub const DEFAULTS: &str = "words/defaults.txt";

#[test]
fn every_released_word_loads() {
    for file in MODS {
        let game = if file.ends_with("raid.ron") { RAID } else { ROYALE };
        let engine = Engine::builder().game(game).mod_file(format!("{RELEASED}/{file}")).build();
        assert_eq!(engine.err().map(|fault| fault.to_string()), None);
    }
}

/// A word that the reference no longer lists under that heading is left to the test above.
#[test]
fn no_released_default_has_changed() {
    let (now, released) = (defaults(&fs::read_to_string("docs/mechanics.md").unwrap()), released(DEFAULTS));
    let pairs = released.lines().map(|line| line.split_once(" = ").unwrap());
    let listed: Vec<_> = pairs.filter_map(|(field, old)| Some((field, old, now.get(field)?))).collect();
    assert!(!listed.is_empty(), "the tables of the reference have a shape that this test does not know");
    let changed: Vec<_> = listed.iter().filter(|(_, old, new)| old != new).collect();
    assert!(changed.is_empty(), "files that leave these out would play differently: {changed:#?}");
}

/// The default of each field in the reference, by names such as `Key attack.load` and `Value Layout.Ring.turn`.
fn defaults(reference: &str) -> BTreeMap<String, String> {
    let mut defaults = BTreeMap::new();
    for entry in reference.replace('`', "").split("\n## All").next().unwrap().split("\n### ").skip(1) {
        let title = entry.lines().next().unwrap();
        for row in entry.lines().filter_map(|line| line.strip_prefix("| ")).skip(1) {
            let cells: Vec<_> = row.split(" | ").collect();
            if !entry.contains("| Choice |") {
                defaults.insert(format!("{title}.{}", cells[0]), cells[2].to_owned());
                continue;
            }
            for (field, about) in cells[1].split("<br>").filter_map(|field| field.split_once(": ")) {
                let default = about.split_once(", by default ").and_then(|(_, rest)| rest.split('.').next());
                defaults.insert(format!("{title}.{}.{field}", cells[0]), default.unwrap_or("required").to_owned());
            }
        }
    }
    defaults
}
