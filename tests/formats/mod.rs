//! The files that users keep: that they stay readable, and what happens when they or the disk are at fault.

mod broken_ron;
#[cfg(target_os = "linux")]
mod full_disk;
mod fuzzed;
mod later_releases;
mod out_of_range;
mod samples;

use crate::desk::Desk;

const SAMPLES: &str = "tests/formats/samples";

/// A desk with a copy of every sample.
fn desk() -> Desk {
    let desk = Desk::new();
    for sample in std::fs::read_dir(SAMPLES).unwrap().map(Result::unwrap) {
        std::fs::copy(sample.path(), desk.0.path().join(sample.file_name())).unwrap();
    }
    desk
}

fn sample(name: &str) -> String {
    format!("{SAMPLES}/{name}")
}
