//! Sums and products.

use super::steps::{ONE, overflowing};
use crate::kernel::Outcome;
use crate::word::small_core::rarely;
use crate::word::{halves, joined, mul_64, signed_mul_64};

/// Half a step, in the 64 bits that a product has below its steps.
const HALF: u64 = 1 << 63;

/// `a + b`.
#[inline]
pub(crate) const fn add(a: i128, b: i128) -> Outcome<i128> {
    let (wrapped, overflowed) = a.overflowing_add(b);
    overflowing("add", wrapped, wrapped >= 0, overflowed)
}

/// `a - b`.
#[inline]
pub(crate) const fn sub(a: i128, b: i128) -> Outcome<i128> {
    let (wrapped, overflowed) = a.overflowing_sub(b);
    overflowing("sub", wrapped, wrapped >= 0, overflowed)
}

/// `(a + b) / 2`, from the shared bits and half of the differing ones, so that nothing overflows.
#[inline]
pub(crate) const fn midpoint(a: i128, b: i128) -> Outcome<i128> {
    let floor = (a & b) + ((a ^ b) >> 1);
    Outcome::exact(floor + ((a ^ b) & floor & 1))
}

/// `a * b`.
#[inline(always)]
pub(crate) const fn mul(a: i128, b: i128) -> Outcome<i128> {
    Product::of(a, b, HALF).ties_to_even().fit("mul")
}

/// `a * b`, rounded down.
#[inline(always)]
pub(crate) const fn mul_truncating(a: i128, b: i128) -> Outcome<i128> {
    Product::of(a, b, 0).fit("mul")
}

/// `a * b + c`.
#[inline]
pub(crate) const fn mul_add(a: i128, b: i128, c: i128) -> Outcome<i128> {
    Product::of(a, b, HALF).plus(c).ties_to_even().fit("mul_add")
}

/// `from + (to - from) * t`.
#[inline]
pub(crate) const fn lerp(from: i128, to: i128, t: i128) -> Outcome<i128> {
    let (span, span_wrapped) = to.overflowing_sub(from);
    let mut total = Product::of(span, t, HALF).plus(from).ties_to_even();
    if !span_wrapped {
        return total.fit("lerp");
    }
    // The span is off by 2^128, so `t` is missing from the top. If adding it overflows, the
    // result is far out of range, on the side that the wrapped top is not.
    let (top, far_out) =
        if span < 0 { total.top.overflowing_add(t) } else { total.top.overflowing_sub(t) };
    total.top = top;
    if far_out { overflowing("lerp", total.low_bits(), top >= 0, true) } else { total.fit("lerp") }
}

/// The exact sum: only the total has to fit.
#[inline]
pub(crate) fn sum(terms: impl Iterator<Item = i128>) -> Outcome<i128> {
    // The top holds the whole parts of 2^63 terms.
    terms.fold(Product { top: 0, fraction: 0, below: 0 }, Product::plus).fit("sum")
}

/// The product, rounded after each factor.
#[inline]
pub(crate) fn product(factors: impl Iterator<Item = i128>) -> Outcome<i128> {
    product_with(factors, mul)
}

/// The product, rounded down after each factor.
#[inline]
pub(crate) fn product_truncating(factors: impl Iterator<Item = i128>) -> Outcome<i128> {
    product_with(factors, mul_truncating)
}

#[inline]
fn product_with(
    factors: impl Iterator<Item = i128>,
    mul: impl Fn(i128, i128) -> Outcome<i128>,
) -> Outcome<i128> {
    factors
        .fold(Outcome::exact(ONE), |so_far, factor| so_far.then(|x| mul(x, factor)))
        .named("product")
}

/// A signed number of 128 whole bits and 128 fraction bits.
#[derive(Clone, Copy)]
struct Product {
    /// The whole part, rounded down.
    top: i128,
    /// The fraction bits that the format has.
    fraction: u64,
    /// Those that it lacks.
    below: u64,
}

impl Product {
    /// `a · b`, with `bias` added below the steps.
    #[inline(always)]
    const fn of(a: i128, b: i128, bias: u64) -> Self {
        /// A signed word times an unsigned one, plus another. Read as unsigned, a negative word is
        /// 2^64 too large.
        #[inline(always)]
        const fn cross(signed: u64, unsigned: u64, addend: u64) -> (i64, u64) {
            let (high, low) = halves(mul_64(signed, unsigned) + addend as u128);
            (high.wrapping_sub((signed as i64 >> 63) as u64 & unsigned) as i64, low)
        }
        let ((a_high, a_low), (b_high, b_low)) = (halves(a as u128), halves(b as u128));
        let (fraction, below) = halves(mul_64(a_low, b_low) + bias as u128);
        let (carry, fraction) = cross(a_high, b_low, fraction);
        let (other_carry, fraction) = cross(b_high, a_low, fraction);
        let top = signed_mul_64(a_high as i64, b_high as i64) + carry as i128 + other_carry as i128;
        Self { top, fraction, below }
    }

    #[inline(always)]
    const fn plus(self, raw: i128) -> Self {
        let (fraction, carry) = self.fraction.overflowing_add(raw as u64);
        Self { top: self.top + (raw >> 64) + carry as i128, fraction, ..self }
    }

    /// A bias of half a step has sent a tie up. If that made it odd, it goes back down.
    #[inline(always)]
    const fn ties_to_even(mut self) -> Self {
        if self.below == 0 {
            rarely();
            self.fraction &= !1;
        }
        self
    }

    #[inline(always)]
    const fn low_bits(self) -> i128 {
        joined(self.top as u64, self.fraction) as i128
    }

    /// Drops the bits below the steps.
    #[inline(always)]
    const fn fit(self, operation: &'static str) -> Outcome<i128> {
        if self.top as i64 as i128 != self.top {
            rarely();
            return overflowing(operation, self.low_bits(), self.top < 0, true);
        }
        Outcome::exact(self.low_bits())
    }
}
