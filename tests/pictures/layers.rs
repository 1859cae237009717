//! The layers that the window draws, a player's panel, and where labels go.

use crowntick_scene::{Control, Figure, Overlay, Rect, Shape};

use super::*;

fn row_of_knights(changes: &[Value]) -> Frame {
    let units = changes.iter().enumerate().map(|(index, change)| {
        let mut unit = knight(change.clone());
        (unit["id"], unit["x"]) = (json!(index + 1), json!(1500 + 900 * index));
        unit
    });
    frame(json!({"units": Vec::from_iter(units)}))
}

#[test]
fn pieces_share_a_guise_just_when_they_share_a_figure() {
    let frame = row_of_knights(&[
        json!({}),
        json!({"hp": 1, "facing": [256, 0], "range": 9000}),
        json!({"team": "Red"}),
        json!({"name": "Valkyrie"}),
        json!({"kind": "building"}),
        json!({"max_hp": 5000}),
        json!({"radius": 900}),
        json!({"shield": 100}),
        json!({"charge": 40}),
        json!({"charge": 100}),
        json!({"flies": true}),
        json!({"tags": ["rage"]}),
        json!({"tags": ["stun"]}),
    ]);
    let (stage, moment) = (stage(Team::Blue), Moment::new(&frame));
    let layers = stage.layers(&moment);
    let pieces: Vec<_> = layers.buildings.iter().chain(&layers.troops).collect();
    assert_eq!(pieces.len(), frame.units.len());
    for (one, other) in pieces.iter().flat_map(|one| pieces.iter().map(move |other| (one, other))) {
        let is_alike = stage.figure(one) == stage.figure(other);
        assert_eq!(one.guise == other.guise, is_alike, "{} and {}", one.unit.id, other.unit.id);
    }
    // A piece's figure, moved to its place, is what a picture paints.
    let (painted, mut figure) = (stage.scene(&moment).shapes, stage.figure(pieces[0]));
    figure.iter_mut().for_each(|shape| shape.place(pieces[0].at, 1.0));
    let paints =
        |shapes: &[Shape]| Vec::from_iter(shapes.iter().map(|shape| (shape.fill, shape.stroke.map(|it| it.0))));
    assert_eq!(paints(&painted[..figure.len()]), paints(&figure));
}

#[test]
fn a_name_covers_no_unit_and_no_other_name_and_the_selected_one_shows_even_in_a_crowd() {
    let crowd =
        (0..25).map(|index| knight(json!({"id": index + 1, "x": 6500 + index % 5 * 900, "y": 6500 + index / 5 * 900})));
    let (stage, frame) = (stage(Team::Blue), frame(json!({"units": Vec::from_iter(crowd)})));
    let mut moment = Moment::new(&frame);
    (moment.overlays, moment.selected) = ([Overlay::Names].into_iter().collect(), Some(UnitId(13)));
    let mut taken: Vec<_> =
        frame.units.iter().map(|unit| Rect::around(stage.spot(unit.position()), 1.0, 1.0)).collect();
    let mut names = Vec::new();
    for shape in stage.layers(&moment).labels {
        let Figure::Text { text, at, size, .. } = shape.figure else { continue };
        let place = Rect::around(at, stage.theme().text_width(&text, size), size * 0.9);
        let covers = |other: &Rect| {
            Rect::around(other.centre(), other.size().x + place.size().x, other.size().y + place.size().y).contains(at)
        };
        assert!(!taken.iter().any(covers), "{text}");
        taken.push(place);
        names.push(text);
    }
    assert!(names.len() > 6 && names[0] == "Knight #13", "{names:?}");
}

#[test]
fn a_player_s_panel_does_not_depend_on_the_other_hand_or_elixir() {
    let dealt = |red: &str, elixir: i32| {
        let hand = |card: &str| json!({"slots": [{"name": card, "cost": 3}], "next": {"name": card, "cost": 2}});
        frame(json!({"elixir": [5000, elixir], "hands": [hand("Knight"), hand(red)]}))
    };
    let board = Board::new(1000, vec![".".repeat(18); 32]);
    let stage = Stage::new(pictures::theme(), &board, Team::Blue, Panel::Player);
    let [one, other] = [dealt("Giant", 1000), dealt("Zap", 9000)].map(|frame| stage.scene(&Moment::new(&frame)));
    assert_eq!(one.shapes, other.shapes);
    assert!(matches!(one.controls[..], [(_, Control::Slot { team: Team::Blue, .. })]));
    assert!((1.6..16.0 / 9.0).contains(&(stage.size().x / stage.size().y)), "it fills a wide screen");
}

#[test]
fn a_ring_and_a_line_put_down_the_ink_of_their_area() {
    let stage = Stage::blank(pictures::theme(), Spot::new(10.0, 10.0));
    let (camera, blank) = (Camera::new(&stage, 20.0).unwrap(), f32::from(stage.theme().background().0[0]));
    let bend = [(1.0, 1.0), (4.0, 5.0), (4.0, 9.0)].map(|(x, y)| Spot::new(x, y));
    let (ring, pi) = (Shape::circle(Spot::new(5.03, 4.9), 3.0), std::f32::consts::PI);
    for (shape, length, width) in
        [(ring.clone(), 6.0 * pi, 0.2), (ring, 6.0 * pi, 0.02), (Shape::line(bend), 9.0 + 0.05 * pi, 0.2)]
    {
        let mut scene = stage.bare();
        scene.shapes.push(shape.stroke(Colour::WHITE, width));
        let ink: f32 =
            camera.shoot(&scene).rgba().iter().step_by(4).map(|&red| (f32::from(red) - blank) / (255.0 - blank)).sum();
        assert!((ink / 400.0 / (length * width) - 1.0).abs() < 0.03, "{ink} pixels for {length} by {width}");
    }
}
