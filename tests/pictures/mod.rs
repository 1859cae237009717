//! Scenes, themes, traces and `capture`.

mod capture;
mod layers;
mod panel;
mod refusals;
mod scene;
mod theme;
mod trace;

use std::path::PathBuf;

use crowntick::frame::Board;
use crowntick::pictures::{self, Camera, Colour, Moment, Panel, Picture, Spot, Stage};
use crowntick::prelude::*;
use serde_json::{Value, json};

/// Pixels to a tile, in the pictures that tests look into.
const SCALE: f32 = 12.0;

const FIGHT: &str = r#"(
    shuffle: false,
    ticks: 120,
    blue: (deck: ["Giant", "Knight", "Zap", "Archers", "Musketeer", "Arrows", "Minions", "Cannon"], elixir: 10),
    red: (deck: ["Hog Rider", "Musketeer", "Cannon", "Ice Golem", "Ice Spirit", "Skeletons", "Fireball", "The Log"]),
    units: [(team: Red, card: "Knight", at: (3500, 20500)), (team: Blue, card: "Prince", at: (3500, 12500))],
    plays: [(tick: 100, team: Blue, card: "Zap", at: (9500, 20500))],
)"#;

/// A lawn of 18 by 32 tiles with a river across it.
fn stage(seat: Team) -> Stage {
    let rows = (0..32).map(|row| if row == 16 { "~" } else { "." }.repeat(18)).collect();
    Stage::new(pictures::theme(), &Board::new(1000, rows), seat, Panel::Beside)
}

/// A Blue Knight at (5500, 8500), with these fields changed.
fn knight(changes: Value) -> Value {
    let mut unit = json!({
        "id": 1, "team": "Blue", "kind": "troop", "name": "Knight", "x": 5500, "y": 8500, "hp": 900, "max_hp": 900, "radius": 500,
    });
    changes.as_object().unwrap().iter().for_each(|(field, value)| unit[field] = value.clone());
    unit
}

fn frame(fields: Value) -> Frame {
    serde_json::from_value(fields).unwrap()
}

fn shoot(stage: &Stage, moment: &Moment) -> Picture {
    Camera::new(stage, SCALE).unwrap().shoot(&stage.scene(moment))
}

fn colour_at(picture: &Picture, spot: Spot) -> Colour {
    picture.pixel((spot.x * SCALE) as u32, (spot.y * SCALE) as u32).unwrap()
}

/// A scratch folder that holds `fight.ron`, and runs commands in it.
struct Studio(tempfile::TempDir);

impl Studio {
    fn new() -> Self {
        let studio = Self(tempfile::tempdir().unwrap());
        studio.write("fight.ron", FIGHT);
        studio
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), contents).map(|()| self.path(name)).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, words: &str) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_crowntick"));
        command.current_dir(self.0.path()).args(words.split(' ')).env_remove("DISPLAY");
        command
    }

    /// Runs a command and checks its exit status. Gives its standard output and then its standard error.
    #[track_caller]
    fn exits(&self, status: i32, words: &str) -> String {
        let done = self.command(words).assert().code(status);
        String::from_utf8([&done.get_output().stdout[..], &done.get_output().stderr].concat()).unwrap()
    }

    /// The picture that `capture` makes with these words.
    #[track_caller]
    fn still(&self, words: &str) -> Picture {
        self.exits(0, &format!("capture {words} --scale 6 --out still.png"));
        Picture::from_png(&self.read("still.png")).unwrap()
    }
}
