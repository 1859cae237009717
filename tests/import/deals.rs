//! Solving for the starting hand and queue.

use super::*;

#[test]
fn every_play_is_in_hand_under_the_deal_that_is_found() {
    let import = import(&log_of("HCAFEHBCGDAH"));
    let blue = &import.sides[0];
    assert_eq!(blue.hand, ["The Log", "Cannon", "Hog Rider", "Skeletons"]);
    assert_eq!(blue.queue, ["Ice Spirit", "Musketeer", "Fireball", "Ice Golem"]);
    assert!(blue.edits.is_empty() && blue.stand_ins.is_empty());
    assert_eq!((import.scenario.plays.len(), refusals(&ENGINE, &import.scenario)), (12, vec![]));
}

#[test]
fn it_says_how_much_the_plays_leave_open() {
    // Only the last four cards can end the queue. Each place before that admits one more card, and one more is taken.
    let blue = &import(&log_of("ABCDEFGH")).sides[0];
    assert_eq!((blue.deals, &blue.surely_in_hand), (4 * 4 * 4 * 4, &vec![name!("Hog Rider")]));
}

#[test]
fn a_card_that_is_never_played_gets_a_stand_in_that_is_reported() {
    let import = import(&log_of("ABCDEFGABC"));
    assert_eq!(import.sides[0].stand_ins, ["Knight"]);
    assert_eq!(import.sides[0].queue[3], "Knight");
    assert!(import.to_string().contains("1 card that is never played"), "{import}");
    assert_eq!((import.sides[1].stand_ins.len(), import.sides[1].deals), (8, 8 * 7 * 6 * 5));
}

#[test]
fn a_given_deck_leaves_no_card_unknown() {
    let mut options = Options::default();
    options.decks[0] = Some(Deck::new(CARDS[..8].iter().rev().copied()));
    let blue = &Import::from_csv(&ENGINE, &log_of("ABCDEFGABC"), &options).unwrap().sides[0];
    assert_eq!((blue.stand_ins.len(), blue.hand[0], blue.queue[3]), (0, name!("Hog Rider"), name!("The Log")));
}

#[test]
fn a_card_that_never_starts_in_the_hand_is_queued() {
    let second = import(&log_of("FIBCDE").replace("Zap", "Mirror"));
    assert_eq!((second.sides[0].queue[0], refusals(&ENGINE, &second.scenario)), (name!("Mirror"), vec![]));
    assert_eq!(import(&log_of("IBCDE").replace("Zap", "Mirror")).sides[0].edits.len(), 1);
}

#[test]
fn a_form_that_any_row_names_is_the_decks() {
    let import = import(&log_of("JBCDEIB").replace("Giant", "knight").replace("Zap", "knight-ev1"));
    assert_eq!((import.sides[0].hand[0], import.sides[0].edits.len()), (name!("Evo Knight"), 0));
    assert_eq!(import.scenario.plays[5].card, "Knight");
}

#[test]
fn an_ability_is_pressed_outside_the_cycle_and_shows_its_card_to_be_a_hero() {
    let import = import("side,time,isAbilily,card_name,x,y\nblue,300,0,knight,9500,9500\nblue,360,1,knight,,\n");
    assert_eq!((import.sides[0].hand[0], import.sides[0].edits.len()), (name!("Hero Knight"), 0));
    assert_eq!(import.scenario.abilities.iter().map(|press| press.tick).collect::<Vec<_>>(), [360]);
    assert!(import.notes[0].contains("Hero Knight"));
}
