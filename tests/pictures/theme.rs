//! The built-in theme, and files laid over it.

use super::*;

#[test]
fn every_built_in_card_has_a_look_of_its_own() {
    let (engine, theme) = (Engine::new(), pictures::theme());
    let names: Vec<_> = engine.cards().map(|(definition, _)| definition.name()).collect();
    let plain: Vec<_> = names.iter().filter(|&&name| !theme.has_look(name)).collect();
    assert!(plain.is_empty(), "add these to assets/theme/looks.ron: {plain:?}");
    assert!(names.len() > 100 && !theme.has_look("Frost Knight".into()));
}

#[test]
fn a_file_adds_looks_and_changes_colours() {
    let text = r##"(
        colours: {"background": "#010203"},
        emblems: {"blob": [Dot("tint", 12, 12, 8)]},
        looks: {"Quibble": (["blob"], "#ff00aa")},
    )"##;
    let studio = Studio::new();
    let theme = pictures::theme_with(&[studio.write("mine.ron", text)]).unwrap();
    let stage = Stage::new(theme, &Board::new(1000, vec![".".repeat(12); 12]), Team::Blue, Panel::None);
    let picture = shoot(&stage, &Moment::new(&frame(json!({"units": [knight(json!({"name": "Evo quibbles"}))]}))));
    assert_eq!(colour_at(&picture, stage.spot(Point::new(5500, 8500))), Colour::rgb(0xff, 0, 0xaa));
    assert_eq!(picture.pixel(0, 0), Some(Colour::rgb(1, 2, 3)));
}

#[test]
fn a_bad_theme_is_refused_with_its_place_and_cause() {
    let studio = Studio::new();
    for (entry, cause) in [
        (r#"colours: {"grass": "green"}"#, "not a colour"),
        (r#"looks: {"Knight": (["swrd"], "steel")}"#, "sword"),
        (r#"emblems: {"x": [Fill("tint", "M 1 banana")]}"#, "not an SVG path"),
        (r#"emblems: {"x": [Fill("tint", "M0 0L9e9 0Z")]}"#, "outside its grid"),
        ("colors: {}", "colors"),
    ] {
        studio.write("mine.ron", format!("(\n{entry},\n)"));
        let message = studio.exits(2, "capture fight.ron --tick 0 --theme mine.ron --out a.png");
        assert!(message.contains("mine.ron:2") && message.contains(cause), "{message}");
    }
}
