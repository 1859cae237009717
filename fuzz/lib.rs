//! Joins the readers to libFuzzer. `docs/fuzzing.md` has the method.

pub mod readers;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crowntick_core::data::Node;
use libfuzzer_sys::Corpus;
use readers::{Target, decks};
use serde_json::{Deserializer, Value};

/// Makes a fuzzer of the target in the module of this name.
#[macro_export]
macro_rules! fuzz {
    ($name:ident) => {
        use $crate::readers::$name::TARGET;

        libfuzzer_sys::fuzz_target!(init: $crate::prepare(&TARGET), |bytes: &[u8]| -> libfuzzer_sys::Corpus {
            $crate::try_input(&TARGET, bytes)
        });
    };
}

/// Runs an input, and says whether it may be mutated further. Broken RON and JSON may not: they would crowd the corpus
/// with paths through the parsers, and our own code begins where theirs ends. A table has no syntax to break.
pub fn try_input(target: &Target, bytes: &[u8]) -> Corpus {
    let is_json = || Deserializer::from_slice(bytes).into_iter::<Value>().all(|it| it.is_ok_and(|it| it.is_object()));
    let is_ron = || !bytes.starts_with(b"{") && str::from_utf8(bytes).is_ok_and(|text| Node::parse("", text).is_ok());
    let is_kept = target.run(bytes).is_ok() || target.name == decks::TARGET.name || is_json() || is_ron();
    if is_kept { Corpus::Keep } else { Corpus::Reject }
}

/// Writes a target's seeds into its corpus, and its dictionary beside that, before libFuzzer reads either.
pub fn prepare(target: &Target) {
    let corpus = Path::new("fuzz/corpus").join(target.name);
    fs::create_dir_all(&corpus).unwrap();
    for seed in target.seeds().iter().chain(&target.findings()) {
        refresh(&corpus.join(seed.file_name().unwrap()), &fs::read(seed).unwrap());
    }
    refresh(&corpus.with_extension("dict"), dictionary(target).as_bytes());
}

/// Leaves a file alone if it is right, since libFuzzer's other processes may be reading it.
fn refresh(path: &Path, contents: &[u8]) {
    if !fs::read(path).is_ok_and(|old| old == contents) {
        fs::write(path, contents).unwrap();
    }
}

/// Syntax and extreme numbers, and each word that the format's pages set as code, so that new words need no upkeep.
fn dictionary(target: &Target) -> String {
    let pages: String = target.pages.iter().map(|page| fs::read_to_string(format!("docs/{page}")).unwrap()).collect();
    let is_word = |text: &&str| text.len() < 32 && text.chars().all(|it| it.is_ascii_alphabetic() || it == '_');
    let words: BTreeSet<_> = pages.split('`').filter(|text| !text.is_empty()).filter(is_word).collect();
    words.iter().fold(include_str!("common.dict").to_owned(), |text, word| format!("{text}\"{word}\"\n"))
}
