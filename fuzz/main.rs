//! A seeded mutation fuzzer for every reader. A target may refuse its input, but must not panic.
//!
//! `cargo test` runs a few rounds of each. For a real search:
//! `FUZZ_SECONDS=60 FUZZ_SEED=2 cargo test --release --test fuzz -- --nocapture`.
//! Each input that panics is saved, and becomes a test once it is fixed.

mod mutate;
mod targets;

use std::collections::BTreeSet;
use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use crowntick::Fault;

/// The rounds of a run with no `FUZZ_SECONDS`.
const FEW: u64 = 25;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().expect("a whole number"))
}

/// Gives `target` mutations of the seeds, each of which it must accept as it is.
fn fuzz(name: &str, seeds: &[Vec<u8>], target: fn(&[u8]) -> Result<(), Fault>) {
    seeds.iter().for_each(|seed| target(seed).unwrap());
    let (start, seed) = (Instant::now(), setting("FUZZ_SEED").unwrap_or(0));
    let goes_on = |round| setting("FUZZ_SECONDS").map_or(round < FEW, |seconds| start.elapsed().as_secs() < seconds);
    let (mut mutator, mut corpus) = (mutate::Mutator::new(seed), seeds.to_vec());
    let (mut rounds, mut accepted, mut slowest) = (0, 0, Duration::ZERO);
    let (mut causes, mut panics, mut saved) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    while goes_on(rounds) {
        let (input, began) = (mutator.next(&corpus, seeds), Instant::now());
        match catch_unwind(|| target(&input).map_err(|fault| fault.to_string())) {
            // What is accepted, or is refused in new words, has reached code that is worth staying near.
            Ok(Ok(())) => {
                accepted += 1;
                corpus.extend((corpus.len() < 2000).then_some(input));
            }
            Ok(Err(message)) => corpus.extend(causes.insert(gist(&message)).then_some(input)),
            Err(panic) => {
                let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                if panics.insert(gist(message.unwrap_or_default())) {
                    saved.push(format!("{}/fuzz-{name}-{seed}-{rounds}", env!("CARGO_TARGET_TMPDIR")));
                    std::fs::write(saved.last().unwrap(), input).unwrap();
                }
            }
        }
        (rounds, slowest) = (rounds + 1, slowest.max(began.elapsed()));
    }
    println!("{name}: {rounds} inputs, {accepted} accepted, {} kinds of fault, slowest {slowest:.2?}", causes.len());
    assert!(saved.is_empty(), "these inputs panic: {saved:#?}");
}

/// A message's last clause, without its figures and quotations.
fn gist(message: &str) -> String {
    let unquoted: String = message.split(['`', '"']).step_by(2).collect();
    unquoted.rsplit(": ").next().unwrap_or_default().chars().filter(|it| it.is_ascii_alphabetic()).collect()
}
