//! The numbers by which observations name cards and units. Trained policies depend on them.

use std::sync::LazyLock;

use crowntick::prelude::*;
use pyo3::prelude::*;

use crate::arguments::raise;
use crate::engine::BUILT_IN;

pub const COUNT: u64 = 1024;
/// Names that are not listed, such as a mod's, share the numbers from here up.
const FIRST_UNLISTED: u64 = 768;

/// A name's number is its line in this file, so lines may only be added at its end.
static LISTED: LazyLock<Vec<(u64, i16)>> = LazyLock::new(|| {
    let mut listed: Vec<_> = include_str!("kinds.txt").lines().map(|name| Name::new(name).key()).zip(1..).collect();
    listed.sort_unstable();
    listed
});

pub fn id(name: Name) -> i16 {
    match LISTED.binary_search_by_key(&name.key(), |&(key, _)| key) {
        Ok(index) => LISTED[index].1,
        Err(_) => (FIRST_UNLISTED + name.key() % (COUNT - FIRST_UNLISTED)) as i16,
    }
}

/// The number by which observations name a built-in card or unit.
#[pyfunction]
pub fn kind_id(name: &str) -> PyResult<i16> {
    Ok(id(BUILT_IN.library().definition(Name::new(name)).map_err(raise)?.name()))
}
