//! One tick, turn by turn.

use crowntick::debugger::{Change, TickReport, Turn};
use crowntick::prelude::*;
use serde_json::json;

use super::prince;

fn turn_with<'a>(report: &'a TickReport, field: &str) -> (&'a Turn, &'a Change) {
    let mut all = report.turns.iter().flat_map(|turn| turn.changes.iter().map(move |change| (turn, change)));
    all.find(|(_, change)| change.field == field).unwrap_or_else(|| panic!("no `{field}` in {report}"))
}

#[test]
fn each_change_belongs_to_the_turn_that_made_it() {
    let report = prince(&Engine::new()).explain(115).unwrap();
    let (turn, hurt) = turn_with(&report, "health.hp");
    assert_eq!((turn.phase.as_str(), turn.mechanic.as_str()), ("Resolve", "damage"));
    assert_eq!((hurt.unit.unwrap().id, &hurt.old), (UnitId(7), &Some(json!(182))));
    assert!(hurt.new.as_ref().unwrap().as_i64().unwrap() <= 0);
    assert_eq!(turn_with(&report, "position").0.phase, "Move");
    let (turn, gone) = turn_with(&report, "exists");
    assert_eq!((turn.phase.as_str(), &gone.new), ("Reap", &Some(json!(false))));
    assert!(matches!(turn.events[..], [BattleEvent::Died { unit: UnitId(7), .. }]));
}

#[test]
fn a_play_is_paid_for_before_the_first_phase() {
    let mut run = prince(&Engine::new());
    let [quiet, played] = [114, 115].map(|tick| run.explain(tick).unwrap().turns.remove(0));
    assert_eq!((quiet.phase.as_str(), played.phase.as_str()), ("Upkeep", "Commands"));
    assert!(played.changes.iter().any(|change| change.is_within("players[1]")));
}

#[test]
fn a_hit_waits_in_its_queue_until_resolve() {
    let report = prince(&Engine::new()).explain(115).unwrap();
    let hits = |phase: &str| {
        let last = report.turns.iter().rfind(|turn| turn.phase == phase).unwrap();
        last.queues.iter().find(|queue| queue.name == "hits.hits")
    };
    let queue = hits("Projectile").unwrap();
    assert_eq!((&queue.entries[0]["victim"], &queue.entries[0]["amount"]), (&json!(7), &json!(192)));
    assert_eq!(queue.until, (name!("Resolve"), name!("damage")));
    assert_eq!((hits("Upkeep"), hits("Resolve")), (None, None));
}

#[test]
fn the_last_turn_leaves_the_next_frame() {
    let (engine, scenario) = (Engine::new(), super::short_match());
    let mut run = crowntick::debugger::run("", &engine, &scenario).unwrap();
    let mut battle = Battle::new(&engine, &scenario).unwrap();
    for tick in [0, 249, 250, 619] {
        battle.run_to(tick + 1);
        let left = Change::between(&run.explain(tick).unwrap().turns.pop().unwrap().state, &battle.state());
        assert_eq!(left.iter().map(|change| change.field.as_str()).collect::<Vec<_>>(), ["clock.tick"]);
    }
}

#[test]
fn an_entry_that_leaves_a_list_does_not_make_the_rest_differ() {
    let state = |shots| serde_json::from_value(json!({"resources": {"shots": shots}, "units": {}})).unwrap();
    let old = state(json!([{"at": 1, "aim": 5}, {"at": 2, "aim": 6}]));
    let changes = Change::between(&old, &state(json!([{"at": 3, "aim": 6}])));
    let lines: Vec<_> = changes.iter().map(Change::to_string).collect();
    assert_eq!(lines, ["shots[0]: removed {at: 1, aim: 5}", "shots[0].at: 2 -> 3"]);
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Age {
    ticks: u32,
}

fn ageing(app: &mut App) {
    let grow = |mut ages: Query<&mut Age>| ages.iter_mut().for_each(|mut age| age.ticks += 1);
    app.mechanic("ageing").always().state_on_every_unit::<Age>("age").systems(Phase::Status, move || grow);
}

#[test]
fn a_mods_state_and_turn_show_with_no_more_code() {
    let mut run = prince(&Engine::builder().plugin(ageing).build().unwrap());
    let report = run.explain(10).unwrap();
    let (turn, change) = turn_with(&report, "age.ticks");
    assert_eq!((turn.mechanic.as_str(), change.to_string().as_str()), ("ageing", "age.ticks: 10 -> 11"));
    assert!(run.timings(0..5).unwrap().turns.iter().any(|turn| turn.mechanic == "ageing"));
}
