//! One layer of a network, in fixed point.

use std::array;

use wide::{i16x16, i32x8};

/// What stands for 1 in a weight. An input, a bias and an output have [`sight::ONE`](crowntick_observe::sight::ONE).
pub const WEIGHT_ONE: i32 = 1 << SHIFT;
const SHIFT: i32 = 11;
/// The outputs that one vector holds.
const BLOCK: usize = 8;

/// A matrix and a bias. Its sums wrap round, so any weights give the same outputs on every machine.
pub(super) struct Layer {
    outputs: usize,
    /// For each pair of inputs, both its weights to each output, side by side.
    weights: Vec<i16x16>,
    /// With the half that rounds a sum.
    biases: Vec<i32x8>,
}

impl Layer {
    /// From a row for each output, which has its weights and then its bias.
    pub fn new(outputs: usize, inputs: usize, rows: &[i16]) -> Self {
        let number =
            |output: usize, input: usize| if output < outputs { rows[output * (inputs + 1) + input] } else { 0 };
        let weight = move |output, input| if input < inputs { number(output, input) } else { 0 };
        let blocks = || (0..outputs).step_by(BLOCK);
        let of_pair = |pair| {
            blocks().map(move |first| {
                i16x16::from_array(array::from_fn(|place| weight(first + place / 2, pair + place % 2)))
            })
        };
        let bias = |output| i32::from(number(output, inputs)) * WEIGHT_ONE + WEIGHT_ONE / 2;
        Self {
            outputs,
            weights: (0..inputs).step_by(2).flat_map(of_pair).collect(),
            biases: blocks().map(|first| i32x8::from_array(array::from_fn(|place| bias(first + place)))).collect(),
        }
    }

    /// Its outputs, for inputs that come in parts. Every part but the last has an even length.
    pub fn apply(&self, parts: &[&[i16]]) -> Vec<i32> {
        let mut sums = self.biases.clone();
        let mut rows = self.weights.chunks_exact(sums.len());
        for part in parts {
            for (pair, row) in part.chunks(2).zip(&mut rows) {
                let pair = [pair[0], pair.get(1).copied().unwrap_or(0)];
                // Most flags are off, and about half of all neurons.
                if pair != [0, 0] {
                    let pair = i16x16::from_array(array::from_fn(|place| pair[place % 2]));
                    sums.iter_mut().zip(row).for_each(|(sum, weights)| *sum += weights.dot(pair));
                }
            }
        }
        let outputs: Vec<_> = sums.into_iter().map(|sum| (sum >> SHIFT).to_array()).collect();
        let mut outputs = outputs.into_flattened();
        outputs.truncate(self.outputs);
        outputs
    }

    /// The same, with what is below zero cut off.
    pub fn rectify(&self, parts: &[&[i16]]) -> Vec<i16> {
        self.apply(parts).into_iter().map(rectified).collect()
    }
}

pub(super) fn rectified(output: i32) -> i16 {
    output.clamp(0, i16::MAX.into()) as i16
}
