//! The memory that one forked battle holds, from the growth of this process. It needs Linux.
#![allow(missing_docs, reason = "it is a program")]

use crowntick::prelude::*;

const FORKS: usize = 1000;

fn resident_kilobytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").expect("this is Linux");
    let figure = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next());
    figure.and_then(|figure| figure.parse().ok()).expect("Linux gives the resident size")
}

fn main() {
    let [blue, red] = ["royal-giant", "miner-breakers"].map(|deck| Side::new(deck.parse().unwrap()).with_bot("random"));
    let mut battle = Battle::new(&Engine::new(), &Scenario::new(blue, red)).unwrap();
    battle.run_to(1000);
    let start = resident_kilobytes();
    let mut forks: Vec<_> = (0..FORKS).map(|_| battle.fork()).collect();
    println!("a fork in mid-match: {} KB", (resident_kilobytes() - start) / FORKS);
    forks.iter_mut().for_each(|fork| fork.run_to(1200));
    println!("after ten seconds of play: {} KB", (resident_kilobytes() - start) / FORKS);
}
