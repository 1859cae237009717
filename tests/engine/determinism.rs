//! Equal hashes on every tick, however a battle came to be.

use crowntick::{Replay, Snapshot};

use super::support::*;

const TICKS: u32 = 500;

/// Each crowded battle, with its hashes when it is played straight through.
fn references(engine: &Engine) -> impl Iterator<Item = (Scenario, Vec<u64>)> {
    (0..4).map(random_match).map(|scenario| {
        let hashes = hashes(&mut start(engine, &scenario), TICKS);
        (scenario, hashes)
    })
}

#[track_caller]
fn assert_plays_on(battle: &mut Battle, ticks: u32, reference: &[u64]) {
    let first = battle.tick() as usize;
    let differs = hashes(battle, ticks).iter().zip(&reference[first..]).position(|(ours, theirs)| ours != theirs);
    assert_eq!(differs.map(|later| first + later), None, "the first frame that differs, from frame {first}");
}

#[test]
fn a_rerun_on_another_thread_and_engine_is_the_same() {
    for (scenario, reference) in references(&crowded().build().unwrap()).take(2) {
        let mut again = start(&crowded().build().unwrap(), &scenario);
        std::thread::spawn(move || assert_plays_on(&mut again, TICKS, &reference)).join().unwrap();
    }
}

#[test]
fn a_reset_battle_is_a_new_one_whatever_it_played_before() {
    let engine = crowded().build().unwrap();
    let mut reused = start(&engine, &random_match(7));
    reused.run_to(333);
    for (scenario, reference) in references(&engine) {
        reused.reset(&scenario).unwrap();
        assert_plays_on(&mut reused, TICKS, &reference);
    }
}

#[test]
fn a_snapshot_plays_on_in_a_fresh_world_with_the_rules_that_it_carries() {
    let (engine, plain) = (crowded().build().unwrap(), Engine::new());
    for (scenario, reference) in references(&engine) {
        let mut battle = start(&engine, &scenario);
        for tick in [0, 217, 391] {
            battle.run_to(tick);
            let snapshot = Snapshot::from_json(&battle.save().to_json()).unwrap();
            assert_plays_on(&mut Battle::load(&plain, &snapshot).unwrap(), 100, &reference);
        }
    }
}

#[test]
fn a_fork_plays_on_whatever_its_world_held_before() {
    let engine = crowded().build().unwrap();
    let mut spare = start(&engine, &random_match(6));
    for (scenario, reference) in references(&engine) {
        let mut battle = start(&engine, &scenario);
        for tick in (0..TICKS - 40).step_by(23) {
            battle.run_to(tick);
            battle.fork_into(&mut spare);
            assert_plays_on(&mut spare, 40, &reference);
        }
        assert_plays_on(&mut battle.fork(), 40, &reference);
    }
}

#[test]
fn what_a_fork_does_leaves_its_parent_alone() {
    let mut parent = start(&crowded().build().unwrap(), &unshuffled(DECKS[0], DECKS[1]));
    let (before, mut child) = (parent.hash(), parent.fork());
    child.play(Blue, "Hog Rider", (3500, 14_500)).unwrap();
    child.run_to(100);
    assert_eq!(parent.hash(), before);
    parent.run_to(100);
    assert_ne!(parent.hash(), child.hash());
}

#[test]
fn a_play_that_waits_for_its_tick_is_forked_and_saved() {
    let engine = crowded().build().unwrap();
    let mut battle = start(&engine, &unshuffled(DECKS[0], DECKS[1]));
    battle.play(Red, "Prince", (3500, 20_500)).unwrap();
    let copies = [battle.fork(), Battle::load(&engine, &battle.save()).unwrap()];
    let reference = hashes(&mut battle, 40);
    copies.into_iter().for_each(|mut copy| assert_plays_on(&mut copy, 40, &reference));
}

#[test]
fn a_replay_gives_the_hashes_of_the_bots_that_it_recorded() {
    let mut battle = start(&crowded().build().unwrap(), &random_match(2));
    let reference = hashes(&mut battle, TICKS);
    let replay = Replay::from_ron(&battle.replay().to_ron()).unwrap();
    assert_plays_on(&mut replay.battle(&Engine::new()).unwrap(), TICKS, &reference);
}

fn doubling(app: &mut App) {
    let double = |mut hits: ResMut<Hits>| hits.pending_mut().iter_mut().for_each(|hit| hit.amount *= 2);
    app.mechanic("doubling").always().systems(Phase::Resolve, move || double).before("damage");
}

fn armour(app: &mut App) {
    let soften = |mut hits: ResMut<Hits>| hits.pending_mut().iter_mut().for_each(|hit| hit.amount -= 10);
    app.mechanic("armour").always().systems(Phase::Resolve, move || soften).before("damage");
}

#[test]
fn plugins_that_do_not_commute_give_one_battle_in_either_order() {
    let play = |builder: crowntick::EngineBuilder| hashes(&mut start(&builder.build().unwrap(), &random_match(1)), 300);
    let one_way = play(crowded().plugin(doubling).plugin(armour));
    assert_eq!(one_way, play(crowded().plugin(armour).plugin(doubling)));
    assert_ne!(one_way, play(crowded().plugin(doubling)), "the plugins must matter");
}

#[test]
fn the_hash_notices_one_millitile() {
    let hash = |x| Fight::new().unit(Blue, "Knight", (x, 10_000)).start().hash();
    assert_ne!(hash(9000), hash(9001));
}
