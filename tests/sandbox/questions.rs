//! Asking `counter` about the frame in hand.

use crowntick::answers::Alone;
use crowntick_sandbox::{advice, towers};

use super::*;

#[test]
fn an_answer_is_for_the_frame_in_hand_and_plays_out_as_it_says() {
    let mut table = Table::empty();
    table.make(Change::Deck(Team::Blue, "hog-cycle".parse().unwrap()));
    table.window.seek(200);
    table.make(Change::Play { team: Team::Red, card: "Rocket".into(), level: 11, at: (3500, 6500).into() });
    table.window.seek(120);
    table.make(Change::Play { team: Team::Red, card: "Hog Rider".into(), level: 11, at: (3500, 17_500).into() });

    let mut question = table.sandbox.question(&table.window.debugger, Team::Blue);
    question.counter.effort = 5;
    let answer = question.ask(&Alone).unwrap();
    let best = &answer.answers[0];
    assert!(answer.since == 120 && best.tower_damage < answer.unanswered);
    assert_eq!(answer.unanswered % 317, 0, "the Hog's hits, and not the later Rocket");
    let marks = advice(&answer, 0);
    assert_eq!((marks[0].card, marks[0].at, marks[0].rank), (best.plays[0].card, best.plays[0].at, 1));
    assert_eq!(marks.iter().filter(|mark| mark.caption.is_some()).count(), 1);

    table.make(Change::Follow(best.scenario.clone().into()));
    table.window.seek(answer.until);
    let lost: i32 = towers(table.window.app.world(), Team::Blue).iter().map(|(left, whole)| whole - left).sum();
    assert_eq!(lost, best.tower_damage);
    table.undo().unwrap();
    assert_eq!((table.frame().tick, table.scenario().free_plays.len()), (120, 2));
}
