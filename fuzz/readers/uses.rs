//! What the targets share: an engine, a scratch folder, and the use that is made of what a reader accepts.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use crowntick::Snapshot;
use crowntick::frame::Board;
use crowntick::pictures::{self, Camera, Moment, Overlay, Panel, Scene, Stage, Theme};
use crowntick::prelude::*;
use tempfile::TempDir;

use super::SAMPLES;

/// Enough for the sample scenario's commands to act.
const TICKS: u32 = 22;

pub static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);
pub static SCENARIO: LazyLock<Scenario> = LazyLock::new(|| Scenario::load(format!("{SAMPLES}/scenario.ron")).unwrap());

thread_local! {
    /// It holds the two files that the sample raid names.
    static FOLDER: TempDir = {
        let folder = TempDir::new().unwrap();
        for name in ["village.ron", "army.ron"] {
            fs::copy(format!("{SAMPLES}/{name}"), folder.path().join(name)).unwrap();
        }
        folder
    };
}

/// A path in this thread's scratch folder.
pub fn scratch(name: &str) -> PathBuf {
    FOLDER.with(|folder| folder.path().join(name))
}

/// A file that holds the input.
pub fn file(bytes: &[u8]) -> PathBuf {
    file_called("input", bytes)
}

pub fn file_called(name: &str, bytes: &[u8]) -> PathBuf {
    let path = scratch(name);
    // Some file systems flush a file that is truncated and written again.
    _ = fs::remove_file(&path);
    fs::write(&path, bytes).unwrap();
    path
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Plays a little. What played must then be stored in a way that loads.
pub fn play(mut battle: Battle) -> Result<(), Fault> {
    battle.run_to(battle.tick().saturating_add(TICKS));
    lay_out(&battle.board(), &battle.frame(), pictures::theme());
    let loaded = Battle::load(&ENGINE, &Snapshot::from_json(&battle.save().to_json()).unwrap()).unwrap();
    assert_eq!(loaded.hash(), battle.hash());
    Ok(())
}

/// Paints a frame with every overlay, as small as will do.
pub fn draw(board: &Board, frame: &Frame, theme: Arc<Theme>) -> Result<(), Fault> {
    let (stage, scene) = lay_out(board, frame, theme);
    Camera::new(&stage, 1.0).map(|camera| _ = camera.shoot(&scene))
}

fn lay_out(board: &Board, frame: &Frame, theme: Arc<Theme>) -> (Stage, Scene) {
    let (stage, mut moment) = (Stage::new(theme, board, Team::Blue, Panel::Beside), Moment::new(frame));
    moment.overlays = Overlay::ALL.into_iter().collect();
    let scene = stage.scene(&moment);
    (stage, scene)
}
