//! Reading screenshots and screen recordings. The screens are our own drawings.

mod drawn;
mod frames;
mod plays;
mod refusals;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use self::drawn::{Card, EMPTY, Screen, portrait};
use crate::desk::Desk;

const DECK: [Card; 8] = [
    ("hog-rider", 4),
    ("musketeer", 4),
    ("cannon", 3),
    ("ice-golem", 2),
    ("ice-spirit", 1),
    ("skeletons", 1),
    ("fireball", 4),
    ("the-log", 2),
];
/// A small phone.
const SIZE: (u32, u32) = (300, 570);

/// A desk with portraits of the deck, and of an evolution, in `art`.
fn desk() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("art")).unwrap();
    for name in DECK.map(|card| card.0).into_iter().chain(["archers-ev1"]) {
        desk.write(&format!("art/{name}.png"), portrait(name).to_png());
    }
    desk
}

fn screen() -> Screen {
    let (hands, timer) = (vec![([DECK[0], DECK[1], DECK[2], DECK[3]], 7)], "2:48".into());
    Screen { hands, next: DECK[4].0, timer, is_overtime: false, towers: [3052; 4], clock: None }
}

/// Writes screens as a video, with `rate` to a second. False if there is no `ffmpeg`.
fn film(desk: &Desk, name: &str, rate: &str, screens: &[Screen]) -> bool {
    let input = format!(
        "-loglevel error -f rawvideo -pixel_format rgba -video_size {}x{} -framerate {rate} -i -",
        SIZE.0, SIZE.1
    );
    let mut command = Command::new("ffmpeg");
    command.args(input.split(' ')).args(["-c:v", "mpeg4", "-q:v", "2"]).arg(desk.path(name)).stdin(Stdio::piped());
    let Ok(mut child) = command.spawn() else { return false };
    for screen in screens {
        child.stdin.as_mut().unwrap().write_all(screen.draw(SIZE, (0.0, 0.0), SIZE.0 as f32).rgba()).unwrap();
    }
    assert!(child.wait().unwrap().success());
    true
}
