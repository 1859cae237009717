//! Finds units, deploy clocks, drops of spent elixir and the towers' bars, with a network that marks their middles.

use crate::arena::{Arena, CANVAS};
use crate::network::{Grid, Network};
use crate::picture::{Rgb, sample};

/// The pixels of the canvas to a cell.
const CELL: usize = 8;
/// A cell's outputs are a heat for each kind, the offset within it, whether that is Red's, and a score for each name.
const KINDS: [Kind; 5] = [Kind::Clock, Kind::Spent, Kind::TowerBar, Kind::KingBar, Kind::Unit];
const OFFSET: usize = KINDS.len();
const SIDE: usize = OFFSET + 2;
const NAMES: usize = SIDE + 1;
/// The least confidence that is reported at all.
const FAINTEST: f32 = 0.15;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Clock,
    Spent,
    TowerBar,
    KingBar,
    Unit,
}

pub(crate) struct Find<'a> {
    pub kind: Kind,
    pub pixel: [f32; 2],
    pub confidence: f32,
    pub is_red: bool,
    /// Of a unit: its likeliest name, the chance of that, and how many tiles its middle is above its place.
    pub name: &'a str,
    pub name_confidence: f32,
    pub lift: f32,
}

/// The network that finds what is on the board.
pub struct Detector(Network);

impl Default for Detector {
    fn default() -> Self {
        Self::unpack(include_bytes!("../weights/detector.net")).expect("the built-in weights are whole")
    }
}

impl Detector {
    /// From a file that `python -m crowntick.vision detector` wrote. None if it is anything else.
    pub fn unpack(file: &[u8]) -> Option<Self> {
        let pixels = [CANVAS[1], CANVAS[0]];
        let network = Network::unpack(file, pixels, pixels.map(|it| it / CELL))?;
        let names = network.names.len();
        (names > 0 && network.depth() == NAMES + names && network.lifts.len() == names).then_some(Self(network))
    }

    pub(crate) fn find(&self, picture: &Rgb, arena: &Arena) -> Vec<Find<'_>> {
        let canvas = arena.canvas();
        let grid = self.0.run(&sample(picture, canvas, CANVAS[0], CANVAS[1]), CANVAS[0]);
        let cells = (0..grid.height).flat_map(|row| (0..grid.width).map(move |column| (column, row)));
        let mut finds = Vec::new();
        for ((column, row), heat) in cells.flat_map(|cell| (0..KINDS.len()).map(move |heat| (cell, heat))) {
            let cell = grid.cell(column, row);
            let confidence = 1.0 / (1.0 + (-cell[heat]).exp());
            if confidence >= FAINTEST && is_peak(&grid, column, row, heat) {
                let scores = &cell[NAMES..];
                let best = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
                let x = canvas.left + (column as f32 + 0.5 + cell[OFFSET]) * canvas.width / grid.width as f32;
                let y = canvas.top + (row as f32 + 0.5 + cell[OFFSET + 1]) * canvas.height / grid.height as f32;
                finds.push(Find {
                    kind: KINDS[heat],
                    pixel: [x, y],
                    confidence,
                    is_red: cell[SIDE] > 0.0,
                    name: &self.0.names[best],
                    name_confidence: 1.0 / scores.iter().map(|score| (score - scores[best]).exp()).sum::<f32>(),
                    lift: self.0.lifts[best],
                });
            }
        }
        finds
    }
}

fn is_peak(grid: &Grid, column: usize, row: usize, heat: usize) -> bool {
    let near = |middle: usize, count: usize| middle.saturating_sub(1)..(middle + 2).min(count);
    let own = grid.cell(column, row)[heat];
    near(row, grid.height).all(|y| near(column, grid.width).all(|x| grid.cell(x, y)[heat] <= own))
}
