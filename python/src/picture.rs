//! Pictures of a battle.

use crowntick::pictures::{self, Camera, Moment, Panel, Picture, Stage};
use crowntick::prelude::*;
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;

use crate::arguments::raise;

/// Pixels to a tile.
pub const SCALE: f32 = 16.0;

pub fn take(py: Python, battle: &Battle, seat: Team, scale: f32) -> PyResult<Picture> {
    py.detach(|| {
        let stage = Stage::new(pictures::theme(), &battle.board(), seat, Panel::Beside);
        Ok(Camera::new(&stage, scale).map_err(raise)?.shoot(&stage.scene(&Moment::new(&battle.frame()))))
    })
}

pub fn rgb<'py>(py: Python<'py>, picture: &Picture) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let (width, height) = picture.size();
    let pixels = picture.rgba().chunks_exact(4).flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]);
    PyArray1::from_iter(py, pixels).reshape([height as usize, width as usize, 3])
}
