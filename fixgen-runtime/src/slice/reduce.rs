//! Sums and dot products, accumulated exactly.

use super::same_length;
use crate::kernel::Outcome;
use crate::number::ops;
use crate::simd::{self, MAX_LANES, Simd, Task, Vector};
use crate::word::round::wide;
use crate::{Fixed, Raw};

/// Narrow accumulators are emptied after this many elements, before they can overflow.
const BLOCK: usize = 1 << 15;

#[inline]
pub(super) fn sum<I: Raw, const F: u32>(a: &[Fixed<I, F>]) -> Outcome<Fixed<I, F>> {
    if !Fixed::<I, F>::NARROW {
        return ops::sum(a.iter().copied());
    }
    Outcome::fit_wide("sum", simd::run(Terms(a)).unwrap_or_else(|| Terms(a).total()))
}

/// Terms of up to 32 bits, in a loop that the compiler vectorises for whichever backend runs it.
struct Terms<'a, I, const F: u32>(&'a [Fixed<I, F>]);

impl<I: Raw, const F: u32> Terms<'_, I, F> {
    #[inline(always)]
    fn total(self) -> i128 {
        let mut total = 0;
        for block in self.0.chunks(BLOCK) {
            total += match Fixed::<I, F>::BITS {
                32 => block.iter().map(|term| term.wide()).sum::<i64>() as i128,
                _ => block.iter().map(|term| term.wide() as i32).sum::<i32>() as i128,
            };
        }
        total
    }
}

impl<I: Raw, const F: u32> Task for Terms<'_, I, F> {
    type Output = i128;

    #[inline(always)]
    fn run<S: Simd>(self) -> i128 {
        self.total()
    }
}

#[inline]
#[track_caller]
pub(super) fn dot<I: Raw, const F: u32>(
    a: &[Fixed<I, F>],
    b: &[Fixed<I, F>],
) -> Outcome<Fixed<I, F>> {
    same_length(a.len(), b.len());
    let vectorized =
        if const { matches!(size_of::<I>(), 2 | 4) } { simd::run(Products { a, b }) } else { None };
    let (done, mut total) = vectorized.unwrap_or((0, 0));
    // The exact total is `total + laps · 2^128`. Only 64-bit formats can make a lap.
    let mut laps: isize = 0;
    for (a, b) in a[done..].iter().zip(&b[done..]) {
        if Fixed::<I, F>::NARROW {
            total += i128::from(a.wide() * b.wide());
        } else {
            let (sum, lapped) = total.overflowing_add(i128::from(a.wide()) * i128::from(b.wide()));
            laps += isize::from(lapped) * if sum < 0 { 1 } else { -1 };
            total = sum;
        }
    }
    let fraction = total & i128::from(Fixed::<I, F>::FRACTION_MASK);
    let steps = wide::shift_add(fraction, F, total >> F);
    match laps {
        0 => Outcome::fit_wide("dot", steps),
        _ => Outcome::overflowing("dot", steps as i64, laps < 0, true),
    }
}

/// The sum of raw products over whole vectors.
struct Products<'a, I, const F: u32> {
    a: &'a [Fixed<I, F>],
    b: &'a [Fixed<I, F>],
}

impl<I: Raw, const F: u32> Products<'_, I, F> {
    /// Works in lanes `W`, twice as wide as `I`.
    ///
    /// A pair of products lies in `-W::MAX..=W::MAX + 1`, so adding `W::MAX` makes it an unsigned
    /// lane. One accumulator adds those, wrapping; the other adds their upper halves, which tells
    /// how often the first one wrapped.
    #[inline(always)]
    fn block<S: Simd, W: Raw>(a: &[Fixed<I, F>], b: &[Fixed<I, F>]) -> i128 {
        let (lanes, bits) = (S::Vector::<I>::LANES, Fixed::<I, F>::BITS);
        let lift = Fixed::<W, 0>::MAX.wide();
        let [mut wrapped, mut upper] = [S::Vector::<W>::splat(0); 2];
        for (a, b) in a.chunks_exact(lanes).zip(b.chunks_exact(lanes)) {
            let pairs =
                S::mul_pairs::<I, W>(Vector::load(a), Vector::load(b)).add(Vector::splat(lift));
            (wrapped, upper) = (wrapped.add(pairs), upper.add(pairs.shr_unsigned(bits)));
        }
        let mut spilled = [[W::default(); MAX_LANES]; 2];
        wrapped.store(&mut spilled[0]);
        upper.store(&mut spilled[1]);
        let mut total = -i128::from(lift) * (a.len() / 2) as i128;
        for (&wrapped, &upper) in spilled[0].iter().zip(&spilled[1]).take(lanes / 2) {
            let upper = i128::from(upper.into()) << bits;
            total += upper + ((i128::from(wrapped.into()) - upper) & (2 * i128::from(lift) + 1));
        }
        total
    }
}

impl<I: Raw, const F: u32> Task for Products<'_, I, F> {
    /// How many elements were taken, and their sum.
    type Output = (usize, i128);

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        let whole = self.a.len() - self.a.len() % S::Vector::<I>::LANES;
        let mut total = 0;
        for (a, b) in self.a[..whole].chunks(BLOCK).zip(self.b.chunks(BLOCK)) {
            total += match Fixed::<I, F>::BITS {
                16 => Self::block::<S, i32>(a, b),
                _ => Self::block::<S, i64>(a, b),
            };
        }
        (whole, total)
    }
}
