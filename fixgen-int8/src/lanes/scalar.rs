//! One lane. With elements of 16 bits it multiplies two at once, as the Cortex-M4 can.

use core::marker::PhantomData;

use fixgen_runtime::__private::small_core::{add_half_products, product_32, spread_bytes};

use super::operations::{Element, Factor, Lanes};
use crate::fractions::scale;

#[derive(Clone, Copy)]
pub(super) struct Scalar<E>(i32, PhantomData<E>);

macro_rules! binary {
    ($($name:ident: |$a:ident, $b:ident| $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let ($a, $b) = (self.0, other.0);
            Self::splat($result)
        }
    )*};
}

impl<E: Element> Lanes for Scalar<E> {
    const COUNT: usize = 1;
    const IS_DUAL: bool = size_of::<E>() == 2;
    type Element = E;
    /// The two pairs, if it is dual, and otherwise the four bytes.
    type Weights = ([u32; 2], [i8; 4]);

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(value, PhantomData)
    }

    #[inline(always)]
    fn load_bytes(from: &[i8]) -> Self {
        Self::splat(from[0].into())
    }

    #[inline(always)]
    fn load_words(from: &[i32]) -> Self {
        Self::splat(from[0])
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [i8]) {
        to[0] = self.0 as i8;
    }

    #[inline(always)]
    fn store_words(self, to: &mut [i32]) {
        to[0] = self.0;
    }

    binary! {
        add: |a, b| a.wrapping_add(b);
        sub: |a, b| a.wrapping_sub(b);
        mul: |a, b| a.wrapping_mul(b);
        min: |a, b| a.min(b);
        max: |a, b| a.max(b);
        shl: |a, b| a.wrapping_shl(b as u32);
        shr: |a, b| a.wrapping_shr(b as u32);
        mul_high: |a, b| ((product_32(a, b) + (1 << 30)) >> 31) as i32;
    }

    #[inline(always)]
    fn scale(self, Factor { multiplier, shift }: Factor<Self>) -> Self {
        #[cold]
        #[inline(never)]
        fn scale_up(x: i32, multiplier: i32, shift: i32) -> i32 {
            scale(x, (multiplier, shift))
        }
        if shift.0 >= 0 {
            return Self::splat(scale_up(self.0, multiplier.0, shift.0));
        }
        let high = self.mul_high(multiplier).0;
        Self::splat(((high + (high >> 31)).wrapping_shr(!shift.0 as u32) + 1) >> 1)
    }

    #[inline(always)]
    unsafe fn weights(from: *const u8) -> Self::Weights {
        // SAFETY: the caller has four bytes there.
        let bytes = unsafe { from.cast::<[u8; 4]>().read() };
        match Self::IS_DUAL {
            true => (spread_bytes(u32::from_le_bytes(bytes)), [0; 4]),
            false => ([0; 2], bytes.map(|byte| byte as i8)),
        }
    }

    #[inline(always)]
    fn add_quad(self, ([even, odd], bytes): Self::Weights, quad: &[E; 4]) -> Self {
        let input = |index: usize| -> i32 { quad[index].into() };
        if Self::IS_DUAL {
            let pair = |first: usize| (input(first) | input(first + 1) << 16) as u32;
            return Self::splat(add_half_products(
                add_half_products(self.0, even, pair(0)),
                odd,
                pair(2),
            ));
        }
        Self::splat(
            (0..4).fold(self.0, |sum, index| {
                sum.wrapping_add(i32::from(bytes[index]) * input(index))
            }),
        )
    }
}
