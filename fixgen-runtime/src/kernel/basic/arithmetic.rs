//! Sums and products.

use crate::kernel::{Outcome, Scaled};
use crate::word::Word;
use crate::word::round::{narrow, short, wide};
use crate::word::small_core::{SHORT_DIVIDE, SHORT_MULTIPLY, product_q16, product_q32, rarely};
use crate::word::{factor, mul_low_64, mul_narrow, signed_mul_64};

/// Applies a pair of integer methods at the format's own width, where the compiler knows them as
/// one instruction (`qadd`, `paddsw`).
macro_rules! natively {
    ($name:literal, $a:ident, $b:ident, $overflowing:ident, $saturating:ident) => {
        match Scaled::<I, F>::BITS {
            8 => natively!(@i8, $name, $a, $b, $overflowing, $saturating),
            16 => natively!(@i16, $name, $a, $b, $overflowing, $saturating),
            32 => natively!(@i32, $name, $a, $b, $overflowing, $saturating),
            _ => natively!(@i64, $name, $a, $b, $overflowing, $saturating),
        }
    };
    (@$int:ty, $name:literal, $a:ident, $b:ident, $overflowing:ident, $saturating:ident) => {{
        let (a, b) = ($a.wide() as $int, $b.wide() as $int);
        let (low, overflowed) = a.$overflowing(b);
        Outcome {
            saturated: Scaled::wrap(a.$saturating(b) as i64),
            ..Scaled::overflowing($name, low as i64, false, overflowed)
        }
    }};
}

/// `a + b`.
#[inline]
pub(crate) const fn add<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    natively!("add", a, b, overflowing_add, saturating_add)
}

/// `a - b`.
#[inline]
pub(crate) const fn sub<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    natively!("sub", a, b, overflowing_sub, saturating_sub)
}

/// `(a + b) / 2`, from the shared bits and half of the differing ones, so that nothing overflows.
#[inline]
pub(crate) const fn midpoint<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    let differing = a.wide() ^ b.wide();
    let floor = (a.wide() & b.wide()) + (differing >> 1);
    Outcome::exact(Scaled::wrap(floor + (differing & floor & 1)))
}

/// `a * b`.
#[inline]
pub(crate) const fn mul<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    if const { SHORT_MULTIPLY && Scaled::<I, F>::BITS == 32 && F == 16 } {
        let (steps, overflowed, negative) = product_q16(a.wide() as i32, b.wide() as i32);
        if overflowed {
            rarely();
            return Scaled::overflowing("mul", steps as i64, negative, true);
        }
        Outcome::exact(Scaled::wrap(steps as i64))
    } else if const { SHORT_DIVIDE && Scaled::<I, F>::BITS <= 16 } {
        Scaled::fit("mul", short::shift(a.wide() as i32 * b.wide() as i32, F) as i64)
    } else if Scaled::<I, F>::NARROW {
        Scaled::fit("mul", narrow::shift(mul_narrow(a.wide(), b.wide(), Scaled::<I, F>::BITS), F))
    } else if const { SHORT_MULTIPLY && F == 32 }
        && let Some(steps) = product_q32(a.wide(), b.wide())
    {
        Outcome::exact(Scaled::wrap(steps))
    } else {
        Scaled::fit_wide("mul", wide::shift(signed_mul_64(a.wide(), b.wide()), F))
    }
}

/// `a * b`, rounded down.
#[inline]
pub(crate) const fn mul_truncating<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    if const { SHORT_DIVIDE && Scaled::<I, F>::BITS <= 16 } {
        Scaled::fit("mul", ((a.wide() as i32 * b.wide() as i32) >> F) as i64)
    } else if Scaled::<I, F>::NARROW {
        Scaled::fit("mul", mul_narrow(a.wide(), b.wide(), Scaled::<I, F>::BITS) >> F)
    } else {
        Scaled::fit_wide("mul", signed_mul_64(a.wide(), b.wide()) >> F)
    }
}

/// `a * b + c`.
#[inline]
pub(crate) const fn mul_add<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
    c: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    product_plus("mul_add", a.wide() as i128, b, c)
}

/// `from + (to - from) * t`.
#[inline]
pub(crate) const fn lerp<I: Word, const F: u32>(
    from: Scaled<I, F>,
    to: Scaled<I, F>,
    t: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    product_plus("lerp", to.wide() as i128 - from.wide() as i128, t, from)
}

/// `a_raw` may be one bit wider than the format.
#[inline(always)]
const fn product_plus<I: Word, const F: u32>(
    operation: &'static str,
    a_raw: i128,
    b: Scaled<I, F>,
    c: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    if Scaled::<I, F>::NARROW {
        let product = mul_low_64(b.wide(), a_raw as u64) as i64;
        Scaled::fit(operation, narrow::shift_add(product, F, c.wide()))
    } else {
        let product = factor(a_raw) * factor(b.wide()) as i128;
        Scaled::fit_wide(operation, wide::shift_add(product, F, c.wide() as i128))
    }
}

/// The exact sum: only the total has to fit.
#[inline]
pub(crate) fn sum<I: Word, const F: u32>(
    terms: impl Iterator<Item = Scaled<I, F>>,
) -> Outcome<Scaled<I, F>> {
    // 128 bits hold 2^64 terms of any format.
    let total = terms.fold(0, |total: i128, term| total.wrapping_add(term.wide().into()));
    Scaled::fit_wide("sum", total)
}

/// The product, rounded after each factor.
#[inline]
pub(crate) fn product<I: Word, const F: u32>(
    factors: impl Iterator<Item = Scaled<I, F>>,
) -> Outcome<Scaled<I, F>> {
    product_with(factors, mul)
}

/// The product, rounded down after each factor.
#[inline]
pub(crate) fn product_truncating<I: Word, const F: u32>(
    factors: impl Iterator<Item = Scaled<I, F>>,
) -> Outcome<Scaled<I, F>> {
    product_with(factors, mul_truncating)
}

#[inline]
fn product_with<I: Word, const F: u32>(
    mut factors: impl Iterator<Item = Scaled<I, F>>,
    mul: impl Fn(Scaled<I, F>, Scaled<I, F>) -> Outcome<Scaled<I, F>>,
) -> Outcome<Scaled<I, F>> {
    // `Q1_n` has no 1 to start from.
    let Some(first) = factors.next() else {
        return Scaled::fit_wide("product", 1 << F);
    };
    let product =
        factors.fold(Outcome::exact(first), |so_far, factor| so_far.then(|x| mul(x, factor)));
    product.named("product")
}
