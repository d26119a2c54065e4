//! The number type, and the methods on it that cannot fail.

use core::cmp::Ordering;
use core::mem::transmute_copy;
use core::num::FpCategory;

#[cfg(fixgen_profile)]
use crate::profile::Shadow;
use crate::word::{Raw, Value, narrow, widen};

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
#[derive(Clone, Copy, Default, Hash)]
#[cfg_attr(not(fixgen_profile), derive(PartialEq, Eq, PartialOrd, Ord), repr(transparent))]
#[cfg_attr(fixgen_profile, allow(clippy::derived_hash_with_manual_eq), repr(C))]
pub struct Fixed<I, const FRAC: u32> {
    /// Public only so that `#[fixed]` can turn `0.0..=1.0` into a pattern. Use `to_raw`.
    #[doc(hidden)]
    pub __raw: I,
    #[cfg(fixgen_profile)]
    pub(crate) shadow: Shadow,
}

/// Any [`Fixed`] type, for naming a format with one type parameter. Sealed.
pub trait FixedPoint: Value {
    /// The integer that holds the value.
    type Raw: Raw;
    /// The `n` of `Qm_n`.
    const FRAC_BITS: u32;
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
    pub(crate) const NARROW: bool = Self::BITS <= 32;
    pub(crate) const FRACTION_MASK: i64 = ((1u64 << FRAC) - 1) as i64;

    /// The number that is `raw` steps from zero.
    #[inline(always)]
    pub const fn from_raw(raw: I) -> Self {
        const { assert!(FRAC < Self::BITS, "a format needs at least one integer bit, for the sign") };
        Self {
            __raw: raw,
            #[cfg(fixgen_profile)]
            shadow: Shadow::of_raw(widen(raw), FRAC),
        }
    }

    /// The number of steps from zero.
    #[inline(always)]
    pub const fn to_raw(self) -> I {
        self.__raw
    }

    /// The raw value, sign-extended.
    #[inline(always)]
    pub(crate) const fn wide(self) -> i64 {
        widen(self.__raw)
    }

    /// The number whose raw value is the low bits of `wide`.
    #[inline(always)]
    pub(crate) const fn wrap(wide: i64) -> Self {
        Self::from_raw(narrow(wide))
    }

    /// The largest whole number that is not above `self`.
    #[inline]
    #[must_use]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn floor(self) -> Self {
        observe!(floor(self) -> Self::wrap(self.wide() & !Self::FRACTION_MASK))
    }

    /// The whole part, rounded toward zero.
    #[inline]
    #[must_use]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn trunc(self) -> Self {
        observe!(trunc(self) -> self.whole_part())
    }

    #[inline(always)]
    pub(crate) const fn whole_part(self) -> Self {
        let lift = if self.is_sign_negative() { Self::FRACTION_MASK } else { 0 };
        Self::wrap(Self::wrap(self.wide() + lift).wide() & !Self::FRACTION_MASK)
    }

    /// `self - self.trunc()`, which has the sign of `self`.
    #[inline]
    #[must_use]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn fract(self) -> Self {
        observe!(fract(self) -> Self::wrap(self.wide() - self.whole_part().wide()))
    }

    /// The smaller of two numbers.
    #[inline]
    #[must_use]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn min(self, other: Self) -> Self {
        observe!(min(self, other) -> if other.wide() < self.wide() { other } else { self })
    }

    /// The larger of two numbers.
    #[inline]
    #[must_use]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn max(self, other: Self) -> Self {
        observe!(max(self, other) -> if other.wide() > self.wide() { other } else { self })
    }

    /// The number halfway between two others. Never overflows.
    #[inline]
    #[must_use]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn midpoint(self, other: Self) -> Self {
        let differing = self.wide() ^ other.wide();
        let floor = (self.wide() & other.wide()) + (differing >> 1);
        observe!(midpoint(self, other) -> Self::wrap(floor + (differing & floor & 1)))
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

    /// The same order as [`Ord`].
    #[inline]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub fn total_cmp(&self, other: &Self) -> Ordering {
        self.cmp(other)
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
