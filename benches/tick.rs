//! The engine's own speed: whole matches, crowds, forks and hashes.
#![allow(missing_docs, reason = "Criterion's macros make undocumented functions")]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use crowntick::Placement;
use crowntick::prelude::*;

/// A match between random bots, as a list of commands, so that no time goes to the bots.
fn recorded(engine: &Engine, blue: &str, red: &str) -> Scenario {
    let [blue, red] = [blue, red].map(|deck| Side::new(deck.parse().unwrap()).with_bot("random"));
    let mut battle = Battle::new(engine, &Scenario::new(blue, red)).unwrap();
    battle.finish();
    battle.replay().setup().scenario().unwrap().clone()
}

fn crowd(size: u32) -> Scenario {
    let side = || Side::new("hog-cycle".parse().unwrap());
    let (mut scenario, mut chance) = (Scenario::new(side(), side()), Chance::new(0));
    for team in Team::BOTH.into_iter().cycle().take(size as usize) {
        let (x, y) = (1000 + chance.below(team, 16_000), [8500, 17_500][team.index()] + chance.below(team, 6000));
        scenario.units.push(Placement::new(team, "Knight", (x as i32, y as i32)));
    }
    scenario.ticks = Some(30);
    scenario
}

fn battles(criterion: &mut Criterion) {
    let engine = Engine::new();
    let scenarios = [
        ("core decks", recorded(&engine, "golem-beatdown", "barrel-bait")),
        ("ladder decks", recorded(&engine, "royal-giant", "miner-breakers")),
        ("crowd of 1000", crowd(1000)),
    ];
    let mut group = criterion.benchmark_group("ticks");
    for (name, scenario) in scenarios {
        let mut battle = Battle::new(&engine, &scenario).unwrap();
        battle.finish();
        group.throughput(Throughput::Elements(battle.tick().into())).sample_size(20);
        group.bench_function(name, |bencher| bencher.iter(|| battle.reset(&scenario).map(|()| battle.finish())));
    }
}

fn mid_match(criterion: &mut Criterion) {
    let engine = Engine::new();
    let mut battle = Battle::new(&engine, &recorded(&engine, "golem-beatdown", "barrel-bait")).unwrap();
    battle.run_to(1000);
    let mut copy = battle.fork();
    criterion.bench_function("fork", |bencher| bencher.iter(|| battle.fork_into(&mut copy)));
    criterion.bench_function("hash", |bencher| bencher.iter(|| black_box(&battle).hash()));
    criterion.bench_function("frame", |bencher| bencher.iter(|| black_box(&battle).frame()));
}

criterion_group!(benches, battles, mid_match);
criterion_main!(benches);
