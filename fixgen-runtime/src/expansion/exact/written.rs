//! The exact value of a constant.

use crate::kernel::exact::Ratio;
use crate::word::{Natural, Number, Primitive, bits, format_of};

/// `± numerator / denominator · 2^exponent`, with the lowest words first.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the formula explains the fields")]
pub struct Written {
    pub is_negative: bool,
    pub numerator: &'static [u64],
    pub denominator: &'static [u64],
    pub exponent: i32,
    /// Whether the macro found it by the name of a `const` that the format does not hold.
    pub is_named: bool,
}

impl Written {
    #[inline(always)]
    pub(super) const fn ratio<const N: usize>(self) -> Ratio<N> {
        Ratio {
            is_negative: self.is_negative,
            numerator: Natural::from_words(self.numerator),
            denominator: Natural::from_words(self.denominator),
            exponent: self.exponent,
        }
    }

    /// Whether `number` stands for it. A name may be another constant's than the macro took it for.
    #[inline(always)]
    pub(super) const fn is_value_of<Q: Number + Primitive>(self, number: Q) -> bool {
        let is_tiny = self.magnitude() <= -(Q::POINT as i32);
        let size = if is_tiny { 1 } else { format_of::<Q>().max_raw() };
        !self.is_named || bits(number) == if self.is_negative { -size } else { size }
    }

    /// The `m` for which its size lies strictly between `2^(m - 1)` and `2^(m + 1)`, unless it is zero.
    #[inline(always)]
    pub(super) const fn magnitude(self) -> i32 {
        length(self.numerator) - length(self.denominator) + self.exponent
    }
}

/// The bits of the number with these `words`.
#[inline(always)]
const fn length(words: &[u64]) -> i32 {
    match words.last() {
        Some(top) => 64 * words.len() as i32 - top.leading_zeros() as i32,
        None => 0,
    }
}
