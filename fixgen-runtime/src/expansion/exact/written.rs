//! The exact value of a constant.

use crate::kernel::exact::Ratio;
use crate::profile::Trace;
use crate::word::{Natural, Number, Primitive, bits, format_of};

/// `± numerator / denominator · 2^exponent`, with the lowest words first.
///
/// `HAS_NUMBER` says whether any number of the format stands for it.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the formula explains the fields")]
pub struct Written<const HAS_NUMBER: bool, const ABOVE: usize, const BELOW: usize> {
    pub is_negative: bool,
    pub numerator: [u64; ABOVE],
    pub denominator: [u64; BELOW],
    pub exponent: i32,
    /// Whether the macro found it by the name of a `const` that the format does not hold.
    pub is_named: bool,
    /// Whether the constant is the one that the macro took it for, as far as the compiler can tell.
    pub applies: bool,
}

/// The same, as a ratio with its shadow.
#[derive(Clone, Copy)]
pub(super) struct Constant<const N: usize> {
    pub(super) ratio: Ratio<N>,
    pub(super) trace: Trace,
    is_named: bool,
}

impl<const N: usize> Constant<N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn new<const HAS_NUMBER: bool, const ABOVE: usize, const BELOW: usize>(
        written: Written<HAS_NUMBER, ABOVE, BELOW>,
    ) -> Self {
        let Written { is_negative, exponent, is_named, .. } = written;
        let (numerator, denominator) = (&written.numerator, &written.denominator);
        let trace = Trace::of_constant(is_negative, [numerator, denominator], exponent);
        let (numerator, denominator) =
            (Natural::from_words(numerator), Natural::from_words(denominator));
        Self { ratio: Ratio { is_negative, numerator, denominator, exponent }, trace, is_named }
    }

    /// Whether `number` stands for it. A name may be another constant's than the macro took it for.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn is_value_of<Q: Number + Primitive>(self, number: Q) -> bool {
        let is_tiny = self.ratio.magnitude() <= -(Q::POINT as i32);
        let size = if is_tiny { 1 } else { format_of::<Q>().max_raw() };
        !self.is_named || bits(number) == if self.ratio.is_negative { -size } else { size }
    }
}
