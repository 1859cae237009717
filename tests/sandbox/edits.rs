//! The edits of a scenario, in each file and command that holds them.

use crowntick::Snapshot;

use super::*;
use crate::desk::Desk;

fn with_edits(edits: &str) -> String {
    format!(
        r#"(ticks: 200, blue: (deck: "hog-cycle"), red: (deck: "giant-princes"),
            units: [(team: Red, card: "Knight", at: (3500, 20500))], edits: [{edits}])"#
    )
}

const EDITS: &str = r#"
    (tick: 40, team: Red, change: Move(unit: 7, to: (14.5, 18.5))),
    (tick: "2s", team: Blue, change: Place(card: "Bowler", at: (14500, 12500), level: 13, hitpoints: 900)),
    (tick: 0, team: Blue, change: Elixir(to: 2)),
    (tick: 60, team: Red, change: Bot(name: "random")),
    (tick: 80, team: Red, change: Remove(unit: 8)),
    (tick: 120, team: Blue, change: Tower(site: Left, to: 0)),
"#;

#[test]
fn a_frame_shows_its_own_edits_and_the_one_before_does_not() {
    let mut battle = Battle::new(&Engine::new(), &Scenario::from_ron(&with_edits(EDITS)).unwrap()).unwrap();
    assert_eq!(battle.player(Team::Blue).elixir(), 2000);
    battle.run_to(39);
    assert!(battle.frame().units.len() == 7 && battle.frame().units[6].x < 5000);
    battle.step();
    let units = battle.frame().units;
    assert_eq!((units[6].position(), units[7].name, units[7].hp), ((14_500, 18_500).into(), name!("Bowler"), 900));
    battle.finish();
    assert_eq!(battle.outcome().score, [0, 1]);
    let refused: Vec<_> = battle.refused().iter().map(|it| (it.tick, it.reason.code())).collect();
    assert_eq!(refused, [(80, "EDIT_NO_UNIT")], "unit 8 is Blue's");
}

#[test]
fn a_fork_a_snapshot_and_a_replay_make_each_edit_once() {
    let (engine, scenario) = (Engine::new(), Scenario::from_ron(&with_edits(EDITS)).unwrap());
    let (all, mut battle) = (hashes(&engine, &scenario), Battle::new(&engine, &scenario).unwrap());
    for tick in [0, 39, 40, 70] {
        battle.run_to(tick);
        let loaded = Battle::load(&engine, &Snapshot::from_json(&battle.save().to_json()).unwrap()).unwrap();
        for mut copy in [battle.fork(), loaded] {
            copy.finish();
            assert_eq!(copy.hash(), all[200], "from frame {tick}");
            assert!(copy.commands().iter().any(|command| command.team == Team::Red), "the bot has played");
        }
    }
    battle.finish();
    assert!(crowntick::Replay::from_ron(&battle.replay().to_ron()).unwrap().verify(&engine).unwrap().is_none());
}

#[test]
fn the_debugger_explains_a_tick_on_either_side_of_an_edit() {
    let (engine, scenario) = (Engine::new(), Scenario::from_ron(&with_edits(EDITS)).unwrap());
    let mut run = debugger::run("", &engine, &scenario).unwrap();
    let knight_after = |run: &mut debugger::Run, tick| run.explain(tick).unwrap().turns.pop().unwrap().frame.units[6].x;
    assert!(knight_after(&mut run, 39) < 5000 && knight_after(&mut run, 40) > 14_000);
    run.timings(30..50).unwrap();
    assert_eq!(crowntick_core::state::hash(run.world(51).unwrap()), hashes(&engine, &scenario)[51]);
}

#[test]
fn an_edit_that_no_battle_could_make_is_an_error_with_its_place() {
    let desk = Desk::new();
    for (change, cause) in [
        (r#"Place(card: "Knigt", at: (9000, 9000))"#, "Knight"),
        (r#"Place(card: "Knight", at: (9000, 9000), level: 0)"#, "level 0"),
        ("Move(unit: 7, to: (9000, 40000))", "outside"),
        ("Elixir(to: 11)", "0 to 10"),
        (r#"Bot(name: "nobody")"#, "nobody"),
        ("Teleport(unit: 7)", "Teleport"),
    ] {
        desk.write("bad.ron", with_edits(&format!("(tick: 5, team: Red, change: {change})")));
        desk.refuses("run bad.ron", &["bad.ron:2", cause]);
    }
}
