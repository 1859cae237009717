//! Whatever is commanded: no panic, nothing leaves the arena, elixir stays in bounds, and queries tell the truth.

use crowntick::TileMask;
use proptest::prelude::{Strategy, TestCaseError, prop_assert, prop_assert_eq, prop_oneof};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::support::*;

/// A coordinate: mostly anywhere near the arena, and often on an edge of it or of a tile.
fn coordinate(size: i32) -> impl Strategy<Value = i32> {
    prop_oneof![
        6 => -500..size + 500,
        2 => (0..=size / 500).prop_map(|cell| cell * 500),
        2 => proptest::sample::select(vec![1, size - 1, i32::MIN, i32::MAX]),
    ]
}

fn check_frame(frame: &Frame, cap: i32) -> Result<(), TestCaseError> {
    prop_assert!(frame.elixir.iter().all(|elixir| (0..=cap * 1000).contains(elixir)), "{:?}", frame.elixir);
    for unit in &frame.units {
        let inside = (0..=18_000).contains(&unit.x) && (0..=32_000).contains(&unit.y);
        prop_assert!(inside && (1..=unit.max_hp).contains(&unit.hp), "frame {}: {:?}", frame.tick, unit);
    }
    Ok(())
}

#[test]
fn random_commands_keep_every_invariant() {
    const CAP: i32 = 40;
    let rules = ["tick.order=AttackFirst", "tick.order=MoveFirst", "field.symmetric=true", "buffs.again=Stack"];
    let rich = crowded().set(&format!("elixir.cap={CAP}")).set(&format!("elixir.start={CAP}"));
    let engines = rules.map(|rule| rich.clone().set(rule).build().unwrap());
    let command = (0..10_u32, 0..2_usize, 0..5_usize, coordinate(18_000), coordinate(32_000));
    let battles = (0..4_usize, 0..4_usize, 0..4_usize, proptest::collection::vec(command, 60..120));

    let config = Config { cases: 16, max_shrink_iters: 200, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&battles, |(rules, blue, red, commands)| {
        let mut battle = start(&engines[rules], &unshuffled(DECKS[blue], DECKS[red]));
        for (wait, seat, slot, x, y) in commands {
            for _ in 0..wait {
                battle.step();
                check_frame(&battle.frame(), CAP)?;
            }
            let (team, at) = (Team::BOTH[seat], Point::new(x, y));
            let held = battle.player(team).hand().get(slot).copied().flatten();
            let card = held.map_or(name!("No Such Card"), |card| card.name);

            let (column, row) = (x.rem_euclid(18_000) as usize / 1000, y.rem_euclid(32_000) as usize / 1000);
            let on_centre = battle.check(team, Action::Play { card, at: TileMask::centre(column, row) });
            let by_ground = ["WATER", "NO_DEPLOY", "OUT_OF_TERRITORY", "OCCUPIED"];
            if on_centre.err().is_none_or(|refusal| by_ground.contains(&refusal.code())) {
                prop_assert_eq!(battle.legal_tiles(team, card).allows(column, row), on_centre.is_ok());
            }

            let (foretold, elixir) = (battle.check(team, Action::Play { card, at }), battle.player(team).elixir());
            prop_assert_eq!(battle.play(team, card, at), foretold);
            let cost = held.filter(|_| foretold.is_ok()).map_or(0, |card| card.cost);
            prop_assert_eq!(battle.player(team).elixir(), elixir - 1000 * cost);
        }
        Ok(())
    });
    outcome.unwrap();
}
