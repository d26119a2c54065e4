//! Approximate equality, decided in exact integers, so that no comparison overflows.
//!
//! Infinities and NaN give the answers that they give in floats.

use super::special::is_special;
use crate::Fixed;
use crate::word::{Kind, Word};

/// A tolerance in steps. It has no value if it is NaN or negative, and nothing is
/// within it then.
type Size = Option<u128>;

/// Above every finite distance of `Xm_n`.
const INFINITE: u128 = u128::MAX;

/// The size of a `tolerance`.
fn size<I: Word, const F: u32, K: Kind>(tolerance: Fixed<I, F, K>) -> Size {
    let steps = u128::try_from(tolerance.long()).ok()?;
    Some(if is_special(tolerance) { INFINITE } else { steps })
}

/// Two numbers that are compared.
#[derive(Clone, Copy)]
struct Pair<T>(T, T);

impl<I: Word, const FRAC: u32, K: Kind> Pair<Fixed<I, FRAC, K>> {
    fn is_finite(self) -> bool {
        !is_special(self.0) && !is_special(self.1)
    }

    fn is_one_infinity(self) -> bool {
        !self.is_finite() && !self.0.is_nan() && self.0.long() == self.1.long()
    }

    /// The larger magnitude, in steps.
    fn largest(self) -> u128 {
        self.0.long().unsigned_abs().max(self.1.long().unsigned_abs())
    }

    fn is_within(self, tolerance: Size) -> bool {
        if self.is_finite() {
            return Some(self.0.long().abs_diff(self.1.long())) <= tolerance;
        }
        let distance_is_nan = self.0.is_nan() || self.1.is_nan() || self.is_one_infinity();
        !distance_is_nan && tolerance == Some(INFINITE)
    }

    fn is_within_share(self, share: Size, epsilon: Size) -> bool {
        let tolerance = match (self.largest(), share) {
            _ if !self.is_finite() => return self.is_one_infinity(),
            (0, _) => Some(0),
            (_, None | Some(INFINITE)) => share,
            (largest, Some(share)) => Some(scaled_product(largest, share, FRAC)),
        };
        self.is_within(tolerance.max(epsilon))
    }

    /// An ulp is a step. In `Xm_n` it is that of `f64` where that is larger, since a constant that was
    /// written for floats has no more digits.
    fn is_within_ulps(self, ulps: u32, epsilon: Size) -> bool {
        let digits = u128::BITS - self.largest().leading_zeros();
        let shift = if K::IS_EXTENDED { digits.saturating_sub(f64::MANTISSA_DIGITS) } else { 0 };
        self.is_one_infinity() || self.is_within(Some(u128::from(ulps) << shift).max(epsilon))
    }
}

/// `⌊a · b / 2^frac_bits⌋`, held to the range. Only with 64 fraction bits is a factor above 2^64.
fn scaled_product(a: u128, b: u128, frac_bits: u32) -> u128 {
    let mask = (1 << frac_bits) - 1;
    let (a_whole, a_fraction) = (a >> frac_bits, a & mask);
    let of_fraction = a_fraction * (b >> frac_bits) + ((a_fraction * (b & mask)) >> frac_bits);
    a_whole.saturating_mul(b).saturating_add(of_fraction)
}

macro_rules! comparisons {
    ($approx:ident: $($relative_default:ident)*) => {
        impl<I: Word, const FRAC: u32, K: Kind> $approx::AbsDiffEq for Fixed<I, FRAC, K>
        where
            Self: PartialEq,
        {
            type Epsilon = Self;

            fn default_epsilon() -> Self {
                Self::EPSILON
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: Self) -> bool {
                Pair(*self, *other).is_within(size(epsilon))
            }
        }

        impl<I: Word, const FRAC: u32, K: Kind> $approx::RelativeEq for Fixed<I, FRAC, K>
        where
            Self: PartialEq,
        {
            $(fn $relative_default() -> Self {
                Self::EPSILON
            })*

            fn relative_eq(&self, other: &Self, epsilon: Self, max_relative: Self) -> bool {
                Pair(*self, *other).is_within_share(size(max_relative), size(epsilon))
            }
        }

        impl<I: Word, const FRAC: u32, K: Kind> $approx::UlpsEq for Fixed<I, FRAC, K>
        where
            Self: PartialEq,
        {
            fn default_max_ulps() -> u32 {
                4
            }

            fn ulps_eq(&self, other: &Self, epsilon: Self, max_ulps: u32) -> bool {
                Pair(*self, *other).is_within_ulps(max_ulps, size(epsilon))
            }
        }
    };
}

comparisons!(approx: default_max_relative default_relative_epsilon);
comparisons!(approx_05: default_max_relative);
