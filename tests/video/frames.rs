//! What one picture shows.

use super::*;

fn read(desk: &Desk, screen: &Screen, flags: &str) -> Value {
    desk.write("shot.png", screen.draw((400, 760), (0.0, 0.0), 400.0).to_png());
    desk.json(&format!("read shot.png --art art --frames{flags}")).remove(0)
}

#[test]
fn a_players_view_is_found_wherever_it_is_in_the_picture() {
    let (desk, screen) = (desk(), Screen { towers: [2786, 0, 914, 3052], ..screen() });
    for (size, at, width) in [((400, 760), (0.0, 0.0), 400.0), ((1000, 700), (517.0, 23.0), 340.0)] {
        desk.write("shot.png", screen.draw(size, at, width).to_png());
        let line = &desk.json("read shot.png --art art --frames")[0];
        assert_eq!((&line["frame"], &line["layout"], &line["timer"]), (&json!(0), &json!("player"), &json!("2:48")));
        assert_eq!(line["hand"], json!({"blue": ["hog-rider", "musketeer", "cannon", "ice-golem"]}));
        assert_eq!((&line["elixir"], &line["next"]), (&json!({"blue": 7}), &json!({"blue": "ice-spirit"})));
        let towers = ["blue_left", "blue_right", "red_left", "red_right", "red_king"].map(|it| &line["towers"][it]);
        assert_eq!(json!(towers), json!([2786, 0, 914, 3052, null]));
    }
}

#[test]
fn a_spectators_view_has_both_hands_with_greyed_chosen_and_empty_slots() {
    let blue = [("~fireball", 4), EMPTY, ("^archers-ev1", 3), DECK[5]];
    let red = [("^the-log", 2), ("~cannon", 3), DECK[4], EMPTY];
    let screen = Screen { hands: vec![(blue, 0), (red, 10)], timer: "1:09".into(), is_overtime: true, ..screen() };
    let line = read(&desk(), &screen, "");
    let hands = json!({"blue": ["fireball", "empty", "archers-ev1", "skeletons"], "red": ["the-log", "cannon", "ice-spirit", "empty"]});
    assert_eq!((&line["layout"], &line["hand"]), (&json!("spectator"), &hands));
    assert_eq!(line["grey"], json!({"blue": [true, false, false, false], "red": [false, true, false, false]}));
    assert_eq!(json!([line["elixir"], line["timer"], line["overtime"]]), json!([{"blue": 0, "red": 10}, "1:09", true]));
}

#[test]
fn a_card_with_no_portrait_is_unknown_until_the_deck_names_it() {
    let (desk, mut screen) = (desk(), screen());
    screen.hands[0].0[1] = ("giant", 5);
    assert_eq!(read(&desk, &screen, "")["hand"]["blue"][1], "unknown");
    let line = read(&desk, &screen, " --blue hog,giant,cannon,ice-golem,ice-spirit,skeletons,fireball,log");
    assert_eq!(
        (&line["hand"]["blue"][1], &line["guessed"]["blue"]),
        (&json!("giant"), &json!([false, true, false, false]))
    );
}

#[test]
fn a_glowing_card_with_no_portrait_is_the_hero_of_the_decks_card_of_its_cost() {
    let (desk, mut screen) = (desk(), screen());
    screen.hands[0].0[1] = ("*in splendour", 4);
    assert_eq!(read(&desk, &screen, " --blue hog-cycle")["hand"]["blue"][1], "musketeer-hero");
    screen.hands[0].0[1] = ("in splendour", 4);
    assert_eq!(read(&desk, &screen, " --blue hog-cycle")["hand"]["blue"][1], "unknown");
}

#[test]
fn a_picture_is_reported_in_words_and_shown_with_its_readings() {
    let (desk, picture) = (desk(), screen().draw(SIZE, (0.0, 0.0), 300.0));
    desk.write("shot.png", picture.to_png());
    desk.write("art/notes.txt", "");
    let (report, warnings) = desk.exits(0, "read shot.png --art art --show shown.png");
    assert!(report.contains("2:48 left") && report.contains("hog-rider, musketeer, cannon, ice-golem"), "{report}");
    assert!(warnings.contains("not used: notes.txt"), "{warnings}");
    let shown = crowntick::pictures::Picture::from_png(&std::fs::read(desk.path("shown.png")).unwrap()).unwrap();
    assert!(shown.size() == SIZE && shown != picture && shown.pixel(2, 300) == picture.pixel(2, 300));
}
