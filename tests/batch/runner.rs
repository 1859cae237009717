//! Numbered jobs, seeds and intervals.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};

use crowntick::batch::{Estimate, Mean, Runner, game_seed};
use crowntick::prelude::*;

#[test]
fn results_come_in_order_though_the_first_job_ends_last() {
    let (done, mut seen) = (AtomicU64::new(0), Vec::new());
    let job = |(): &mut (), number| {
        while number == 10 && done.load(Ordering::SeqCst) < 19 {
            std::thread::yield_now();
        }
        done.fetch_add(1, Ordering::SeqCst);
        number * 2
    };
    let take = |number, result: Result<u64, _>| {
        seen.push((number, result.unwrap()));
        Ok::<_, Fault>(())
    };
    Runner::new().threads(3).run(10..30, job, take).unwrap();
    assert_eq!(seen, Vec::from_iter((10..30).map(|number| (number, number * 2))));
}

#[test]
fn an_error_ends_a_run_whose_threads_were_never_far_ahead() {
    let started = AtomicU64::new(0);
    let job = |(): &mut (), _| started.fetch_add(1, Ordering::SeqCst);
    let ended = Runner::new().threads(2).run(0..1_000_000_000, job, |_, _| Err(Fault::new("the disk is full")));
    assert_eq!(ended.unwrap_err().to_string(), "the disk is full");
    assert!(started.into_inner() <= 128);
}

#[test]
fn a_thread_keeps_its_state_until_a_job_panics() {
    let job = |jobs: &mut u32, number| {
        *jobs += 1;
        assert!(number != 2, "no twos");
        *jobs
    };
    let mut seen = Vec::new();
    let take = |_, result| {
        seen.push(result);
        Ok::<_, Fault>(())
    };
    Runner::new().threads(1).run(0..5, job, take).unwrap();
    assert_eq!(Vec::from_iter(seen.iter().map(|it| it.clone().ok())), [Some(1), Some(2), None, Some(1), Some(2)]);
    let panic = seen[2].clone().unwrap_err().to_string();
    assert!(panic.starts_with("no twos (") && panic.contains("runner.rs:"), "{panic}");
}

#[test]
fn neighbouring_batches_share_no_seed_and_every_seed_fits_a_spreadsheet() {
    let seeds: BTreeSet<_> = (0..30).flat_map(|batch| (0..300).map(move |game| game_seed(batch, game))).collect();
    assert_eq!(seeds.len(), 9000);
    assert!(*seeds.last().unwrap() < 10_u64.pow(15));
}

fn ends(estimate: Estimate) -> String {
    format!("{:.3} {:.3} {:.3}", estimate.low, estimate.value, estimate.high)
}

#[test]
fn win_rates_have_wilsons_interval() {
    assert_eq!(ends(Estimate::win_rate(50, 0, 100)), "0.404 0.500 0.596");
    assert_eq!(ends(Estimate::win_rate(40, 20, 100)), "0.404 0.500 0.596");
    assert_eq!(ends(Estimate::win_rate(10, 0, 10)), "0.722 1.000 1.000");
}

#[test]
fn means_have_students_interval() {
    let mean = |values: &[i64]| {
        let mut mean = Mean::default();
        values.iter().for_each(|&value| mean.add(value));
        mean.estimate().map(ends)
    };
    assert_eq!(mean(&[7]), None);
    assert_eq!(mean(&[1, 3]).unwrap(), "-10.706 2.000 14.706");
    assert_eq!(mean(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]).unwrap(), "3.334 5.500 7.666");
}
