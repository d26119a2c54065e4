//! The traits of generic numeric code: here, those of constants and operators.

mod casts;
mod float;

use core::cmp::Ordering;

use num_traits::float::TotalOrder;
use num_traits::{
    Bounded, CheckedAdd, CheckedDiv, CheckedEuclid, CheckedMul, CheckedNeg, CheckedRem, CheckedSub,
    ConstOne, ConstZero, Euclid, FloatConst, FromPrimitive, Inv, MulAdd, MulAddAssign, Num, One,
    Pow, SaturatingAdd, SaturatingMul, SaturatingSub, Signed, WrappingAdd, WrappingMul,
    WrappingNeg, WrappingSub, Zero,
};

use crate::word::{Kind, Word};
use crate::{Fixed, ParseFixedError};

impl<I: Word, const FRAC: u32, K: Kind> Zero for Fixed<I, FRAC, K>
where
    Self: PartialOrd,
{
    constants!(zero = ZERO);

    #[inline]
    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }
}

impl<I: Word, const FRAC: u32, K: Kind> One for Fixed<I, FRAC, K> {
    constants!(one = ONE);

    #[inline]
    fn is_one(&self) -> bool
    where
        Self: PartialEq,
    {
        Self::INT_BITS > 1 && Some(*self) == Self::from_i64(1)
    }
}

impl<I: Word, const FRAC: u32, K: Kind> ConstZero for Fixed<I, FRAC, K>
where
    Self: PartialOrd,
{
    const ZERO: Self = Self::ZERO;
}

impl<I: Word, const FRAC: u32, K: Kind> ConstOne for Fixed<I, FRAC, K> {
    const ONE: Self = Self::ONE;
}

impl<I: Word, const FRAC: u32, K: Kind> Bounded for Fixed<I, FRAC, K> {
    constants!(min_value = MIN, max_value = MAX);
}

impl<I: Word, const FRAC: u32, K: Kind> FloatConst for Fixed<I, FRAC, K> {
    constants! {
        PI = PI, TAU = TAU, FRAC_PI_2 = FRAC_PI_2, FRAC_PI_3 = FRAC_PI_3, FRAC_PI_4 = FRAC_PI_4,
        FRAC_PI_6 = FRAC_PI_6, FRAC_PI_8 = FRAC_PI_8, FRAC_1_PI = FRAC_1_PI, FRAC_2_PI = FRAC_2_PI,
        FRAC_2_SQRT_PI = FRAC_2_SQRT_PI, SQRT_2 = SQRT_2, FRAC_1_SQRT_2 = FRAC_1_SQRT_2, E = E,
        LN_2 = LN_2, LN_10 = LN_10, LOG2_E = LOG2_E, LOG2_10 = LOG2_10, LOG10_E = LOG10_E,
        LOG10_2 = LOG10_2,
    }
}

impl<I: Word, const FRAC: u32, K: Kind> Num for Fixed<I, FRAC, K>
where
    Self: PartialOrd,
{
    type FromStrRadixErr = ParseFixedError;

    /// Any radix but 10 gets the error of empty text, which asks for a decimal number.
    fn from_str_radix(text: &str, radix: u32) -> Result<Self, ParseFixedError> {
        if radix == 10 { text } else { "" }.parse()
    }
}

/// As with floats, zero is positive.
impl<I: Word, const FRAC: u32, K: Kind> Signed for Fixed<I, FRAC, K>
where
    Self: PartialOrd,
{
    forward!(abs signum: (&self) -> Self;);

    #[inline]
    #[track_caller]
    fn abs_sub(&self, other: &Self) -> Self {
        if self <= other { Self::ZERO } else { *self - *other }
    }

    #[inline]
    fn is_positive(&self) -> bool {
        self.is_sign_positive()
    }

    #[inline]
    fn is_negative(&self) -> bool {
        self.is_sign_negative()
    }
}

/// Implements traits whose methods all have an inherent form. Those here name a policy, which `Xm_n`
/// lacks as floats do.
macro_rules! forward_traits {
    ($($($trait:ident: $($name:ident)+),+ => $arguments:tt -> $out:ty;)*) => {$($(
        impl<I: Word, const FRAC: u32> $trait for Fixed<I, FRAC> {
            forward!($($name)+: $arguments -> $out;);
        }
    )+)*};
}

forward_traits! {
    CheckedAdd: checked_add, CheckedSub: checked_sub,
    CheckedMul: checked_mul, CheckedDiv: checked_div,
    CheckedRem: checked_rem, CheckedEuclid: checked_div_euclid checked_rem_euclid
        => (&self, other: &Self) -> Option<Self>;
    SaturatingAdd: saturating_add, SaturatingSub: saturating_sub,
    SaturatingMul: saturating_mul, WrappingAdd: wrapping_add,
    WrappingSub: wrapping_sub, WrappingMul: wrapping_mul
        => (&self, other: &Self) -> Self;
    CheckedNeg: checked_neg => (&self) -> Option<Self>;
    WrappingNeg: wrapping_neg => (&self) -> Self;
}

impl<I: Word, const FRAC: u32, K: Kind> Euclid for Fixed<I, FRAC, K> {
    forward!(div_euclid rem_euclid: (&self, other: &Self) -> Self;);
}

impl<I: Word, const FRAC: u32, K: Kind> TotalOrder for Fixed<I, FRAC, K> {
    #[inline]
    fn total_cmp(&self, other: &Self) -> Ordering {
        Self::total_cmp(self, other)
    }
}

macro_rules! inverses {
    ($($number:ty),*) => {$(
        impl<I: Word, const FRAC: u32, K: Kind> Inv for $number {
            type Output = Fixed<I, FRAC, K>;

            #[inline]
            #[track_caller]
            fn inv(self) -> Self::Output {
                self.recip()
            }
        }
    )*};
}
inverses!(Fixed<I, FRAC, K>, &Fixed<I, FRAC, K>);

impl<I: Word, const FRAC: u32, K: Kind> MulAdd for Fixed<I, FRAC, K> {
    type Output = Self;

    forward!(mul_add: (self, a: Self, b: Self) -> Self;);
}

impl<I: Word, const FRAC: u32, K: Kind> MulAddAssign for Fixed<I, FRAC, K> {
    #[inline]
    #[track_caller]
    fn mul_add_assign(&mut self, a: Self, b: Self) {
        *self = Self::mul_add(*self, a, b);
    }
}

/// As with floats, either operand may be a reference.
macro_rules! powers {
    ($($exponent:ty: $method:ident),*) => {$(
        powers!(@impl $method: Fixed<I, FRAC, K>, $exponent, []);
        powers!(@impl $method: Fixed<I, FRAC, K>, &$exponent, [*]);
        powers!(@impl $method: &Fixed<I, FRAC, K>, $exponent, []);
        powers!(@impl $method: &Fixed<I, FRAC, K>, &$exponent, [*]);
    )*};
    (@impl $method:ident: $base:ty, $exponent:ty, [$($load:tt)?]) => {
        impl<I: Word, const FRAC: u32, K: Kind> Pow<$exponent> for $base {
            type Output = Fixed<I, FRAC, K>;

            #[inline]
            #[track_caller]
            fn pow(self, exponent: $exponent) -> Self::Output {
                self.$method(($($load)? exponent).into())
            }
        }
    };
}
powers!(i8: powi, u8: powi, i16: powi, u16: powi, i32: powi, Fixed<I, FRAC, K>: powf);
