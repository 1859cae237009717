//! Where two runs part.

use crowntick::debugger::{self, Comparison, Difference, Run};
use crowntick::prelude::*;
use serde_json::json;

use super::{PRINCE, Window, engine_with, prince};

fn against(mut other: Run) -> Comparison {
    Comparison::of(&mut prince(&Engine::new()), &mut other).unwrap()
}

fn culprit(difference: &Difference) -> (u32, &str, &str, u32, &str) {
    let (turn, field) = (difference.phase.zip(difference.mechanic).unwrap(), &difference.fields[0]);
    (difference.tick.unwrap(), turn.0.as_str(), turn.1.as_str(), field.unit.unwrap().id.0, &field.field)
}

fn trace(engine: &Engine, last: u32) -> Run {
    let mut run = prince(engine);
    Run::trace("trace", run.board().clone(), (0..=last).map(|tick| run.frame(tick)).collect()).unwrap()
}

#[test]
fn a_run_is_the_same_as_itself_its_trace_and_its_snapshot() {
    let (engine, folder) = (Engine::new(), tempfile::tempdir().unwrap());
    let mut battle = Battle::new(&engine, &Scenario::load(PRINCE).unwrap()).unwrap();
    battle.run_to(100);
    battle.save().save(folder.path().join("half.json")).unwrap();
    let snapshot = debugger::open(&engine, folder.path().join("half.json")).unwrap();
    for (other, from) in [(prince(&engine), 0), (trace(&engine, 160), 0), (snapshot, 100)] {
        let comparison = against(other);
        assert!(comparison.first.is_none() && comparison.from == from, "{comparison}");
    }
}

#[test]
fn a_weaker_tower_first_differs_where_its_shot_lands_on_the_board() {
    let comparison = against(prince(&engine_with("Princess Tower.attack.damage=1")));
    let shown = comparison.visible.or(comparison.first).unwrap();
    assert_eq!(culprit(&shown), (92, "Resolve", "damage", 7, "health.hp"));
    assert_eq!(shown.fields[0].old, Some(json!(291)));
    assert_eq!(shown.origin.unwrap().0, "Projectile");
}

#[test]
fn with_move_first_the_prince_lands_his_hit() {
    let comparison = against(prince(&engine_with("tick.order=MoveFirst")));
    assert_eq!(comparison.first.as_ref().unwrap().phase.unwrap(), "Attack", "{comparison}");
    let tower = |engine: &Engine| prince(engine).frame(160).unit(UnitId(5)).unwrap().hp;
    assert_eq!(tower(&Engine::new()) - tower(&engine_with("tick.order=MoveFirst")), 783);
}

#[test]
fn a_trace_tells_the_field_and_the_battle_tells_the_turn() {
    let first = against(trace(&engine_with("Princess Tower.attack.damage=1"), 160)).first.unwrap();
    assert_eq!(culprit(&first), (92, "Resolve", "damage", 7, "health.hp"));
}

#[test]
fn runs_that_start_apart_or_stop_apart_differ() {
    let start = against(prince(&engine_with("King Tower.body.hitpoints=100"))).first.unwrap();
    assert_eq!((start.frame, start.tick, start.phase), (0, None, None));
    assert_eq!(against(trace(&Engine::new(), 50)).first.unwrap().frame, 51);
}

#[test]
fn the_debugger_goes_to_the_turn_that_made_the_difference() {
    let (engine, ghost) = (Engine::new(), prince(&engine_with("Princess Tower.attack.damage=1")));
    let mut window = Window::open(&engine, prince(&engine), Some(ghost));
    let comparison = window.debugger.comparison().unwrap().clone();
    window.debugger.show(window.app.world_mut(), &comparison.visible.or(comparison.first).unwrap());
    assert_eq!(window.place(), (92, "Resolve", vec!["damage"]));
    let hp = |frame: &Frame| frame.unit(UnitId(7)).unwrap().hp;
    assert_eq!((hp(window.debugger.frame()), hp(window.debugger.ghost_frame().unwrap())), (291, 398));
}
