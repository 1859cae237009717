//! Destruction, stars, loot and the end.

use super::*;

/// The score after a Dragon that cannot move has burnt the building east of it, and `huts` stand out of its reach.
fn after_burning(symbol: char, yard: Yard, huts: usize) -> Score {
    let yard = (0..huts).fold(yard, |yard, hut| yard.with('H', 3 + 3 * hut, 3)).wall(30, 10..=19);
    let mut battle = yard.with(symbol, 20, 20).set("Dragon.march.speed=0").land(0, "Dragon", (18000, 21500)).start();
    battle.run_to(100);
    score(&battle)
}

#[test]
fn half_of_the_buildings_earn_a_star_by_themselves() {
    let [half, third] = [0, 1].map(|huts| after_burning('O', Yard::new(), huts));
    assert_eq!([(half.destruction, half.stars), (third.destruction, third.stars)], [(50, 1), (33, 0)]);
}

#[test]
fn the_town_hall_earns_a_star_by_itself() {
    let score = after_burning('T', Yard::bare(), 5);
    assert_eq!((score.destruction, score.stars), (16, 1));
}

#[test]
fn everything_but_the_walls_earns_the_third_star_and_ends_the_raid() {
    assert_eq!(after_burning('T', Yard::bare(), 1).stars, 2);
    let mut battle = Yard::bare().with('T', 20, 20).wall(30, 10..=19).land(0, "Dragon", (18000, 21500)).start();
    battle.finish();
    assert_eq!((score(&battle).destruction, score(&battle).stars, battle.tick()), (100, 3, 51));
    assert_eq!((battle.outcome().score, battle.outcome().winner), ([3, 0], Some(Team::Blue)));
}

#[test]
fn loot_is_split_in_shares_and_paid_as_hitpoints_are_lost() {
    let yard = Yard::new().with('G', 20, 20).with('O', 30, 30).with('X', 35, 35).land(0, "Archer", (18000, 21500));
    let mut raid = yard.land(400, "Dragon", (18000, 21500)).raid();
    (raid.village.gold, raid.village.elixir) = (7001, 3001);
    let mut battle = Battle::new(&Engine::new(), &raid).unwrap();
    battle.run_to(10);
    // The storage holds 4 of 7 shares, and one arrow takes 8 of its 150 hitpoints.
    assert_eq!((score(&battle).gold, score(&battle).elixir), (4001 * 8 / 150, 0));
    battle.finish();
    assert_eq!((score(&battle).gold, score(&battle).elixir), (7001, 3001));
}

fn last_tick(mut battle: Battle) -> u32 {
    battle.finish();
    assert!(battle.outcome().over);
    battle.tick()
}

#[test]
fn the_fight_lasts_three_minutes_from_the_first_landing_or_the_end_of_scouting() {
    let ends = [100, 900]
        .map(|tick| last_tick(Yard::new().set("Giant.march.speed=0").land(tick, "Giant", (5000, 5000)).start()));
    assert_eq!(ends, [100 + 3600, 600 + 3600]);
}

#[test]
fn a_raid_ends_when_no_troop_is_alive_or_in_reserve() {
    let yard = Yard::new().with('C', 20, 20).set("Goblin.march.speed=0").land(0, "Goblin", (17000, 21500));
    let death = yard.watch(200).deaths("Goblin")[0] as u32;
    assert_eq!(last_tick(yard.start()), death + 1);
    assert_eq!(last_tick(yard.land(200, "Goblin", (17000, 21500)).start()), 200 + death + 1);
}

#[test]
fn a_surrender_ends_the_raid() {
    let mut raid = Raid::default();
    raid.surrender = Some(40);
    assert_eq!(last_tick(Battle::new(&Engine::new(), &raid).unwrap()), 40);
}
