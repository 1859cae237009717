//! The default raid of 42 troops, from its setup to its end, on one core.
//!
//! The throughput is in ticks. Real time is 20 a second, so 20 Kelem/s is 1,000 times faster.
#![allow(missing_docs, reason = "criterion's macros declare public functions")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use crowntick::prelude::*;
use crowntick::raid::Raid;

fn raid(criterion: &mut Criterion) {
    let (engine, winning) = (Engine::new(), Raid::default());
    let losing = winning.clone().landing_at(winning.village.rim(&engine, 2).expect("it is built in")[1]);
    let mut group = criterion.benchmark_group("raid");
    for (name, raid) in [("three stars", winning), ("no star", losing)] {
        let mut battle = Battle::new(&engine, &raid).expect("it is built in");
        battle.finish();
        group.throughput(Throughput::Elements(battle.tick().into()));
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                battle.reset(&raid).expect("it has started before");
                battle.finish();
                battle.outcome()
            });
        });
    }
    group.finish();
}

criterion_group!(benches, raid);
criterion_main!(benches);
