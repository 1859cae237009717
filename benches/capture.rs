//! Drawing one capture frame of 100 units, which must take under 20 ms.

use std::hint::black_box;

use criterion::Criterion;
use crowntick::pictures::{self, Camera, Moment, Overlay, Panel, Stage};
use crowntick::prelude::*;

const UNITS: usize = 100;
/// `capture`'s default, in pixels to a tile.
const SCALE: f32 = 32.0;

/// Two crowds that have just met, cut down to exactly [`UNITS`] units.
fn crowded_fight() -> (Battle, Frame) {
    let cards = ["Knight", "Giant", "Musketeer", "Baby Dragon", "Valkyrie", "Prince", "Wizard", "Dark Prince"];
    let place = |index: usize| {
        let (team, y) = [("Blue", 14_000 - index / 32 * 1000), ("Red", 18_000 + index / 32 * 1000)][index % 2];
        format!(
            "(team: {team}, card: {:?}, at: ({}, {y})),",
            cards[index / 2 % cards.len()],
            1500 + index / 2 % 16 * 1000
        )
    };
    let (side, units) = (format!("(deck: {cards:?})"), (0..UNITS + 20).map(place).collect::<String>());
    let scenario =
        Scenario::from_ron(&format!("(blue: {side}, red: {side}, units: [{units}])")).expect("a valid scenario");
    let mut battle = Battle::new(&Engine::new(), &scenario).expect("a valid scenario");
    battle.run_to(30);
    let mut frame = battle.frame();
    frame.units.truncate(UNITS);
    assert_eq!(frame.units.len(), UNITS);
    (battle, frame)
}

fn main() {
    let (battle, frame) = crowded_fight();
    let stage = Stage::new(pictures::theme(), &battle.board(), Team::Blue, Panel::Beside);
    let camera = Camera::new(&stage, SCALE).expect("the picture fits");
    let (plain, mut overlaid) = (Moment::new(&frame), Moment::new(&frame));
    overlaid.overlays = Overlay::ALL.into_iter().collect();

    let mut criterion = Criterion::default().configure_from_args();
    for (name, moment) in [("capture/100 units", &plain), ("capture/100 units, every overlay", &overlaid)] {
        criterion.bench_function(name, |bencher| bencher.iter(|| camera.shoot(&stage.scene(black_box(moment)))));
    }
    criterion
        .bench_function("capture/100 units, shapes only", |bencher| bencher.iter(|| stage.scene(black_box(&plain))));
    criterion.final_summary();
}
