//! Four numbers that stand in for a SIMD register. Each lane gets the bits that a single number would.

use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use fixgen_format::Real;
use num_traits::{Num, One, Zero};

/// A truth value for each lane.
pub type Mask = ::simba::simd::AutoBoolx4;

/// Four numbers, with every operation done on each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(transparent)]
pub struct Lanes(pub [Real; 4]);

impl Lanes {
    #[inline(always)]
    pub(super) fn map(self, f: impl Fn(Real) -> Real) -> Self {
        let [a, b, c, d] = self.0;
        Self([f(a), f(b), f(c), f(d)])
    }

    #[inline(always)]
    pub(super) fn zip<T>(self, other: Self, f: impl Fn(Real, Real) -> T) -> [T; 4] {
        let (a, b) = (self.0, other.0);
        [f(a[0], b[0]), f(a[1], b[1]), f(a[2], b[2]), f(a[3], b[3])]
    }
}

impl From<[Real; 4]> for Lanes {
    #[inline(always)]
    fn from(lanes: [Real; 4]) -> Self {
        Self(lanes)
    }
}

impl From<Lanes> for [Real; 4] {
    #[inline(always)]
    fn from(lanes: Lanes) -> Self {
        lanes.0
    }
}

macro_rules! operators {
    ($($plain:ident::$method:ident, $assigning:ident::$assign:ident;)*) => {$(
        impl $plain for Lanes {
            type Output = Self;

            #[inline(always)]
            #[track_caller]
            fn $method(self, other: Self) -> Self {
                // No closure, which would hide the caller's line from the profiler.
                let (a, b) = (self.0, other.0);
                Self([a[0].$method(b[0]), a[1].$method(b[1]), a[2].$method(b[2]), a[3].$method(b[3])])
            }
        }

        impl $assigning for Lanes {
            #[inline(always)]
            #[track_caller]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators! {
    Add::add, AddAssign::add_assign;
    Sub::sub, SubAssign::sub_assign;
    Mul::mul, MulAssign::mul_assign;
    Div::div, DivAssign::div_assign;
    Rem::rem, RemAssign::rem_assign;
}

impl Neg for Lanes {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.map(Real::neg)
    }
}

impl Zero for Lanes {
    #[inline(always)]
    fn zero() -> Self {
        Self([Real::ZERO; 4])
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        *self == Self::zero()
    }
}

impl One for Lanes {
    #[inline(always)]
    fn one() -> Self {
        Self([Real::ONE; 4])
    }
}

impl Num for Lanes {
    type FromStrRadixErr = <Real as Num>::FromStrRadixErr;

    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
        <Real as Num>::from_str_radix(text, radix).map(|x| Self([x; 4]))
    }
}
