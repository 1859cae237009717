//! Playing a recording's plays in our engine, and finding where the two part.

use crowntick::Placement;
use crowntick::debugger::{self, Comparison, Run};

use super::*;

/// The sample, with the Witch moved across by some millitiles from frame 3320 on.
fn with_witch_moved(mut trace: Value, by: i64) -> String {
    for frame in trace["frames"].as_array_mut().unwrap().iter_mut().filter(|frame| frame[0].as_u64() >= Some(3320)) {
        let witch = frame[1].as_array_mut().unwrap().iter_mut().find(|entity| entity[0] == 9).unwrap();
        witch[5] = json!(witch[5].as_i64().unwrap() + 18 * by);
    }
    trace.to_string()
}

#[test]
fn the_scenario_has_the_recordings_start_and_commands() {
    let trace = load(SAMPLE).unwrap();
    let plays = trace.plays().unwrap();
    let scenario = json!(plays.scenario);
    assert_eq!((&scenario["start"], &scenario["ticks"], plays.notes.len()), (&json!(3300), &json!(3600), 0));
    let deck = ["Hero Musketeer", "Evo Archers", "Fireball", "Cannon", "Knight", "Zap", "Giant", "Minions"];
    assert_eq!(plays.scenario.blue.deck, Deck::new(deck));
    assert_eq!(
        [&scenario["blue"]["levels"], &scenario["blue"]["towers"]],
        [&json!({"Musketeer": 12}), &json!({"right": 2000})]
    );
    // RoyaleGym names a tower as its owner sees it, so Red's left is at high x.
    assert_eq!([&scenario["red"]["towers"], &scenario["red"]["elixir"]], [&json!({"right": 0}), &json!(9)]);
    let Placement { card, hitpoints, .. } = plays.scenario.units[0];
    assert_eq!((card, hitpoints), (name!("Golem"), Some(300)));
    assert_eq!((plays.scenario.plays.len(), plays.scenario.abilities[0].tick), (6, 3380));
}

#[test]
fn our_engine_agrees_with_the_sample_until_a_figure_is_changed() {
    let desk = Desk::new();
    desk.write("r.msgpack", packed());
    let same = diff(&desk, 0, "r.msgpack");
    assert_eq!((&same["first"], &same["endings"][1]["winner"]), (&Value::Null, &json!("Blue")));
    let first = &diff(&desk, 1, "r.msgpack --set Witch.body.hitpoints=330")["first"];
    let field =
        json!({"unit": {"id": 9, "team": "Red", "name": "Witch"}, "field": "health.hp", "old": 839, "new": 844});
    assert_eq!((&first["frame"], &first["fields"][0]), (&json!(3311), &field));
    diff(&desk, 0, "r.msgpack --set Witch.body.hitpoints=330 --hp-tolerance 5");
    let (text, warning) = desk.exits(1, "diff r.msgpack --set Witch.card.cost=10");
    assert!(text.contains("Red Witch #9  exists: true in A, false in B"), "{text}");
    assert!(warning.contains("tick 3310: Red's Witch was refused: NOT_ENOUGH_ELIXIR"), "{warning}");
}

#[test]
fn a_unit_differs_once_it_is_farther_off_than_the_tolerance() {
    let desk = Desk::new();
    desk.write("near.json", with_witch_moved(sample(|tick| tick < 3330), 250));
    desk.write("far.json", with_witch_moved(sample(|tick| tick < 3330), 251));
    assert_eq!(diff(&desk, 0, "near.json")["drifts_from"], 3320);
    let (text, _) = desk.exits(1, "diff far.json");
    assert!(text.contains("frame 3320, made in tick 3319\n  Red Witch #9  position: (14751, 21499) in A"), "{text}");
    diff(&desk, 0, "far.json --tolerance 0.3");
    diff(&desk, 1, "near.json --tolerance 249");
    diff(&desk, 0, "near.json far.json --tolerance 1");
}

#[test]
fn only_the_frames_that_were_recorded_are_compared() {
    let desk = Desk::new();
    desk.write("sparse.json", sample(|tick| tick % 10 == 0).to_string());
    diff(&desk, 0, "sparse.json");
    desk.write("moved.json", with_witch_moved(sample(|tick| tick % 10 == 0 && tick < 3350), 900));
    assert!(desk.exits(1, "diff moved.json").0.contains("frame 3320, made since frame 3310"));
}

#[test]
fn a_delay_of_commands_is_found_from_the_hands() {
    let mut trace = sample(|tick| tick < 3380);
    for step in trace["steps"].as_array_mut().unwrap() {
        step[0] = json!(step[0].as_u64().unwrap() - 7);
    }
    let trace = load(trace.to_string()).unwrap();
    assert_eq!((trace.plays().unwrap().scenario.red.delay, events(&trace, "played")[0].0), (7, 3311));
}

/// What the client would record of a battle of ours, for Blue.
fn capture(engine: &Engine, scenario: &Scenario) -> String {
    let (mut battle, mut frames) = (Battle::new(engine, scenario).unwrap(), Vec::new());
    let ids: Vec<_> = engine.cards().map(|(it, card)| (it.name(), card.id)).collect();
    // In these decks, a unit's name holds the last word of its card's.
    let id = |name: Name| {
        let is_its =
            |card: &&Name| name.as_str().contains(card.as_str().rsplit(' ').next().unwrap().trim_end_matches('s'));
        let card = scenario.blue.deck.cards().iter().chain(scenario.red.deck.cards()).find(is_its);
        card.map_or(-1, |card| i64::from(ids.iter().find(|it| it.0 == *card).unwrap().1.unwrap()))
    };
    let deck = scenario.blue.deck.cards();
    while battle.step() {
        let (frame, mut line) = (battle.frame(), live_frame(battle.tick(), &[]));
        let place = |card: &Option<crowntick::frame::CardView>| {
            card.map_or(-1, |it| deck.iter().position(|&name| name == it.name).unwrap() as i32)
        };
        line["players"][0]["elixir_raw"] = json!(frame.elixir[1] * 10);
        line["players"][1] = json!({
            "side": 0, "elixir_raw": frame.elixir[0] * 10, "deck": Vec::from_iter(deck.iter().map(|&card| id(card))),
            "hand": Vec::from_iter(frame.hands[0].slots.iter().map(place)), "cycle": [place(&frame.hands[0].next)],
        });
        let units = frame.units.iter().map(|unit| {
            let mut row = entity(&unit.id.to_string(), id(unit.name), unit.team.index(), (unit.x, unit.y), unit.max_hp);
            row["hp"] = json!(unit.hp);
            row
        });
        let shots = frame.shots.iter().map(|it| {
            json!({"side": it.team.index(), "card_id": id(it.card), "x": it.at.x, "y": it.at.y, "projectile_x": it.aim.x, "projectile_y": it.aim.y})
        });
        (line["entities"], line["effects"]) = (units.collect(), shots.collect());
        frames.push(line);
    }
    lines(frames)
}

#[test]
fn a_captures_plays_are_worked_out_for_both_sides() {
    let scenario = Scenario::from_ron(
        r#"(
        shuffle: false,
        ticks: 260,
        blue: (deck: ["Knight", "Fireball", "Zap", "Archers", "Giant", "Arrows", "Minions", "Cannon"], elixir: 8),
        red: (deck: ["Skeletons", "Cannon", "Three Musketeers", "Golem", "Ice Spirit", "Hog Rider", "Rocket", "The Log"], level: 13, elixir: 10),
        plays: [
            (tick: 100, team: Blue, card: "Knight", at: (3500, 14500)),
            (tick: 110, team: Red, card: "Three Musketeers", at: (3500, 17500)),
            (tick: 170, team: Blue, card: "Fireball", at: (8500, 22500)),
            (tick: 240, team: Red, card: "Cannon", at: (8500, 21500)),
        ],
    )"#,
    );
    let (scenario, engine) = (scenario.unwrap(), Engine::new());
    let trace = load(capture(&engine, &scenario)).unwrap();
    let found = &trace.plays().unwrap().scenario;
    assert_eq!((json!(found.plays), found.red.level, found.ticks), (json!(scenario.plays), 13, Some(260)));
    let mut recorded = Run::trace("capture", trace.board().clone(), trace.frames().to_vec()).unwrap();
    let comparison = Comparison::of(&mut recorded, &mut debugger::run("ours", &engine, found).unwrap()).unwrap();
    assert!(comparison.first.is_none() && comparison.drifts_from.is_none(), "{comparison}");
}
