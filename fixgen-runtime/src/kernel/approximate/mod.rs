//! The approximate kinds of trigonometry, which never leave their fast path.
//!
//! Their bits are defined by these algorithms and frozen by golden tests: users store them.

/// The seven functions of a kind, from its `sine_and_cosine` and `arctangent`, which work in Q61.
macro_rules! functions {
    () => {
        functions!(@wave sin: Radians, 0; cos: Radians, 1; sin_turns: Turns, 0; cos_turns: Turns, 1);

        /// Approximately `(sin x, cos x)`.
        #[inline]
        pub(crate) fn sin_cos<I: Word, const F: u32, T: Raw, const N: usize>(
            x: Scaled<I, F>,
            table: Table<'_, T, N>,
        ) -> Outcome<(Scaled<I, F>, Scaled<I, F>)> {
            let (sin, cos) = table.sine_and_cosine(x, Unit::Radians);
            sin.rounded("sin_cos").zip(cos.rounded("sin_cos"))
        }

        /// Approximately `atan y`.
        #[inline]
        pub(crate) fn atan<I: Word, const F: u32, T: Raw, const N: usize>(
            y: Scaled<I, F>,
            table: Table<'_, T, N>,
        ) -> Outcome<Scaled<I, F>> {
            let point = Point::above_one(y);
            Unrounded::angle(point, table.arctangent(point, Scaled::<I, F>::FORMAT)).rounded("atan")
        }

        /// Approximately the angle of the point `(x, y)`.
        #[inline]
        pub(crate) fn atan2<I: Word, const F: u32, T: Raw, const N: usize>(
            y: Scaled<I, F>,
            x: Scaled<I, F>,
            table: Table<'_, T, N>,
        ) -> Outcome<Scaled<I, F>> {
            let point = Point::new(y, x);
            Unrounded::angle(point, table.arctangent(point, Scaled::<I, F>::FORMAT)).rounded("atan2")
        }
    };
    (@wave $($name:ident: $unit:ident, $part:tt);*) => {$(
        #[doc = concat!("Approximately `", stringify!($name), "(x)`.")]
        #[inline]
        pub(crate) fn $name<I: Word, const F: u32, T: Raw, const N: usize>(
            x: Scaled<I, F>,
            table: Table<'_, T, N>,
        ) -> Outcome<Scaled<I, F>> {
            table.sine_and_cosine(x, Unit::$unit).$part.rounded(stringify!($name))
        }
    )*};
}

pub(crate) mod cordic;
pub(crate) mod lut;

use crate::kernel::math::Point;
use crate::kernel::{Outcome, Scaled};
use crate::word::Word;
use crate::word::round::{narrow, wide};

/// A result before its one rounding. The sign is kept apart so that odd functions stay odd.
#[derive(Clone, Copy)]
struct Unrounded {
    size_q61: i64,
    negative: bool,
}

impl Unrounded {
    #[inline(always)]
    fn angle(point: Point, image_q61: i64) -> Self {
        Self { size_q61: point.unfold(image_q61, 61), negative: point.below }
    }

    /// Rounds the size half up.
    #[inline(always)]
    fn rounded<I: Word, const F: u32>(self, operation: &'static str) -> Outcome<Scaled<I, F>> {
        if F < 61 {
            let steps = (self.size_q61 + (1 << 60 >> F)) >> 61u32.saturating_sub(F);
            Scaled::fit(operation, narrow::signed(steps as u64, self.negative))
        } else {
            let steps = i128::from(self.size_q61) << F.saturating_sub(61);
            Scaled::fit_wide(operation, wide::signed(steps as u128, self.negative))
        }
        .never_wrapping()
    }
}

/// `value`, which has `from` fraction bits, with `to` of them, rounded down.
#[inline(always)]
const fn aligned(value: i64, from: u32, to: u32) -> i64 {
    if to >= from { value << (to - from) } else { value >> (from - to) }
}
