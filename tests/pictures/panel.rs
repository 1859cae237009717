//! The panel beside the board.

use crowntick_scene::{Control, Figure};

use super::*;

fn card(name: &str) -> Value {
    json!({"name": name, "cost": 3})
}

fn dealt() -> Frame {
    let blue = json!({
        "slots": [card("Knight"), null, card("Zap"), card("A card whose name goes on and on and on")],
        "next": card("Golem"),
        "abilities": [{"card": "Monk", "cost": 1, "ready": true}],
    });
    let red = json!({"slots": [card("Giant")], "next": card("Rage")});
    frame(json!({"tick": 77, "ticks_left": 1801, "elixir": [7999, 0], "period": "overtime", "hands": [blue, red]}))
}

#[test]
fn it_shows_the_clock_the_elixir_and_the_cards() {
    let scene = stage(Team::Blue).scene(&Moment::new(&dealt()));
    for wanted in ["0:03", "played, 91 s left", "overtime  ·  tick 77", "7", "Knight", "Zap", "Giant", "Rage"] {
        assert!(scene.texts().any(|text| text == wanted), "{wanted}");
    }
    let ended = stage(Team::Blue).scene(&Moment::new(&frame(json!({"over": true, "winner": "Red"}))));
    assert!(ended.texts().any(|text| text == "Red wins"));
}

#[test]
fn cards_and_abilities_can_be_pressed_and_the_seat_has_the_lower_ones() {
    for seat in Team::BOTH {
        let (stage, blue) = (stage(seat), Team::Blue);
        let scene = stage.scene(&Moment::new(&dealt()));
        let place = |wanted| scene.controls.iter().find(|(_, control)| *control == wanted).unwrap().0.centre();
        let zap = Control::Slot { team: blue, slot: 2, card: "Zap".into() };
        for control in [zap, Control::Ability { team: blue, card: "Monk".into() }] {
            assert_eq!(scene.control_at(place(control)), Some(control));
            assert_eq!(place(control).y > stage.size().y / 2.0, seat == blue);
        }
        assert_eq!((scene.controls.len(), scene.control_at(stage.field().centre())), (5, None));
    }
}

#[test]
fn a_long_name_is_cut_to_its_card() {
    let stage = stage(Team::Blue);
    let scene = stage.scene(&Moment::new(&dealt()));
    let width = scene.shapes.iter().find_map(|shape| match &shape.figure {
        Figure::Text { text, size, .. } if text.ends_with('…') => Some(stage.theme().text_width(text, *size)),
        _ => None,
    });
    assert!(width.unwrap() < scene.controls[0].0.size().x);
}

#[test]
fn a_raid_shows_its_figures_and_what_is_left_of_the_army() {
    let hands = json!([{"slots": [{"name": "Barbarian", "cost": 0, "left": 17}]}, {}]);
    let raid = frame(json!({"figures": [["destruction", 42], ["stars", 1], ["gold", 950]], "hands": hands}));
    let scene = stage(Team::Blue).scene(&Moment::new(&raid));
    let texts: Vec<_> = scene.texts().skip(3).collect();
    assert_eq!(texts, ["destruction", "42%", "gold", "950", "Barbarian", "17"]);
}
