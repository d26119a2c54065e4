//! The traits of generic numeric code. `Float` is not among them: it needs a NaN.

use core::cmp::Ordering;

use num_traits::float::TotalOrder;
use num_traits::real::Real;
use num_traits::{
    AsPrimitive, Bounded, CheckedAdd, CheckedDiv, CheckedEuclid, CheckedMul, CheckedNeg,
    CheckedRem, CheckedSub, ConstOne, ConstZero, Euclid, FloatConst, FromPrimitive, Inv, MulAdd,
    MulAddAssign, Num, NumCast, One, Pow, SaturatingAdd, SaturatingMul, SaturatingSub, Signed,
    ToPrimitive, WrappingAdd, WrappingMul, WrappingNeg, WrappingSub, Zero,
};

use crate::expansion::number;
use crate::number::ops;
use crate::{Fixed, ParseFixedError, Raw};

impl<I: Raw, const FRAC: u32> Zero for Fixed<I, FRAC> {
    constants!(zero = ZERO);

    #[inline]
    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }
}

impl<I: Raw, const FRAC: u32> One for Fixed<I, FRAC> {
    constants!(one = ONE);

    #[inline]
    fn is_one(&self) -> bool {
        Some(*self) == Self::checked_from_int(1)
    }
}

impl<I: Raw, const FRAC: u32> ConstZero for Fixed<I, FRAC> {
    const ZERO: Self = Self::ZERO;
}

impl<I: Raw, const FRAC: u32> ConstOne for Fixed<I, FRAC> {
    const ONE: Self = Self::ONE;
}

impl<I: Raw, const FRAC: u32> Bounded for Fixed<I, FRAC> {
    constants!(min_value = MIN, max_value = MAX);
}

impl<I: Raw, const FRAC: u32> FloatConst for Fixed<I, FRAC> {
    constants! {
        PI = PI, TAU = TAU, FRAC_PI_2 = FRAC_PI_2, FRAC_PI_3 = FRAC_PI_3, FRAC_PI_4 = FRAC_PI_4,
        FRAC_PI_6 = FRAC_PI_6, FRAC_PI_8 = FRAC_PI_8, FRAC_1_PI = FRAC_1_PI, FRAC_2_PI = FRAC_2_PI,
        FRAC_2_SQRT_PI = FRAC_2_SQRT_PI, SQRT_2 = SQRT_2, FRAC_1_SQRT_2 = FRAC_1_SQRT_2, E = E,
        LN_2 = LN_2, LN_10 = LN_10, LOG2_E = LOG2_E, LOG2_10 = LOG2_10, LOG10_E = LOG10_E,
        LOG10_2 = LOG10_2,
    }
}

impl<I: Raw, const FRAC: u32> Num for Fixed<I, FRAC> {
    type FromStrRadixErr = ParseFixedError;

    /// Any radix but 10 gets the error of empty text, which asks for a decimal number.
    fn from_str_radix(text: &str, radix: u32) -> Result<Self, ParseFixedError> {
        if radix == 10 { text } else { "" }.parse()
    }
}

/// As with floats, zero is positive.
impl<I: Raw, const FRAC: u32> Signed for Fixed<I, FRAC> {
    forward!(abs signum: (&self) -> Self;);

    #[inline]
    #[track_caller]
    fn abs_sub(&self, other: &Self) -> Self {
        Real::abs_sub(*self, *other)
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

impl<I: Raw, const FRAC: u32> Real for Fixed<I, FRAC> {
    constants!(min_value = MIN, max_value = MAX, min_positive_value = EPSILON, epsilon = EPSILON);
    forward_listed!(Real);
    forward!(is_sign_positive is_sign_negative: (self) -> bool;);

    #[inline]
    #[track_caller]
    fn abs_sub(self, other: Self) -> Self {
        Self::max(self, other) - other
    }
}

/// Implements traits whose methods all have an inherent form.
macro_rules! forward_traits {
    ($($($trait:ident: $($name:ident)+),+ => $arguments:tt -> $out:ty;)*) => {$($(
        impl<I: Raw, const FRAC: u32> $trait for Fixed<I, FRAC> {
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
    WrappingSub: wrapping_sub, WrappingMul: wrapping_mul,
    Euclid: div_euclid rem_euclid
        => (&self, other: &Self) -> Self;
    CheckedNeg: checked_neg => (&self) -> Option<Self>;
    WrappingNeg: wrapping_neg => (&self) -> Self;
}

impl<I: Raw, const FRAC: u32> TotalOrder for Fixed<I, FRAC> {
    #[inline]
    fn total_cmp(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }
}

impl<I: Raw, const FRAC: u32> Inv for Fixed<I, FRAC> {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn inv(self) -> Self {
        self.recip()
    }
}

impl<I: Raw, const FRAC: u32> MulAdd for Fixed<I, FRAC> {
    type Output = Self;

    forward!(mul_add: (self, a: Self, b: Self) -> Self;);
}

impl<I: Raw, const FRAC: u32> MulAddAssign for Fixed<I, FRAC> {
    #[inline]
    #[track_caller]
    fn mul_add_assign(&mut self, a: Self, b: Self) {
        *self = Self::mul_add(*self, a, b);
    }
}

macro_rules! powers {
    ($($exponent:ty: $method:ident),*) => {$(
        impl<I: Raw, const FRAC: u32> Pow<$exponent> for Fixed<I, FRAC> {
            type Output = Self;

            #[inline]
            #[track_caller]
            fn pow(self, exponent: $exponent) -> Self {
                self.$method(exponent.into())
            }
        }
    )*};
}
powers!(i8: powi, u8: powi, i16: powi, u16: powi, i32: powi, Self: powf);

impl<I: Raw, const FRAC: u32> ToPrimitive for Fixed<I, FRAC> {
    #[inline]
    fn to_i64(&self) -> Option<i64> {
        Some(self.to_int())
    }

    #[inline]
    fn to_u64(&self) -> Option<u64> {
        self.to_int().to_u64()
    }

    #[inline]
    fn to_f32(&self) -> Option<f32> {
        Some(Self::to_f32(*self))
    }

    #[inline]
    fn to_f64(&self) -> Option<f64> {
        Some(Self::to_f64(*self))
    }
}

impl<I: Raw, const FRAC: u32> FromPrimitive for Fixed<I, FRAC> {
    #[inline]
    fn from_i64(whole: i64) -> Option<Self> {
        Self::checked_from_int(whole)
    }

    #[inline]
    fn from_u64(whole: u64) -> Option<Self> {
        observe!(cast(whole) = ops::from_u128(whole.into())).option()
    }

    #[inline]
    fn from_f32(float: f32) -> Option<Self> {
        Self::checked_from_f32(float)
    }

    #[inline]
    fn from_f64(float: f64) -> Option<Self> {
        Self::checked_from_f64(float)
    }
}

/// Rounds once from a primitive or a format of up to 32 bits, and keeps a value of this format.
/// `ToPrimitive` shows only 53 bits of any other; `to_format` sees them all.
impl<I: Raw, const FRAC: u32> NumCast for Fixed<I, FRAC> {
    #[inline]
    fn from<T: ToPrimitive>(source: T) -> Option<Self> {
        const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        number(&source).or_else(|| match source.to_f64()? {
            float if float.abs() < EXACT_BELOW => Self::checked_from_f64(float),
            _ => Self::checked_from_int(source.to_i64()?),
        })
    }
}

/// `as` in both directions, from the conversion of a primitive and that of a number.
macro_rules! casts {
    ($($($primitive:ty)+: $observed:ident $to_fixed:expr, $from_fixed:expr;)*) => {$($(
        impl<I: Raw, const FRAC: u32> AsPrimitive<Fixed<I, FRAC>> for $primitive {
            #[inline]
            #[track_caller]
            fn as_(self) -> Fixed<I, FRAC> {
                observe!($observed(self) = $to_fixed(self as _)).checked()
            }
        }

        impl<I: Raw, const FRAC: u32> AsPrimitive<$primitive> for Fixed<I, FRAC> {
            #[inline]
            fn as_(self) -> $primitive {
                $from_fixed(self)
            }
        }
    )+)*};
}

casts! {
    i8 i16 i32 i64 i128 isize: cast ops::from_i128, saturated_whole;
    u8 u16 u32 u64 u128 usize: cast ops::from_u128, saturated_whole;
    f32: from_f32 ops::from_f32, Self::to_f32;
    f64: from_f64 ops::from_f64, Self::to_f64;
}

/// The whole part, held to the range of `T` as a float's cast is.
#[inline]
fn saturated_whole<T: NumCast + Bounded, I: Raw, const FRAC: u32>(x: Fixed<I, FRAC>) -> T {
    T::from(x.to_int()).unwrap_or(if x.is_sign_negative() {
        T::min_value()
    } else {
        T::max_value()
    })
}

impl<I: Raw, const F: u32, J: Raw, const G: u32> AsPrimitive<Fixed<J, G>> for Fixed<I, F> {
    #[inline]
    #[track_caller]
    fn as_(self) -> Fixed<J, G> {
        self.to_format()
    }
}
