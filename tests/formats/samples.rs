//! Each format's committed sample opens, and holds what it did when it was written.

use crowntick::import::{Import, Options};
use crowntick::prelude::*;
use crowntick::raid::{Raid, Score, Village};
use crowntick::{Replay, Snapshot, Trace, batch};
use serde_json::json;

use super::{desk, sample};

/// The sample mod gives a Knight 800 hitpoints and the Fireball 300 damage, and level 11 is 256% of each.
const KNIGHT: i32 = 2048;
const FIREBALL: i32 = 768;

fn knights(frame: &Frame) -> Vec<(i32, i32)> {
    frame.units.iter().filter(|unit| unit.name == "Knight").map(|unit| (unit.hp, unit.max_hp)).collect()
}

fn fireball_hit(frame: &Frame) -> Option<i32> {
    frame.events.iter().find_map(|event| match event {
        BattleEvent::Hit { source, amount, .. } if source.card == "Fireball" => Some(*amount),
        _ => None,
    })
}

fn stored_hash(replay: &str) -> String {
    let text = std::fs::read_to_string(sample(replay)).unwrap();
    text.split_once("hash: \"").unwrap().1[..16].to_owned()
}

#[test]
fn scenario() {
    let scenario = Scenario::load(sample("scenario.ron")).unwrap();
    assert_eq!((scenario.seed, scenario.ticks, scenario.red.delay), (7, Some(220), 5));
    assert_eq!((scenario.plays[0].card, scenario.plays[0].at), ("Fireball".into(), Point::new(9500, 13500)));
    let frame = Battle::new(&Engine::new(), &scenario).unwrap().frame();
    assert_eq!((frame.tick, frame.elixir[0], knights(&frame)[1].0), (100, 10_000, 1500));
    assert_eq!(frame.hands[1].slots[0].unwrap().name, "Cannon");
    assert!(frame.units.iter().any(|unit| (unit.team, unit.x, unit.hp) == (Team::Red, 3500, 2000)));
}

#[test]
fn data_mod() {
    let engine = Engine::builder().mod_file(sample("mod.ron")).build().unwrap();
    let cost = |name| engine.cards().find(|(card, _)| card.name() == name).unwrap().1.cost.0;
    assert_eq!([cost("Squire"), cost("Hailstorm")], [2, 3]);
    let frame = Battle::open(&engine, sample("scenario.ron")).unwrap().frame();
    assert_eq!((knights(&frame)[0].1, frame.elixir[1]), (KNIGHT, 8000));
}

#[test]
fn replay() {
    let (engine, replay) = (Engine::new(), Replay::load(sample("replay-1.ron")).unwrap());
    assert_eq!(replay.setup().scenario().unwrap().plays.len(), 3);
    assert_eq!(replay.verify(&engine).unwrap().map(|mismatch| mismatch.to_string()), None);
    let mut battle = replay.battle(&engine).unwrap();
    battle.run_to(118);
    assert_eq!(fireball_hit(&battle.frame()), Some(FIREBALL));
}

#[test]
fn snapshot() {
    let mut battle = Battle::load(&Engine::new(), &Snapshot::load(sample("snapshot-1.json")).unwrap()).unwrap();
    let frame = battle.frame();
    assert_eq!((frame.tick, frame.shots.len()), (112, 1), "the Fireball is in the air");
    assert_eq!(knights(&frame), [(KNIGHT - 202, KNIGHT), (1500 - 202, KNIGHT)]);
    battle.run_to(118);
    assert_eq!(fireball_hit(&battle.frame()), Some(FIREBALL));
    assert!(battle.frame().units.iter().any(|unit| unit.name == "Cannon"), "the delayed play has arrived");
    battle.finish();
    assert_eq!(format!("{:016x}", battle.hash()), stored_hash("replay-1.ron"));
}

#[test]
fn trace() {
    let trace = Trace::load(sample("trace-1.jsonl.gz")).unwrap();
    assert_eq!((trace.frames().len(), trace.warning(), trace.board().size()), (121, None, Point::new(18000, 32000)));
    assert_eq!(knights(trace.frame(100).unwrap()), [(KNIGHT, KNIGHT), (1500, KNIGHT)]);
    assert_eq!(fireball_hit(trace.frame(118).unwrap()), Some(FIREBALL));
    assert_eq!(trace.frame(220).unwrap().elixir, [4142, 7142]);
}

#[test]
fn village_army_and_raid() {
    let (village, raid) = (Village::load(sample("village.ron")).unwrap(), Raid::load(sample("raid.ron")).unwrap());
    assert_eq!((village.name.as_str(), village.gold, &village.map), ("Hamlet", 600, &raid.village.map));
    assert_eq!(raid.army.to_string(), "2 Giant (level 2), 6 Archer (level 3)");
    let frame = Battle::new(&Engine::new(), &raid).unwrap().frame();
    let count = |name| frame.units.iter().filter(|unit| unit.name == name).count();
    assert_eq!(["Town Hall", "Cannon 2", "Builder's Hut", "Wall", "Wall 3"].map(count), [1, 1, 1, 18, 2]);
}

#[test]
fn raid_replay_and_snapshot() {
    let engine = Engine::new();
    let mismatch = Replay::load(sample("raid-replay-1.ron")).unwrap().verify(&engine).unwrap();
    assert_eq!(mismatch.map(|mismatch| mismatch.to_string()), None);
    let mut battle = Battle::open(&engine, sample("raid-snapshot-1.json")).unwrap();
    assert_eq!(battle.tick(), 60);
    battle.finish();
    let score = battle.world().resource::<Score>();
    assert_eq!((score.stars, score.gold, score.elixir), (3, 600, 300));
    assert_eq!(format!("{:016x}", battle.hash()), stored_hash("raid-replay-1.ron"));
}

#[test]
fn batch_results() {
    let summary = &desk().json("merge results-1.jsonl --json")[0];
    assert_eq!((&summary["games"], &summary["hash"]), (&json!(6), &json!("a41943697566f885")));
    assert_eq!(summary["ranking"], json!(["Géant", "Hog 2.6", "Shared"]));
    assert_eq!(summary["decks"][0]["wins"], json!([1, 3]));
}

#[test]
fn deck_file_and_match_log() {
    let engine = Engine::new();
    let decks = batch::load_decks(&engine, sample("decks.csv"), None).unwrap();
    let firsts: Vec<_> = decks.iter().map(|(name, deck)| (name.as_str(), deck.cards()[0].as_str())).collect();
    assert_eq!(firsts, [("Hog 2.6", "Hog Rider"), ("Géant", "Giant"), ("Shared", "26000021")]);
    let scenario = Import::load(&engine, sample("log.csv"), &Options::default()).unwrap().scenario;
    assert_eq!((scenario.plays.len(), scenario.abilities[0].tick), (5, 468));
    assert_eq!(scenario.blue.deck.cards()[0], "Evo Knight");
}

#[test]
fn a_sandbox_scenario_with_its_replay_and_snapshot() {
    let engine = Engine::new();
    assert!(Replay::load(sample("sandbox-replay-1.ron")).unwrap().verify(&engine).unwrap().is_none());
    for file in ["sandbox.ron", "sandbox-snapshot-1.json", "sandbox-replay-1.ron"] {
        let mut battle = Battle::open(&engine, sample(file)).unwrap();
        battle.run_to(120);
        let frame = battle.frame();
        let find = |name| frame.units.iter().find(|unit| unit.name == name).map(|unit| (unit.x, unit.hp));
        assert_eq!([find("Knight"), find("Giant"), find("Cannoneer")], [Some((14500, 900)), None, Some((3500, 500))]);
        assert_eq!((find("Bowler").unwrap().0, frame.elixir[1], frame.shots[0].card), (14500, 2000, "Rocket".into()));
        battle.finish();
        assert_eq!(format!("{:016x}", battle.hash()), stored_hash("sandbox-replay-1.ron"), "{file}");
    }
}

#[test]
fn converted_trace() {
    let trace = Trace::load(sample("converted-1.jsonl.gz")).unwrap();
    assert_eq!((trace.source(), trace.frames().len(), trace.warning()), (Some("RoyaleGym"), 301, None));
    let first = &trace.frames()[0];
    assert_eq!((first.tick, first.elixir, first.knows("hash")), (3300, [10_000, 9000], false));
}

#[test]
fn results_with_a_season_and_a_mod() {
    let summary = &desk().json("merge modded-results-1.jsonl --json")[0];
    assert_eq!((&summary["hash"], &summary["season"]), (&json!("2f2988129132833c"), &json!("16.402.22")));
    assert_eq!(summary["changes"]["values"], json!(["elixir.start: 6 -> 8"]));
}

#[test]
fn match_log_with_evidence() {
    let import = Import::load(&Engine::new(), sample("log-seen.csv"), &Options::default()).unwrap();
    assert_eq!((import.scenario.plays.len(), import.sides[0].queue[0]), (3, "Ice Spirit".into()));
    assert!(import.to_string().contains("only Hog Rider, Musketeer, Cannon, Ice Golem are sure"), "{import}");
}
