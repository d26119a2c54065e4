//! The few vector operations that kernels are written in, and the choice of a backend.
//!
//! A backend's types are private to its module, which hands them to a [`Task`] only on a CPU that
//! has the instructions. That is why the operations are safe to call. Code that uses them must be
//! `#[inline(always)]` and not in a closure, so that it is compiled with the backend's features.

// Soft-float targets, such as kernels, may not touch vector registers.
#[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2"), path = "avx2.rs")]
#[cfg_attr(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    path = "neon.rs"
)]
mod backend;
#[allow(unused, reason = "some targets have no backend")]
mod bytes;

pub(crate) use backend::{name, run};

use crate::word::{Raw, Storage};

/// The most lanes that any backend has.
pub(crate) const MAX_LANES: usize = 32;

/// Work that is written once for every backend.
pub(crate) trait Task {
    type Output;

    #[allow(dead_code, reason = "some targets have no backend")]
    fn run<S: Simd>(self) -> Self::Output;
}

/// An instruction set.
pub(crate) trait Simd {
    type Vector<L: Raw>: Vector;
    type Doubles: Doubles<Self::Vector<i32>>;
    type ByteSums: ByteSums;

    /// Multiplies lanes, and adds the products two by two into lanes `W` of twice the width, which
    /// wrap. A backend may choose any pairs.
    fn mul_pairs<L: Raw, W: Raw>(a: Self::Vector<L>, b: Self::Vector<L>) -> Self::Vector<W>;
}

/// A vector of 16- or 32-bit integers. Arithmetic wraps, a comparison fills a lane with ones
/// where it holds, and a shift may be as long as the lane.
///
/// 64-bit lanes have only `splat`, `store`, `add` and `shr_unsigned`.
pub(crate) trait Vector: Copy {
    const LANES: usize;
    /// The width of a lane.
    const BITS: u32;

    /// The low bits of `value` in each lane.
    fn splat(value: i64) -> Self;
    /// The first `LANES` elements. 16-bit ones may go into 32-bit lanes.
    fn load<T: Storage>(from: &[T]) -> Self;
    /// The reverse of `load`, saturating.
    fn store<T: Storage>(self, to: &mut [T]);

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    /// The high and the low half of `self * other + addend`, for an `addend` that fits a lane.
    fn mul_wide(self, other: Self, addend: u32) -> (Self, Self);

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shl(self, count: u32) -> Self;
    fn shr(self, count: u32) -> Self;
    fn shr_unsigned(self, count: u32) -> Self;

    fn eq(self, other: Self) -> Self;
    fn gt(self, other: Self) -> Self;
    /// `yes` where this comparison holds, else `no`.
    fn select(self, yes: Self, no: Self) -> Self;
    /// Whether this comparison holds in any lane.
    fn any(self) -> bool;

    /// The rounded Q16.16 products, if all of them fit and the backend has a shortcut to them.
    #[inline(always)]
    fn mul_q16_16(self, _other: Self) -> Option<Self> {
        None
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        self.mul_wide(other, 0).0
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        self.mul_wide(other, 0).1
    }

    /// The polynomial with these `coefficients`, constant first, with [`Self::mul_high`] as its
    /// product, for 32-bit lanes.
    #[inline(always)]
    fn horner<const TERMS: usize>(self, coefficients: &[i32; TERMS]) -> Self {
        let mut sum = Self::splat(coefficients[TERMS - 1].into());
        for power in (0..TERMS - 1).rev() {
            sum = sum.mul_high(self).add(Self::splat(coefficients[power].into()));
        }
        sum
    }

    #[inline(always)]
    fn ne(self, other: Self) -> Self {
        self.eq(other).xor(Self::splat(-1))
    }

    #[inline(always)]
    fn gt_unsigned(self, other: Self) -> Self {
        let sign = Self::splat(1 << (Self::BITS - 1));
        self.xor(sign).gt(other.xor(sign))
    }

    /// Compares with `min..=max`.
    #[inline(always)]
    fn is_outside(self, min: i64, max: i64) -> Self {
        self.sub(Self::splat(min)).gt_unsigned(Self::splat(max - min))
    }

    #[inline(always)]
    fn is_negative(self) -> Self {
        Self::splat(0).gt(self)
    }

    /// Negates the lanes where the comparison `mask` holds.
    #[inline(always)]
    fn negate_where(self, mask: Self) -> Self {
        self.xor(mask).sub(mask)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.negate_where(self.is_negative())
    }

    /// The limit of the lane's range that has the sign of `self`.
    #[inline(always)]
    fn limit(self) -> Self {
        self.is_negative().xor(Self::splat((1 << (Self::BITS - 1)) - 1))
    }
}

/// An `f64` for each lane of `V`.
pub(crate) trait Doubles<V>: Copy {
    fn from_ints(ints: V) -> Self;
    fn load_f32(from: &[f32]) -> Self;
    fn load_f64(from: &[f64]) -> Self;

    fn scale(self, factor: f64) -> Self;
    fn div(self, other: Self) -> Self;
    fn sqrt(self) -> Self;
    /// The nearest integers, ties to even; `i32::MIN` or `i32::MAX` for NaN and what does not fit.
    fn round(self) -> V;
}

/// A running dot product of bytes.
pub(crate) trait ByteSums: Copy {
    const LANES: usize;

    fn zero() -> Self;
    /// Adds `x·w` for the first `LANES` elements, and perhaps an excess that depends only on `x`.
    fn add_products(self, x: &[i8], w: &[i8]) -> Self;
    fn totals(sums: [Self; 4]) -> [i32; 4];
}
