//! The number type, and its methods that are not on the list of operations.

use core::cmp::Ordering;
use core::mem::transmute_copy;
use core::num::FpCategory;

use crate::kernel::Scaled;
use crate::profile::Shadow;
use crate::word::{FixedPoint, Primitive, Raw, Value, narrow, widen};

/// A signed fixed-point number: the integer `I`, counted in steps of 2<sup>−`FRAC`</sup>.
///
/// Name it by an alias such as [`Q16_16`](crate::Q16_16). Every operation returns the exact
/// result rounded once to the nearest step, ties to even, so the bits are the same everywhere.
///
/// Operators and plain methods panic when the result does not fit or does not exist, in release
/// builds too. Each one that can fail also has a `checked_`, a `saturating_` and a `wrapping_` form.
///
/// ```
/// # use fixgen_runtime::Q16_16;
/// const THIRD: Q16_16 = Q16_16::ONE.saturating_div(Q16_16::from_int(3));
/// assert_eq!(THIRD.to_raw(), 21845);
/// assert_eq!((THIRD * Q16_16::lit("1.5")).to_string(), "0.5");
/// assert_eq!(Q16_16::MAX.checked_add(THIRD), None);
/// ```
///
/// A format needs at least one integer bit, for the sign. Code that makes or computes with a number
/// of any other does not compile:
///
/// ```compile_fail,E0080
/// let _ = fixgen_runtime::Fixed::<i32, 40>::default();
/// ```
#[derive(Clone, Copy, Hash)]
#[cfg_attr(not(fixgen_profile), derive(PartialEq, Eq, PartialOrd, Ord), repr(transparent))]
#[cfg_attr(fixgen_profile, allow(clippy::derived_hash_with_manual_eq), repr(C))]
pub struct Fixed<I, const FRAC: u32> {
    /// Public only so that `#[fixed]` can turn `0.0..=1.0` into a pattern. Use `to_raw`.
    #[doc(hidden)]
    pub __raw: I,
    /// It has no size, except in a profiled build.
    pub(super) shadow: Shadow,
}

shadowed_number!(Fixed);

/// Stops the build unless a word of `bytes` has room for a sign beside `frac_bits`.
///
/// Every way of making a number evaluates this, and so does reading one, since a cast of bytes makes
/// a number without running any code of ours:
///
/// ```compile_fail,E0080
/// // SAFETY: a number is transparent over its integer.
/// let number: fixgen_runtime::Fixed<i32, 40> = unsafe { core::mem::transmute(1) };
/// let _ = number.to_f64();
/// ```
///
/// ```compile_fail,E0080
/// let _ = fixgen_runtime::Q16_16::ZERO.wrapping_to_format::<fixgen_runtime::Fixed<i32, 40>>();
/// ```
pub(super) const fn assert_format(bytes: usize, frac_bits: u32) {
    assert!(
        (frac_bits as usize) < 8 * bytes,
        "a format needs at least one integer bit, for the sign"
    );
}

impl<I: Default, const FRAC: u32> Default for Fixed<I, FRAC> {
    #[inline]
    fn default() -> Self {
        const { assert_format(size_of::<I>(), FRAC) };
        Self { __raw: I::default(), shadow: Shadow::ZERO }
    }
}

// SAFETY: `Fixed` starts with a signed integer, and only its shadow follows.
unsafe impl<I: Raw, const F: u32> Primitive for Fixed<I, F> {
    const SIGNED: bool = true;
    const SIZE: usize = size_of::<I>();
    const FRAC_BITS: Option<u32> = Some(F);
}

impl<I: Raw, const FRAC: u32> Value for Fixed<I, FRAC> {}

impl<I: Raw, const FRAC: u32> FixedPoint for Fixed<I, FRAC> {
    type Raw = I;
    const FRAC_BITS: u32 = FRAC;
}

impl<I: Raw> Fixed<I, 0> {
    /// The number of format `T` that is this many steps from zero.
    #[inline(always)]
    pub(crate) const fn as_steps_of<T: FixedPoint<Raw = I>>(self) -> T {
        const { assert_format(size_of::<I>(), T::FRAC_BITS) };
        // SAFETY: `T` is a `Fixed` of this integer, and the fraction bits have no part in the layout.
        unsafe { transmute_copy(&self) }
    }
}

impl<I: Raw, const FRAC: u32> Fixed<I, FRAC> {
    /// The width in bits, `m + n` of `Qm_n`.
    pub const BITS: u32 = 8 * size_of::<I>() as u32;
    /// The integer bits, the sign among them: the `m` of `Qm_n`.
    pub const INT_BITS: u32 = Self::BITS - FRAC;
    /// The fraction bits: the `n` of `Qm_n`.
    pub const FRAC_BITS: u32 = FRAC;

    /// Whether a product of two values fits in 64 bits.
    pub(crate) const NARROW: bool = Scaled::<I, FRAC>::NARROW;
    pub(crate) const FRACTION_MASK: i64 = Scaled::<I, FRAC>::FRACTION_MASK;

    /// The number that is `raw` steps from zero.
    #[inline(always)]
    pub const fn from_raw(raw: I) -> Self {
        const { assert_format(size_of::<I>(), FRAC) };
        Self { __raw: raw, shadow: shadow_of_raw!(raw, FRAC) }
    }

    /// The number of steps from zero.
    #[inline(always)]
    pub const fn to_raw(self) -> I {
        self.__raw
    }

    /// The raw value, sign-extended.
    #[inline(always)]
    pub(crate) const fn wide(self) -> i64 {
        const { assert_format(size_of::<I>(), FRAC) };
        widen(self.__raw)
    }

    /// The number whose raw value is the low bits of `wide`.
    #[inline(always)]
    pub(crate) const fn wrap(wide: i64) -> Self {
        Self::from_raw(narrow(wide))
    }

    /// The number as kernels take it.
    #[inline(always)]
    pub(crate) const fn scaled(self) -> Scaled<I, FRAC> {
        const { assert_format(size_of::<I>(), FRAC) };
        Scaled(self.__raw)
    }

    /// The same bits, standing for another value in a profiled build.
    #[inline(always)]
    pub(crate) const fn with_shadow(self, shadow: Shadow) -> Self {
        Self { shadow, ..self }
    }

    /// One step up. `MAX` stays, as infinity does.
    #[inline]
    #[must_use]
    pub const fn next_up(self) -> Self {
        self.saturating_add(Self::EPSILON)
    }

    /// One step down. `MIN` stays, as negative infinity does.
    #[inline]
    #[must_use]
    pub const fn next_down(self) -> Self {
        self.saturating_sub(Self::EPSILON)
    }

    at_caller! {
        /// The same order as [`Ord`].
        #[inline]
        pub fn total_cmp(&self, other: &Self) -> Ordering {
            self.cmp(other)
        }
    }

    /// Whether `self` is below zero. There is no negative zero.
    #[inline]
    pub const fn is_sign_negative(self) -> bool {
        self.wide() < 0
    }

    /// Whether `self` is zero or above.
    #[inline]
    pub const fn is_sign_positive(self) -> bool {
        !self.is_sign_negative()
    }

    /// Whether `self` is `MAX`, `-MAX` or `MIN`, where saturation ends up.
    ///
    /// Never true in `Q1_n`, where −1 is an ordinary sample.
    #[inline]
    pub const fn is_infinite(self) -> bool {
        Self::INT_BITS > 1 && self.wide().unsigned_abs() >= Self::MAX.wide() as u64
    }

    /// The negation of [`is_infinite`](Self::is_infinite).
    #[inline]
    pub const fn is_finite(self) -> bool {
        !self.is_infinite()
    }

    /// Always false.
    #[inline]
    pub const fn is_nan(self) -> bool {
        false
    }

    /// Always false: precision is the same everywhere.
    #[inline]
    pub const fn is_subnormal(self) -> bool {
        false
    }

    /// Whether `self` is neither zero nor [infinite](Self::is_infinite).
    #[inline]
    pub const fn is_normal(self) -> bool {
        matches!(self.classify(), FpCategory::Normal)
    }

    /// `Zero`, [`Infinite`](Self::is_infinite) or `Normal`.
    #[inline]
    pub const fn classify(self) -> FpCategory {
        match self.wide() {
            0 => FpCategory::Zero,
            _ if self.is_infinite() => FpCategory::Infinite,
            _ => FpCategory::Normal,
        }
    }
}
