//! Numbers that carry their unit, and refuse an absurd value when a file is read.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

/// The length of a tick.
pub const TICK_MS: i32 = 50;

/// A decimal in thousandths. Further digits are dropped.
pub(crate) fn thousandths(text: &str) -> Option<i64> {
    let text = text.trim();
    let (sign, size) = text.strip_prefix('-').map_or((1, text), |size| (-1, size));
    let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
    let digits = [whole, fraction].concat();
    let is_number = !digits.is_empty() && whole.len() <= 10 && digits.bytes().all(|it| it.is_ascii_digit());
    Some(sign * format!("{whole}{fraction:0<3.3}").parse::<i64>().ok().filter(|_| is_number)?)
}

/// A level, and the percentage that it applies to level-1 figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level {
    /// The level as players name it, from 1.
    pub number: u8,
    /// What a level-1 figure is multiplied by.
    pub percent: Percent,
}

/// What a figure measures. Each is named after its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the types say it")]
pub enum Measure {
    Millis,
    Length,
    Hitpoints,
    Percent,
    Count,
}

impl Measure {
    /// The newtype name under which it is read, its largest value, and its unit.
    const fn facts(self) -> (&'static str, i32, &'static str) {
        match self {
            Self::Millis => ("crowntick::Millis", 3_600_000, " ms"),
            Self::Length => ("crowntick::Length", 100_000, " millitiles"),
            Self::Hitpoints => ("crowntick::Hitpoints", 1_000_000, " hitpoints"),
            Self::Percent => ("crowntick::Percent", 10_000, " percent"),
            Self::Count => ("crowntick::Count", 1_000, ""),
        }
    }

    /// The largest value that data may give. The smallest is 0.
    pub const fn limit(self) -> i32 {
        self.facts().1
    }

    pub(crate) fn of_newtype(name: &str) -> Option<Self> {
        [Self::Millis, Self::Length, Self::Hitpoints, Self::Percent, Self::Count]
            .into_iter()
            .find(|it| it.facts().0 == name)
    }
}

impl<'de> de::Visitor<'de> for Measure {
    type Value = i32;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a whole number")
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<i32, E> {
        let (_, limit, unit) = self.facts();
        let within = i32::try_from(value).ok().filter(|value| (0..=limit).contains(value));
        within.ok_or_else(|| E::custom(format!("{value} is out of range: 0 to {limit}{unit}")))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<i32, E> {
        self.visit_i128(value.into())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<i32, E> {
        self.visit_i128(value.into())
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<i32, D::Error> {
        inner.deserialize_i64(self)
    }
}

macro_rules! figure {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        pub struct $name(pub i32);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_newtype_struct(Measure::$name.facts().0, Measure::$name).map(Self)
            }
        }
    };
}

figure!(
    /// A time in milliseconds, up to an hour. A tick is 50.
    Millis
);
figure!(
    /// A distance in millitiles, or a speed in millitiles a tick, up to 100 tiles.
    Length
);
figure!(
    /// Hitpoints, damage or healing at level 1, up to a million.
    Hitpoints
);
figure!(
    /// A share in percent, up to 10,000.
    Percent
);
figure!(
    /// A number of things, up to 1,000.
    Count
);

impl Millis {
    /// The time in whole ticks, rounded up.
    pub const fn ticks(self) -> u32 {
        (self.0 as u32).div_ceil(TICK_MS as u32)
    }
}

impl Hitpoints {
    /// The figure at a level.
    pub fn at(self, level: Level) -> i32 {
        level.percent.of(self.0)
    }
}

impl Percent {
    /// All of it.
    pub const WHOLE: Self = Self(100);

    /// [`Self::WHOLE`], for `#[serde(default = "Percent::whole")]`.
    pub const fn whole() -> Self {
        Self::WHOLE
    }

    /// This share of `value`, rounded toward zero. It saturates at a billion, so that sums stay in range.
    #[inline]
    pub fn of(self, value: i32) -> i32 {
        (i64::from(value) * i64::from(self.0) / 100).min(1_000_000_000) as i32
    }

    /// This share of `value`, rounded up.
    pub fn of_rounded_up(self, value: i32) -> i32 {
        ((i64::from(value) * i64::from(self.0) + 99) / 100).min(1_000_000_000) as i32
    }
}

impl Count {
    /// One, for `#[serde(default = "Count::one")]`.
    pub const fn one() -> Self {
        Self(1)
    }
}
