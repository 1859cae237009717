//! A balance patch, from Rust. On the command line it is `crowntick run --mod examples/mods/balance.ron`.

use crowntick::prelude::*;
use crowntick::testing::Fight;

const PATCH: &str = include_str!("mods/balance.ron");

fn main() {
    let report = Engine::builder().mod_text("balance.ron", PATCH).check();
    assert!(report.faults.is_empty());
    report.changes.iter().for_each(|change| println!("{change}"));

    let hitpoints = |fight: Fight| fight.unit(Team::Blue, "Knight", (9000, 10000)).start().unit("Knight").hp;
    let (before, after) = (hitpoints(Fight::new()), hitpoints(Fight::new().data(PATCH)));
    println!("At level 11 a Knight had {before} hitpoints, and now has {after}.");
    assert_eq!((before, after), (1766, 2048));
}
