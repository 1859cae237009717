//! What the shipped villages and armies are designed to show.

use crowntick::batch::Runner;
use crowntick::raid::{Campaign, first_routes, sweep};

use super::*;

#[test]
fn the_landing_point_decides_between_no_star_and_three() {
    let (engine, raid) = (Engine::new(), Raid::default());
    assert_eq!(raid.army.to_string(), "6 Giants, 4 Wall Breakers, 16 Barbarians, 16 Archers");
    let rim = raid.village.rim(&engine, 2).unwrap();
    let attempts = sweep(&engine, &Runner::new(), 2, |side| raid.clone().landing_at(rim[side])).unwrap();
    assert_eq!(attempts.iter().map(|it| (it.score.stars, it.refused)).collect::<Vec<_>>(), [(3, None), (0, None)]);
}

#[test]
fn some_first_routes_of_giants_cross_a_wall_and_none_of_barbarians() {
    let (engine, village) = (Engine::new(), Raid::default().village);
    let crossing = |troop: &str| {
        let routes = first_routes(&engine, &village, troop.into(), &village.rim(&engine, 64).unwrap()).unwrap();
        assert_eq!(routes.len(), 64);
        routes.iter().filter(|route| !route.walls.is_empty()).count()
    };
    assert!((10..60).contains(&crossing("Giant")), "{}", crossing("Giant"));
    assert_eq!(crossing("Barbarian"), 0);
}

#[test]
fn each_army_fades_where_it_should() {
    let (engine, villages) = (Engine::new(), Village::campaign());
    let campaign = Campaign::play(&engine, &Runner::new(), &villages, &Army::builtin(), 2).unwrap();
    assert_eq!(
        (campaign.villages.len(), &campaign.armies[..]),
        (12, &["small", "ground", "air"].map(String::from)[..])
    );
    for (number, (village, sweeps)) in (1..).zip(villages.iter().zip(&campaign.sweeps)) {
        let [small, ground, air] = [0, 1, 2].map(|army| sweeps[army].mean_stars());
        let frame = Battle::new(&engine, &Raid::new(village.clone(), "air".parse().unwrap())).unwrap().frame();
        let air_defenses = frame.units.iter().filter(|unit| unit.name.as_str().starts_with("Air Defense")).count();
        let found = format!("{}: {small} {ground} {air}", village.name);
        assert!(if number <= 4 { small >= 2.0 } else { small <= 1.5 }, "{found}");
        assert!(
            match number {
                ..8 => ground == 3.0,
                8 => sweeps[1].span() == (0, 3),
                _ => ground <= 1.0,
            },
            "{found}"
        );
        assert!(if air_defenses < 2 { air == 3.0 } else { air <= 1.0 }, "{found}");
    }
}

#[test]
fn a_sweep_does_not_depend_on_the_threads() {
    let (engine, village) = (Engine::new(), Village::find("3").unwrap());
    let rim = village.rim(&engine, 5).unwrap();
    let raid = |point: usize| Raid::new(village.clone(), "ground".parse().unwrap()).landing_at(rim[point]);
    let [one, three] = [1, 3].map(|threads| sweep(&engine, &Runner::new().threads(threads), 5, raid).unwrap());
    assert_eq!(one, three);
}
