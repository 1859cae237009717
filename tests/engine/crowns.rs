//! Crowns, the king's sleep, and how a match ends before the tiebreak.

use super::support::*;

const PRINCESS: (i32, i32) = (3500, 25_500);
const KING: (i32, i32) = (9500, 29_500);

/// The ticks played, the crowns and the winner, after each side has destroyed what stands on these points.
fn ending(strikes: &[(u32, Team, (i32, i32))]) -> (u32, [i32; 2], Option<Team>) {
    let strike = |fight: Fight, &(tick, team, at): &(u32, Team, _)| fight.play(tick, team, "Meteor", own(team, at));
    let mut bout = strikes.iter().fold(Fight::new().data(TOOLS), strike).start();
    bout.finish();
    assert!(bout.outcome().over && bout.refused().is_empty());
    (bout.tick(), bout.outcome().score, bout.outcome().winner)
}

#[test]
fn a_fallen_king_gives_three_crowns_and_ends_the_match_on_that_tick() {
    assert_eq!(ending(&[(5, Blue, PRINCESS), (10, Red, KING)]), (11, [1, 3], Some(Red)));
}

#[test]
fn two_kings_that_fall_together_draw() {
    assert_eq!(ending(&[(10, Blue, KING), (10, Red, KING)]), (11, [3, 3], None));
}

#[test]
fn a_lead_wins_at_three_minutes() {
    assert_eq!(ending(&[(10, Blue, PRINCESS)]), (3600, [1, 0], Some(Blue)));
}

#[test]
fn in_overtime_the_first_crown_wins() {
    assert_eq!(ending(&[(3700, Red, PRINCESS)]), (3701, [0, 1], Some(Red)));
}

fn activations(log: &Log) -> Vec<(u32, Team)> {
    let raised = log.events().filter_map(|(tick, event)| match event {
        BattleEvent::KingActivated { team, .. } => Some((tick, *team)),
        _ => None,
    });
    raised.collect()
}

/// A harmless Giant who stands within reach of Red's king.
fn intruder() -> Fight {
    range().data(TOOLS).unit(Blue, "Giant", (9000, 24_000))
}

fn first_shot_of_a_king(log: &Log) -> Option<usize> {
    log.frames()[1..].iter().position(|frame| frame.shots.iter().any(|shot| shot.card == "King Tower"))
}

#[test]
fn an_undisturbed_king_sleeps() {
    let log = intruder().start().watch(120);
    assert_eq!((activations(&log), first_shot_of_a_king(&log)), (vec![], None));
}

#[test]
fn a_hit_or_a_fallen_princess_wakes_him_once_and_he_shoots_80_ticks_later() {
    for (spell, at) in [("Zap", KING), ("Meteor", PRINCESS)] {
        let log = intruder().play(10, Blue, spell, at).play(31, Blue, "Poison", KING).start().watch(120);
        assert_eq!(activations(&log), [(10, Red)], "{spell}");
        assert_eq!(first_shot_of_a_king(&log), Some(10 + 80), "{spell}");
    }
}
