//! Shows the battle of the app's own world, in an app that is not the window.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use crowntick_core::frame::Frame;
use crowntick_core::prelude::{ActiveGame, Clock, Team};
use crowntick_scene::{Moment, Panel, Stage, Theme};

use super::{Board, in_world};

/// The pixels to a tile until a camera tells.
const USUAL_SCALE: f32 = 32.0;

#[derive(Resource)]
struct Follower {
    theme: Arc<Theme>,
    bottom: Team,
    panel: Panel,
    stage: Option<(crowntick_core::frame::Board, Stage)>,
    /// The frames of the last ticks, oldest first.
    frames: VecDeque<Frame>,
    is_ticking: bool,
}

/// The camera that the plugin has added, and so keeps on the board.
#[derive(Component)]
struct OwnCamera;

pub(super) fn arrange(app: &mut App, theme: Arc<Theme>, bottom: Team, panel: Panel) {
    app.insert_resource(Follower { theme, bottom, panel, stage: None, frames: VecDeque::new(), is_ticking: false })
        .add_systems(PostStartup, add_camera)
        .add_systems(FixedPostUpdate, take_frame)
        .add_systems(RunFixedMainLoop, show.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
}

fn add_camera(cameras: Query<(), With<Camera2d>>, mut commands: Commands) {
    if cameras.is_empty() {
        commands.spawn((super::camera(), OwnCamera));
    }
}

fn take_frame(world: &mut World) {
    let Some(game) = world.get_resource::<ActiveGame>().map(|game| game.0) else { return };
    let frame = Frame::of(world);
    world.resource_scope(|world, follower: Mut<Follower>| {
        let follower = follower.into_inner();
        let last = follower.frames.back().map(|last| last.tick);
        follower.is_ticking = last.is_some_and(|last| last + 1 == frame.tick);
        if last == Some(frame.tick) {
            follower.frames.pop_back();
        } else if !follower.is_ticking {
            // Another battle has started.
            follower.frames.clear();
            let board = game.board(world);
            if follower.stage.as_ref().is_none_or(|(old, _)| *old != board) {
                let stage = Stage::new(follower.theme.clone(), &board, follower.bottom, follower.panel);
                fit_camera(world, &stage);
                follower.stage = Some((board, stage));
            }
        }
        follower.frames.drain(..follower.frames.len().saturating_sub(Moment::MEMORY));
        follower.frames.push_back(frame);
    });
}

fn fit_camera(world: &mut World, stage: &Stage) {
    let mut cameras = world.query_filtered::<(&mut Transform, &mut Projection), With<OwnCamera>>();
    for (mut transform, mut projection) in cameras.iter_mut(world) {
        let scaling_mode = ScalingMode::AutoMin { min_width: stage.size().x, min_height: stage.size().y };
        *projection = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }.into();
        transform.translation = in_world(stage, stage.size() * 0.5).extend(0.0);
    }
}

fn show(world: &mut World, cameras: &mut QueryState<(&Camera, &Projection), With<Camera2d>>) {
    let shown = world.resource::<Follower>().frames.back().map(|frame| frame.tick);
    if world.get_resource::<Clock>().map(|clock| clock.tick) != shown {
        take_frame(world);
    }
    let scales = cameras.iter(world).filter_map(|(camera, projection)| match projection {
        Projection::Orthographic(lens) => Some(camera.physical_viewport_size()?.y as f32 / lens.area.height()),
        _ => None,
    });
    let scale = scales.reduce(f32::max).unwrap_or(USUAL_SCALE);
    world.resource_scope(|world, follower: Mut<Follower>| {
        let (Some((_, stage)), Some(frame)) = (&follower.stage, follower.frames.back()) else { return };
        let (board, mut moment) = (world.resource::<Board>(), Moment::new(frame));
        (moment.overlays, moment.selected) = (board.overlays, board.selected);
        moment.earlier = follower.frames.range(..follower.frames.len() - 1).collect();
        if follower.is_ticking {
            moment.progress = world.resource::<Time<Fixed>>().overstep_fraction();
        }
        super::show(world, stage, &moment, scale);
    });
}
