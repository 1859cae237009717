//! The search for the answer to a push.

use std::cell::Cell;

use crowntick::Placement;
use crowntick::answers::{Alone, Counter, CounterAnswer, Driver, Goal};
use crowntick::batch::Runner;
use crowntick::prelude::*;
use serde_json::json;

use super::{HOG, hitpoints, played};
use crate::desk::Desk;

fn ask(scenario: &Scenario, driver: &dyn Driver, adjust: impl FnOnce(&mut Counter)) -> Result<CounterAnswer, Fault> {
    let mut counter = Counter::default();
    counter.effort = 15;
    adjust(&mut counter);
    counter.ask(&played(scenario, 0), driver)
}

fn hog() -> Scenario {
    Scenario::from_ron(HOG).unwrap()
}

/// The tower damage of a scenario with some plays added, none of which may be refused.
fn damage_with(
    scenario: &Scenario,
    team: Team,
    plays: impl IntoIterator<Item = (u32, Name, Point)>,
) -> (i32, Scenario) {
    let mut scenario = scenario.clone();
    plays
        .into_iter()
        .for_each(|(tick, card, at)| scenario.add(Command { tick, team, action: Action::Play { card, at } }));
    let end = played(&scenario, u32::MAX);
    assert_eq!(end.refused(), []);
    (hitpoints(&played(&scenario, 0), team, true) - hitpoints(&end, team, true), scenario)
}

#[test]
fn a_cannon_stops_a_hog_rider_and_its_slack_is_true() {
    let answer = ask(&hog(), &Alone, |_| {}).unwrap();
    let (best, play, slack) = (&answer.answers[0], answer.answers[0].plays[0], &answer.answers[0].slack[0]);
    assert_eq!((play.card.as_str(), best.cost, best.tower_damage, answer.unanswered), ("Cannon", 3, 0, 7 * 317));
    assert!(answer.answers.is_sorted_by_key(|it| it.tower_damage) && answer.answers.len() > 2);
    assert!(slack.tiles.len() >= 6 && slack.early + slack.late >= 30, "it is not forgiving: {slack}");
    let damage = |tick, at| damage_with(&hog(), Team::Blue, [(tick, play.card, at)]).0;
    for offset in (-2..=2).flat_map(|x| (-1..=1).map(move |y| Point::new(1000 * x, 1000 * y))) {
        let at = play.at + offset;
        if played(&hog(), play.tick).landings(Team::Blue, play.card).contains(&at) {
            assert_eq!(damage(play.tick, at) == 0, at == play.at || slack.tiles.contains(&at), "{at}");
        }
    }
    assert_eq!([damage(play.tick - slack.early, play.at), damage(play.tick + slack.late, play.at)], [0, 0]);
    assert!(slack.late == 40 || damage(play.tick + slack.late + 5, play.at) > 0);
}

#[test]
fn each_goal_has_its_own_best() {
    let best = |goal, allow, effort| {
        let answer =
            ask(&hog(), &Runner::new().driver().unwrap(), |it| (it.goal, it.allow, it.effort) = (goal, allow, effort));
        answer.unwrap().answers.remove(0)
    };
    assert_eq!(best(Goal::Elixir, Some(1300), 5).plays[0].card, "Skeletons");
    let alive = best(Goal::Alive, Some(1300), 5);
    assert_eq!((alive.plays[0].card.as_str(), alive.hitpoints_left), ("Knight", 1766));
    let king = best(Goal::King, None, 50);
    assert!(king.king_activated && king.plays[0].card == "Tornado");
    let frame = played(&king.scenario, u32::MAX).frame();
    assert!(
        frame.units.iter().any(|unit| unit.team == Team::Blue && unit.name == "King Tower" && unit.hp < unit.max_hp)
    );
}

#[test]
fn answers_to_random_pushes_play_out_to_their_figures() {
    let (decks, mut chance) = (Vec::from_iter(Deck::builtin().into_values()), Chance::new(19));
    let mut below = |bound: usize| chance.below(Team::Blue, bound as u32) as usize;
    let mut checked = 0;
    for round in 0..4 {
        let team = Team::BOTH[round % 2];
        let mut scenario =
            Scenario::new(Side::new(decks[below(decks.len())].clone()), Side::new(decks[below(decks.len())].clone()));
        (scenario.seed, scenario.start) = (round as u64, [0, 2400][below(2)]);
        (scenario.ticks, scenario.side_mut(team).elixir) =
            (Some(scenario.start + 450), Some(Count(2 + below(9) as i32)));
        scenario.side_mut(team).delay = [0, 21][below(2)];
        let lane = |x: usize, y: i32| Point::new(9000, 16_000) + team.turn(Point::new([-5500, 5500][x], y));
        let unit = ["Giant", "Prince", "Balloon", "Royal Giant"][below(4)];
        scenario.units.push(Placement::new(team.enemy(), unit, lane(below(2), 3000)));
        let card =
            played(&scenario, 0).player(team.enemy()).hand().iter().flatten().min_by_key(|it| it.cost).unwrap().name;
        let action = Action::Play { card, at: lane(below(2), 3500) };
        scenario.add(Command { tick: scenario.start + 90 + below(40) as u32, team: team.enemy(), action });

        let cards = 1 + u8::from(round == 3);
        let answer =
            ask(&scenario, &Runner::new().driver().unwrap(), |it| (it.team, it.cards, it.effort) = (team, cards, 2))
                .unwrap();
        assert_eq!(damage_with(&scenario, team, []).0, answer.unanswered);
        for found in &answer.answers {
            let (damage, with) = damage_with(&scenario, team, found.plays.iter().map(|it| (it.tick, it.card, it.at)));
            assert_eq!(
                (damage, hitpoints(&played(&with, found.ends), team, false)),
                (found.tower_damage, found.hitpoints_left)
            );
            assert_eq!(played(&with, u32::MAX).hash(), played(&found.scenario, u32::MAX).hash());
            checked += found.plays.len();
        }
    }
    assert!(checked >= 8, "{checked}");
}

#[test]
fn threads_change_nothing_and_a_driver_can_cancel() {
    struct Impatient(Cell<f32>);
    impl Driver for Impatient {
        fn progress(&self, done: f32) -> Result<(), Fault> {
            assert!(self.0.replace(done) <= done);
            if done > 0.3 { Err(Fault::new("enough")) } else { Ok(()) }
        }
    }
    let quick =
        |driver: &dyn Driver| ask(&hog(), driver, |it| it.effort = 1).map(|it| json!(it)).map_err(|it| it.to_string());
    assert_eq!(quick(&Alone), quick(&Runner::new().threads(3).driver().unwrap()));
    assert_eq!(quick(&Impatient(Cell::new(0.0))), Err("enough".into()));
}

#[test]
fn a_moment_of_a_replay_is_answered_without_its_later_plays() {
    let desk = Desk::new();
    desk.write(
        "late.ron",
        HOG.replace("17500))", r#"17500)), (tick: 160, team: Blue, card: "Knight", at: (14500, 2500))"#),
    );
    desk.exits(0, "run late.ron --replay r.ron");
    let answer = &desk.json("counter r.ron --at 0:05 --effort 10 --scenario a.ron --png a.png --json")[0];
    assert_eq!([&answer["since"], &answer["answers"][0]["tower_damage"]], [100, 0]);
    let best = &answer["answers"][0]["plays"][0];
    assert!(best["tick"].as_u64() > Some(100) && best["at"][1].as_u64() < Some(15_000));
    assert!(
        !desk.read("a.ron").contains("14500, 2500")
            && std::fs::read(desk.path("a.png")).unwrap().starts_with(b"\x89PNG")
    );
}

#[test]
fn a_harmless_push_needs_no_card() {
    let scenario =
        Scenario::from_ron(&HOG.replace(r#"card: "Hog Rider""#, r#"card: "Cannon""#).replace("17500", "20500"));
    let answer = ask(&scenario.unwrap(), &Alone, |_| {}).unwrap();
    assert_eq!((answer.answers.len(), answer.answers[0].cost, answer.answers[0].plays.len()), (1, 0, 0));
}

#[test]
fn bad_questions_name_their_cause() {
    let desk = Desk::new();
    desk.write("hog.ron", HOG);
    desk.write("awake.ron", HOG.replace("elixir: 8", "towers: (king: 9)"));
    desk.exits(0, "run --replay match.ron");
    for (words, cause) in [
        ("hog.ron --team red", "Blue has no push"),
        ("hog.ron --at 2:00", "counts up from 0:00 to 0:30"),
        ("hog.ron --cards 3", "1 or 2"),
        ("hog.ron --goal elixer", "did you mean `elixir`"),
        ("hog.ron --effort 0", "out of range"),
        ("hog.ron --scenario hog.ron", "would overwrite"),
        ("awake.ron --goal king", "awake already"),
        ("match.ron", "say at what time"),
        ("log.csv", "`import`"),
    ] {
        desk.refuses(&format!("counter {words}"), &[cause]);
    }
}
