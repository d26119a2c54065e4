//! The scalar traits that nalgebra is generic over, in each version of simba that is served.

/// Implements methods that return a number and that are one expression each.
macro_rules! formulas {
    ($($name:ident($($parameters:tt)*) = $formula:expr;)*) => {$(
        #[inline]
        #[track_caller]
        fn $name($($parameters)*) -> Self {
            $formula
        }
    )*};
}

/// simba's conversions are `as` casts. `$holds` says whether a cast back to the subset succeeds.
macro_rules! subset {
    ([$($generics:tt)*] $subset:ty => $superset:ty, $holds:expr) => {
        impl<I: Word, const F: u32, K: Kind, $($generics)*> SubsetOf<$superset> for $subset {
            #[inline]
            #[track_caller]
            fn to_superset(&self) -> $superset {
                self.as_()
            }

            #[inline]
            #[track_caller]
            fn from_superset_unchecked(element: &$superset) -> Self {
                element.as_()
            }

            #[inline]
            fn is_in_subset(element: &$superset) -> bool {
                $holds(*element)
            }
        }
    };
    ($($primitive:ty)*) => {$(
        subset!([] $primitive => Fixed<I, F, K>, |_| true);
    )*};
}

/// The versions differ only in how they ask for the number of `$lanes`.
macro_rules! scalar {
    ($simba:ident, $lanes:item) => {
        use num_traits::{AsPrimitive, FromPrimitive};
        use $simba::scalar::{ComplexField, Field, RealField, SubsetOf};
        use $simba::simd::{PrimitiveSimdValue, SimdValue};

        use crate::word::{Kind, Word};
        use crate::Fixed;

        impl<I: Word, const FRAC: u32, K: Kind> SimdValue for Fixed<I, FRAC, K> {
            type Element = Self;
            type SimdBool = bool;

            $lanes

            #[inline]
            fn splat(value: Self) -> Self {
                value
            }

            #[inline]
            fn extract(&self, _: usize) -> Self {
                *self
            }

            #[inline]
            unsafe fn extract_unchecked(&self, _: usize) -> Self {
                *self
            }

            #[inline]
            fn replace(&mut self, _: usize, value: Self) {
                *self = value;
            }

            #[inline]
            unsafe fn replace_unchecked(&mut self, _: usize, value: Self) {
                *self = value;
            }

            #[inline]
            fn select(self, condition: bool, other: Self) -> Self {
                if condition { self } else { other }
            }
        }

        impl<I: Word, const FRAC: u32, K: Kind> PrimitiveSimdValue for Fixed<I, FRAC, K> {}

        impl<I: Word, const FRAC: u32, K: Kind> Field for Fixed<I, FRAC, K> where Self: PartialOrd {}

        impl<I: Word, const FRAC: u32, K: Kind> ComplexField for Fixed<I, FRAC, K> where Self: PartialOrd {
            type RealField = Self;

            forward_listed!(ComplexField);
            forward!(is_finite: (&self) -> bool;);
            formulas! {
                from_real(real: Self) = real;
                real(self) = self;
                imaginary(self) = Self::ZERO;
                conjugate(self) = self;
                modulus(self) = self.abs();
                modulus_squared(self) = self * self;
                norm1(self) = self.abs();
                argument(self) = Self::ZERO.atan2(self);
                scale(self, factor: Self) = self * factor;
                unscale(self, factor: Self) = self / factor;
                powc(self, n: Self) = self.powf(n);
            }

            /// As with floats, the sign of zero is 1.
            #[inline]
            fn to_exp(self) -> (Self, Self) {
                (self.abs(), self.signum())
            }

            #[inline]
            fn try_sqrt(self) -> Option<Self> {
                if K::IS_EXTENDED && (self.is_nan() || self.is_sign_negative()) {
                    return None;
                }
                observe!(sqrt(self)).option()
            }
        }

        impl<I: Word, const FRAC: u32, K: Kind> RealField for Fixed<I, FRAC, K> where Self: PartialOrd {
            constants! {
                pi = PI, two_pi = TAU, frac_pi_2 = FRAC_PI_2, frac_pi_3 = FRAC_PI_3, frac_pi_4 = FRAC_PI_4,
                frac_pi_6 = FRAC_PI_6, frac_pi_8 = FRAC_PI_8, frac_1_pi = FRAC_1_PI, frac_2_pi = FRAC_2_PI,
                frac_2_sqrt_pi = FRAC_2_SQRT_PI, e = E, log2_e = LOG2_E, log10_e = LOG10_E, ln_2 = LN_2,
                ln_10 = LN_10,
            }
            forward_listed!(RealField);
            forward!(is_sign_positive is_sign_negative: (&self) -> bool;);

            /// As for simba's floats, and unlike the inherent `clamp`, `min` may be above `max`.
            #[inline]
            #[track_caller]
            fn clamp(self, min: Self, max: Self) -> Self {
                match self {
                    _ if self < min => min,
                    _ if self.is_nan() => self,
                    _ => Self::min(self, max),
                }
            }

            #[inline]
            fn min_value() -> Option<Self> {
                Some(Self::MIN)
            }

            #[inline]
            fn max_value() -> Option<Self> {
                Some(Self::MAX)
            }
        }

        subset!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);
        subset!([] Fixed<I, F, K> => f32, |x| <Self as FromPrimitive>::from_f32(x).is_some());
        subset!([] Fixed<I, F, K> => f64, |x| <Self as FromPrimitive>::from_f64(x).is_some());
        subset!([J: Word, const G: u32, L: Kind] Fixed<I, F, K> => Fixed<J, G, L>, |x| Fixed::checked_to_format::<Self>(x).is_some());
    };
}

#[cfg(feature = "simba-08")]
mod v08 {
    scalar! { simba_08, fn lanes() -> usize { 1 } }
}

#[cfg(feature = "simba-09")]
mod v09 {
    scalar! { simba_09, const LANES: usize = 1; }
}

#[cfg(feature = "simba")]
mod v010 {
    scalar! { simba, const LANES: usize = 1; }
}
