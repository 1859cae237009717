//! Parts of a picture, at the size that each reader wants.

/// A picture, as rows from the top of pixels with `N` levels each.
#[derive(Clone)]
pub struct Pixels<const N: usize> {
    width: usize,
    pixels: Vec<[u8; N]>,
}

/// A frame.
pub type Rgb = Pixels<3>;
/// A portrait.
pub type Rgba = Pixels<4>;

impl<const N: usize> Pixels<N> {
    /// None unless the pixels make one or more whole rows.
    pub fn new(width: usize, pixels: Vec<[u8; N]>) -> Option<Self> {
        (!pixels.is_empty() && pixels.len().is_multiple_of(width)).then_some(Self { width, pixels })
    }

    /// The pixels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// Row by row.
    pub fn pixels(&self) -> &[[u8; N]] {
        &self.pixels
    }

    /// The same picture with each pixel changed.
    pub fn map<const M: usize>(&self, change: impl Fn([u8; N]) -> [u8; M]) -> Pixels<M> {
        Pixels { width: self.width, pixels: self.pixels.iter().copied().map(change).collect() }
    }
}

impl Rgba {
    /// On a grey ground.
    pub fn opaque(&self) -> Rgb {
        self.map(|pixel| {
            let [red, green, blue, alpha] = pixel.map(u32::from);
            [red, green, blue].map(|level| ((level * alpha + 90 * (255 - alpha)) / 255) as u8)
        })
    }
}

/// A box in a picture, in pixels. It may reach past the picture's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "their names say it all")]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub(crate) fn around([x, y]: [f32; 2], width: f32, height: f32) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }

    /// Its middle.
    pub fn middle(&self) -> [f32; 2] {
        [self.left + self.width / 2.0, self.top + self.height / 2.0]
    }
}

/// Red, green and blue, from 0 to 255.
pub(crate) type Colour = [f32; 3];

pub(crate) fn brightness([red, green, blue]: Colour) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// The colour of the nearest pixel.
pub(crate) fn colour_at(picture: &Rgb, x: f32, y: f32) -> Colour {
    let (x, y) = ((x as usize).min(picture.width - 1), (y as usize).min(picture.height() - 1));
    picture.pixels[y * picture.width + x].map(f32::from)
}

/// For each of `count` steps along a stretch, its first pixel, and the weights of the pixels from there on.
fn weights(start: f32, length: f32, count: usize, pixels: usize) -> Vec<(usize, Vec<f32>)> {
    let step = length / count as f32;
    let reach = step.max(1.0);
    let one = |index: usize| {
        let middle = (start + (index as f32 + 0.5) * step - 0.5).clamp(0.0, pixels as f32 - 1.0);
        let (first, last) = ((middle - reach).ceil() as usize, ((middle + reach) as usize).min(pixels - 1));
        let raw = (first..=last).map(|pixel| (1.0 - (pixel as f32 - middle).abs() / reach).max(0.0));
        let sum: f32 = raw.clone().sum();
        (first, raw.map(|weight| weight / sum).collect())
    };
    (0..count).map(one).collect()
}

/// An area as rows of colours. Whole pixels would not do: half a pixel is much of a small digit.
pub(crate) fn sample(picture: &Rgb, area: Area, width: usize, height: usize) -> Vec<Colour> {
    let across = weights(area.left, area.width, width, picture.width);
    let (left, right) = (across[0].0, across.iter().map(|(first, weights)| first + weights.len()).max().unwrap_or(0));
    let (mut sampled, mut line) = (Vec::with_capacity(width * height), vec![0.0; 3 * (right - left)]);
    for (first, down) in weights(area.top, area.height, height, picture.height()) {
        line.fill(0.0);
        for (row, weight) in picture.pixels.as_flattened().chunks_exact(3 * picture.width).skip(first).zip(down) {
            line.iter_mut().zip(&row[3 * left..]).for_each(|(sum, &level)| *sum += weight * f32::from(level));
        }
        sampled.extend(across.iter().map(|(first, weights)| {
            let pixels = line.as_chunks::<3>().0[first - left..].iter().zip(weights);
            pixels.fold([0.0; 3], |[red, green, blue], (it, by)| {
                [red + it[0] * by, green + it[1] * by, blue + it[2] * by]
            })
        }));
    }
    sampled
}
