//! The troops' and buildings' figures at each level, against the published tables.

use crowntick::raid::RAID;

use super::*;

#[test]
fn every_level_has_its_hitpoints_and_damage() {
    let engine = Engine::new().for_game(RAID).unwrap();
    for (name, hitpoints, tenths_a_second, range) in [
        ("Barbarian", [45, 54, 65], [90, 120, 150], 400),
        ("Archer", [22, 26, 29], [80, 100, 130], 3500),
        ("Giant", [400, 500, 600], [120, 150, 200], 1000),
        ("Goblin", [25, 30, 36], [110, 140, 190], 400),
        ("Wall Breaker", [20, 24, 29], [100, 200, 250], 500),
        ("Balloon", [150, 180, 216], [250, 320, 480], 500),
        ("Wizard", [75, 90, 108], [500, 700, 900], 3000),
        ("Dragon", [1900, 2100, 2300], [1400, 1600, 1800], 2500),
        ("Cannon", [300, 360, 420], [70, 100, 130], 9000),
        ("Archer Tower", [380, 420, 460], [110, 150, 190], 10000),
        ("Mortar", [400, 450, 500], [40, 50, 60], 11000),
        ("Wizard Tower", [620, 650, 680], [110, 130, 160], 7000),
        ("Air Defense", [800, 850, 900], [800, 1100, 1400], 10000),
    ] {
        for (level, suffix) in ["", " 2", " 3"].iter().enumerate() {
            let definition = engine.library().definition(Name::new(&format!("{name}{suffix}"))).unwrap();
            let (body, attack) = (definition.get::<Body>().unwrap(), definition.get::<Attack>().unwrap());
            let found = (body.hitpoints.0, attack.damage.0 * 1000 / attack.every.0, attack.range.0);
            assert_eq!(found, (hitpoints[level] * 10, tenths_a_second[level], range), "{name}{suffix}");
        }
    }
}

#[test]
fn levels_come_from_the_village_and_the_army() {
    let mut raid =
        Yard::new().with('H', 5, 5).with('#', 9, 9).with('C', 30, 5).land(0, "Giants", (15000, 15000)).raid();
    (raid.village.level, raid.army.level) = (3, 2);
    raid.village.levels.insert("wall".into(), 2);
    let mut battle = Battle::new(&Engine::new(), &raid).unwrap();
    battle.step();
    let units: Vec<_> =
        battle.frame().units.iter().map(|unit| (unit.name.as_str(), unit.max_hp, unit.footprint)).collect();
    let buildings = [("Town Hall 3", 16000, 4000), ("Cannon 3", 4200, 3000), ("Builder's Hut", 2500, 2000)];
    assert_eq!(units, [&buildings[..], &[("Wall 2", 2000, 1000), ("Giant 2", 5000, 0)]].concat());
}
