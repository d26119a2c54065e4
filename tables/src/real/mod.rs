//! Real numbers of a chosen precision, in integer arithmetic: the same on every host.

mod functions;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use num_bigint::{BigInt, Sign};

/// Bits carried beyond the precision, to absorb the truncation of a long chain of operations.
const GUARD_BITS: u32 = 64;

/// `mantissa · 2^exponent`, good to `precision` significant bits.
///
/// A result has the larger precision of its operands, and is exact if it fits. Operators take values
/// or references, and an `i64` on the right. Leaving a function's domain panics.
#[derive(Clone, Debug)]
pub(crate) struct Real {
    mantissa: BigInt,
    exponent: i64,
    precision: u32,
}

impl Real {
    /// The integer `value`. `precision` is at most 1,024 bits.
    pub(crate) fn int(value: impl Into<BigInt>, precision: u32) -> Self {
        Self::new(value.into(), 0, precision)
    }

    /// `numerator / denominator`.
    pub(crate) fn ratio(
        numerator: impl Into<BigInt>,
        denominator: impl Into<BigInt>,
        precision: u32,
    ) -> Self {
        Self::int(numerator, precision) / Self::int(denominator, precision)
    }

    fn new(mantissa: BigInt, exponent: i64, precision: u32) -> Self {
        let excess = mantissa.bits().saturating_sub((precision + GUARD_BITS).into());
        let (sign, magnitude) = mantissa.into_parts();
        Self {
            mantissa: BigInt::from_biguint(sign, magnitude >> excess),
            exponent: if sign == Sign::NoSign { 0 } else { exponent + excess as i64 },
            precision,
        }
    }

    /// `self · 2^power`, exactly.
    pub(crate) fn scaled(&self, power: i64) -> Self {
        Self::new(self.mantissa.clone(), self.exponent + power, self.precision)
    }

    pub(crate) fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.mantissa.sign() == Sign::NoSign
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.mantissa.sign() == Sign::Minus
    }

    /// The `n` with `2^(n-1) <= |self| < 2^n`; 0 for zero.
    pub(crate) fn order(&self) -> i64 {
        self.mantissa.bits() as i64 + self.exponent
    }

    /// `self · 2^frac_bits`, rounded down.
    pub(crate) fn floor(&self, frac_bits: u32) -> BigInt {
        match self.exponent + i64::from(frac_bits) {
            shift @ 0.. => &self.mantissa << shift,
            shift => &self.mantissa >> -shift,
        }
    }

    /// `self · 2^frac_bits`, rounded to nearest. A tie, to within the precision, goes to even.
    pub(crate) fn round(&self, frac_bits: u32) -> BigInt {
        let below = self.floor(frac_bits);
        let midpoint = Self::new(&below * 2 + 1, -1 - i64::from(frac_bits), self.precision);
        let above_midpoint = self - midpoint;
        let up =
            if above_midpoint.is_zero() { below.bit(0) } else { !above_midpoint.is_negative() };
        below + u8::from(up)
    }

    /// An `f64` within one unit in its last place, or infinity.
    pub(crate) fn to_f64(&self) -> f64 {
        let order = self.order();
        let leading = i128::try_from(self.scaled(-order).floor(64)).expect("it has 64 bits");
        libm::scalbn(leading as f64, (order - 64).clamp(-2000, 2000) as i32)
    }

    /// Whether adding `self` to `sum` would change none of its bits.
    fn vanishes_beside(&self, sum: &Self) -> bool {
        let width = i64::from(self.precision.max(sum.precision) + GUARD_BITS);
        self.is_zero() || (!sum.is_zero() && self.order() < sum.order() - width)
    }

    fn sum(&self, other: &Self) -> Self {
        let precision = self.precision.max(other.precision);
        for (small, large) in [(self, other), (other, self)] {
            if small.vanishes_beside(large) {
                return Self { precision, ..large.clone() };
            }
        }
        let exponent = self.exponent.min(other.exponent);
        let aligned = |term: &Self| &term.mantissa << (term.exponent - exponent);
        let sum = Self::new(aligned(self) + aligned(other), exponent, precision);
        // What is left when all but the guard bits cancel is noise: `10 · 0.1 - 1` is zero.
        if sum.order() < self.order() - i64::from(precision) {
            Self::int(0, precision)
        } else {
            sum
        }
    }

    fn difference(&self, other: &Self) -> Self {
        self.sum(&-other)
    }

    fn product(&self, other: &Self) -> Self {
        let precision = self.precision.max(other.precision);
        Self::new(&self.mantissa * &other.mantissa, self.exponent + other.exponent, precision)
    }

    fn quotient(&self, other: &Self) -> Self {
        let precision = self.precision.max(other.precision);
        let shift =
            u64::from(precision + GUARD_BITS) + other.mantissa.bits() - self.mantissa.bits();
        let exponent = self.exponent - other.exponent - shift as i64;
        Self::new((&self.mantissa << shift) / &other.mantissa, exponent, precision)
    }
}

macro_rules! operator {
    ($($Trait:ident $name:ident $method:ident),*) => {$(
        operator!(@for $Trait $name $method: Real);
        operator!(@for $Trait $name $method: &Real);
    )*};
    (@for $Trait:ident $name:ident $method:ident: $Left:ty) => {
        impl $Trait<&Real> for $Left {
            type Output = Real;
            fn $name(self, other: &Real) -> Real {
                self.$method(other)
            }
        }
        impl $Trait<Real> for $Left {
            type Output = Real;
            fn $name(self, other: Real) -> Real {
                self.$method(&other)
            }
        }
        impl $Trait<i64> for $Left {
            type Output = Real;
            fn $name(self, other: i64) -> Real {
                self.$method(&Real::int(other, self.precision))
            }
        }
    };
}
operator!(Add add sum, Sub sub difference, Mul mul product, Div div quotient);

impl Neg for Real {
    type Output = Real;
    fn neg(self) -> Real {
        Real { mantissa: -self.mantissa, ..self }
    }
}

impl Neg for &Real {
    type Output = Real;
    fn neg(self) -> Real {
        -self.clone()
    }
}

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        (self - other).is_zero()
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some((self - other).mantissa.sign().cmp(&Sign::NoSign))
    }
}
