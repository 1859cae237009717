//! Village, army and raid files, as people write them.

use super::*;

const HALL: &str = "\"TTTT....\",\n\"TTTT....\",\n\"TTTT....\",\n\"TTTT....\",";

fn start(text: &str) -> Result<Battle, Fault> {
    Battle::new(&Engine::new(), &Raid::from_ron(text)?)
}

#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    let fault = start(text).err().expect("it is refused").to_string();
    assert!(fault.contains(expected), "{fault}");
}

/// A village whose rows are on lines 2 to 5, and then these.
fn village(rows: &[&str]) -> String {
    format!("(map: [\n{HALL}\n{}])", rows.iter().map(|row| format!("{row:?},\n")).collect::<String>())
}

#[test]
fn a_map_is_centred_with_north_at_the_top() {
    let frame = start(&village(&["......HH", "#.....HH"])).unwrap().frame();
    let places: Vec<_> = frame.units.iter().map(|unit| (unit.name.as_str(), unit.x, unit.y)).collect();
    assert_eq!(places, [("Town Hall", 22000, 25000), ("Builder's Hut", 27000, 22000), ("Wall", 20500, 21500)]);
}

#[test]
fn spaces_letter_case_and_empty_rows_do_not_count() {
    let hash = |rows| start(&village(rows)).unwrap().hash();
    assert_eq!(hash(&["h h H H . . . .", "", "\thhHH  ...#"]), hash(&["HHHH....", "HHHH...#"]));
}

#[test]
fn a_faulty_map_names_the_place() {
    for (rows, expected) in [
        (
            &["..CCC...", "..CCHH..", "..CCHH.."][..],
            "raid:6:1: in map: row 5, tile 3: the Cannon, a square of 3 x 3, overlaps the Builder's Hut at row 6, tile 5",
        ),
        (&["HHH.....", "HHH....."], "row 5, tile 3: the Builder's Hut, a square of 2 x 2, lacks row 5, tile 4"),
        (&[".......H", ".......H"], "row 5, tile 8: the Builder's Hut, a square of 2 x 2, runs off the map"),
        (&["........", "...?...."], "raid:7:1: in map: row 6, tile 4: unknown symbol `?`"),
        (&["......."], "raid:6:1: in map: row 5 has 7 tiles, and the others 8"),
        (&["TTTT...."; 4], "row 5, tile 1: this is a second Town Hall"),
    ] {
        assert_refused(&village(rows), expected);
    }
    assert_refused("(map: [\"HH\", \"HH\"])", "raid:1:7: in map: there is no Town Hall");
    assert_refused(&format!("(map: [{:?}])", ".".repeat(129)), "limit of 128 x 128");
}

#[test]
fn a_building_must_stand_in_the_central_44_tiles() {
    let built = |x, y| Battle::new(&Engine::new(), &Yard::new().with('C', x, y).land(0, "Giant", (9000, 9000)).raid());
    assert!(built(2, 2).is_ok() && built(2, 43).is_ok());
    for (x, y, place) in
        [(1, 2, "row 44, tile 2"), (2, 1, "row 45, tile 3"), (44, 2, "row 44, tile 45"), (2, 44, "row 2, tile 3")]
    {
        let fault = built(x, y).err().unwrap().to_string();
        assert!(fault.contains(&format!("{place}: the Cannon is off the field")), "{fault}");
    }
}

#[test]
fn a_village_may_have_symbols_of_its_own() {
    let battle = start(&village(&["#%......"]).replace("(map", "(legend: {\"%\": \"Wall 3\"}, map")).unwrap();
    assert_eq!(
        battle.frame().units.iter().map(|unit| unit.name.as_str()).collect::<Vec<_>>(),
        ["Town Hall", "Wall", "Wall 3"]
    );
}

#[test]
fn bad_figures_and_names_are_refused_with_their_cause() {
    for (fields, expected) in [
        ("level: 4", "in level: level 4 is out of range: 1 to 3 for the Town Hall"),
        ("level: 0", "level 0 is out of range"),
        ("levels: {\"Canon\": 2}", "did you mean `Cannon`?"),
        ("gold: -5", "in gold: -5 is out of range"),
        ("gold: 4000000000", "in gold: 4000000000 is out of range"),
        ("legend: {\"T\": \"Giant\"}", "unknown building `Giant`"),
        ("legend: {\"ab\": \"Wall\"}", "`ab` cannot be a symbol"),
    ] {
        assert_refused(&format!("({fields}, map: [{HALL}])"), expected);
    }
    for (fields, expected) in [
        ("army: \"3 Gaints\"", "did you mean `Giant`?"),
        ("army: \"3 Cannons\"", "unknown troop `Cannon`"),
        ("army: \"huge\"", "unknown army `huge`"),
        ("army: \"1001 Archers\"", "from 1 to 1000 troops"),
        ("army: (troops: [])", "from 1 to 1000 troops"),
        ("army: (troops: [(troop: \"Giant\", level: 9)])", "level 9 is out of range"),
        ("army: \"air\", ticks: 4294967295", "in ticks: 4294967295 is out of range"),
        ("army: \"air\", landing: []", "did you mean `landings`?"),
        ("army: \"air\", landings: [(troop: \"Dargon\", at: (0, 0))]", "in landings.troop: unknown troop `Dargon`"),
        ("at: (0, 0), landings: [(troop: \"Dragon\", at: (0, 0))]", "no `landings` too"),
        ("seed: 1", "needs an `army` or `landings`"),
    ] {
        assert_refused(&format!("(village: 1, {fields})"), expected);
    }
    assert_refused("(village: \"Medow\", army: \"air\")", "did you mean `Meadow`?");
}

#[test]
fn landings_alone_make_the_army() {
    let text = "(village: \"meadow\", landings: [(tick: 4, troop: \"archers\", at: (5000, 5000), count: 3), (troop: \"Giant\", at: (6000, 5000))])";
    let mut battle = start(text).unwrap();
    battle.run_to(5);
    let landed: Vec<_> =
        battle.commands().iter().map(|command| (command.tick, command.action.card().as_str())).collect();
    assert_eq!(landed, [(0, "Giant"), (4, "Archer"), (4, "Archer"), (4, "Archer")]);
}

#[test]
fn a_raid_that_is_written_out_reads_back_the_same() {
    let hash = |raid: &Raid| {
        let mut battle = Battle::new(&Engine::new(), raid).unwrap();
        battle.run_to(100);
        battle.hash()
    };
    assert_eq!(hash(&Raid::from_ron(&Raid::default().to_ron()).unwrap()), hash(&Raid::default()));
}

#[test]
fn the_examples_of_the_guide_load() {
    let blocks =
        include_str!("../../docs/raids.md").split("```ron").skip(1).filter_map(|rest| rest.split("```").next());
    let [village, raid, army, hog] = blocks.collect::<Vec<_>>()[..] else { panic!("the guide has four examples") };
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("my-village.ron", village), ("raid.ron", raid), ("army.ron", army)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let (engine, mut raid) =
        (Engine::builder().mod_text("hog", hog).build().unwrap(), Raid::load(folder.path().join("raid.ron")).unwrap());
    let mut battle = Battle::new(&engine, &raid).unwrap();
    battle.run_to(61);
    assert_eq!(battle.commands().len(), 16);
    for army in [Army::load(folder.path().join("army.ron")).unwrap(), "3 Hogs".parse().unwrap()] {
        raid.army = army;
        assert_eq!(Battle::new(&engine, &raid).err().map(|fault| fault.to_string()), None);
    }
}
