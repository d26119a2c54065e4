//! The traits with the functions: `Real` for `Qm_n`, and `Float` and `FloatCore`, which need a NaN,
//! for `Xm_n`. Whatever is `Float` is `Real` too.

use core::num::FpCategory;

use num_traits::Signed;
use num_traits::float::{Float, FloatCore};
use num_traits::real::Real;

use crate::Fixed;
use crate::kernel::extended::to_ieee;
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

        /// Those of the nearest `f64`, which is only made of bits and taken apart again.
        #[inline]
        fn integer_decode(self) -> (u64, i16, i8) {
            let bits = to_ieee(self.scaled(), 11, f64::MANTISSA_DIGITS - 1);
            Float::integer_decode(f64::from_bits(bits))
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
