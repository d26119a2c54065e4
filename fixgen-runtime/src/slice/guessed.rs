//! Quotients and roots: the FPU guesses, and an integer remainder proves each guess or leaves it in
//! doubt.
//!
//! The operands are exact in `f64`, so a guess that fits 32 bits is within `1/2 + 2^-22` steps of
//! the truth. Its remainder is then small enough to be computed modulo 2^32.

use super::map::Kernel;
use super::operands::raw;
use super::policy::Outcomes;
use super::simd::{Doubles, Simd, Vector};
use crate::number::{Fixed, Observed};
use crate::word::{Kind, Word};

/// `a / b`.
#[derive(Clone, Copy)]
pub(super) struct Div;

impl<I: Word, const F: u32, K: Kind> Kernel<Fixed<I, F, K>, 1> for Div {
    type First = Fixed<I, F, K>;
    type Lane = i32;
    const NEEDS_DOUBLES: bool = true;

    #[inline(always)]
    fn scalar(self, a: Self::First, [b]: [Self::First; 1]) -> Observed<Self::First> {
        observe!(div(a, b))
    }

    #[inline(always)]
    fn vector<S: Simd>(
        self,
        a: &[Self::First],
        [b]: [&[Self::First]; 1],
    ) -> Outcomes<S::Vector<i32>> {
        let (a, b) = (S::Vector::<i32>::load(raw(a)), S::Vector::<i32>::load(raw(b)));
        let guess =
            S::Doubles::from_ints(a).scale((1u64 << F) as f64).div(Doubles::from_ints(b)).round();
        let remainder = a.shl(F).sub(guess.mul_low(b));
        // The nearest quotient leaves at most half the divisor. Exactly half is a tie, which only
        // an even quotient may take.
        let allowed = b.abs().sub(guess.and(Vector::splat(1))).shr_unsigned(1);
        Outcomes::estimated(guess, remainder.abs().gt(allowed), Self::First::BITS)
    }
}

/// `√x`.
#[derive(Clone, Copy)]
pub(super) struct Sqrt;

impl<I: Word, const F: u32, K: Kind> Kernel<Fixed<I, F, K>, 0> for Sqrt {
    type First = Fixed<I, F, K>;
    type Lane = i32;
    const NEEDS_DOUBLES: bool = true;

    #[inline(always)]
    fn scalar(self, x: Self::First, []: [Self::First; 0]) -> Observed<Self::First> {
        observe!(sqrt(x))
    }

    #[inline(always)]
    fn vector<S: Simd>(
        self,
        x: &[Self::First],
        []: [&[Self::First]; 0],
    ) -> Outcomes<S::Vector<i32>> {
        let x = S::Vector::<i32>::load(raw(x));
        let guess = S::Doubles::from_ints(x).scale((1u64 << F) as f64).sqrt().round();
        root_outcomes(x.shl(F), guess, Self::First::BITS)
    }
}

/// Proves the `guess` of a root in a format of `bits` bits, from the low word of its `square`.
#[inline(always)]
pub(super) fn root_outcomes<V: Vector>(square: V, guess: V, bits: u32) -> Outcomes<V> {
    // `(guess ± 1/2)² = guess² ± guess + 1/4`, so a remainder in `1 - guess..=guess` is right.
    // Adding 1 to the size of a negative remainder makes that a single comparison.
    let remainder = square.sub(guess.mul_low(guess));
    let distance = remainder.abs().sub(remainder.is_negative());
    Outcomes::estimated(guess, distance.gt(guess), bits)
}
