//! The mechanic on the board: a ring that fills while a unit rests, and turns green when it heals.
//!
//! `cargo run --features viewer -- view --sandbox` shows it in Crowntick's window, and
//! `cargo run --features viewer -- own-app` in a Bevy app of our own.

use std::f32::consts::TAU;
use std::process::ExitCode;

use crowntick::board::bevy::color::palettes::css::{LIME, WHITE};
use crowntick::board::bevy::prelude::{DefaultPlugins, Fixed, Gizmos, Time};
use crowntick::board::{Board, BoardPlugin};
use crowntick::prelude::*;

use crate::{CARDS, Regeneration, Rested, plugin};

/// An ordinary Bevy system. It reads the battle's entities, and asks the board where each is drawn.
pub fn draw_rest(board: Res<Board>, units: Query<(&UnitId, &Regeneration, &Rested)>, mut gizmos: Gizmos) {
    for (&id, regeneration, rested) in &units {
        let Some(place) = board.unit(id) else { continue };
        let share = (rested.0 as f32 / regeneration.after.ticks().max(1) as f32).min(1.0);
        gizmos.arc_2d(place, -TAU * share, 1.0, if share < 1.0 { WHITE } else { LIME });
    }
}

pub fn own_app() -> ExitCode {
    let fight = r#"(
        blue: (deck: "giant-princes", bot: "scripted"),
        red: (deck: "hog-cycle", bot: "scripted"),
        units: [(team: Blue, card: "Troll", at: (3500, 4000), hitpoints: 400)],
    )"#;
    let engine = Engine::builder().plugin(plugin).mod_text("troll.ron", CARDS).build().expect("the mod is sound");
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, BattlePlugin::new(&engine), BoardPlugin::default()));
    app.insert_resource(Time::<Fixed>::from_hz(20.0));
    BattlePlugin::start(app.world_mut(), &Scenario::from_ron(fight).expect("it is valid")).expect("it is valid");
    if app.run().is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
