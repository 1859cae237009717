//! Each change, undo, and the scenario that is saved.

use crowntick::{EditKind, Site};

use super::*;
use crate::desk::Desk;

fn plays_of(table: &Table, team: Team) -> Vec<u32> {
    let events = table.window.debugger.run().events().iter();
    events
        .filter(|(_, it)| matches!(*it, BattleEvent::Played { team: side, .. } if side == team))
        .map(|it| it.0)
        .collect()
}

#[test]
fn an_empty_arena_saves_as_plain_units_that_run_plays_to_the_same_hash() {
    let (mut table, desk) = (Table::empty(), Desk::new());
    let [knight, gone] = [(3500, 12_500), (9500, 9500)].map(|at| table.place(Team::Blue, "Knight", at));
    table.make(Change::Place { team: Team::Red, unit: "Musketeer".into(), level: 14, at: (3500, 18_500).into() });
    table.make(Change::Move(Thing::Unit(knight), (4500, 13_500).into()));
    table.make(Change::Hitpoints(knight, 500));
    table.make(Change::Remove(Thing::Unit(gone)));
    table.make(Change::Play { team: Team::Red, card: "Fireball".into(), level: 9, at: (4500, 13_500).into() });

    let saved = table.scenario();
    let units: Vec<_> = saved.units.iter().map(|it| (it.card.as_str(), it.at.x, it.hitpoints, it.level)).collect();
    assert_eq!(units, [("Knight", 4500, Some(500), Some(11)), ("Musketeer", 3500, None, Some(14))]);
    assert_eq!((saved.edits.len(), saved.free_plays.len(), saved.free_plays[0].level), (0, 1, Some(9)));
    assert_eq!((table.unit(knight).hp, table.unit(knight).max_hp), (500, 1766));

    table.sandbox.save(&table.window.debugger, &desk.path("fight.ron")).unwrap();
    table.window.seek(u32::MAX);
    assert_eq!(desk.json("run fight.ron --json")[0]["hash"], format!("{:016x}", table.window.hash()));
}

#[test]
fn a_change_in_mid_match_keeps_the_past_and_all_that_it_does_not_name() {
    let mut table = Table::on(&short_match(), 400);
    let (before, past) = (table.frame().clone(), hashes(&Engine::new(), &short_match()));
    let troop = before.units.iter().find(|unit| unit.kind == Kind::Troop).unwrap();
    table.make(Change::Move(Thing::Unit(troop.id), (9000, 12_000).into()));
    table.make(Change::Elixir(Team::Red, 9));
    let golem = table.place(Team::Red, "Golem", (14_500, 20_500));

    let after = table.frame().clone();
    assert_eq!((after.tick, after.elixir), (400, [before.elixir[0], 9000]));
    assert_eq!((table.unit(troop.id).position(), table.unit(troop.id).hp), ((9000, 12_000).into(), troop.hp));
    let others =
        |frame: &Frame| Vec::from_iter(frame.units.iter().filter(|it| ![troop.id, golem].contains(&it.id)).cloned());
    assert_eq!((others(&after), &after.shots), (others(&before), &before.shots));
    table.check_saved(220);
    assert!(Team::BOTH.iter().all(|&team| plays_of(&table, team).last() > Some(&400)), "the bots play on");
    table.window.seek(399);
    assert_eq!(table.window.hash(), past[399]);
}

#[test]
fn a_tower_is_hurt_felled_and_put_back_with_its_crown() {
    let mut table = Table::on(&short_match(), 50);
    let towers = |table: &Table| crowntick_sandbox::towers(table.window.app.world(), Team::Red).map(|it| it.0);
    table.make(Change::Tower(Team::Red, Site::Right, 700));
    table.make(Change::Remove(Thing::Unit(UnitId(5))));
    assert_eq!((towers(&table), table.frame().crowns), ([4824, 0, 700], [1, 0]));
    table.window.play(10);
    table.make(Change::Tower(Team::Red, Site::Left, 1000));
    assert_eq!((towers(&table), table.frame().crowns), ([4824, 1000, 700], [0, 0]));
    table.check_saved(20);
}

#[test]
fn a_change_that_cannot_be_made_says_why_and_leaves_all_as_it_was() {
    let mut table = Table::empty();
    let knight = table.place(Team::Blue, "Knight", (3500, 12_500));
    table.window.play(5);
    let (hash, text) = (table.window.hash(), table.scenario().to_ron());
    for (change, cause) in [
        (Change::Remove(Thing::Unit(UnitId(1))), "needs its kings"),
        (Change::Move(Thing::Unit(UnitId(2)), (9000, 9000).into()), "cannot move"),
        (Change::Move(Thing::Unit(knight), (-5, 9000).into()), "outside"),
        (Change::Hitpoints(knight, 1767), "cannot have those hitpoints"),
        (Change::Hitpoints(UnitId(99), 5), "#99"),
        (Change::Elixir(Team::Blue, 11), "0 to 10"),
        (Change::Bot(Team::Red, Some("serch".into())), "search"),
        (Change::TowerLevel(Team::Red, 14), "first frame"),
        (Change::Remove(Thing::Waiting(0)), "no such play"),
        (Change::Place { team: Team::Red, unit: "Zap".into(), level: 11, at: (9000, 9000).into() }, "brings no unit"),
        (Change::Play { team: Team::Red, card: "Zap".into(), level: 40, at: (9000, 9000).into() }, "level 40"),
    ] {
        let fault = table.try_to(change).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
        assert_eq!((table.window.hash(), table.scenario().to_ron()), (hash, text.clone()));
    }
}

#[test]
fn undo_and_redo_go_through_every_change_and_to_its_frame() {
    let mut table = Table::empty();
    let mut stages = Vec::new();
    for unit in ["Knight", "Cannon", "Minion"] {
        let before = (table.frame().tick, table.window.hash());
        table.place(Team::Blue, unit, (3500, 12_500));
        stages.push((before, (table.frame().tick, table.window.hash())));
        table.window.play(15);
    }
    for &(before, _) in stages.iter().rev() {
        table.undo().unwrap();
        assert_eq!((table.frame().tick, table.window.hash()), before);
    }
    assert!(table.undo().is_err());
    for &(_, after) in &stages[..2] {
        table.redo().unwrap();
        assert_eq!((table.frame().tick, table.window.hash()), after);
    }
    table.make(Change::Clear);
    assert!(table.redo().is_err() && table.frame().units.len() == 6);
}

#[test]
fn a_side_goes_to_a_bot_and_back_from_any_frame() {
    let mut table = Table::empty();
    table.window.seek(90);
    table.place(Team::Blue, "Giant", (3500, 12_500));
    table.window.seek(150);
    table.make(Change::Bot(Team::Red, Some("scripted".into())));
    table.check_saved(200);
    let plays = plays_of(&table, Team::Red);
    assert!(plays.len() > 1 && plays[0] > 150 && plays_of(&table, Team::Blue).is_empty(), "{plays:?}");

    table.window.seek(plays[0]);
    table.make(Change::Bot(Team::Red, None));
    table.check_saved(300);
    assert_eq!(plays_of(&table, Team::Red), plays[..1]);
    table.window.seek(150);
    assert_eq!(table.sandbox.bot(&table.window.debugger, Team::Red), Some("scripted".into()));
}

#[test]
fn plays_from_a_hand_are_saved_kept_by_later_changes_and_undone() {
    let mut scenario = short_match();
    scenario.red.bot_for_people = Some("scripted".into());
    let mut table = Table::on(&scenario, 0);
    table.window.debugger.take_seat(table.window.app.world_mut(), Team::Blue);
    table.window.seek(200);
    let play = |table: &mut Table| {
        let card = table.frame().hands[0].slots.iter().flatten().min_by_key(|card| card.cost).unwrap().name;
        let action = Action::Play { card, at: (3500, 10_500).into() };
        table.window.debugger.act(table.window.app.world_mut(), Team::Blue, action).unwrap();
    };
    play(&mut table);
    table.check_saved(100);
    table.window.seek(300);
    table.make(Change::Elixir(Team::Blue, 10));
    let hash = table.window.hash();
    play(&mut table);
    assert_eq!(table.sandbox.waiting(&table.window.debugger).len(), 1);
    table.check_saved(40);
    assert_eq!(plays_of(&table, Team::Blue), [201, 301]);
    table.undo().unwrap();
    assert_eq!((table.window.hash(), table.sandbox.waiting(&table.window.debugger)), (hash, vec![]));

    // A play in the past that the last change has fixed.
    table.window.seek(290);
    play(&mut table);
    table.check_saved(60);
}

#[test]
fn going_back_keeps_later_cards_and_drops_later_edits_of_units() {
    let mut table = Table::empty();
    let hog = table.place(Team::Red, "Hog Rider", (3500, 20_500));
    table.window.seek(130);
    table.make(Change::Hitpoints(hog, 100));
    table.make(Change::Play { team: Team::Blue, card: "Cannon".into(), level: 11, at: (8500, 9500).into() });
    table.make(Change::Move(Thing::Waiting(0), (9500, 10_500).into()));
    assert!(matches!(table.scenario().edits[..], [crowntick::Edit { change: EditKind::Hitpoints { .. }, .. }]));
    table.window.seek(0);
    table.make(Change::Move(Thing::Unit(hog), (14_500, 20_500).into()));
    table.make(Change::Deck(Team::Blue, "hog-cycle".parse().unwrap()));
    table.make(Change::TowerLevel(Team::Blue, 14));
    let saved = table.scenario();
    assert_eq!((saved.edits.len(), saved.free_plays[0].tick, saved.free_plays[0].at), (0, 130, (9500, 10_500).into()));
    assert_eq!((table.frame().hands[0].slots[0].unwrap().name, table.unit(UnitId(2)).hp), (name!("Hog Rider"), 4032));
    table.check_saved(60);
}

#[test]
fn random_changes_to_busy_matches_always_save_to_the_same_hashes() {
    let cards = ["Fisherman", "Ram Rider", "Miner", "Inferno Tower", "Goblin Giant", "Mega Knight", "Tesla", "Witch"];
    for seed in 0..3 {
        let (mut scenario, mut chance) = (short_match(), Chance::new(seed));
        (scenario.seed, scenario.start, scenario.ticks) = (seed, 4900, Some(5000));
        let mut table = Table::on(&scenario, 5000);
        let mut roll = |sides: usize| *chance.pick(Team::Blue, &Vec::from_iter(0..sides)).unwrap();
        for _ in 0..14 {
            let at = Point::new(500 + 1000 * roll(18) as i32, 11_500 + 1000 * roll(10) as i32);
            let (team, card) = (Team::BOTH[roll(2)], Name::new(cards[roll(cards.len())]));
            let units: Vec<_> =
                table.frame().units.iter().filter(|it| it.kind != Kind::Tower).map(|it| it.id).collect();
            table.make(match (roll(6), units.get(roll(units.len().max(1)))) {
                (0 | 1, Some(&unit)) => Change::Move(Thing::Unit(unit), at),
                (2, Some(&unit)) => Change::Remove(Thing::Unit(unit)),
                (3, _) => Change::Play { team, card, level: 1 + roll(16) as u8, at },
                _ => Change::Place { team, unit: card, level: 1 + roll(16) as u8, at },
            });
            table.window.play(roll(3) as u32 * 8);
        }
        table.check_saved(10);
    }
}

#[test]
fn only_a_match_that_the_engine_can_play_again_becomes_a_sandbox() {
    let (engine, desk) = (Engine::new(), Desk::new());
    desk.write("match.ron", short_match().to_ron());
    desk.exits(0, "run match.ron --replay plain.ron --snapshot half.json --trace frames.jsonl");
    desk.exits(0, "run match.ron --replay modded.ron --set elixir.start=9");
    let open = |path: std::path::PathBuf| {
        let mut window = Window::open(&engine, debugger::open(&engine, path).unwrap(), None);
        window.seek(300);
        Sandbox::open(&engine, &window.debugger, window.app.world()).map(|sandbox| Table { window, sandbox })
    };
    for file in ["plain.ron", "half.json"] {
        let mut table = open(desk.path(file)).unwrap();
        table.place(Team::Red, "Sparky", (9000, 20_000));
        table.check_saved(5);
    }
    let raid = "data/raid/villages/08-lopsided-keep.ron".into();
    for (path, cause) in [(desk.path("modded.ron"), "--set"), (desk.path("frames.jsonl"), "frames"), (raid, "raids")] {
        assert!(open(path).err().unwrap().to_string().contains(cause));
    }
}
