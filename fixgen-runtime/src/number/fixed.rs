//! The number type, and the way to and from its raw value.

use core::marker::PhantomData;
use core::mem::transmute_copy;

use fixgen_definitions::Format;

use crate::kernel::Scaled;
use crate::profile::Shadow;
use crate::word::{Finite, FixedPoint, IsFixed, Kind, Number, Primitive, Raw, Value, Word};
use crate::word::{format_of, lengthen, narrow, shorten, widen};

/// A signed fixed-point number: the integer `I`, counted in steps of 2<sup>−`FRAC`</sup>.
///
/// Name it by an alias such as [`Q16_16`](crate::Q16_16). Every operation returns the exact
/// result rounded once to the nearest step, ties to even, so the bits are the same everywhere.
///
/// In a `Qm_n`, operators and plain methods panic when the result does not fit or does not exist, in
/// release builds too. Each one that can fail also has a `checked_`, a `saturating_` and a `wrapping_` form.
///
/// ```
/// # use fixgen_runtime::Q16_16;
/// const THIRD: Q16_16 = Q16_16::ONE.saturating_div(Q16_16::from_int(3));
/// assert_eq!(THIRD.to_raw(), 21845);
/// assert_eq!((THIRD * Q16_16::lit("1.5")).to_string(), "0.5");
/// assert_eq!(Q16_16::MAX.checked_add(THIRD), None);
/// ```
///
/// An `Xm_n`, whose kind `K` is [`Extended`](crate::kind::Extended), gives an infinity or NaN there, as
/// a float does.
///
/// ```
/// # use fixgen_runtime::X16_16;
/// assert_eq!(X16_16::ONE / X16_16::ZERO, X16_16::INFINITY);
/// assert!((-X16_16::ONE).sqrt().is_nan());
/// ```
///
/// A format needs at least one integer bit, for the sign. An extended one has 16 bits or more, and
/// one of 128 bits has 64 on each side. Code that makes or computes with a number of any other does
/// not compile:
///
/// ```compile_fail,E0080
/// let _ = fixgen_runtime::Fixed::<i32, 40>::default();
/// ```
#[derive(Clone, Copy, Hash)]
#[cfg_attr(not(fixgen_profile), derive(PartialEq, Eq, PartialOrd, Ord), repr(transparent))]
#[cfg_attr(fixgen_profile, allow(clippy::derived_hash_with_manual_eq), repr(C))]
pub struct Fixed<I, const FRAC: u32, K = Finite> {
    /// Public only so that `#[fixed]` can turn `0.0..=1.0` into a pattern. Use `to_raw`.
    #[doc(hidden)]
    pub __raw: I,
    /// It has no size, except in a profiled build.
    pub(super) shadow: Shadow,
    pub(super) kind: PhantomData<K>,
}

shadowed_number!(Fixed);

/// Stops the build unless there is a format with a word of `bytes`, `frac_bits` and the kind `K`.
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
pub(super) const fn assert_format<K: Kind>(bytes: usize, frac_bits: u32) {
    let width = 8 * bytes as u32;
    assert!(frac_bits < width, "a format needs at least one integer bit, for the sign");
    assert!(width != 128 || frac_bits == 64, "a format of 128 bits has 64 fraction bits");
    assert!(width != 8 || !K::IS_EXTENDED, "an extended format needs 16 bits or more");
}

impl<I: Default, const FRAC: u32, K: Kind> Default for Fixed<I, FRAC, K> {
    #[inline]
    fn default() -> Self {
        const { assert_format::<K>(size_of::<I>(), FRAC) };
        Self { __raw: I::default(), shadow: Shadow::ZERO, kind: PhantomData }
    }
}

// SAFETY: `Fixed` starts with a signed integer, and only its shadow follows.
unsafe impl<I: Word, const F: u32, K: Kind> Primitive for Fixed<I, F, K> {
    const SIGNED: bool = true;
    const SIZE: usize = size_of::<I>();
    const FORMAT: Option<Format> = Some(format_of::<Self>());
}

// SAFETY: it is a `Fixed`, and the `Number` below names its parameters.
unsafe impl<I: Word, const FRAC: u32, K: Kind> IsFixed for Fixed<I, FRAC, K> {}

impl<I: Word, const FRAC: u32, K: Kind> Number for Fixed<I, FRAC, K> {
    type Word = I;
    type Kind = K;
    const POINT: u32 = FRAC;
}

impl<I: Raw, const FRAC: u32> Value for Fixed<I, FRAC> {}

impl<I: Raw, const FRAC: u32> FixedPoint for Fixed<I, FRAC> {
    type Raw = I;
    const FRAC_BITS: u32 = FRAC;
}

/// The number of format `T` whose raw value is the low bits of `raw`.
#[inline(always)]
pub(crate) const fn from_long<T: Number>(raw: i128) -> T {
    const { assert_format::<T::Kind>(size_of::<T::Word>(), T::POINT) };
    let number: Fixed<T::Word, 0> =
        Fixed { __raw: shorten(raw), shadow: Shadow::ZERO, kind: PhantomData };
    // SAFETY: `T` is a `Fixed` of this word, and the other parameters have no part in the layout.
    unsafe { transmute_copy(&number) }
}

impl<I: Word, const FRAC: u32, K: Kind> Fixed<I, FRAC, K> {
    /// The width in bits, `m + n` of `Qm_n`.
    pub const BITS: u32 = 8 * size_of::<I>() as u32;
    /// The integer bits, the sign among them: the `m` of `Qm_n`.
    pub const INT_BITS: u32 = Self::BITS - FRAC;
    /// The fraction bits: the `n` of `Qm_n`.
    pub const FRAC_BITS: u32 = FRAC;

    /// Whether a product of two values fits in 64 bits.
    pub(crate) const NARROW: bool = Scaled::<I, FRAC>::NARROW;
    /// Whether it has 128 bits.
    pub(crate) const IS_LONG: bool = Scaled::<I, FRAC>::IS_LONG;
    pub(crate) const FRACTION_MASK: i64 = Scaled::<I, FRAC>::FRACTION_MASK;

    /// The number that is `raw` steps from zero.
    #[inline(always)]
    pub const fn from_raw(raw: I) -> Self {
        const { assert_format::<K>(size_of::<I>(), FRAC) };
        Self { __raw: raw, shadow: shadow_of_raw!(raw, FRAC, K), kind: PhantomData }
    }

    /// The number of steps from zero. In `Xm_n`, +∞ is the largest integer, −∞ its negation, and NaN
    /// the smallest integer.
    #[inline(always)]
    pub const fn to_raw(self) -> I {
        self.__raw
    }

    /// The raw value of any format, sign-extended.
    #[inline(always)]
    pub(crate) const fn long(self) -> i128 {
        const { assert_format::<K>(size_of::<I>(), FRAC) };
        lengthen(self.__raw)
    }

    /// The number whose raw value is the low bits of `long`.
    #[inline(always)]
    pub(crate) const fn wrap_long(long: i128) -> Self {
        Self::from_raw(shorten(long))
    }

    /// The raw value of a format of up to 64 bits, sign-extended.
    #[inline(always)]
    pub(crate) const fn wide(self) -> i64 {
        const { assert_format::<K>(size_of::<I>(), FRAC) };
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
        const { assert_format::<K>(size_of::<I>(), FRAC) };
        Scaled(self.__raw)
    }

    /// The same bits, standing for another value in a profiled build.
    #[inline(always)]
    pub(crate) const fn with_shadow(self, shadow: Shadow) -> Self {
        Self { shadow, ..self }
    }
}
