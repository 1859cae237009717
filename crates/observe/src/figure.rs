//! The numbers in which an observation is given.

/// What stands for 1 in an `i16` figure.
pub const ONE: i16 = 4096;

/// A number from -1 to 1.
pub trait Figure: Copy + Default + Send + Sync + 'static {
    /// `part / whole`, cut off at -1 and 1. The whole is above 0.
    fn ratio(part: i32, whole: i32) -> Self;

    /// The same figure, with [`ONE`] for 1.
    fn fixed(self) -> i32;

    /// As [`ratio`](Self::ratio), but never below 0.
    #[inline]
    fn share(part: i32, whole: i32) -> Self {
        Self::ratio(part.max(0), whole.max(1))
    }

    /// 1 or 0.
    #[inline]
    fn flag(holds: bool) -> Self {
        Self::ratio(holds.into(), 1)
    }
}

impl Figure for i16 {
    #[inline]
    fn ratio(part: i32, whole: i32) -> Self {
        (i64::from(part.clamp(-whole, whole)) * i64::from(ONE) / i64::from(whole)) as Self
    }

    #[inline]
    fn fixed(self) -> i32 {
        self.into()
    }
}

impl Figure for f32 {
    #[inline]
    #[expect(clippy::float_arithmetic, reason = "no rule reads it")]
    fn ratio(part: i32, whole: i32) -> Self {
        part.clamp(-whole, whole) as Self / whole as Self
    }

    #[inline]
    #[expect(clippy::float_arithmetic, reason = "no rule reads it")]
    fn fixed(self) -> i32 {
        (self.clamp(-1.0, 1.0) * Self::from(ONE)) as i32
    }
}
