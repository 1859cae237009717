//! Where and what a player may land.

use crowntick::raid::refusal;

use super::*;

fn yard() -> Yard {
    let yard = Yard::new().with('O', 20, 20).with('#', 10, 10);
    yard.land(5000, "Dragon", (1000, 1000)).land(5000, "Barbarian", (1000, 1000))
}

fn check(battle: &Battle, troop: &str, at: (i32, i32)) -> Result<(), Refusal> {
    battle.check(Team::Blue, Action::Play { card: troop.into(), at: at.into() })
}

#[test]
fn closed_ground_is_refused_with_its_reason() {
    let battle = yard().start();
    for (at, expected) in [
        ((18500, 21000), Ok(())),
        ((18501, 21000), Err(refusal::EXCLUSION_ZONE)),
        ((24499, 24499), Err(refusal::EXCLUSION_ZONE)),
        ((24499, 24500), Ok(())),
        ((1000, 47000), Ok(())),
        ((999, 24000), Err(refusal::OFF_FIELD)),
        ((24000, 47001), Err(refusal::OFF_FIELD)),
        ((-5000, 900_000), Err(refusal::OFF_FIELD)),
        ((9999, 10500), Ok(())),
        ((10000, 10500), Err(refusal::ON_WALL)),
    ] {
        assert_eq!(check(&battle, "Barbarian", at), expected, "{at:?}");
    }
    assert_eq!(check(&battle, "Dragon", (10500, 10500)), Ok(()));
}

#[test]
fn a_fallen_building_loses_its_zone() {
    let mut battle = yard().start();
    battle.play(Team::Blue, "Dragon", (18000, 21500)).unwrap();
    assert_eq!(check(&battle, "Barbarian", (21500, 21500)), Err(refusal::EXCLUSION_ZONE));
    battle.step();
    assert_eq!(check(&battle, "Barbarian", (21500, 21500)), Ok(()));
}

#[test]
fn the_army_runs_out_and_the_village_lands_nothing() {
    let mut battle = yard().start();
    assert_eq!(battle.play(Team::Red, "Dragon", (5000, 5000)), Err(refusal::NOT_A_LANDING));
    assert_eq!(battle.play(Team::Blue, "Giant", (5000, 5000)), Err(refusal::NOT_IN_ARMY));
    assert_eq!(battle.play(Team::Blue, "Dragon", (5000, 5000)), Ok(()));
    assert_eq!(battle.play(Team::Blue, "Dragon", (5000, 5000)), Err(refusal::NOT_IN_ARMY));
    let left: Vec<_> =
        battle.frame().hands[0].slots.iter().flatten().map(|slot| (slot.name.as_str(), slot.left)).collect();
    assert_eq!(left, [("Dragon", Some(0)), ("Barbarian", Some(1))]);
}

#[test]
fn a_refused_landing_is_reported_and_costs_no_troop() {
    let mut battle = Yard::new().with('O', 20, 20).land(3, "Giant", (21000, 21000)).start();
    battle.run_to(10);
    assert_eq!(
        battle.refused().iter().map(|it| (it.tick, it.reason)).collect::<Vec<_>>(),
        [(3, refusal::EXCLUSION_ZONE)]
    );
    assert_eq!(battle.play(Team::Blue, "Giant", (5000, 5000)), Ok(()));
}

#[test]
fn a_vacated_seat_gives_no_more_of_its_listed_landings() {
    let mut battle = Battle::new(&Engine::new(), &Raid::default()).unwrap();
    battle.run_to(5);
    battle.vacate(Team::Blue);
    battle.run_to(30);
    assert_eq!(battle.commands().len(), 3);
}
