//! Seeking in a whole match, as the window does. Every seek should take under 100 ms.
#![allow(missing_docs, reason = "Criterion's macros make undocumented functions")]

use criterion::{Criterion, criterion_group, criterion_main};
use crowntick::debugger::{self, Debugger};
use crowntick::prelude::*;

fn seek(criterion: &mut Criterion) {
    // Towers that outlast the clock make the match as long as one can be, and its fights as crowded.
    let engine = Engine::builder().set("Princess Tower.body.hitpoints=100000").set("King Tower.body.hitpoints=100000");
    let engine = engine.build().expect("these figures are in range");
    let open =
        || Debugger::new(debugger::run("a match", &engine, &Scenario::between_bots()).expect("it is built in"), None);
    let (mut debugger, mut world) = (open(), BattlePlugin::new(&engine).world());
    let last = *debugger.run().span().end();

    let mut group = criterion.benchmark_group("seek");
    group.sample_size(20);
    let mut tick = 0;
    group.bench_function("any tick", |bencher| {
        bencher.iter(|| {
            tick = (tick + 2741) % last;
            debugger.seek(&mut world, tick);
        });
    });
    // Checkpoints lie 250 ticks apart, and the late fights are the largest.
    group.bench_function("farthest from a checkpoint", |bencher| {
        bencher.iter(|| debugger.seek(&mut world, last / 250 * 250 - 1));
    });
    group
        .bench_function("open the match and seek to its end", |bencher| bencher.iter(|| open().seek(&mut world, last)));
    group.finish();
}

criterion_group!(benches, seek);
criterion_main!(benches);
