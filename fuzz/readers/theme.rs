//! The files of a theme.

use std::sync::LazyLock;

use crowntick::frame::Board;
use crowntick::pictures;
use crowntick::prelude::*;

use super::Target;
use super::uses::{ENGINE, SCENARIO, draw, file};

/// Its target.
pub const TARGET: Target = Target { name: "theme", pages: &["pictures.md"], samples: &[], read };

/// A frame with troops, a building, a hero and a shot.
static VIEW: LazyLock<(Board, Frame)> = LazyLock::new(|| {
    let mut battle = Battle::new(&ENGINE, &*SCENARIO).unwrap();
    battle.run_to(116);
    (battle.board(), battle.frame())
});

fn read(bytes: &[u8]) -> Result<(), Fault> {
    draw(&VIEW.0, &VIEW.1, pictures::theme_with(&[file(bytes)])?)
}
