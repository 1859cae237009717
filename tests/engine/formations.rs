//! How the members of a group stand, and when each starts.

use super::support::*;

fn places(team: Team, card: &str, unit: &str, at: (i32, i32)) -> Vec<(i32, i32)> {
    birthplaces(&Fight::new().play(0, team, card, at).start().watch(1), unit)
}

#[test]
fn rings_turn_with_the_seat_and_mirror_with_the_lane() {
    let rings: [(&str, &str, &[(i32, i32)]); 5] = [
        ("Archers", "Archer", &[(500, 0), (-500, 0)]),
        ("Skeletons", "Skeleton", &[(0, 807), (-699, -403), (699, -403)]),
        ("Minions", "Minion", &[(0, 577), (-499, -288), (499, -288)]),
        ("Goblins", "Stab Goblin", &[(-761, -761), (-761, 761), (761, 761), (761, -761)]),
        ("Skeleton Army", "Skeleton", &[(0, 0), (-563, -1266), (-2061, -1855), (-878, -285)]),
    ];
    for (card, unit, offsets) in rings {
        for (team, x, mirror) in [(Blue, 3500, 1), (Blue, 14_500, -1), (Red, 3500, 1), (Red, 14_500, -1)] {
            let tap = own(team, (x, 11_500));
            // The client nudges ground units by one millitile on the left, and on Red's seat.
            let nudge = if card == "Minions" { (0, 0) } else { (i32::from(tap.0 < 9000), i32::from(team == Red)) };
            let expected = offsets.iter().map(|(dx, dy)| own(team, (x + mirror * dx, 11_500 + dy)));
            let expected: Vec<_> = expected.map(|(x, y)| (x - nudge.0, y - nudge.1)).collect();
            assert_eq!(places(team, card, unit, tap)[..offsets.len()], expected, "{team}'s {card} at {tap:?}");
        }
    }
}

#[test]
fn members_are_kept_off_the_back_edge() {
    let expected = [(2738, 31_000), (2738, 29_738), (4260, 29_738), (4260, 31_000)];
    assert_eq!(places(Red, "Goblins", "Stab Goblin", (3500, 30_500)), expected);
}

#[test]
fn ground_members_are_kept_out_of_the_river() {
    assert_eq!(places(Blue, "Skeletons", "Skeleton", (9500, 14_500))[0], (9500, 14_500));
    assert_eq!(places(Blue, "Minions", "Minion", (9500, 14_500))[0], (9500, 14_500 + 577));
}

#[test]
fn staggered_members_finish_deploying_one_after_another() {
    let log = Fight::new().play(0, Blue, "Goblins", (3500, 11_500)).start().watch(40);
    let goblins = log.frames()[1].units.iter().filter(|unit| unit.name == "Stab Goblin");
    let first_steps = goblins.map(|born| {
        log.frames()[1..].iter().position(|frame| frame.unit(born.id).unwrap().position() != born.position())
    });
    assert_eq!(first_steps.collect::<Vec<_>>(), [20, 24, 28, 32].map(Some));
}

#[test]
fn a_member_that_waits_for_its_turn_cannot_be_hurt() {
    let fight = range().play(0, Blue, "Goblins", (3500, 11_500)).play(5, Red, "Zap", (3500, 11_500));
    assert_eq!(fight.start().watch(6).hits("Zap", "Stab Goblin"), [(5, 192); 2]);
}
