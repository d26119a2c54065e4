//! The operations of a few instructions, where the test for special values must cost less than they do.
//!
//! Their fast path takes words in the middle of the range, which one `or` tests all at once. The rest,
//! large finite numbers among them, go out of line.

use super::functions::{mul_truncating, settled};
use crate::kernel::{Outcome, Scaled, any_width};
use crate::word::round::narrow;
use crate::word::{Word, signed_mul_64};

impl<I: Word, const F: u32> Scaled<I, F> {
    /// The top 64 bits of the word, or all of it, moved up by `2^-margin` of the range. It is below
    /// twice that for words in the middle `2^(1 - margin)` of the range.
    #[inline(always)]
    const fn lifted(self, margin: u32) -> u64 {
        let top = if const { Self::IS_LONG } { (self.long() >> 64) as i64 } else { self.wide() };
        top.wrapping_add(1 << (Self::TOP_BITS - margin)) as u64
    }

    const TOP_BITS: u32 = if Self::IS_LONG { 64 } else { Self::BITS };
}

/// Whether the words lie in the middle `2^(1 - $margin)` of the range.
macro_rules! are_central {
    ($margin:literal: $($word:expr),*) => {{
        let lifted = $($word.lifted($margin))|*;
        // A core of 32 bits then tests one register.
        let lifted = if const { Scaled::<I, F>::NARROW } { lifted as u32 as u64 } else { lifted };
        lifted >> (Scaled::<I, F>::TOP_BITS + 1 - $margin) == 0
    }};
}

impl<I: Word, const F: u32> Scaled<I, F> {
    /// Whether both lie in the middle half of the range, and so are finite. It takes one branch.
    #[inline(always)]
    pub(crate) const fn are_central(self, other: Self) -> bool {
        are_central!(2: self, other)
    }
}

/// Defines each operation by a fast path, which gives `None` where it does not apply, and by what
/// becomes of the finite kernel's outcome in general.
macro_rules! guarded {
    ($($name:ident($($operand:ident),*) = $fast:expr, else |$outcome:ident| $general:expr;)*) => {$(
        #[inline]
        pub(crate) const fn $name<I: Word, const F: u32>($($operand: Scaled<I, F>),*) -> Scaled<I, F> {
            #[cold]
            #[inline(never)]
            const fn general<I: Word, const F: u32>($($operand: Scaled<I, F>),*) -> Scaled<I, F> {
                let $outcome = any_width::$name($($operand),*);
                $general
            }
            match $fast {
                Some(result) => result,
                None => general($($operand),*),
            }
        }
    )*};
}

/// The finite kernel's result, if it has one that is central, as its operands are.
macro_rules! central {
    ($name:ident($($operand:ident),*)) => {{
        let Outcome { wrapped, error, .. } = any_width::$name($($operand),*);
        if error.is_none() && are_central!(2: $($operand,)* wrapped) { Some(wrapped) } else { None }
    }};
}

guarded! {
    // Two words from the middle quarter have their sum in the middle half.
    add(a, b) = if are_central!(3: a, b) { Some(any_width::add(a, b).wrapped) } else { None },
        else |sum| settled::add(a, b, sum);
    sub(a, b) = if are_central!(3: a, b) { Some(any_width::sub(a, b).wrapped) } else { None },
        else |difference| settled::sub(a, b, difference);
    mul(a, b) = if const { Scaled::<I, F>::BITS == 64 && matches!(F, 2..=62) } {
        central_product(a, b)
    } else {
        central!(mul(a, b))
    }, else |product| settled::mul(a, b, product);
    div(a, b) = central!(div(a, b)), else |quotient| settled::div(a, b, quotient);
    recip(x) = central!(recip(x)), else |inverse| settled::recip(x, inverse);
    sqrt(x) = central!(sqrt(x)), else |root| settled::sqrt(x, root);
    mul_add(a, b, c) = central!(mul_add(a, b, c)),
        else |sum| match (a.is_finite() && b.is_finite(), c.is_finite()) {
            (true, true) => sum.extended(),
            (true, false) => c,
            (false, _) => add(mul(a, b), c),
        };
}

/// `central!(mul(a, b))` for 64 bits. The high word shows that the product is central before it is
/// rounded, so the rounding needs only one word.
#[inline(always)]
const fn central_product<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Option<Scaled<I, F>> {
    let product = signed_mul_64(a.wide(), b.wide());
    let lifted = ((product >> 64) as i64).wrapping_add(1 << (F - 2)) as u64;
    // The margin is that of `add`, so that a number which goes into both is lifted once.
    if lifted >> (F - 1) != 0 || !are_central!(3: a, b) {
        return None;
    }
    let rest = product as i64 & Scaled::<I, F>::FRACTION_MASK;
    Some(Scaled::wrap(narrow::shift_add(rest, F, (product >> F) as i64)))
}

#[inline]
pub(crate) const fn lerp<I: Word, const F: u32>(
    from: Scaled<I, F>,
    to: Scaled<I, F>,
    t: Scaled<I, F>,
) -> Scaled<I, F> {
    if from.is_finite() && to.is_finite() && t.is_finite() {
        any_width::lerp(from, to, t).extended()
    } else {
        add(from, mul(sub(to, from), t))
    }
}

/// NaN's word is its own negation.
#[inline(always)]
pub(crate) const fn neg<I: Word, const F: u32>(x: Scaled<I, F>) -> Scaled<I, F> {
    Scaled::wrap_long(x.long().wrapping_neg())
}

#[inline(always)]
pub(crate) const fn abs<I: Word, const F: u32>(x: Scaled<I, F>) -> Scaled<I, F> {
    if x.is_negative() { neg(x) } else { x }
}

/// NaN counts as positive.
#[inline]
pub(crate) const fn copysign<I: Word, const F: u32>(
    x: Scaled<I, F>,
    sign: Scaled<I, F>,
) -> Scaled<I, F> {
    if neg(sign).long() > 0 { neg(abs(x)) } else { abs(x) }
}

/// NaN is the lowest word, so any other wins.
#[inline]
pub(crate) const fn max<I: Word, const F: u32>(a: Scaled<I, F>, b: Scaled<I, F>) -> Scaled<I, F> {
    any_width::max(a, b).wrapped
}

#[inline]
pub(crate) const fn min<I: Word, const F: u32>(a: Scaled<I, F>, b: Scaled<I, F>) -> Scaled<I, F> {
    neg(max(neg(a), neg(b)))
}

/// # Panics
///
/// As a float's does, if the bounds are out of order or NaN.
#[inline]
#[track_caller]
pub(crate) const fn clamp<I: Word, const F: u32>(
    x: Scaled<I, F>,
    low: Scaled<I, F>,
    high: Scaled<I, F>,
) -> Scaled<I, F> {
    assert!(low.long() <= high.long() && !low.is_nan(), "min > max, or either was NaN");
    if x.is_nan() { x } else { any_width::min(max(x, low), high).wrapped }
}

/// The exact sum of the finite terms, unless there are others.
#[inline]
pub(crate) fn sum<I: Word, const F: u32>(
    terms: impl Iterator<Item = Scaled<I, F>>,
) -> Scaled<I, F> {
    let mut special = Scaled::<I, F>::ZERO;
    let finite = any_width::sum(terms.inspect(|&term| {
        if !term.is_finite() {
            special = add(special, term);
        }
    }));
    if special.is_finite() { finite.extended() } else { special }
}

macro_rules! products {
    ($($name:ident by $mul:ident;)*) => {$(
        /// The product, rounded after each factor.
        #[inline]
        pub(crate) fn $name<I: Word, const F: u32>(
            factors: impl Iterator<Item = Scaled<I, F>>,
        ) -> Scaled<I, F> {
            factors.reduce($mul).unwrap_or_else(|| any_width::$name(core::iter::empty()).extended())
        }
    )*};
}

products! {
    product by mul;
    product_truncating by mul_truncating;
}
