//! The fuzzers' targets, on their seeds and on what they have found, so that neither rots between two searches.

#[path = "../../fuzz/readers/mod.rs"]
mod readers;

use std::collections::BTreeSet;
use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use readers::TARGETS;

/// One seed of `results` records a game that panicked, and `merge` says so on standard error.
#[test]
fn every_seed_is_accepted() {
    for target in &TARGETS {
        assert!(!target.seeds().is_empty(), "{} has no seed", target.name);
        for seed in target.seeds() {
            assert_eq!(target.run(&fs::read(&seed).unwrap()), Ok(()), "{}", seed.display());
        }
    }
}

#[test]
fn nothing_that_a_search_found_panics_again() {
    for target in &TARGETS {
        for input in target.findings() {
            assert!(catch_unwind(|| target.run(&fs::read(&input).unwrap())).is_ok(), "{} panics", input.display());
        }
    }
}

#[test]
fn every_target_has_its_fuzzer_and_the_pages_of_its_dictionary() {
    let fuzzers: BTreeSet<_> = fs::read_dir("fuzz/targets").unwrap().map(|it| it.unwrap().file_name()).collect();
    assert_eq!(fuzzers, TARGETS.iter().map(|target| format!("{}.rs", target.name).into()).collect());
    for page in TARGETS.iter().flat_map(|target| target.pages) {
        assert!(Path::new("docs").join(page).is_file(), "there is no docs/{page}");
    }
}
