//! Closing the window, at a person's wish or after a time, with its last picture.

use std::io::Cursor;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use bevy::diagnostic::FrameCount;
use bevy::image::ImageFormat;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::WindowCloseRequested;
use crowntick_core::data::Fault;
use crowntick_probe::Debugger;

use crate::desk::Desk;

/// The frames that the fonts, the layout and the shaders need before a picture is whole.
const WARM_UP: u32 = 12;

/// What outlives the window: its last picture as a PNG, and its debugger with its desk.
type Remains = (Option<Vec<u8>>, Option<(Debugger, Desk)>);

#[derive(Resource)]
struct Closing {
    lifetime: Option<Duration>,
    wants_shot: bool,
    opened: Option<Instant>,
    asked: bool,
    /// Whether the last picture is on its way.
    waiting: bool,
    shot: Option<Vec<u8>>,
    sender: Sender<Remains>,
}

pub(crate) fn arrange(app: &mut App, lifetime: Option<Duration>, wants_shot: bool) -> Receiver<Remains> {
    let (sender, receiver) = mpsc::channel();
    app.insert_resource(Closing {
        lifetime,
        wants_shot,
        opened: None,
        asked: false,
        waiting: false,
        shot: None,
        sender,
    })
    .add_systems(Update, close_when_due)
    .add_systems(Last, hand_back.run_if(on_message::<AppExit>));
    receiver
}

pub(crate) fn collect(closed: &Receiver<Remains>) -> Result<Remains, Fault> {
    closed.try_recv().map_err(|_| Fault::new("the window failed before it could close"))
}

fn close_when_due(
    mut closing: ResMut<Closing>,
    mut requests: MessageReader<WindowCloseRequested>,
    frames: Res<FrameCount>,
    mut commands: Commands,
) {
    let open_for = closing.opened.get_or_insert_with(Instant::now).elapsed();
    closing.asked |= requests.read().count() > 0 || closing.lifetime.is_some_and(|lifetime| open_for >= lifetime);
    if closing.asked && !closing.wants_shot {
        commands.write_message(AppExit::Success);
    } else if closing.asked && !closing.waiting && frames.0 >= WARM_UP {
        closing.waiting = true;
        commands.spawn(Screenshot::primary_window()).observe(keep_shot);
    }
}

fn keep_shot(shot: On<ScreenshotCaptured>, mut closing: ResMut<Closing>) {
    let (picture, mut png) = (shot.image.clone().try_into_dynamic().ok(), Cursor::new(Vec::new()));
    let written = picture.zip(ImageFormat::Png.as_image_crate_format());
    closing.shot = written
        .and_then(|(picture, format)| picture.into_rgb8().write_to(&mut png, format).ok())
        .map(|()| png.into_inner());
    closing.wants_shot = false;
}

fn hand_back(world: &mut World) {
    if let Some(closing) = world.remove_resource::<Closing>() {
        _ = closing.sender.send((closing.shot, world.remove_resource().zip(world.remove_resource())));
    }
}
