//! Logs as replay sites give them: either way up, and with presses that name no card.

use super::*;

fn log(rows: &str) -> String {
    format!("side,time,ability,card,x,y\n{}\n", rows.replace(" / ", "\n"))
}

/// The tick and card of each press.
fn presses(import: &Import) -> Vec<(u32, &str)> {
    import.scenario.abilities.iter().map(|press| (press.tick, press.card.as_str())).collect()
}

#[test]
fn a_scrapers_headings_and_spaced_quotes_are_read() {
    let rows = LOG.lines().skip(1).map(|row| format!("#2PP,9.9,{row},1,1\n")).collect::<String>();
    let scraped =
        format!("replay_tag,seconds,attr_s,tick,attr_ability,attr_card,x_units,y_units,tile_x,tile_y\n{rows}");
    let quoted = LOG.lines().map(|row| format!(" \"{}\"\n", row.replace(',', "\",  \""))).collect();
    for variant in [scraped, quoted, format!("{LOG}# blue,1500,0,Zap,500,500\n")] {
        assert_eq!(import(&variant).scenario.to_ron(), import(LOG).scenario.to_ron(), "{variant}");
    }
}

#[test]
fn a_log_with_blue_at_the_top_is_turned_round() {
    let turned = import(&log("blue,200,0,knight,3500,22500 / red,260,0,cannon,8500,9500 / blue,500,0,miner,2500,8500"));
    let places: Vec<_> = turned.scenario.plays.iter().map(|play| (play.at.x, play.at.y)).collect();
    assert_eq!(places, [(14_500, 9500), (9500, 22_500), (15_500, 23_500)]);
    assert!(turned.to_string().contains("turned round") && refusals(&ENGINE, &turned.scenario).is_empty());
}

#[test]
fn cards_that_may_go_anywhere_do_not_turn_a_log() {
    let kept =
        import(&log("blue,200,0,miner,3500,23500 / blue,400,0,goblin-drill,14500,22500 / red,500,0,zap,3500,9500"));
    assert_eq!((kept.scenario.plays[0].at, kept.notes.len()), (Point::new(3500, 23_500), 0));
}

#[test]
fn sides_that_play_from_one_end_are_refused() {
    let both = log_of("ABC") + &log_of("ABC").replace("blue", "red");
    assert_refused(&both, &Options::default(), &["log:6:1", "the same end"]);
}

#[test]
fn an_unnamed_press_goes_to_the_one_card_that_can_take_it() {
    for blank in ["_invalid", "", "unknown"] {
        let found =
            import(&log(&format!("blue,200,0,monk,3500,9500 / blue,300,0,knight,500,9500 / blue,330,1,{blank},,")));
        assert_eq!(presses(&found), [(330, "Monk")]);
        assert!(found.notes[0].contains("Line 4") && !found.notes[0].contains("guess"), "{found}");
    }
}

#[test]
fn an_unnamed_press_can_show_that_a_card_is_a_hero() {
    let found = import(&log("blue,200,0,knight,3500,9500 / blue,300,0,cannon,8500,9500 / blue,330,1,_invalid,,"));
    assert_eq!((presses(&found), found.sides[0].hand[0].as_str()), (vec![(330, "Knight")], "Hero Knight"));
}

#[test]
fn a_guess_between_cards_is_reported() {
    let rows =
        "blue,200,0,monk,3500,9500 / blue,400,0,knight-hero,500,9500 / blue,500,1,_invalid,, / blue,600,1,_invalid,,";
    let found = import(&log(rows));
    assert_eq!(presses(&found), [(500, "Knight"), (600, "Monk")]);
    assert!(found.notes[0].contains("a guess, since Monk could"), "{found}");
}

#[test]
fn a_given_deck_says_which_cards_have_abilities() {
    let mut options = Options::default();
    options.decks[0] = Some("Hero Giant, Knight, Zap, Cannon, Bats, Arrows, Minions, Hog Rider".parse().unwrap());
    let rows =
        "blue,150,1,_invalid,, / blue,200,0,giant,3500,9500 / blue,400,0,knight,500,9500 / blue,500,1,_invalid,,";
    let found = Import::from_csv(&ENGINE, &log(rows), &options).unwrap();
    assert_eq!(presses(&found), [(500, "Giant")]);
    assert!(found.notes[0].contains("Line 2") && found.notes[0].contains("left out"), "{found}");
}
