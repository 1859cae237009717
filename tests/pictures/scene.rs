//! What a scene shows on the board.

use crowntick_scene::{Figure, Ground, Overlay, Shape};

use super::*;

fn alone(changes: Value) -> Frame {
    frame(json!({"units": [knight(changes)]}))
}

fn circles(stage: &Stage, moment: &Moment) -> Vec<(Spot, f32)> {
    let circle = |shape: &Shape| {
        if let Figure::Circle { centre, radius } = shape.figure { Some((centre, radius)) } else { None }
    };
    stage.scene(moment).shapes.iter().filter_map(circle).collect()
}

#[test]
fn the_seat_is_at_the_bottom_and_a_spot_leads_back_to_its_point() {
    let point = Point::new(3500, 6500);
    for (seat, from_top_left) in [(Team::Blue, Spot::new(3.5, 25.5)), (Team::Red, Spot::new(14.5, 6.5))] {
        let stage = stage(seat);
        assert!((stage.spot(point) - stage.field().min - from_top_left).length() < 0.001);
        assert_eq!(stage.point(stage.spot(point)), Some(point));
        assert_eq!(stage.point(stage.size()), None);
    }
}

#[test]
fn the_unit_under_a_spot_is_the_nearest_that_covers_it() {
    let frame = frame(json!({"units": [knight(json!({})), knight(json!({"id": 2, "x": 6100}))]}));
    let stage = stage(Team::Red);
    let under = |x| stage.unit_at(&frame, stage.spot(Point::new(x, 8500))).map(|unit| unit.0);
    assert_eq!([5700, 5900, 7500].map(under), [Some(1), Some(2), None]);
}

#[test]
fn a_unit_is_drawn_between_its_two_places() {
    let (stage, before) = (stage(Team::Blue), alone(json!({})));
    let after = frame(json!({"tick": 1, "units": [knight(json!({"y": 9500}))]}));
    let mut moment = Moment::new(&after);
    (moment.earlier, moment.progress) = (vec![&before], 0.25);
    let wanted = stage.spot(Point::new(5500, 8750));
    assert!((circles(&stage, &moment)[0].0 - wanted).length() < 0.001);
}

#[test]
fn each_state_of_a_unit_looks_different() {
    let states = [
        json!({}),
        json!({"team": "Red"}),
        json!({"name": "Valkyrie"}),
        json!({"name": "Evo Knight"}),
        json!({"name": "Hero Knight"}),
        json!({"name": "Frost Knight"}),
        json!({"name": "Quibble"}),
        json!({"kind": "building"}),
        json!({"hp": 450}),
        json!({"hp": 200}),
        json!({"shield": 100}),
        json!({"charge": 40}),
        json!({"charge": 100}),
        json!({"flies": true}),
        json!({"facing": [256, 0]}),
        json!({"tags": ["rage"]}),
        json!({"tags": ["stun"]}),
        json!({"tags": ["deploying"]}),
        json!({"tags": ["a mod's buff"]}),
    ];
    let stage = stage(Team::Blue);
    let camera = Camera::cropped(&stage, 20.0, stage.rect(Point::new(4000, 7000), Point::new(7000, 10_000))).unwrap();
    let pictures = states.clone().map(|state| camera.shoot(&stage.scene(&Moment::new(&alone(state)))));
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture), "{} looks like another state", states[index]);
    }
}

#[test]
fn an_area_ends_at_its_true_radius() {
    let area = json!({"team": "Blue", "card": "Poison", "at": [9000, 8000], "radius": 3500});
    let stage = stage(Team::Blue);
    let [with, without] = [json!({"areas": [area]}), json!({})].map(|it| shoot(&stage, &Moment::new(&frame(it))));
    let spots = [12_400, 12_650].map(|x| stage.spot(Point::new(x, 8000)));
    assert_eq!(spots.map(|spot| colour_at(&with, spot) != colour_at(&without, spot)), [true, false]);
}

#[test]
fn a_blast_of_one_tick_shows_for_a_moment_and_fades() {
    let burst = json!({"event": "burst", "team": "Blue", "card": "Zap", "at": [9000, 8000], "radius": 2500});
    let (stage, blast) = (stage(Team::Blue), frame(json!({"tick": 10, "events": [burst]})));
    let shows_at = |tick: u32| {
        let now = frame(json!({"tick": tick}));
        let mut moment = Moment::new(&now);
        moment.earlier = vec![&blast];
        circles(&stage, &moment).iter().any(|&(_, radius)| radius == 2.5)
    };
    assert_eq!([11, 15, 25].map(shows_at), [true, true, false]);
}

#[test]
fn each_overlay_adds_something_of_its_own() {
    let busy = json!({"target": 2, "range": 1200, "sight": 5500, "route": [[5500, 12000]], "push": [80, 0]});
    let cannon = json!({"id": 2, "team": "Red", "kind": "building", "x": 9500, "footprint": 3000});
    let (stage, frame) = (stage(Team::Blue), frame(json!({"units": [knight(busy), knight(cannon)]})));
    let mut seen = vec![shoot(&stage, &Moment::new(&frame))];
    for overlay in Overlay::ALL {
        let mut moment = Moment::new(&frame);
        moment.overlays.toggle(overlay);
        let picture = shoot(&stage, &moment);
        assert!(!seen.contains(&picture), "{overlay:?} shows nothing new");
        seen.push(picture);
    }
}

#[test]
fn the_selected_unit_shows_its_range_from_its_edge_and_a_marked_one_a_ring() {
    let (stage, frame) = (stage(Team::Blue), alone(json!({"range": 1500})));
    let (mut selected, mut marked) = (Moment::new(&frame), Moment::new(&frame));
    (selected.selected, marked.marked) = (Some(UnitId(1)), &[UnitId(1)]);
    let has_range = |moment| circles(&stage, moment).iter().any(|&(_, radius)| radius == 2.0);
    assert_eq!([&selected, &marked].map(has_range), [true, false]);
    assert!(stage.scene(&selected).texts().any(|text| text == "Knight #1"));
    assert!(shoot(&stage, &marked) != shoot(&stage, &Moment::new(&frame)));
}

#[test]
fn only_illegal_ground_is_shaded() {
    let (stage, frame) = (stage(Team::Red), Frame::default());
    let ground = Ground::survey(&Board::new(1000, vec![".".repeat(18); 32]), |at| at.y < 10_000);
    let mut moment = Moment::new(&frame);
    let plain = shoot(&stage, &moment);
    moment.ground = Some(&ground);
    let (shaded, spots) = (shoot(&stage, &moment), [9500, 10_500].map(|y| stage.spot(Point::new(2500, y))));
    assert_eq!(spots.map(|spot| colour_at(&plain, spot) != colour_at(&shaded, spot)), [false, true]);
}

#[test]
fn a_ghost_shows_only_where_it_differs() {
    let (stage, real) = (stage(Team::Blue), alone(json!({})));
    let haunted_by = |ghost: Frame| {
        let mut moment = Moment::new(&real);
        moment.ghost = Some(&ghost);
        stage.scene(&moment)
    };
    let plain = stage.scene(&Moment::new(&real)).shapes;
    assert_eq!(haunted_by(real.clone()).shapes, plain);
    assert!(haunted_by(Frame::default()).shapes.len() > plain.len());
    assert!(haunted_by(alone(json!({"hp": 700}))).texts().any(|text| text == "-200"));
    let arrow = [5500, 8500].map(|x| stage.spot(Point::new(x, 8500)));
    let starts_at = |spot: &Spot| {
        let starts = |shape: &Shape| matches!(&shape.figure, Figure::Lines { spots, .. } if spots[0] == *spot);
        haunted_by(alone(json!({"x": 8500}))).shapes.iter().any(starts)
    };
    assert!(arrow.iter().all(starts_at), "a shaft from the unit, and a head at its ghost");
}

#[test]
fn absurd_figures_are_drawn_without_a_panic() {
    let far = Point::LIMIT;
    let units = [
        knight(json!({"radius": far, "range": far, "sight": far, "hp": i32::MIN, "max_hp": 0, "charge": i32::MAX})),
        knight(json!({"id": 2, "x": -far, "radius": -far, "target": 1, "push": [far, far], "name": ""})),
        knight(json!({"id": 3, "name": "Wall", "kind": "building", "footprint": far, "shield": i32::MAX, "hp": 1})),
        knight(json!({"id": 4, "name": "龍 ".repeat(500), "target": 4, "route": [[far, -far]]})),
    ];
    let frame = frame(json!({"units": units, "elixir": [i32::MAX, i32::MIN], "ticks_left": u32::MAX}));
    let mut moment = Moment::new(&frame);
    moment.overlays = Overlay::ALL.into_iter().collect();
    assert_eq!(shoot(&stage(Team::Blue), &moment).size(), (330, 401));
}
