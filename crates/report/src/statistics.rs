//! Estimates with 95% confidence intervals. Sums are integers, so no result depends on the order of the games.

use serde::Serialize;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_964;

/// An estimate, and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate itself.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// The share of games won, with a draw as half a win, and Wilson's interval. With no games it is a half, from 0 to 1.
    pub fn win_rate(wins: u64, draws: u64, games: u64) -> Self {
        if games == 0 {
            return Self { value: 0.5, low: 0.0, high: 1.0 };
        }
        let (games, points) = (games as f64, wins as f64 + draws as f64 / 2.0);
        let value = points / games;
        let centre = (points + Z * Z / 2.0) / (games + Z * Z);
        let reach = Z * (games * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (games + Z * Z);
        Self { value, low: (centre - reach).clamp(0.0, value), high: (centre + reach).clamp(value, 1.0) }
    }

    /// A figure with no interval.
    #[doc(hidden)]
    pub fn exactly(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    /// The interval of a rate, in percent.
    #[doc(hidden)]
    pub fn interval(self) -> String {
        format!("{:.1}% to {:.1}%", 100.0 * self.low, 100.0 * self.high)
    }

    /// A difference with its sign, and the reach of its interval.
    #[doc(hidden)]
    pub fn signed(self) -> String {
        format!("{:+.1} ± {:.1}", self.value, self.high - self.value)
    }

    /// The same estimate in another unit.
    #[doc(hidden)]
    pub fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, low: self.low * factor, high: self.high * factor }
    }
}

/// A running mean of whole numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mean {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Mean {
    /// Counts one more.
    pub fn add(&mut self, value: i64) {
        self.count += 1;
        self.sum += i128::from(value);
        self.squares = self.squares.saturating_add(i128::from(value).pow(2));
    }

    /// The mean and the reach of its interval, as text.
    #[doc(hidden)]
    pub fn spread(&self, decimals: usize) -> String {
        let reach = self.estimate().map(|it| format!(" ± {:.decimals$}", it.high - it.value));
        format!("{:.decimals$}{}", self.value(), reach.unwrap_or_default())
    }

    /// The mean, or 0 of nothing.
    pub fn value(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The mean with Student's interval. Fewer than two values say nothing of the spread, and give none.
    pub fn estimate(&self) -> Option<Estimate> {
        let freedom = self.count.checked_sub(1).filter(|&freedom| freedom > 0)?;
        let (count, value) = (self.count as f64, self.value());
        let variance = (self.squares as f64 - value * self.sum as f64).max(0.0) / freedom as f64;
        let reach = student(freedom) * (variance / count).sqrt();
        Some(Estimate { value, low: value - reach, high: value + reach })
    }
}

impl FromIterator<i64> for Mean {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        let mut mean = Self::default();
        values.into_iter().for_each(|value| mean.add(value));
        mean
    }
}

/// The t quantile that goes with [`Z`]: from a table where the series is poor, and otherwise to within 0.01.
fn student(freedom: u64) -> f64 {
    let n = freedom as f64;
    let series = Z + 2.372 / n + 2.823 / n.powi(2) + 2.556 / n.powi(3);
    [12.706, 4.303, 3.182].get(freedom as usize - 1).copied().unwrap_or(series)
}

/// As an [`Estimate`], whose ends are null if it has no interval.
impl Serialize for Mean {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ends = self.estimate().map(|estimate| (estimate.low, estimate.high)).unzip();
        serde_json::json!({"value": self.value(), "low": ends.0, "high": ends.1}).serialize(serializer)
    }
}
