//! A match with one play changed.

use crowntick::answers::{Alone, Branch};
use crowntick::prelude::*;

use super::{endgame, played};
use crate::desk::Desk;

/// Blue is a crown down with 5 s to go. Its Fireball would take a tower, and goes into a corner.
const MISSED: &str = r#"(shuffle: false, start: 3480,
    blue: (deck: ["Fireball", "Knight", "Archers", "Giant", "Zap", "Cannon", "Minions", "Arrows"], elixir: 4, towers: (left: 0)),
    red: (deck: "giant-princes", towers: (right: 100)),
    plays: [(tick: 3507, team: Blue, card: "Fireball", at: (500, 18500))])"#;

#[test]
fn a_better_play_wins_more_than_the_original() {
    let desk = Desk::new();
    desk.write(
        "m.ron",
        MISSED
            .replace("towers: (left: 0)", "towers: (left: 0), level: 16")
            .replace("(right: 100)", "(right: 100), level: 1"),
    );
    let answer = &desk
        .json("branch m.ron --at 2:55 --play fireball~at~14.5,25.5 --bot scripted --games 4 --scenario b.ron --json")
        [0];
    assert_eq!(
        [&answer["original"]["wins"][1], &answer["changed"]["wins"][0], &answer["changed"]["plays"][0]["tick"]],
        [4, 4, 3507]
    );
    assert_eq!(answer["change"]["value"], 1.0);
    assert_eq!(desk.json("run b.ron --json")[0]["hash"], answer["changed"]["games"][0]["hash"]);
}

#[test]
fn each_game_of_a_random_change_plays_out_from_its_scenario() {
    let mut chance = Chance::new(7);
    for seed in 0..4 {
        let (team, start) = (Team::BOTH[seed as usize % 2], played(&endgame(seed, 300), 0));
        let whole = played(start.scenario(), u32::MAX);
        let own: Vec<_> = whole.commands().iter().filter(|command| command.team == team).collect();
        let old = **chance.pick(team, &own).unwrap();
        let moment = played(start.scenario(), old.tick);
        let card = moment.player(team).hand().iter().flatten().min_by_key(|card| card.cost).unwrap().name;
        let at = *chance.pick(team, &moment.landings(team, card)).unwrap();

        let mut branch = Branch::default();
        (branch.team, branch.at, branch.games, branch.seed) = (team, old.tick, 2, seed);
        branch.bot = [name!("scripted"), name!("learned")][usize::from(seed == 3)];
        branch.play = if seed == 0 { String::new() } else { format!("{card} at {at}") };
        // It makes no difference where the battle stands.
        let answer = branch.ask(if seed < 2 { &start } else { &whole }, &Alone).unwrap();
        for (arm, is_original) in [(&answer.original, true), (&answer.changed, false)] {
            for game in &arm.games {
                let mut scenario = arm.scenario.clone();
                scenario.takeover.as_mut().unwrap().seed = game.seed;
                let end = played(&scenario, u32::MAX);
                assert_eq!((format!("{:016x}", end.hash()), end.outcome().winner), (game.hash.clone(), game.winner));
                assert_eq!((end.commands().contains(&old), end.refused()), (is_original, &[][..]));
            }
            assert_eq!(played(&arm.scenario, old.tick).hash(), moment.hash());
        }
    }
}

#[test]
fn bad_changes_name_their_cause() {
    let desk = Desk::new();
    desk.write("m.ron", MISSED);
    for (words, causes) in [
        ("--at 2:55 --play Zap", &["NOT_IN_HAND", "holds Fireball, Knight, Archers and Giant, with 4.9 elixir"][..]),
        ("--at 2:55 --play Knight", &["OUT_OF_TERRITORY"]),
        ("--at 2:59 --play Knight", &["as in `Knight at 3.5,14.5`"]),
        ("--at 2:55 --play Knight@12", &["leave out the `@`"]),
        ("--at 1:20", &["counts up from 2:54 to 3:00"]),
        ("--at 2:55 --bot lerned", &["did you mean `learned`"]),
        ("--at 2:55 --games 0", &["out of range"]),
    ] {
        desk.refuses(&format!("branch m.ron {words}"), causes);
    }
}
