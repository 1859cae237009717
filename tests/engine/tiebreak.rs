//! The end of a match that overtime leaves level.

use super::support::*;

/// Takes 172 from a tower, which leaves a princess with 2880.
const CHIP: &str = r#"(cards: {"Chip": (
    card: (cost: 1, kind: Spell), play: [Area(radius: 500, then: [Damage(amount: 100, tower_percent: 67)])],
)})"#;

#[test]
fn the_field_is_swept_and_the_weakest_tower_drains_away_first() {
    let mut bout = Fight::new()
        .data(CHIP)
        .play(0, Red, "Chip", (3500, 6500))
        .play(5990, Blue, "Golem", (9500, 9500))
        .play(5999, Blue, "Poison", (3500, 25_500))
        .start();
    bout.run_to(6000);
    assert_eq!(bout.play(Red, "Knight", (9500, 20_500)), Err(crowntick::refusal::GAME_OVER));
    let log = bout.watch(300);
    let frame = |tick: usize| &log.frames()[tick - 6000];
    assert_eq!([6002, 6003].map(|tick| (frame(tick).units.len(), frame(tick).areas.len())), [(7, 1), (6, 0)]);
    assert!(log.births("Golemite").is_empty(), "what is swept has no death effects");
    let weakest = |tick| frame(tick).units.iter().map(|tower| tower.hp).min();
    assert_eq!([6067, 6068, 6167].map(weakest), [2880, 2830, 1].map(Some));
    assert_eq!(log.deaths("Princess Tower"), [6167]);
    assert_eq!((bout.outcome().score, bout.outcome().winner), ([0, 1], Some(Red)));
}

#[test]
fn equal_towers_drain_once_and_draw_on_tick_6147() {
    let mut bout = Fight::new().start();
    bout.finish();
    assert_eq!((bout.tick(), bout.outcome().over, bout.outcome().winner), (6148, true, None));
    assert_eq!(bout.unit("Princess Tower").hp, 3052 - 50);
}
