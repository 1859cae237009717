//! Reads a number, or a time, with a small network.

use crate::network::Network;
use crate::picture::{Area, Rgb, sample};

/// The network's input, and how high a digit is in it.
const STRIP: [usize; 2] = [80, 24];
const DIGIT: f32 = 13.0;
/// The most signs that a time or a tower's hitpoints have.
const LONGEST: usize = 4;

pub(crate) struct Digits(Network);

pub(crate) struct Text {
    pub signs: String,
    /// The chance of its least likely column.
    pub confidence: f32,
}

impl Digits {
    pub fn new() -> Self {
        let network = Network::unpack(include_bytes!("../weights/digits.net"), [STRIP[1], STRIP[0]], [1, STRIP[0] / 2]);
        Self(network.expect("the built-in weights are whole"))
    }

    /// What is written round a point in digits of this height, within `reach` of their heights to either side.
    pub fn read(&self, picture: &Rgb, middle: [f32; 2], height: f32, reach: f32) -> Text {
        let [width, tall] = STRIP.map(|it| it as f32 * height / DIGIT);
        let grid = self.0.run(&sample(picture, Area::around(middle, width, tall), STRIP[0], STRIP[1]), STRIP[0]);
        let is_near = |column: &usize| (2.0 * *column as f32 + 1.0 - STRIP[0] as f32 / 2.0).abs() <= reach * DIGIT;
        let (mut text, mut before) = (Text { signs: String::new(), confidence: 1.0 }, 0);
        for column in (0..grid.width).filter(is_near) {
            let scores = grid.cell(column, 0);
            let best = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
            let odds = scores.iter().map(|score| (score - scores[best]).exp());
            // A sign lasts a column or two, so a doubt between a sign and a blank says little.
            let rivals: f32 = odds.clone().enumerate().filter(|&(it, _)| it != 0 && it != best).map(|it| it.1).sum();
            text.confidence = text.confidence.min(if best == 0 {
                1.0 - 0.5 * rivals / odds.sum::<f32>()
            } else {
                1.0 / (1.0 + rivals)
            });
            if best != 0 && best != before {
                text.signs += &self.0.names[best - 1];
            }
            before = best;
        }
        text
    }

    /// The best reading that makes sense, of strips that are shifted by so many heights of a digit, across and down.
    ///
    /// A strip that is off its number loses signs, and seldom gains any, so a longer reading weighs more.
    pub fn best_of<T: PartialEq>(
        &self,
        picture: &Rgb,
        ([x, y], height): ([f32; 2], f32),
        shifts: &[[f32; 2]],
        sense: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let mut votes: Vec<(T, f32)> = Vec::new();
        for [across, down] in shifts {
            let text = self.read(picture, [x + across * height, y + down * height], height, f32::MAX);
            let Some(value) = sense(&text.signs) else { continue };
            if text.signs.len() == LONGEST && text.confidence > 0.97 {
                return Some(value);
            }
            let weight = text.confidence.powi(2) * text.signs.len().pow(2) as f32;
            match votes.iter_mut().find(|vote| vote.0 == value) {
                Some(vote) => vote.1 += weight,
                None => votes.push((value, weight)),
            }
        }
        // So a single digit counts only if two strips have it.
        votes.into_iter().filter(|vote| vote.1 > 1.5).max_by(|a, b| a.1.total_cmp(&b.1)).map(|vote| vote.0)
    }
}
