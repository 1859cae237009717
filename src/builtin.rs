//! The files of `data/`, embedded.

use std::sync::LazyLock;

use crowntick_core::data::{Data, Node};
use crowntick_royale::ROYALE;

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/data.rs"));

/// Each file whose path under `data/` starts with `prefix`, with its name less folder and suffix.
pub(crate) fn files(prefix: &str) -> impl Iterator<Item = (&'static str, Node)> {
    FILES.iter().filter(move |(path, _)| path["data/".len()..].starts_with(prefix)).map(|(path, text)| {
        let stem = path.rsplit('/').next().unwrap_or(path).trim_end_matches(".ron");
        (stem, Node::parse(path, text).unwrap_or_else(|fault| panic!("built-in data: {fault}")))
    })
}

/// The rules, arena and cards of a match.
pub(crate) static MATCH: LazyLock<Data> = LazyLock::new(|| {
    let mut data = Data::new(ROYALE);
    for (_, file) in ["rules/", "arenas/", "cards/", "forms/"].into_iter().flat_map(files) {
        data.apply(file).unwrap_or_else(|fault| panic!("built-in data: {fault}"));
    }
    data
});
