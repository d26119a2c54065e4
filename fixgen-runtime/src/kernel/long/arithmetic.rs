//! Sums and products.

use super::steps::{ONE, overflowing};
use crate::kernel::Outcome;
use crate::word::small_core::{SHORT_MULTIPLY, rarely};
use crate::word::{factor, halves, joined, mul_64, signed_mul_64};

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
    let product = Product::of(a, b, HALF);
    Product { fraction: ties_to_even(product.fraction, product.below), ..product }.fit()
}

/// `a * b`, rounded down.
#[inline(always)]
pub(crate) const fn mul_truncating(a: i128, b: i128) -> Outcome<i128> {
    Product::of(a, b, 0).fit()
}

/// `a * b + c`.
#[inline]
pub(crate) const fn mul_add(a: i128, b: i128, c: i128) -> Outcome<i128> {
    Product::of(a, b, HALF).rounded_with(c).fit("mul_add")
}

/// `from + (to - from) * t`.
#[inline]
pub(crate) const fn lerp(from: i128, to: i128, t: i128) -> Outcome<i128> {
    let (span, span_wrapped) = to.overflowing_sub(from);
    let total = Product::of(span, t, HALF).rounded_with(from);
    // A span that wrapped is off by 2^128, so the whole part is off by the raw `t`.
    let (whole, far_out) = match (span_wrapped, span < 0) {
        (false, _) => (total.whole, false),
        (true, true) => total.whole.overflowing_add(t),
        (true, false) => total.whole.overflowing_sub(t),
    };
    let total = Total { whole, ..total };
    if far_out { overflowing("lerp", total.wrapped(), whole >= 0, true) } else { total.fit("lerp") }
}

/// The exact sum: only the total has to fit.
#[inline]
pub(crate) fn sum(terms: impl Iterator<Item = i128>) -> Outcome<i128> {
    // The whole part has room for 2^63 terms.
    terms.fold(Total { whole: 0, fraction: 0 }, Total::plus).fit("sum")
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

/// A product whose whole part is not added up yet: it is the product of the `wholes` plus the `carries`.
#[derive(Clone, Copy)]
struct Product {
    wholes: [i64; 2],
    carries: [i64; 2],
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
        Self {
            wholes: [a_high as i64, b_high as i64],
            carries: [carry, other_carry],
            fraction,
            below,
        }
    }

    /// Drops the bits below the steps.
    #[inline(always)]
    const fn total(self) -> Total {
        let ([a, b], [carry, other_carry]) = (self.wholes, self.carries);
        Total {
            whole: signed_mul_64(a, b) + carry as i128 + other_carry as i128,
            fraction: self.fraction,
        }
    }

    /// `self + raw`, for a product with a bias of half a step.
    #[inline(always)]
    const fn rounded_with(self, raw: i128) -> Total {
        let Total { whole, fraction } = self.total().plus(raw);
        Total { whole, fraction: ties_to_even(fraction, self.below) }
    }

    /// As `self.total().fit("mul")`. One word holds every partial sum, unless the result is near a limit or past it.
    #[inline(always)]
    const fn fit(self) -> Outcome<i128> {
        let ([a, b], [carry, other_carry]) = (self.wholes, self.carries);
        // Without a long multiplication, a checked product is a routine of its own.
        if !SHORT_MULTIPLY
            && let Some(product) = factor(a).checked_mul(factor(b))
            && let Some(partial) = product.checked_add(carry)
            && let Some(whole) = partial.checked_add(other_carry)
        {
            return Outcome::exact(joined(whole as u64, self.fraction) as i128);
        }
        rarely();
        self.total().fit("mul")
    }
}

/// A bias of half a step sends a tie up. If that made the `fraction` odd, it goes back down.
#[inline(always)]
const fn ties_to_even(fraction: u64, below: u64) -> u64 {
    // A branch would be mispredicted in `x * 0.5`, which is a tie half of the time.
    fraction & !((below == 0) as u64)
}

/// A number with the format's fraction bits and a wider whole part.
#[derive(Clone, Copy)]
struct Total {
    /// Rounded down.
    whole: i128,
    fraction: u64,
}

impl Total {
    #[inline(always)]
    const fn plus(self, raw: i128) -> Self {
        let (fraction, carry) = self.fraction.overflowing_add(raw as u64);
        Self { whole: self.whole + (raw >> 64) + carry as i128, fraction }
    }

    #[inline(always)]
    const fn wrapped(self) -> i128 {
        joined(self.whole as u64, self.fraction) as i128
    }

    #[inline(always)]
    const fn fit(self, operation: &'static str) -> Outcome<i128> {
        overflowing(
            operation,
            self.wrapped(),
            self.whole < 0,
            self.whole as i64 as i128 != self.whole,
        )
    }
}
