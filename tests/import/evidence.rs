//! Logs that say what was seen of the hand and the elixir.

use super::*;

/// Blue's rows, each as `tick card hand elixir confidence`, with letters for cards and `-` for an empty cell.
fn log(rows: &[&str]) -> String {
    let row = |row: &&str| {
        let cells: Vec<_> = row.split(' ').chain(["-"; 2]).map(|cell| cell.trim_start_matches('-')).collect();
        let names = |cell: &str| cell.bytes().map(|it| CARDS[usize::from(it - b'A')]).collect::<Vec<_>>().join("/");
        let place = if cells[1].is_empty() { "," } else { "3500,9500" };
        format!("blue,{},{},{place},{},{},{}\n", cells[0], names(cells[1]), names(cells[2]), cells[3], cells[4])
    };
    rows.iter().map(row).fold("side,time,card,x,y,Hand seen,elixir_seen,confidence\n".to_owned(), |log, row| log + &row)
}

fn edits(rows: &[&str]) -> Vec<String> {
    let import = import(&log(rows));
    assert_eq!(refusals(&ENGINE, &import.scenario), [""; 0], "{import}");
    import.sides[0].edits.iter().map(ToString::to_string).collect()
}

#[test]
fn the_hands_show_a_missed_play_that_leaves_a_legal_cycle() {
    assert_eq!(edits(&["300 A ABCD", "700 C CDEF", "900 - DEFG"]), ["insert Musketeer before line 3"]);
}

#[test]
fn a_play_is_removed_if_its_card_stays_in_the_hand() {
    assert_eq!(edits(&["300 A ABCD", "500 B BCDE", "700 C BCDE", "900 - BDEF"]), ["remove Musketeer on line 3"]);
}

#[test]
fn one_misread_card_in_a_hand_changes_nothing() {
    assert_eq!(edits(&["300 A ABCD", "500 B BCDA", "700 C CDEF", "900 - DEFG"]), [""; 0]);
}

#[test]
fn a_misnamed_play_keeps_its_time_and_place() {
    let import = import(&log(&["300 A ABCD", "500 J BCDE", "700 C CDEF", "900 D DEFG", "950 - EFGH"]));
    let play = &import.scenario.plays[1];
    assert_eq!((play.tick, play.card, play.at), (500, name!("Musketeer"), Point::new(3500, 9500)));
}

#[test]
fn of_two_plays_that_clash_the_less_sure_is_removed() {
    assert_eq!(edits(&["300 A - - 0.9", "900 A - - 0.2"]), ["remove Hog Rider on line 3"]);
    assert_eq!(edits(&["300 A - - 20%", "900 A - - 0.9"]), ["remove Hog Rider on line 2"]);
}

#[test]
fn the_elixir_tells_which_of_two_plays_was_paid_for() {
    assert_eq!(edits(&["300 A - 10", "310 - - 6", "900 A - 10", "910 - - 10"]), ["remove Hog Rider on line 4"]);
    assert_eq!(edits(&["300 A - 10", "310 - - 10", "900 A - 10", "910 - - 6"]), ["remove Hog Rider on line 2"]);
}

#[test]
fn the_hands_give_the_deal_and_the_cards_that_are_never_played() {
    let import = import(&log(&["300 D ABCD", "500 C ABCH", "700 B ABGH", "900 A AFGH", "990 - EFGH"]));
    let blue = &import.sides[0];
    assert_eq!((blue.deals, blue.stand_ins.len()), (1, 0));
    assert_eq!(blue.queue, ["The Log", "Fireball", "Skeletons", "Ice Spirit"].map(Name::new));
}

#[test]
fn a_play_that_comes_too_soon_waits_for_its_elixir_and_that_is_said() {
    let import = import(&log(&["100 A ABCD", "101 B BCDE", "400 - CDEF"]));
    // From 6 at the start, the eighth elixir has come after 112 ticks.
    assert_eq!(import.scenario.plays.iter().map(|play| play.tick).collect::<Vec<_>>(), [100, 112]);
    assert!(import.to_string().contains("Musketeer from tick 101 to 112"), "{import}");
}

#[test]
fn bad_evidence_is_refused_with_its_line() {
    for (row, cause) in [("300 A ABCDE", "at most 4"), ("300 A - 11", "elixir `11`"), ("300 A - - 90", "0 to 1")] {
        assert_refused(&log(&[row]), &Options::default(), &["log:2", cause]);
    }
    assert_refused(&log(&["300 - -"]), &Options::default(), &["names no card"]);
}
