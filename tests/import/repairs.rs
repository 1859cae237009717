//! Missed and false plays.

use crowntick::import::Edit;

use super::*;

fn edits(import: &Import) -> Vec<String> {
    import.sides[0].edits.iter().map(Edit::to_string).collect()
}

#[test]
fn a_false_play_of_a_ninth_card_is_removed() {
    let import = import(&log_of("ABCDEFGHJABCDEFGH"));
    assert_eq!(edits(&import), ["remove Giant on line 10"]);
    assert_eq!(import.sides[0].equal_repairs, 0);
    assert!(!import.to_string().contains("equally good"));
}

#[test]
fn one_missed_play_is_inserted_where_removals_would_take_several() {
    let import = import(&log_of("ABCDEABCDABCDE"));
    assert_eq!(edits(&import), ["insert Ice Spirit before line 11"]);
    assert_eq!((import.scenario.plays.len(), refusals(&sturdy(), &import.scenario)), (15, vec![]));
}

#[test]
fn a_missed_play_may_be_of_a_card_that_was_never_seen() {
    let import = import(&log_of("ABCDABCD"));
    assert_eq!(edits(&import), ["insert Knight before line 6"]);
    assert!(import.sides[0].stand_ins.contains(&name!("Knight")));
}

#[test]
fn equally_good_repairs_are_counted_and_named_in_the_report_and_the_file() {
    let import = import(&log_of("ABCCDE"));
    let blue = &import.sides[0];
    let mut both = [blue.edits[0].to_string(), blue.alternatives[0][0].to_string()];
    both.sort();
    assert_eq!((blue.equal_repairs, both.join(", ")), (1, "remove Cannon on line 4, remove Cannon on line 5".into()));
    for text in [import.to_string(), import.to_ron()] {
        assert!(
            ["1 other repair is equally good", "line 4", "line 5"].iter().all(|part| text.contains(part)),
            "{text}"
        );
    }
}

#[test]
fn of_equally_short_repairs_the_one_that_can_be_paid_for_is_chosen() {
    let log = "side,time,card,x,y\nblue,100,Giant,9500,9500\nblue,110,Prince,9500,9500\nblue,400,Prince,9500,9500\n";
    assert_eq!(edits(&import(log)), ["remove Prince on line 3"]);
    let log = "side,time,card,x,y\nblue,300,Prince,9500,9500\nblue,900,Prince,9500,9500\nblue,910,Golem,9500,9500\n";
    assert_eq!(edits(&import(log)), ["remove Prince on line 3"]);
}

#[test]
fn a_play_outside_a_given_deck_is_removed() {
    let mut options = Options::default();
    options.decks[0] = Some(Deck::new(CARDS[..8].iter().copied()));
    assert_eq!(edits(&Import::from_csv(&ENGINE, &log_of("ABJC"), &options).unwrap()), ["remove Giant on line 4"]);
}

#[test]
fn two_commands_on_one_tick_are_parted_and_that_is_said() {
    let import = import("side,time,card,x,y\nblue,400,Knight,9500,9500\nblue,400,Zap,9500,9500\n");
    assert_eq!(import.scenario.plays.iter().map(|play| play.tick).collect::<Vec<_>>(), [400, 401]);
    assert!(import.notes[0].contains("Zap moves from tick 400 to 401"));
}

#[test]
fn a_log_that_is_nothing_like_a_cycle_is_refused() {
    let log =
        (400..440).fold("side,time,card,x,y\n".to_owned(), |log, tick| log + &format!("red,{tick},Zap,9500,9500\n"));
    assert_refused(&log, &Options::default(), &["Red", "30 edits", "--red"]);
}

/// Whether some deal of eight cards has each of these in the hand, by the rule itself.
fn fits(letters: &[u8]) -> bool {
    let cards: std::collections::BTreeSet<_> = letters.iter().collect();
    cards.len() <= 8
        && (0..letters.len()).all(|index| !letters[index.saturating_sub(4)..index].contains(&letters[index]))
}

/// Whether at most so many edits make it fit, by trying them all.
fn is_repairable(letters: &[u8], edits: usize) -> bool {
    let with = |head: &[u8], middle: &[u8], tail: &[u8]| is_repairable(&[head, middle, tail].concat(), edits - 1);
    fits(letters)
        || (0..letters.len() * edits.min(1))
            .map(|index| letters.split_at(index))
            .any(|(head, tail)| with(head, &[], &tail[1..]) || (b'A'..=b'J').any(|card| with(head, &[card], tail)))
}

#[test]
fn no_shorter_repair_exists_than_the_one_found() {
    let (mut chance, mut lengths) = (Chance::new(3), Vec::new());
    for _ in 0..60 {
        let letters: Vec<_> = (0..12).map(|_| b'A' + chance.below(Team::Blue, 10) as u8).collect();
        let import = import(&log_of(std::str::from_utf8(&letters).unwrap()));
        let length = import.sides[0].edits.len();
        let mut seen = Vec::new();
        let repaired = import.scenario.plays.iter().map(|play| {
            seen.push(play.card);
            seen.iter().position(|&card| card == play.card).unwrap() as u8
        });
        assert!(fits(&repaired.collect::<Vec<_>>()), "{import}");
        if (1..=3).contains(&length) {
            assert!(!is_repairable(&letters, length - 1), "{import}");
            lengths.push(length);
        }
    }
    assert!((1..=3).all(|length| lengths.contains(&length)));
}
