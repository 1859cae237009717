//! Hashes along a few battles. When one changes, stored replays stop verifying, so re-pin only on purpose.

use super::support::*;

const FRAMES: [u32; 6] = [0, 200, 400, 800, 1600, 3000];

/// The one change to the rules, the seed of the match, and its hash at each of the frames.
#[rustfmt::skip]
const PINNED: [(&str, u64, [u64; 6]); 4] = [
    ("tick.order=AttackFirst", 0, [
        0xca5e86b2d9243c8f, 0x6e6d34b7c2bff046, 0x41716d060507d28f,
        0x53e98b7fde64e369, 0x208ebf8abbc8241c, 0xca4affbfb326cff4,
    ]),
    ("field.symmetric=true", 1, [
        0xcfa09ba6b3f236fb, 0x18a096031e451bba, 0xae05e6c98252a1eb,
        0xf262323c515b26de, 0x17c7f96cf342ad66, 0xcbbfdd0461b3d781,
    ]),
    ("tick.order=MoveFirst", 2, [
        0x3dc6195825ec0e5f, 0xdcda898d308fa4ef, 0x15bb30fbff34d9c6,
        0x341f6aee9425949c, 0x8888b78f6d0030dd, 0x7337dc5315260fdc,
    ]),
    ("buffs.again=Stack", 5, [
        0x156506d8c6624aea, 0xebe29669045c1647, 0xafd633c50c340c42,
        0xf8dba710592be1b1, 0x3d3452e5cabc6982, 0xdf37bd34affdf132,
    ]),
];

#[test]
fn battles_play_as_they_did() {
    let (mut changes, mut table) = (String::new(), String::new());
    for (rule, seed, pinned) in PINNED {
        let mut battle = start(&Engine::builder().set(rule).build().unwrap(), &random_match(seed));
        let now = FRAMES.map(|frame| {
            battle.run_to(frame);
            battle.hash()
        });
        if let Some(index) = (0..FRAMES.len()).find(|&index| now[index] != pinned[index]) {
            changes += &format!("seed {seed} with {rule} differs by tick {}\n", FRAMES[index]);
        }
        let [early, late] = [&now[..3], &now[3..]].map(|half| half.iter().map(|hash| format!("{hash:#018x},")));
        let [early, late] = [early, late].map(|half| half.collect::<Vec<_>>().join(" "));
        table += &format!("    ({rule:?}, {seed}, [\n        {early}\n        {late}\n    ]),\n");
    }
    assert!(changes.is_empty(), "{changes}\nIf that is meant, these are the new rows of PINNED:\n{table}");
}
