//! Runs a network of convolutions, from the file that `crowntick.vision` writes.

use serde::Deserialize;

use crate::picture::Colour;

const FORMAT: u32 = 1;
/// The most layers, the most outputs of one, and its widest kernel.
const LIMITS: [usize; 3] = [64, 1024, 16];
/// About how many cells are multiplied at once, which keeps their inputs in the cache.
const BATCH: usize = 384;

/// The file's first line.
#[derive(Deserialize)]
struct Header {
    format: u32,
    layers: Vec<Shape>,
    names: Vec<String>,
    #[serde(default)]
    lifts: Vec<f32>,
}

/// Sizes are down, then across.
#[derive(Clone, Copy, Deserialize)]
struct Shape {
    outputs: usize,
    kernel: [usize; 2],
    stride: [usize; 2],
    /// An earlier layer that is added to this one. If that is twice as large, this one is doubled first.
    plus: Option<usize>,
}

struct Layer {
    shape: Shape,
    /// A row for each output, by the kernel's row, its column and the input.
    weights: Vec<f32>,
    biases: Vec<f32>,
}

/// Rows of cells, each with `depth` numbers.
pub(crate) struct Grid {
    pub width: usize,
    pub height: usize,
    pub depth: usize,
    numbers: Vec<f32>,
}

impl Grid {
    pub fn cell(&self, column: usize, row: usize) -> &[f32] {
        &self.numbers[(row * self.width + column) * self.depth..][..self.depth]
    }
}

pub(crate) struct Network {
    layers: Vec<Layer>,
    /// What its last outputs stand for.
    pub names: Vec<String>,
    /// For each name, how many tiles the thing's middle is drawn above its place.
    pub lifts: Vec<f32>,
}

impl Shape {
    /// The cells that it makes of so many.
    fn after(&self, size: [usize; 2]) -> [usize; 2] {
        [0, 1]
            .map(|axis| (size[axis] + 2 * self.padding(axis)).saturating_sub(self.kernel[axis]) / self.stride[axis] + 1)
    }

    fn padding(&self, axis: usize) -> usize {
        (self.kernel[axis] + 1 - self.stride[axis]) / 2
    }
}

impl Network {
    /// None unless the file is whole, and makes `cells` of an input of `pixels`. Both are down, then across.
    pub fn unpack(file: &[u8], pixels: [usize; 2], cells: [usize; 2]) -> Option<Self> {
        let (header, mut rest) = file.split_at(file.iter().position(|&byte| byte == b'\n')? + 1);
        let Header { format, layers: shapes, names, lifts } = serde_json::from_slice(header).ok()?;
        let (mut layers, mut sizes) = (Vec::<Layer>::new(), Vec::new());
        for &shape in &shapes {
            let has_window = |axis: usize| (1..=shape.kernel[axis]).contains(&shape.stride[axis]);
            let figures = [shapes.len(), shape.outputs, shape.kernel[0].max(shape.kernel[1])];
            let is_within = figures.iter().zip(LIMITS).all(|(figure, limit)| (1..=limit).contains(figure));
            (is_within && has_window(0) && has_window(1)).then_some(())?;
            let mut size = shape.after(sizes.last().copied().unwrap_or(pixels));
            if let Some(plus) = shape.plus {
                let fits = [size, size.map(|it| 2 * it)].contains(sizes.get(plus)?);
                size = (fits && shapes[plus].outputs == shape.outputs).then_some(sizes[plus])?;
            }
            let inputs = shape.kernel[0] * shape.kernel[1] * layers.last().map_or(3, |layer| layer.shape.outputs);
            let mut floats = || {
                let bytes = rest.split_off(..4 * shape.outputs)?.as_chunks().0;
                Some(bytes.iter().map(|&it| f32::from_le_bytes(it)).collect::<Vec<_>>())
            };
            let (scales, biases) = (floats()?, floats()?);
            let rows = rest.split_off(..inputs * shape.outputs)?.chunks(inputs).zip(scales);
            let weights =
                rows.flat_map(|(row, scale)| row.iter().map(move |&it| f32::from(it as i8) * scale)).collect();
            layers.push(Layer { shape, weights, biases });
            sizes.push(size);
        }
        (format == FORMAT && rest.is_empty() && sizes.last() == Some(&cells)).then_some(Self { layers, names, lifts })
    }

    /// How many numbers it gives for each cell.
    pub fn depth(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.shape.outputs)
    }

    pub fn run(&self, colours: &[Colour], width: usize) -> Grid {
        let numbers = colours.as_flattened().iter().map(|level| level / 127.5 - 1.0).collect();
        let mut made = vec![Grid { width, height: colours.len() / width, depth: 3, numbers }];
        for (index, layer) in self.layers.iter().enumerate() {
            let mut sums = layer.apply(&made[index]);
            if let Some(plus) = layer.shape.plus {
                sums = added(&sums, &made[plus + 1]);
            }
            if index + 1 < self.layers.len() {
                sums.numbers.iter_mut().for_each(|sum| *sum = sum.max(0.0));
            }
            made.push(sums);
        }
        made.swap_remove(self.layers.len())
    }
}

fn added(sums: &Grid, earlier: &Grid) -> Grid {
    let (mut numbers, times) = (earlier.numbers.clone(), earlier.width / sums.width);
    for (index, cell) in numbers.chunks_exact_mut(earlier.depth).enumerate() {
        let other = sums.cell(index % earlier.width / times, index / earlier.width / times);
        cell.iter_mut().zip(other).for_each(|(number, other)| *number += other);
    }
    Grid { numbers, ..*earlier }
}

/// Adds to `sums` the product of each of `rows` with each of `others`. All rows are `length` long.
#[allow(unsafe_code, reason = "the library that chooses the processor's widest vectors takes pointers")]
pub(crate) fn add_products(rows: &[f32], others: &[f32], length: usize, sums: &mut [f32]) {
    let (down, across, step) = (rows.len() / length, others.len() / length, length as isize);
    assert_eq!(down.checked_mul(across), Some(sums.len()));
    let (rows, others, sums) = (rows.as_ptr(), others.as_ptr(), sums.as_mut_ptr());
    // SAFETY: it reads `down` and `across` whole rows, which the slices have, and writes each of their pairs' sums once.
    unsafe {
        matrixmultiply::sgemm(down, length, across, 1.0, rows, step, 1, others, 1, step, 1.0, sums, across as isize, 1)
    }
}

impl Layer {
    fn apply(&self, input: &Grid) -> Grid {
        let Shape { outputs, kernel, stride, .. } = self.shape;
        let [height, width] = self.shape.after([input.height, input.width]);
        let [above, beside] = [0, 1].map(|axis| self.shape.padding(axis));
        let (span, mut numbers) = (kernel[1] * input.depth, self.biases.repeat(width * height));
        let (line, mut windows) = ((input.width + 2 * beside).max(kernel[1]) * input.depth, Vec::new());
        let mut padded = vec![0.0; line * (input.height + 2 * above).max(kernel[0])];
        for (to, from) in padded.chunks_mut(line).skip(above).zip(input.numbers.chunks(input.width * input.depth)) {
            to[beside * input.depth..][..from.len()].copy_from_slice(from);
        }
        for (batch, sums) in numbers.chunks_mut(BATCH * outputs).enumerate() {
            windows.clear();
            for cell in (batch * BATCH..).take(sums.len() / outputs) {
                let corner = cell / width * stride[0] * line + cell % width * stride[1] * input.depth;
                (0..kernel[0]).for_each(|row| windows.extend_from_slice(&padded[corner + row * line..][..span]));
            }
            add_products(&windows, &self.weights, kernel[0] * span, sums);
        }
        Grid { width, height, depth: outputs, numbers }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A layer that sums the red of three pixels in a column, and one that adds a bias of 0.5 to that.
    fn file() -> Vec<u8> {
        let header = r#"{"format":1,"names":[],"layers":[{"outputs":1,"kernel":[3,1],"stride":[1,1]},
            {"outputs":1,"kernel":[1,1],"stride":[1,1],"plus":0}]}"#;
        let [one, half, zero] = [1.0, 0.5, 0.0].map(f32::to_le_bytes);
        [header.replace('\n', "").as_bytes(), b"\n", &one, &zero, &[1, 0, 0].repeat(3), &half, &half, &[255]].concat()
    }

    #[test]
    fn layers_are_padded_rectified_and_added() {
        let network = Network::unpack(&file(), [4, 1], [4, 1]).unwrap();
        let grid = network.run(&[255.0, 255.0, 0.0, 0.0].map(|red| [red, 9.0, 9.0]), 1);
        // The first layer gives 2, 1, -1 and -2, and the second takes half of what is above zero from it.
        assert_eq!(grid.numbers, [1.5, 1.0, 0.5, 0.5]);
    }

    #[test]
    fn a_file_that_is_cut_short_or_of_another_shape_is_refused() {
        let whole = file();
        assert!((0..whole.len()).all(|length| Network::unpack(&whole[..length], [4, 1], [4, 1]).is_none()));
        assert!(Network::unpack(&whole, [4, 1], [2, 1]).is_none());
    }
}
