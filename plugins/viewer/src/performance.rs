//! The performance overlay.

use bevy::diagnostic::{EntityCountDiagnosticsPlugin, FrameTimeDiagnosticsPlugin};
use bevy::prelude::*;
use bevy_perf_ui::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((FrameTimeDiagnosticsPlugin::default(), EntityCountDiagnosticsPlugin::default(), PerfUiPlugin));
}

pub(crate) fn toggle(world: &mut World) {
    if let Ok(overlay) = world.query_filtered::<Entity, With<PerfUiRoot>>().single(world) {
        world.despawn(overlay);
        return;
    }
    let root = PerfUiRoot {
        background_color: Color::BLACK,
        inner_background_color_highlight: Color::NONE,
        margin: 96.0,
        padding: 8.0,
        values_col_width: 90.0,
        position: PerfUiPosition::BottomRight,
        ..default()
    };
    let frames = (PerfUiEntryFPS::default(), PerfUiEntryFrameTime::default(), PerfUiEntryFrameTimeWorst::default());
    world.spawn((root, frames, PerfUiEntryEntityCount::default(), PerfUiEntryFixedTimeStep::default()));
}
