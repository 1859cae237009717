//! Mutations of text. Most keep its syntax, since our own code begins where the parser's ends.

use std::ops::Range;

use crowntick::prelude::{Chance, Team};

const NUMBERS: &str = "0 1 2 -1 16 17 255 256 1000 1001 6000 18000 32000 65535 65536 100000 1000000 3600000 2147483647 \
    -2147483648 2147483648 4294967295 9223372036854775807 18446744073709551615 1e309 0.5 -0 NaN";
const SCRAPS: [&str; 24] = [
    "", "None", "null", "[]", "()", "{}", "\"\"", "true", "\"", ",", ";", "\t", "\n", "\r", "\0", "\u{feff}", "é",
    "💥", "//", "/*", "\\u{0}", "%", "=", "Red",
];

pub struct Mutator(Chance);

impl Mutator {
    pub fn new(seed: u64) -> Self {
        Self(Chance::new(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.below(Team::Blue, bound.max(1) as u32) as usize
    }

    fn pick<T: Clone + Default>(&mut self, items: &[T]) -> T {
        self.0.pick(Team::Blue, items).cloned().unwrap_or_default()
    }

    /// One input of the corpus with up to three changes. Half start from a seed, so that faults do not pile up.
    pub fn next(&mut self, corpus: &[Vec<u8>], seeds: &[Vec<u8>]) -> Vec<u8> {
        let from = if self.below(2) == 0 { seeds } else { corpus };
        let mut input = self.pick(from);
        for _ in 0..self.pick(&[1, 1, 2, 3]) {
            let donor = self.pick(seeds);
            let (place, bytes) = self.change(&input, &donor);
            input.splice(place, bytes);
        }
        input
    }

    /// A stretch of the input, and what to put in its place.
    fn change(&mut self, input: &[u8], donor: &[u8]) -> (Range<usize>, Vec<u8>) {
        let at = self.below(input.len());
        match self.below(16) {
            0..=5 => {
                let extreme = self.pick(&NUMBERS.split(' ').collect::<Vec<_>>());
                (self.pick(&runs(input, u8::is_ascii_digit)), extreme.into())
            }
            6 => (self.pick(&runs(input, u8::is_ascii_digit)), self.below(30_000).to_string().into()),
            7 | 8 => (self.pick(&runs(input, is_word)), donor[self.pick(&runs(donor, is_word))].into()),
            9 => (self.pick(&groups(input)), donor[self.pick(&groups(donor))].into()),
            10 => (self.pick(&groups(input)), self.pick(&SCRAPS[..8]).into()),
            11 | 12 => {
                let separator = self.pick(b",\n");
                let piece = self.pick(&runs(input, |&byte| byte != separator));
                let piece = piece.start..input.len().min(piece.end + 1);
                (piece.clone(), input[piece].repeat(self.pick(&[0, 0, 2, 40])))
            }
            13 => (at..at, self.pick(&SCRAPS).into()),
            14 => (at..input.len().min(at + 1), vec![self.below(256) as u8]),
            _ => (at..input.len(), Vec::new()),
        }
    }
}

fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || *byte == b'_'
}

fn runs(text: &[u8], belongs: impl Fn(&u8) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let chunks = text.chunk_by(|a, b| belongs(a) == belongs(b)).filter_map(|chunk| {
        end += chunk.len();
        belongs(&chunk[0]).then(|| end - chunk.len()..end)
    });
    chunks.collect()
}

/// Each pair of brackets, with what it holds.
fn groups(text: &[u8]) -> Vec<Range<usize>> {
    let (mut open, mut groups) = (Vec::new(), Vec::new());
    for (index, byte) in text.iter().enumerate() {
        match byte {
            b'(' | b'[' | b'{' => open.push(index),
            b')' | b']' | b'}' => groups.extend(open.pop().map(|start| start..index + 1)),
            _ => {}
        }
    }
    groups
}
