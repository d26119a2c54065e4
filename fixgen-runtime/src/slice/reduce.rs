//! Sums and dot products, accumulated exactly.

use super::operands::{fits_lanes, raw, same_length};
use super::simd::{Abilities, Buffer, Dispatch, Simd, Task, Vector};
use crate::kernel::Outcome;
use crate::kernel::exact::Rounding;
use crate::number::{Accumulator, Fixed, Observed, ops};
use crate::word::round::{narrow, wide};
use crate::word::small_core::SHORT_DIVIDE;
use crate::word::{Kind, Raw, Word, mul_narrow, signed_mul_64};

/// Narrow accumulators are emptied after at most this many elements, before they can overflow.
const BLOCK: usize = 1 << 15;
/// Those of 64-bit formats, after this many vectors.
const LONG_BLOCK: usize = 127;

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
    let outcome = if const { SHORT_DIVIDE && Fixed::<I, F, K>::BITS <= 16 } {
        // A core of 32 bits has too few elements to overflow 64.
        let products = a.iter().zip(b).map(|(a, b)| a.wide() as i32 * b.wide() as i32);
        Outcome::fit_wide("dot", narrow::shift(products.map(i64::from).sum(), F).into())
    } else {
        let Total { low, wraps } = raw_dot(dispatch, a, b);
        let steps = wide::shift_add(low & i128::from(Fixed::<I, F, K>::FRACTION_MASK), F, low >> F);
        match wraps {
            0 => Outcome::fit_wide("dot", steps),
            _ => Outcome::overflowing("dot", steps, wraps < 0, true),
        }
    };
    observe!(each_pair dot(a, b) = outcome)
}

/// `low + wraps · 2^128`. Only 64-bit formats can make it wrap.
#[derive(Clone, Copy, Default)]
struct Total {
    low: i128,
    wraps: isize,
}

impl Total {
    #[inline(always)]
    fn add(&mut self, term: i128) {
        let (low, wrapped) = self.low.overflowing_add(term);
        self.wraps += isize::from(wrapped) * if low < 0 { 1 } else { -1 };
        self.low = low;
    }
}

#[inline(always)]
fn raw_dot<I: Word, const F: u32, K: Kind>(
    dispatch: impl Dispatch,
    a: &[Fixed<I, F, K>],
    b: &[Fixed<I, F, K>],
) -> Total {
    let vectorized =
        if const { fits_lanes::<Fixed<I, F, K>>() } { dispatch.run(RawDot { a, b }) } else { None };
    let (done, mut total) = vectorized.unwrap_or_default();
    for (a, b) in a[done..].iter().zip(&b[done..]) {
        if Fixed::<I, F, K>::NARROW {
            total.low += i128::from(mul_narrow(a.wide(), b.wide(), Fixed::<I, F, K>::BITS));
        } else {
            total.add(signed_mul_64(a.wide(), b.wide()));
        }
    }
    total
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

    /// Cuts 64-bit numbers below 2^55 in size into two parts of 28 bits. A lane then has room for
    /// [`LONG_BLOCK`] of each of their products. Gives `None` if a number is larger.
    #[inline(always)]
    fn long_block<S: Simd>(a: &[Fixed<I, F, K>], b: &[Fixed<I, F, K>]) -> Option<i128> {
        let lanes = S::Vector::<i64>::LANES;
        let [mut sums @ .., mut sizes] = [S::Vector::<i64>::splat(0); 4];
        let (lift, mask) = (Vector::splat(1 << 55), Vector::splat((1 << 28) - 1));
        for (a, b) in a.chunks_exact(lanes).zip(b.chunks_exact(lanes)) {
            let (a, b) = (S::Vector::<i64>::load(raw(a)), S::Vector::<i64>::load(raw(b)));
            let (a_high, b_high) = (a.shr_unsigned(28), b.shr_unsigned(28));
            let (a_low, b_low) = (a.and(mask), b.and(mask));
            sums[0] = sums[0].add(a_low.mul_low_words(b_low));
            sums[1] = sums[1].add(a_high.mul_low_words(b_low).add(a_low.mul_low_words(b_high)));
            sums[2] = sums[2].add(a_high.mul_low_words(b_high));
            sizes = sizes.or(a.add(lift)).or(b.add(lift));
        }
        if sizes.shr_unsigned(56).ne(Vector::splat(0)).any() {
            return None;
        }
        let (mut total, mut spilled) = (0, S::Buffer::<i64>::zeroed());
        for sum in sums.into_iter().rev() {
            sum.store(spilled.as_mut());
            total = (total << 28)
                + spilled.as_ref()[..lanes].iter().map(|&x| i128::from(x)).sum::<i128>();
        }
        Some(total)
    }
}

impl<I: Word, const F: u32, K: Kind> Task for RawDot<'_, I, F, K> {
    /// How many elements were taken, and their sum.
    type Output = (usize, Total);

    #[inline(always)]
    fn suits(&self, backend: Abilities) -> bool {
        Fixed::<I, F, K>::NARROW || backend.long_products
    }

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        let lanes = S::Vector::<I::__Lane>::LANES;
        let whole = self.a.len() - self.a.len() % lanes;
        let block =
            if Fixed::<I, F, K>::NARROW { BLOCK - BLOCK % lanes } else { LONG_BLOCK * lanes };
        let (mut done, mut total) = (0, Total::default());
        for (a, b) in self.a[..whole].chunks(block).zip(self.b.chunks(block)) {
            total.add(if const { Fixed::<I, F, K>::BITS == 16 } {
                Self::block::<S, i32>(a, b)
            } else if const { Fixed::<I, F, K>::NARROW } {
                Self::block::<S, i64>(a, b)
            } else if let Some(sum) = Self::long_block::<S>(a, b) {
                sum
            } else {
                break;
            });
            done += a.len();
        }
        (done, total)
    }
}
