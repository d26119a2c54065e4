//! Sums and dot products, accumulated exactly.

use super::operands::{fits_lanes, raw, same_length};
use super::simd::{Buffer, Dispatch, Simd, Task, Vector};
use crate::kernel::Outcome;
use crate::kernel::exact::Rounding;
use crate::number::{Accumulator, Fixed, Observed, ops};
use crate::word::round::wide;
use crate::word::{Kind, Raw, Word, factor};

/// Narrow accumulators are emptied after at most this many elements, before they can overflow.
const BLOCK: usize = 1 << 15;

#[inline]
#[track_caller]
pub(super) fn sum<I: Word, const F: u32, K: Kind>(
    dispatch: impl Dispatch,
    a: &[Fixed<I, F, K>],
) -> Observed<Fixed<I, F, K>> {
    let outcome = if const { Fixed::<I, F, K>::NARROW && !K::IS_EXTENDED } {
        Outcome::fit_wide("sum", dispatch.run(RawSum(a)).unwrap_or_else(|| RawSum(a).total()))
    } else {
        ops::sum(a.iter().copied())
    };
    observe!(each sum(a.iter().copied()) = outcome)
}

/// The sum of raw values of up to 32 bits. It is a plain loop, which the compiler vectorises with
/// the instructions of whichever backend runs it.
struct RawSum<'a, I, const F: u32, K>(&'a [Fixed<I, F, K>]);

impl<I: Word, const F: u32, K: Kind> RawSum<'_, I, F, K> {
    #[inline(always)]
    fn total(self) -> i128 {
        let mut total = 0;
        for block in self.0.chunks(BLOCK) {
            total += match Fixed::<I, F, K>::BITS {
                32 => block.iter().map(|term| term.wide()).sum::<i64>() as i128,
                _ => block.iter().map(|term| term.wide() as i32).sum::<i32>() as i128,
            };
        }
        total
    }
}

impl<I: Word, const F: u32, K: Kind> Task for RawSum<'_, I, F, K> {
    type Output = i128;

    #[inline(always)]
    fn run<S: Simd>(self) -> i128 {
        self.total()
    }
}

#[inline]
#[track_caller]
pub(super) fn dot<I: Word, const F: u32, K: Kind>(
    dispatch: impl Dispatch,
    a: &[Fixed<I, F, K>],
    b: &[Fixed<I, F, K>],
) -> Observed<Fixed<I, F, K>> {
    same_length(a.len(), b.len());
    if const { K::IS_EXTENDED || Fixed::<I, F, K>::IS_LONG } {
        let total =
            a.iter().zip(b).fold(Accumulator::ZERO, |total, (&a, &b)| total.add_product(a, b));
        return total.rounded("dot", Rounding::Nearest);
    }
    let vectorized =
        if const { fits_lanes::<Fixed<I, F, K>>() } { dispatch.run(RawDot { a, b }) } else { None };
    let (done, mut total) = vectorized.unwrap_or((0, 0));
    // The exact total is `total + wraps · 2^128`. Only 64-bit formats can make `total` wrap.
    let mut wraps: isize = 0;
    for (a, b) in a[done..].iter().zip(&b[done..]) {
        if Fixed::<I, F, K>::NARROW {
            total += i128::from(a.wide() * b.wide());
        } else {
            let (sum, wrapped) =
                total.overflowing_add(i128::from(factor(a.wide())) * i128::from(factor(b.wide())));
            wraps += isize::from(wrapped) * if sum < 0 { 1 } else { -1 };
            total = sum;
        }
    }
    let fraction = total & i128::from(Fixed::<I, F, K>::FRACTION_MASK);
    let steps = wide::shift_add(fraction, F, total >> F);
    let outcome = match wraps {
        0 => Outcome::fit_wide("dot", steps),
        _ => Outcome::overflowing("dot", steps, wraps < 0, true),
    };
    observe!(each_pair dot(a, b) = outcome)
}

/// The sum of raw products over whole vectors.
struct RawDot<'a, I, const F: u32, K> {
    a: &'a [Fixed<I, F, K>],
    b: &'a [Fixed<I, F, K>],
}

impl<I: Word, const F: u32, K: Kind> RawDot<'_, I, F, K> {
    /// Works in lanes `W`, twice as wide as `I`.
    ///
    /// A pair of products lies in `-W::MAX..=W::MAX + 1`, so adding `W::MAX` makes it an unsigned
    /// lane. One accumulator adds those, wrapping; the other adds their upper halves, which tells
    /// how often the first one wrapped.
    #[inline(always)]
    fn block<S: Simd, W: Raw>(a: &[Fixed<I, F, K>], b: &[Fixed<I, F, K>]) -> i128 {
        let (lanes, bits) = (S::Vector::<I::__Lane>::LANES, Fixed::<I, F, K>::BITS);
        let lift = Fixed::<W, 0>::MAX.wide();
        let [mut wrapped, mut upper] = [S::Vector::<W>::splat(0); 2];
        for (a, b) in a.chunks_exact(lanes).zip(b.chunks_exact(lanes)) {
            let pairs = S::mul_pairs::<I::__Lane, W>(Vector::load(raw(a)), Vector::load(raw(b)))
                .add(Vector::splat(lift));
            (wrapped, upper) = (wrapped.add(pairs), upper.add(pairs.shr_unsigned(bits)));
        }
        let mut spilled = [S::Buffer::<W>::zeroed(); 2];
        wrapped.store(spilled[0].as_mut());
        upper.store(spilled[1].as_mut());
        let mut total = -i128::from(lift) * (a.len() / 2) as i128;
        for (&wrapped, &upper) in
            spilled[0].as_ref().iter().zip(spilled[1].as_ref()).take(lanes / 2)
        {
            let upper = i128::from(upper.into()) << bits;
            total += upper + ((i128::from(wrapped.into()) - upper) & (2 * i128::from(lift) + 1));
        }
        total
    }
}

impl<I: Word, const F: u32, K: Kind> Task for RawDot<'_, I, F, K> {
    /// How many elements were taken, and their sum.
    type Output = (usize, i128);

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        let lanes = S::Vector::<I::__Lane>::LANES;
        let (whole, block) = (self.a.len() - self.a.len() % lanes, BLOCK - BLOCK % lanes);
        let mut total = 0;
        for (a, b) in self.a[..whole].chunks(block).zip(self.b.chunks(block)) {
            total += match Fixed::<I, F, K>::BITS {
                16 => Self::block::<S, i32>(a, b),
                _ => Self::block::<S, i64>(a, b),
            };
        }
        (whole, total)
    }
}
