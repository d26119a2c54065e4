//! Division by multiplying with a reciprocal that was computed ahead.

use super::division::by_zero;
use crate::kernel::{Outcome, Scaled};
use crate::word::round::{narrow, wide};
use crate::word::{Word, mul_32, mul_64};

/// `1 / |value|`, or zeros for a `value` of zero. At 128 bits, the high word of the fraction holds the
/// first 64 bits that follow the leading one, and the rest is zero.
#[derive(Clone, Copy)]
pub(crate) struct Reciprocal {
    /// Its whole part.
    pub(crate) whole: u64,
    /// Its fraction, rounded up to twice the format's width (64 bits at least), low word first.
    pub(crate) fraction: [u64; 2],
}

impl Reciprocal {
    pub(crate) const fn of<I: Word, const F: u32>(value: Scaled<I, F>) -> Self {
        let divisor = value.wide().unsigned_abs() as u128;
        if divisor == 0 {
            return Self { whole: 0, fraction: [0; 2] };
        }
        let (whole, rest) = ((1 << F) / divisor, ((1 << F) % divisor) << 64);
        // `rest / divisor` is at most `2^64 - 2^64 / divisor`, so rounding up never carries out.
        let fraction = if Scaled::<I, F>::NARROW {
            [0, rest.div_ceil(divisor) as u64]
        } else {
            [((rest % divisor) << 64).div_ceil(divisor) as u64, (rest / divisor) as u64]
        };
        Self { whole: whole as u64, fraction }
    }

    /// `dividend / divisor`, rounded to `nearest` or else toward zero. `self` is of that `divisor`.
    ///
    /// With `w` the width (32 at least), the product exceeds the exact quotient by less than
    /// `2^(w-1) * 2^-2w`. The quotient is a multiple of `1 / (2 * divisor)`, which is `2^-w` or more,
    /// away from any half or whole step. So `w` bits of the product's fraction place it exactly.
    #[inline(always)]
    pub(crate) const fn divide<I: Word, const F: u32>(
        self,
        dividend: Scaled<I, F>,
        divisor: Scaled<I, F>,
        nearest: bool,
    ) -> Outcome<Scaled<I, F>> {
        if divisor.wide() == 0 {
            return by_zero("div", dividend.wide());
        }
        let negative = dividend.is_negative() != divisor.is_negative();
        let magnitude = dividend.wide().unsigned_abs();
        let [low, high] = self.fraction;
        if Scaled::<I, F>::NARROW {
            let size = magnitude as u32;
            let part = mul_32(size, (high >> 32) as u32) + (mul_32(size, high as u32) >> 32);
            let whole = mul_32(size, self.whole as u32);
            let steps = if nearest {
                narrow::shift_add(part as i64, 32, whole as i64) as u64
            } else {
                whole + (part >> 32)
            };
            Scaled::fit("div", narrow::signed(steps, negative))
        } else {
            let part = mul_64(magnitude, high) + (mul_64(magnitude, low) >> 64);
            let whole = mul_64(magnitude, self.whole);
            let steps = if nearest {
                wide::shift_add(part as i128, 64, whole as i128) as u128
            } else {
                whole + (part >> 64)
            };
            Scaled::fit_wide("div", wide::signed(steps, negative))
        }
    }
}
