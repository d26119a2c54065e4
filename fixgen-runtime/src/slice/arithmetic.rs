//! Sums and products, in lanes as wide as the format.

use super::map::Kernel;
use super::operands::raw;
use super::policy::Outcomes;
use super::simd::{Simd, Vector};
use crate::number::{Fixed, Observed};
use crate::word::{Kind, Word};

/// `a + b`, or `a - b` if `SUBTRACT`.
#[derive(Clone, Copy)]
pub(super) struct Sum<const SUBTRACT: bool>;

pub(super) const ADD: Sum<false> = Sum;
pub(super) const SUB: Sum<true> = Sum;

impl<I: Word, const F: u32, K: Kind, const SUBTRACT: bool> Kernel<Fixed<I, F, K>, 1>
    for Sum<SUBTRACT>
{
    type First = Fixed<I, F, K>;
    type Lane = I::__Lane;
    const SERVES_FORMAT: bool = true;

    #[inline(always)]
    fn scalar(self, a: Self::First, [b]: [Self::First; 1]) -> Observed<Self::First> {
        if SUBTRACT { observe!(sub(a, b)) } else { observe!(add(a, b)) }
    }

    #[inline(always)]
    fn vector<S: Simd>(
        self,
        a: &[Self::First],
        [b]: [&[Self::First]; 1],
    ) -> Outcomes<S::Vector<I::__Lane>> {
        let (a, b) = (S::Vector::<I::__Lane>::load(raw(a)), Vector::load(raw(b)));
        let (saturated, wrapped) = if SUBTRACT {
            (a.saturating_sub(b), a.sub(b))
        } else {
            (a.saturating_add(b), a.add(b))
        };
        Outcomes::certain(saturated, wrapped, saturated.ne(wrapped))
    }
}

/// `a * b`.
#[derive(Clone, Copy)]
pub(super) struct Mul;

impl<I: Word, const F: u32, K: Kind> Kernel<Fixed<I, F, K>, 1> for Mul {
    type First = Fixed<I, F, K>;
    type Lane = I::__Lane;
    const SERVES_FORMAT: bool = Self::First::NARROW || F == 32;
    const NEEDS_LONG_PRODUCTS: bool = !Self::First::NARROW;

    #[inline(always)]
    fn scalar(self, a: Self::First, [b]: [Self::First; 1]) -> Observed<Self::First> {
        observe!(mul(a, b))
    }

    #[inline(always)]
    fn vector<S: Simd>(
        self,
        a: &[Self::First],
        [b]: [&[Self::First]; 1],
    ) -> Outcomes<S::Vector<I::__Lane>> {
        mul_add::<_, F>(Vector::load(raw(a)), Vector::load(raw(b)), None)
    }
}

/// `a` times one factor.
#[derive(Clone, Copy)]
pub(super) struct Scale<T>(pub(super) T);

impl<I: Word, const F: u32, K: Kind> Kernel<Fixed<I, F, K>, 0> for Scale<Fixed<I, F, K>> {
    type First = Fixed<I, F, K>;
    type Lane = I::__Lane;
    const SERVES_FORMAT: bool = Self::First::NARROW || F == 32;
    const NEEDS_LONG_PRODUCTS: bool = !Self::First::NARROW;

    #[inline(always)]
    fn has_special(self) -> bool {
        K::IS_EXTENDED && !self.0.is_finite()
    }

    #[inline(always)]
    fn scalar(self, a: Self::First, []: [Self::First; 0]) -> Observed<Self::First> {
        observe!(mul(a, self.0))
    }

    #[inline(always)]
    fn vector<S: Simd>(
        self,
        a: &[Self::First],
        []: [&[Self::First]; 0],
    ) -> Outcomes<S::Vector<I::__Lane>> {
        mul_add::<_, F>(Vector::load(raw(a)), Vector::splat(self.0.wide()), None)
    }
}

/// `a * b + c`.
#[derive(Clone, Copy)]
pub(super) struct MulAdd;

impl<I: Word, const F: u32, K: Kind> Kernel<Fixed<I, F, K>, 2> for MulAdd {
    type First = Fixed<I, F, K>;
    type Lane = I::__Lane;
    const SERVES_FORMAT: bool = Self::First::NARROW || F == 32;
    const NEEDS_LONG_PRODUCTS: bool = !Self::First::NARROW;

    #[inline(always)]
    fn scalar(self, a: Self::First, [b, c]: [Self::First; 2]) -> Observed<Self::First> {
        observe!(mul_add(a, b, c))
    }

    #[inline(always)]
    fn vector<S: Simd>(
        self,
        a: &[Self::First],
        [b, c]: [&[Self::First]; 2],
    ) -> Outcomes<S::Vector<I::__Lane>> {
        mul_add::<_, F>(Vector::load(raw(a)), Vector::load(raw(b)), Some(Vector::load(raw(c))))
    }
}

/// `a * b + c`, computed at twice the width and rounded to even.
///
/// It rounds halves up, then takes one step back where a tie went to an odd number. Overflow can be
/// judged before that step, which cannot cross an end of the range: `MIN` and `MAX + 1` are even.
#[inline(always)]
fn mul_add<V: Vector, const F: u32>(a: V, b: V, c: Option<V>) -> Outcomes<V> {
    if const { V::BITS == 64 } {
        return mul_add_q32_32(a, b, c);
    } else if let (32, 16, None) = (V::BITS, F, c)
        && let Some(products) = a.mul_q16_16(b)
    {
        return Outcomes::certain(products, products, V::splat(0));
    }
    let half: u32 = (1 << F) >> 1;
    let (mut high, mut low) = a.mul_wide(b, half);
    if let Some(c) = c {
        // A comparison gives -1 where it holds, so subtracting it adds the carry.
        let sum = low.add(c.shl(F));
        (high, low) = (high.add(c.shr(V::BITS - F)).sub(low.gt_unsigned(sum)), sum);
    }
    let (wrapped, overflow) = if F == 0 {
        (low, high.ne(low.is_negative()))
    } else {
        let half_up = high.shl(V::BITS - F).or(low.shr_unsigned(F));
        let odd_tie = low.and(V::splat((2 << F) - 1)).eq(V::splat(1 << F));
        (half_up.add(odd_tie), high.is_outside(-i64::from(half), i64::from(half) - 1))
    };
    Outcomes::certain(overflow.select(high.limit(), wrapped), wrapped, overflow)
}

/// [`mul_add`] from four products of signed words. It leaves in doubt the lanes where an operand or
/// the product is 2^29 or more in size, so no sum here can overflow.
#[inline(always)]
fn mul_add_q32_32<V: Vector>(a: V, b: V, c: Option<V>) -> Outcomes<V> {
    let (c, half, lift) = (c.unwrap_or(V::splat(0)), V::splat(1 << 31), V::splat(1 << 61));
    // Read as signed, a fraction borrows its top bit from the whole part.
    let (a_whole, b_whole) = (a.add(half).shr_unsigned(32), b.add(half).shr_unsigned(32));
    let wholes = a_whole.mul_low_words(b_whole);
    let cross = a_whole.mul_low_words(b).add(a.mul_low_words(b_whole));
    // Adding 2^62 makes this positive, as the shift needs.
    let fractions = a.mul_low_words(b).add(V::splat((1 << 62) + (1 << 31)));
    let half_up =
        wholes.shl(32).add(cross).add(fractions.shr_unsigned(32)).add(c.sub(V::splat(1 << 30)));
    let tie = fractions.shl(32).eq(V::splat(0));
    let steps = half_up.sub(half_up.and(tie.shr_unsigned(63)));
    let large_operand = a.add(lift).or(b.add(lift)).or(c.add(lift)).shr_unsigned(62);
    let large = large_operand.or(wholes.add(V::splat(1 << 29)).shr_unsigned(30));
    Outcomes { doubt: large.ne(V::splat(0)), ..Outcomes::certain(steps, steps, V::splat(0)) }
}
