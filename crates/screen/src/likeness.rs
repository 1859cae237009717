//! Compares a slot with portraits, by correlation after local contrast normalisation, which greying does not disturb.

use crate::layout::CARD_SHAPE;
use crate::network::add_products;
use crate::picture::{Area, Rgb, Rgba, brightness, sample};

/// How many cells a card is wide.
const CARD: f32 = 28.0;
/// The side of the window that is compared, in cells. It leaves out the frame, the cost and an evolution's gem.
const WINDOW: usize = 19;
const LENGTH: usize = WINDOW * WINDOW;
/// How far the window's middle is above the card's, in cells.
const ABOVE: f32 = 2.5;
/// The cells round a cell that set its contrast.
const AROUND: usize = 3;
/// Collections of portraits are not all cropped as the game crops them.
const ZOOMS: [f32; 6] = [0.8, 0.87, 0.94, 1.0, 1.07, 1.14];

/// A card's look, for comparing with others.
pub(crate) struct Face(Vec<f32>);

/// The brightness round a card's window, with its contrast evened out.
struct Field {
    width: usize,
    cells: Vec<f32>,
}

fn blurred(cells: &[f32], width: usize) -> Vec<f32> {
    let along = |cells: &[f32], step: usize, count: usize| -> Vec<f32> {
        let mean = |index: usize| {
            let place = index / step % count;
            let near = place.saturating_sub(AROUND)..(place + AROUND + 1).min(count);
            near.clone().map(|other| cells[index + other * step - place * step]).sum::<f32>() / near.len() as f32
        };
        (0..cells.len()).map(mean).collect()
    };
    along(&along(cells, 1, width), width, cells.len() / width)
}

impl Field {
    /// With so many cells to spare beside the window, above it and below it.
    fn new(picture: &Rgb, card: Area, [beside, above, below]: [usize; 3]) -> Self {
        let (cell, [x, y]) = (card.width / CARD, card.middle());
        let (width, height) = (WINDOW + 2 * (beside + AROUND), WINDOW + above + below + 2 * AROUND);
        let top = y - (ABOVE + WINDOW as f32 / 2.0 + (above + AROUND) as f32) * cell;
        let area =
            Area { left: x - width as f32 * cell / 2.0, top, width: width as f32 * cell, height: height as f32 * cell };
        let light: Vec<_> = sample(picture, area, width, height).into_iter().map(brightness).collect();
        let detail: Vec<_> = light.iter().zip(blurred(&light, width)).map(|(cell, mean)| cell - mean).collect();
        let contrast = blurred(&detail.iter().map(|it| it * it).collect::<Vec<_>>(), width);
        Self { width, cells: detail.iter().zip(contrast).map(|(it, contrast)| it / (contrast + 40.0).sqrt()).collect() }
    }

    /// Every window in it, row by row, each with a mean of 0 and a length of 1.
    fn windows(&self) -> Vec<f32> {
        let places = |cells: usize| AROUND..=cells - WINDOW - AROUND;
        let mut all = Vec::new();
        for (top, left) in places(self.cells.len() / self.width).flat_map(|y| places(self.width).map(move |x| (y, x))) {
            let start = all.len();
            (top..top + WINDOW).for_each(|row| all.extend_from_slice(&self.cells[row * self.width + left..][..WINDOW]));
            let mean = all[start..].iter().sum::<f32>() / LENGTH as f32;
            let length = all[start..].iter().map(|it| (it - mean) * (it - mean)).sum::<f32>().sqrt().max(1e-3);
            all[start..].iter_mut().for_each(|it| *it = (*it - mean) / length);
        }
        all
    }
}

impl Face {
    fn of(picture: &Rgb, card: Area) -> Self {
        let [x, y] = card.middle();
        let zoomed = ZOOMS.map(|zoom| Area::around([x, y], card.width * zoom, card.height * zoom));
        Self(zoomed.iter().flat_map(|&area| Field::new(picture, area, [0; 3]).windows()).collect())
    }

    /// The card is what is opaque, so a margin or a glow round it does not matter.
    pub fn of_portrait(portrait: &Rgba) -> Self {
        let solid = portrait.pixels().iter().enumerate().filter(|(_, pixel)| pixel[3] > 200);
        let places: Vec<_> = solid.map(|(index, _)| [index % portrait.width(), index / portrait.width()]).collect();
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let all = || places.iter().map(|place| place[axis]);
            (all().min().unwrap_or(0) as f32, all().max().unwrap_or(0) as f32 + 1.0)
        });
        let width = right - left;
        Self::of(
            &portrait.opaque(),
            Area::around([(left + right) / 2.0, (top + bottom) / 2.0], width, width * CARD_SHAPE),
        )
    }
}

/// Faces to compare with.
#[derive(Clone, Default)]
pub(crate) struct Gallery(Vec<f32>);

/// A slot, wherever in it the card may be.
pub(crate) struct Glimpse(Vec<f32>);

impl Glimpse {
    /// A chosen card moves toward the arena: up for Blue, and down for Red.
    pub fn in_slot(picture: &Rgb, slot: Area, side: usize) -> Self {
        Self(Field::new(picture, slot, [[2, 8, 3], [2, 3, 8]][side]).windows())
    }

    pub fn still(picture: &Rgb, place: Area) -> Self {
        Self(Field::new(picture, place, [3, 3, 3]).windows())
    }

    /// A card that has just been drawn swings past its slot before it rests.
    pub fn landing(picture: &Rgb, slot: Area) -> Self {
        Self(Field::new(picture, slot, [9, 3, 3]).windows())
    }
}

impl Gallery {
    pub fn add(&mut self, face: &Face) {
        self.0.extend(&face.0);
    }

    /// How like each face a slot is, up to 1.
    pub fn likeness(&self, glimpse: &Glimpse) -> Vec<f32> {
        let windows = glimpse.0.len() / LENGTH;
        let mut products = vec![0.0; self.0.len() / LENGTH * windows];
        add_products(&self.0, &glimpse.0, LENGTH, &mut products);
        products.chunks(ZOOMS.len() * windows).map(|face| face.iter().copied().fold(0.0, f32::max)).collect()
    }
}
