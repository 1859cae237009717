//! The public surface, against the first release's. Whatever goes from it or changes breaks some user.
//!
//! Nothing writes the folder `released`. `UPDATE_DOCS=1` rewrites only `added.txt`, which lists what has come since.

mod command_line;
mod facts;
mod names;
mod python;
mod rust;
mod words;

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use self::facts::Facts;

const RELEASED: &str = "tests/surface/released";
const ADDED: &str = "tests/surface/added.txt";

/// Each listing's file, what writes it today, and what reads the facts from it.
const LISTINGS: [(&str, fn() -> String, fn(&str) -> Facts); 4] = [
    ("rust.txt", rust::listing, facts::of_rust),
    ("python.txt", python::listing, facts::of_python),
    ("command-line.txt", command_line::listing, facts::of_command_line),
    ("names.txt", names::listing, facts::of_names),
];

/// The facts of the release, and those of today.
static FACTS: LazyLock<[Facts; 2]> = LazyLock::new(|| {
    [
        LISTINGS.iter().flat_map(|(file, _, facts)| facts(&released(file))).collect(),
        LISTINGS.iter().flat_map(|(_, listing, facts)| facts(&listing())).collect(),
    ]
});

fn released(file: &str) -> String {
    fs::read_to_string(format!("{RELEASED}/{file}")).unwrap()
}

fn lines<'a>(facts: impl Iterator<Item = &'a String>) -> String {
    facts.map(|fact| format!("{fact}\n")).collect()
}

#[test]
fn nothing_released_is_gone_or_changed() {
    let [released, now] = &*FACTS;
    let gone = lines(released.difference(now).filter(|fact| !names::is_understood(fact)));
    assert!(gone.is_empty(), "the release promised these, so bring them back:\n{gone}");
}

#[test]
fn what_has_been_added_is_listed() {
    let [released, now] = &*FACTS;
    let added = format!("# What has been added since the release.\n{}", lines(now.difference(released)));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(ADDED, &added).unwrap();
    }
    let listed = fs::read_to_string(ADDED).unwrap();
    let [old, new] = [&listed, &added].map(|text| text.lines().map(str::to_owned).collect::<BTreeSet<_>>());
    let (more, fewer) = (lines(new.difference(&old)), lines(old.difference(&new)));
    assert!(
        old == new,
        "{ADDED} lacks:\n{more}and has too many:\n{fewer}If that is meant, run `UPDATE_DOCS=1 cargo test surface`"
    );
}

/// A slip of an editor or a merge would otherwise pass for the release.
#[test]
fn the_release_s_listings_are_untouched() {
    let listings = LISTINGS.map(|(file, ..)| file).into_iter().chain([words::DEFAULTS]).chain(words::MODS);
    let digest = crowntick_core::state::digest(&listings.map(released).collect::<Vec<_>>());
    assert_eq!(format!("{digest:016x}"), "8012d20afee3421f", "restore {RELEASED}: it never changes");
}
