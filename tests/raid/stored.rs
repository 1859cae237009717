//! Replays, snapshots, forks, resets and mods, which raids share with matches.

use crowntick::{Replay, Snapshot};

use super::*;

fn default_raid(engine: &Engine) -> Battle {
    Battle::new(engine, &Raid::default()).unwrap()
}

#[track_caller]
fn assert_plays_alike(mut one: Battle, mut other: Battle) {
    for _ in 0..120 {
        assert_eq!(one.hash(), other.hash(), "tick {}", one.tick());
        assert_eq!(one.step(), other.step());
    }
}

#[test]
fn a_replay_of_42_troops_verifies_and_is_under_32_kb() {
    let mut battle = default_raid(&Engine::new());
    battle.finish();
    let text = battle.replay().to_ron();
    assert_eq!(battle.commands().len(), 42);
    assert!(text.len() < 32_000, "{}", text.len());
    assert!(Replay::from_ron(&text).unwrap().verify(&Engine::new()).unwrap().is_none());
    let edited = Replay::from_ron(&text.replace("wall_cost: 7", "wall_cost: 1")).unwrap();
    assert!(edited.verify(&Engine::new()).unwrap().is_some());
}

#[test]
fn a_replay_carries_its_mods_and_its_levels() {
    let mut raid = Raid::default();
    (raid.army.level, raid.ticks) = (3, Some(150));
    let mut battle = Battle::new(&Engine::builder().set("Giant.march.speed=200").build().unwrap(), &raid).unwrap();
    battle.finish();
    assert!(Replay::from_ron(&battle.replay().to_ron()).unwrap().verify(&Engine::new()).unwrap().is_none());
}

#[test]
fn a_snapshot_plays_on_to_the_same_hashes() {
    for tick in [30, 300] {
        let mut battle = default_raid(&Engine::new());
        battle.run_to(tick);
        let loaded = Battle::load(&Engine::new(), &Snapshot::from_json(&battle.save().to_json()).unwrap()).unwrap();
        assert_plays_alike(battle, loaded);
    }
}

#[test]
fn a_fork_overwrites_a_later_raid_or_a_match() {
    let engine = Engine::new();
    for mut other in [default_raid(&engine), Battle::new(&engine, &Scenario::between_bots()).unwrap()] {
        let mut battle = default_raid(&engine);
        battle.run_to(150);
        other.run_to(400);
        battle.fork_into(&mut other);
        assert_plays_alike(battle, other);
    }
}

#[test]
fn one_world_plays_raids_and_matches_in_turn() {
    let (engine, scenario) = (Engine::new(), Scenario::between_bots());
    let used = |setup: crowntick::Setup| {
        let mut battle = Battle::new(&engine, &setup).unwrap();
        battle.run_to(200);
        battle
    };
    let (mut raid, mut game) = (used((&scenario).into()), used((&Raid::default()).into()));
    raid.reset(&Raid::default()).unwrap();
    game.reset(&scenario).unwrap();
    assert_plays_alike(raid, default_raid(&engine));
    assert_plays_alike(game, Battle::new(&engine, &scenario).unwrap());
}

#[test]
fn neither_game_runs_the_others_mechanics() {
    let engine = Engine::new();
    let runs = |battle: &Battle| {
        ["walk", "march", "attack"].map(|name| battle.schedule().iter().any(|step| step.mechanic == name))
    };
    assert_eq!(runs(&default_raid(&engine)), [false, true, true]);
    assert_eq!(runs(&Battle::new(&engine, &Scenario::between_bots()).unwrap()), [true, false, true]);
}

#[test]
fn a_data_mod_adds_a_troop_from_the_shared_pieces() {
    let text = r#"(cards: {"Nest": (extends: "Barbarian", on_birth: [Spawn(unit: "Goblin", count: 2)])})"#;
    let engine = Engine::builder().mod_text("nest.ron", text).build().unwrap();
    let mut battle = Battle::new(&engine, &Yard::new().land(0, "Nest", (39000, 39000)).raid()).unwrap();
    battle.finish();
    assert_eq!(battle.frame().units.iter().filter(|unit| unit.name == "Goblin").count(), 2);
    assert_eq!(score(&battle).stars, 3);
}

#[test]
fn a_code_mod_acts_in_a_raid() {
    fn brittle(app: &mut App) {
        let double = |mut hits: ResMut<Hits>| hits.pending_mut().iter_mut().for_each(|hit| hit.amount *= 2);
        app.mechanic("brittle")
            .always_in(crowntick::raid::RAID)
            .systems(Phase::Resolve, move || double)
            .before("damage");
    }
    let engine = Engine::builder().plugin(brittle).build().unwrap();
    let mut battle = Battle::new(&engine, &Yard::new().land(0, "Dragon", (40000, 43000)).raid()).unwrap();
    battle.step();
    assert_eq!(battle.frame().units[0].hp, 4000 - 2 * 1750);
}
