//! Nobody is left shaking on the bank.

use crowntick::Placement;

use super::support::*;

/// Fails unless a Knight gets from each point to the far bank, when he is first shoved from each offset.
fn assert_all_cross(starts: impl Iterator<Item = (i32, i32)> + Clone, shoves: &[Option<(i32, i32)>]) {
    let engine = crowded().mod_text("tools", TOOLS).set("Princess Tower.attack.damage=0").build().unwrap();
    let deck = ["Shove", "Knight", "Archers", "Minions", "Musketeer", "Goblins", "Skeletons", "Wizard"];
    let mut battle = start(&engine, &unshuffled(deck, deck));
    for (team, (x, y)) in Team::BOTH.into_iter().flat_map(|team| starts.clone().map(move |at| (team, at))) {
        for shove in shoves {
            let mut scenario = unshuffled(deck, deck);
            scenario.units.push(Placement::new(team, "Knight", own(team, (x, y))));
            battle.reset(&scenario).unwrap();
            if let Some((dx, dy)) = shove {
                battle.play(team.enemy(), "Shove", own(team, (x + dx, y + dy))).unwrap();
            }
            let crossed = (1..=12).any(|stage| {
                battle.run_to(20 * stage);
                battle.frame().units.iter().any(|unit| unit.name == "Knight" && own(team, (0, unit.y)).1 > 17_500)
            });
            assert!(crossed, "{team} from ({x}, {y}) in its own frame, shoved from {shove:?}");
        }
    }
}

#[test]
fn a_walker_gets_across_from_every_bank_tile_also_when_pushed_into_the_river() {
    assert_all_cross((500..18_000).step_by(1000).map(|x| (x, 14_500)), &[None, Some((0, -1000))]);
}

#[test]
fn a_walker_pushed_off_either_side_of_a_bridge_gets_across() {
    let on_bridges = [3500, 14_500].into_iter().flat_map(|x| [(x, 15_500), (x, 16_500)]);
    assert_all_cross(on_bridges, &[Some((-1000, 0)), Some((1000, 0))]);
}

#[test]
fn a_crowd_gets_over_one_bridge() {
    for team in Team::BOTH {
        let mut bout = range().play(0, team, "Skeleton Army", own(team, (3500, 12_500))).start();
        bout.run_to(200);
        let across = bout.units("Skeleton").into_iter().filter(|unit| own(team, (0, unit.y)).1 > 17_000);
        assert_eq!(across.count(), 15, "{team}");
    }
}
