//! The traits with the functions: `Real` for `Qm_n`, and `Float` and `FloatCore`, which need a NaN,
//! for `Xm_n`. Whatever is `Float` is `Real` too.

use core::num::FpCategory;

use num_traits::Signed;
use num_traits::float::{Float, FloatCore};
use num_traits::real::Real;

use crate::Fixed;
use crate::word::{Extended, Word};

/// What `Real` and `Float` have in common.
macro_rules! real_methods {
    () => {
        forward_listed!(Real);

        #[inline]
        #[track_caller]
        fn abs_sub(self, other: Self) -> Self {
            Signed::abs_sub(&self, &other)
        }
    };
}

/// What all three traits have in common.
macro_rules! limits_and_signs {
    () => {
        constants! {
            min_value = MIN, max_value = MAX, min_positive_value = MIN_POSITIVE, epsilon = EPSILON,
        }
        forward!(is_sign_positive is_sign_negative: (self) -> bool;);
    };
}

/// What `Float` and `FloatCore` have in common.
macro_rules! special_values {
    () => {
        constants!(nan = NAN, infinity = INFINITY, neg_infinity = NEG_INFINITY, neg_zero = ZERO);
        forward! {
            is_nan is_infinite is_finite is_normal is_subnormal: (self) -> bool;
            classify: (self) -> FpCategory;
            clamp: (self, min: Self, max: Self) -> Self;
        }

        #[inline]
        fn integer_decode(self) -> (u64, i16, i8) {
            decode(self)
        }
    };
}

impl<I: Word, const FRAC: u32> Real for Fixed<I, FRAC> {
    limits_and_signs!();
    real_methods!();
}

impl<I: Word, const FRAC: u32> Float for Fixed<I, FRAC, Extended> {
    limits_and_signs!();
    real_methods!();
    special_values!();
    forward!(copysign: (self, sign: Self) -> Self;);
}

impl<I: Word, const FRAC: u32> FloatCore for Fixed<I, FRAC, Extended> {
    limits_and_signs!();
    special_values!();
    forward! {
        floor ceil round trunc fract abs signum recip to_degrees to_radians: (self) -> Self;
        min max: (self, other: Self) -> Self;
        powi: (self, n: i32) -> Self;
    }
}

/// The mantissa, exponent and sign of the nearest `f64`, computed in integers.
fn decode<I: Word, const FRAC: u32>(number: Fixed<I, FRAC, Extended>) -> (u64, i16, i8) {
    let float = match number.classify() {
        FpCategory::Nan => f64::NAN,
        FpCategory::Infinite if number.is_sign_negative() => f64::NEG_INFINITY,
        FpCategory::Infinite => f64::INFINITY,
        FpCategory::Zero => 0.0,
        FpCategory::Normal | FpCategory::Subnormal => {
            let size = number.long().unsigned_abs();
            // The leading bit goes to bit 126, which leaves room for the carry of rounding.
            let (shift, dropped) = (size.leading_zeros() - 1, 127 - f64::MANTISSA_DIGITS);
            let is_odd = size << shift >> dropped & 1;
            let rounded = ((size << shift) + (1 << (dropped - 1)) - 1 + is_odd) >> dropped;
            let carry = (rounded >> f64::MANTISSA_DIGITS) as u32;
            let exponent = (dropped + carry) as i16 - (shift + FRAC) as i16;
            return ((rounded >> carry) as u64, exponent, number.long().signum() as i8);
        }
    };
    Float::integer_decode(float)
}
