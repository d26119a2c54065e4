//! Division by a number that is known ahead.

use core::ops::{Div, DivAssign};

use crate::kernel::Outcome;
use crate::kernel::basic::by_zero;
use crate::word::mul_32;
use crate::word::round::{narrow, wide};
use crate::{Fixed, Raw};

/// A divisor prepared once, which then divides by multiplying, with the same bits as `/`.
///
/// `#[fixed]` does this by itself for a division by a literal.
///
/// ```
/// # use fixgen_runtime::{Divisor, Q16_16};
/// const MASS: Divisor<Q16_16> = Divisor::new(Q16_16::lit("7.3"));
/// let force = Q16_16::from_int(100);
/// assert_eq!(force / MASS, force / Q16_16::lit("7.3"));
/// assert_eq!(MASS.checked_divide(force), Some(Q16_16::lit("13.69862")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divisor<T> {
    value: T,
    /// The whole part of `1 / |value|`.
    whole: u64,
    /// Its fraction, rounded up to twice the format's width (64 bits at least), low word first.
    fraction: [u64; 2],
}

impl<I: Raw, const FRAC: u32> Divisor<Fixed<I, FRAC>> {
    /// Prepares `value`. Zero is accepted, and fails where it is divided by, as with `/`.
    pub const fn new(value: Fixed<I, FRAC>) -> Self {
        let divisor = value.wide().unsigned_abs() as u128;
        if divisor == 0 {
            return Self { value, whole: 0, fraction: [0; 2] };
        }
        let (whole, rest) = ((1 << FRAC) / divisor, ((1 << FRAC) % divisor) << 64);
        // `rest / divisor` is at most `2^64 - 2^64 / divisor`, so rounding up never carries out.
        let fraction = if Fixed::<I, FRAC>::NARROW {
            [0, rest.div_ceil(divisor) as u64]
        } else {
            [((rest % divisor) << 64).div_ceil(divisor) as u64, (rest / divisor) as u64]
        };
        Self { value, whole: whole as u64, fraction }
    }

    /// The number that was prepared.
    #[inline]
    pub const fn get(&self) -> Fixed<I, FRAC> {
        self.value
    }

    /// The same as `dividend.checked_div(self.get())`.
    #[inline]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn checked_divide(&self, dividend: Fixed<I, FRAC>) -> Option<Fixed<I, FRAC>> {
        observe!(div(dividend, self.value) = div_prepared(dividend, self)).option()
    }

    /// The same as `dividend.saturating_div(self.get())`.
    #[inline]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn saturating_divide(&self, dividend: Fixed<I, FRAC>) -> Fixed<I, FRAC> {
        observe!(div(dividend, self.value) = div_prepared(dividend, self)).saturating()
    }

    /// The same as `dividend.wrapping_div(self.get())`.
    #[inline]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn wrapping_divide(&self, dividend: Fixed<I, FRAC>) -> Fixed<I, FRAC> {
        observe!(div(dividend, self.value) = div_prepared(dividend, self)).wrapping()
    }

    /// With `w` the width (32 at least), the product exceeds the exact quotient by less than
    /// `2^(w-1) * 2^-2w`. The quotient is a multiple of `1 / (2 * divisor)`, which is `2^-w` or more,
    /// away from any half or whole step. So `w` bits of the product's fraction place it exactly.
    #[inline(always)]
    const fn quotient(&self, dividend: Fixed<I, FRAC>, nearest: bool) -> Outcome<Fixed<I, FRAC>> {
        if self.value.wide() == 0 {
            return by_zero("div", dividend.wide());
        }
        let negative = dividend.is_sign_negative() != self.value.is_sign_negative();
        let magnitude = dividend.wide().unsigned_abs();
        let [low, high] = self.fraction;
        if Fixed::<I, FRAC>::NARROW {
            let size = magnitude as u32;
            let part = mul_32(size, (high >> 32) as u32) + (mul_32(size, high as u32) >> 32);
            let whole = mul_32(size, self.whole as u32);
            let steps = if nearest {
                narrow::shift_add(part as i64, 32, whole as i64) as u64
            } else {
                whole + (part >> 32)
            };
            Outcome::fit("div", narrow::signed(steps, negative))
        } else {
            let magnitude = magnitude as u128;
            let part = magnitude * high as u128 + ((magnitude * low as u128) >> 64);
            let whole = magnitude * self.whole as u128;
            let steps = if nearest {
                wide::shift_add(part as i128, 64, whole as i128) as u128
            } else {
                whole + (part >> 64)
            };
            Outcome::fit_wide("div", wide::signed(steps, negative))
        }
    }
}

/// `a / b`.
#[inline]
pub const fn div_prepared<I: Raw, const F: u32>(
    a: Fixed<I, F>,
    b: &Divisor<Fixed<I, F>>,
) -> Outcome<Fixed<I, F>> {
    b.quotient(a, true)
}

/// `a / b`, rounded toward zero.
#[inline]
pub const fn div_prepared_truncating<I: Raw, const F: u32>(
    a: Fixed<I, F>,
    b: &Divisor<Fixed<I, F>>,
) -> Outcome<Fixed<I, F>> {
    b.quotient(a, false)
}

macro_rules! operators {
    ($($divisor:ty),*) => {$(
        impl<I: Raw, const FRAC: u32> Div<$divisor> for Fixed<I, FRAC> {
            type Output = Self;

            #[inline]
            #[track_caller]
            fn div(self, rhs: $divisor) -> Self {
                observe!(div(self, rhs.value) = rhs.quotient(self, true)).checked()
            }
        }

        impl<I: Raw, const FRAC: u32> DivAssign<$divisor> for Fixed<I, FRAC> {
            #[inline]
            #[track_caller]
            fn div_assign(&mut self, rhs: $divisor) {
                *self = *self / rhs;
            }
        }
    )*};
}

operators!(Divisor<Fixed<I, FRAC>>, &Divisor<Fixed<I, FRAC>>);
