//! Numbers that carry their unit, and refuse an absurd value when a file is read.

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::clock::TICK_MS;
use crate::level::Level;

macro_rules! figure {
    ($(#[$doc:meta])* $name:ident, $unit:literal, $limit:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        pub struct $name(pub i32);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match i64::deserialize(deserializer)? {
                    value @ 0..=$limit => Ok(Self(value as i32)),
                    value => Err(de::Error::custom(format!("{value} is out of range: 0 to {}{}", $limit, $unit))),
                }
            }
        }
    };
}

figure!(
    /// A time in milliseconds, up to an hour. A tick is 50.
    Millis, " ms", 3_600_000
);
figure!(
    /// A distance in millitiles, or a speed in millitiles a tick, up to 100 tiles.
    Length, " millitiles", 100_000
);
figure!(
    /// Hitpoints, damage or healing at level 1, up to a million.
    Hitpoints, " hitpoints", 1_000_000
);
figure!(
    /// A share in percent, up to 10,000.
    Percent, " percent", 10_000
);
figure!(
    /// A number of things, up to 1,000.
    Count, "", 1_000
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
