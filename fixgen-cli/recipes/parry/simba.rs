//! The traits by which nalgebra and rapier compute on lanes, each passed on to the single number's.

use ::simba::scalar::{Field, SubsetOf};
use ::simba::simd::{
    AutoSimd, PrimitiveSimdValue, SimdComplexField, SimdPartialOrd, SimdRealField, SimdSigned,
    SimdValue,
};
use fixgen_format::Real;

use super::lanes::{Lanes, Mask, each};

impl SimdValue for Lanes {
    const LANES: usize = 4;
    type Element = Real;
    type SimdBool = Mask;

    #[inline(always)]
    fn splat(value: Real) -> Self {
        [value; 4].into()
    }

    #[inline(always)]
    fn extract(&self, lane: usize) -> Real {
        self.numbers()[lane]
    }

    #[inline(always)]
    unsafe fn extract_unchecked(&self, lane: usize) -> Real {
        self.numbers()[lane]
    }

    #[inline(always)]
    fn replace(&mut self, lane: usize, value: Real) {
        let mut numbers = *self.numbers();
        numbers[lane] = value;
        *self = numbers.into();
    }

    #[inline(always)]
    unsafe fn replace_unchecked(&mut self, lane: usize, value: Real) {
        self.replace(lane, value);
    }

    #[inline(always)]
    fn select(self, condition: Mask, other: Self) -> Self {
        self.choose(other, |lane, own, other| if condition.0[lane] { own } else { other })
    }
}

impl PrimitiveSimdValue for Lanes {}

impl Field for Lanes {}

/// Implements methods of a trait by calling its method of the same name on each lane.
macro_rules! each_lane {
    ($trait:ident, (): $($name:ident)*) => {$(
        #[inline(always)]
        fn $name() -> Self {
            Self::splat(<Real as $trait>::$name())
        }
    )*};
    ($trait:ident, (self): $($name:ident)*) => {$(
        #[inline(always)]
        fn $name(self) -> Self {
            self.map(<Real as $trait>::$name)
        }
    )*};
    ($trait:ident, (self, other) -> $result:ident by $wrap:path: $($name:ident)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> $result {
            $wrap(self.zip(other, <Real as $trait>::$name))
        }
    )*};
}

impl SimdPartialOrd for Lanes {
    each_lane!(SimdPartialOrd, (self, other) -> Mask by AutoSimd:
        simd_gt simd_lt simd_ge simd_le simd_eq simd_ne);

    /// As in the SIMD registers, a NaN loses to a number.
    #[inline(always)]
    fn simd_max(self, other: Self) -> Self {
        self.choose(other, |_, a, b| a.max(b))
    }

    #[inline(always)]
    fn simd_min(self, other: Self) -> Self {
        self.choose(other, |_, a, b| a.min(b))
    }

    #[inline(always)]
    fn simd_clamp(self, min: Self, max: Self) -> Self {
        self.simd_min(max).simd_max(min)
    }

    fn simd_horizontal_min(self) -> Real {
        self.numbers().iter().copied().fold(self.numbers()[0], Real::min)
    }

    fn simd_horizontal_max(self) -> Real {
        self.numbers().iter().copied().fold(self.numbers()[0], Real::max)
    }
}

impl SimdSigned for Lanes {
    #[inline(always)]
    fn simd_abs(&self) -> Self {
        self.map(Real::abs)
    }

    fn simd_abs_sub(&self, other: &Self) -> Self {
        (*self - *other).simd_max(Self::default())
    }

    #[inline(always)]
    fn simd_signum(&self) -> Self {
        self.map(Real::signum)
    }

    fn is_simd_positive(&self) -> Mask {
        self.simd_gt(Self::default())
    }

    fn is_simd_negative(&self) -> Mask {
        self.simd_lt(Self::default())
    }
}

impl SimdComplexField for Lanes {
    type SimdRealField = Self;

    each_lane!(SimdComplexField, (self):
        simd_real simd_imaginary simd_modulus simd_modulus_squared simd_argument simd_norm1
        simd_signum simd_floor simd_ceil simd_round simd_trunc simd_fract simd_abs simd_recip
        simd_conjugate simd_sin simd_cos simd_tan simd_asin simd_acos simd_atan simd_sinh simd_cosh
        simd_tanh simd_asinh simd_acosh simd_atanh simd_sinc simd_sinhc simd_cosc simd_coshc
        simd_log2 simd_log10 simd_ln simd_ln_1p simd_sqrt simd_exp simd_exp2 simd_exp_m1 simd_cbrt);
    each_lane!(SimdComplexField, (self, other) -> Self by Self::from:
        simd_scale simd_unscale simd_hypot simd_log simd_powf simd_powc);

    #[inline(always)]
    fn from_simd_real(real: Self) -> Self {
        real
    }

    #[inline(always)]
    fn simd_mul_add(self, factor: Self, term: Self) -> Self {
        Self::from(each(|lane| {
            self.numbers()[lane].mul_add(factor.numbers()[lane], term.numbers()[lane])
        }))
    }

    fn simd_sin_cos(self) -> (Self, Self) {
        let pairs = self.numbers().map(Real::sin_cos);
        (Self::from(pairs.map(|pair| pair.0)), Self::from(pairs.map(|pair| pair.1)))
    }

    fn simd_powi(self, exponent: i32) -> Self {
        self.map(|x| x.powi(exponent))
    }

    fn simd_horizontal_sum(self) -> Real {
        self.numbers().iter().copied().sum()
    }

    fn simd_horizontal_product(self) -> Real {
        self.numbers().iter().copied().product()
    }
}

impl SimdRealField for Lanes {
    each_lane!(SimdRealField, (self, other) -> Self by Self::from: simd_copysign simd_atan2);
    each_lane!(SimdRealField, ():
        simd_default_epsilon simd_pi simd_two_pi simd_frac_pi_2 simd_frac_pi_3 simd_frac_pi_4
        simd_frac_pi_6 simd_frac_pi_8 simd_frac_1_pi simd_frac_2_pi simd_frac_2_sqrt_pi simd_e
        simd_log2_e simd_log10_e simd_ln_2 simd_ln_10);
}

impl SubsetOf<Self> for Lanes {
    fn to_superset(&self) -> Self {
        *self
    }

    fn from_superset_unchecked(lanes: &Self) -> Self {
        *lanes
    }

    fn is_in_subset(_: &Self) -> bool {
        true
    }
}

/// A single number is the lanes that all hold it. nalgebra writes its constants as floats.
macro_rules! subsets {
    ($($single:ty)*) => {$(
        impl SubsetOf<Lanes> for $single {
            #[inline(always)]
            fn to_superset(&self) -> Lanes {
                Lanes::splat(SubsetOf::<Real>::to_superset(self))
            }

            fn from_superset_unchecked(lanes: &Lanes) -> Self {
                SubsetOf::<Real>::from_superset_unchecked(&lanes.numbers()[0])
            }

            fn is_in_subset(lanes: &Lanes) -> bool {
                *lanes == Lanes::splat(lanes.numbers()[0])
            }
        }
    )*};
}

subsets!(Real f32 f64);
