//! The review of a match. No figure here depends on the `learned` bot's weights.

use crowntick::answers::{Alone, Answer, Review};
use crowntick::prelude::*;

use super::{HOG, endgame, played};
use crate::desk::Desk;

#[test]
fn it_counts_wasted_elixir_and_what_each_card_did() {
    let desk = Desk::new();
    desk.write("hog.ron", HOG);
    let answer = &desk.json("review hog.ron --team blue --effort 1 --html r.html --json")[0];
    // 600 ticks bring 10.714 elixir. Blue had room for 2, and Red for 4 and the Hog Rider's 4.
    for (side, wasted) in [8714, 2714].into_iter().enumerate() {
        assert!(answer["elixir_wasted"][side].as_i64().unwrap().abs_diff(wasted) <= 2, "{}", answer["elixir_wasted"]);
    }
    let hog = answer["cards"][1].as_array().unwrap().iter().find(|it| it["card"] == "Hog Rider").unwrap();
    assert_eq!([&hog["plays"], &hog["tower_damage"]], [1, 7 * 317]);
    assert_eq!(answer["chances"].as_array().unwrap().len(), 31);
    assert!(desk.read("r.html").contains("judgements of a bot") && desk.read("r.html").contains("<svg"));
}

#[test]
fn it_follows_the_loser_s_chance_to_the_end() {
    let (battle, mut review) = (played(&endgame(1, 300), u32::MAX), Review::default());
    review.effort = 1;
    let answer = review.ask(&battle, &Alone).unwrap();
    assert_eq!((Some(answer.team.enemy()), answer.chances.last().unwrap().chance), (battle.outcome().winner, 0.0));
    let (odds, then) = (answer.chances[3], played(battle.scenario(), 3360));
    assert_eq!((odds.tick, Some((1000.0 * odds.chance).round() as u32)), (3360, then.winning_chance(answer.team)));
}

#[test]
fn it_finds_the_play_that_threw_the_match_away() {
    // With the last of its elixir and seconds, Blue aims at a corner and not at the king, whom any spell would finish.
    let scenario = Scenario::from_ron(
        r#"(shuffle: false, start: 3550,
        blue: (deck: ["Fireball", "Knight", "Archers", "Giant", "Cannon", "Minions", "Valkyrie", "Bats"], elixir: 4, towers: (left: 0, right: 0)),
        red: (deck: "giant-princes", towers: (king: 20)),
        plays: [(tick: 3550, team: Blue, card: "Fireball", at: (500, 18500))])"#,
    );
    let mut review = Review::default();
    review.effort = 5;
    let answer = review.ask(&played(&scenario.unwrap(), 0), &Alone).unwrap();
    let [mistake] = &answer.mistakes[..] else { panic!("{}", answer.report()) };
    assert_eq!(
        (mistake.played.tick, mistake.better.unwrap().card.as_str(), mistake.chances),
        (3550, "Fireball", [0.0, 1.0])
    );
    assert_eq!(answer.report().to_html().unwrap().matches("<img").count(), 1);
}
