//! Elementary functions: an argument reduction, then a Taylor series.

use std::sync::LazyLock;

use super::{GUARD_BITS, Real};

const MAX_PRECISION: u32 = 1024;

/// Machin's formula: `π = 16 atan(1/5) - 4 atan(1/239)`.
static PI: LazyLock<Real> = LazyLock::new(|| {
    let atan_of_inverse = |n: u8| Real::ratio(1, n, MAX_PRECISION).odd_series(-1);
    atan_of_inverse(5) * 16 - atan_of_inverse(239) * 4
});

/// `ln 2 = 2 atanh(1/3)`.
static LN_2: LazyLock<Real> = LazyLock::new(|| Real::ratio(1, 3, MAX_PRECISION).odd_series(1) * 2);

/// Adds `next(1)`, `next(2)`, … to `first` until a term no longer counts.
fn series(first: Real, mut next: impl FnMut(i64) -> Real) -> Real {
    let mut sum = first;
    for k in 1.. {
        let term = next(k);
        if term.vanishes_beside(&sum) {
            break;
        }
        sum = sum + term;
    }
    sum
}

impl Real {
    pub(crate) fn pi(precision: u32) -> Self {
        PI.with_precision(precision)
    }

    pub(crate) fn ln_2(precision: u32) -> Self {
        LN_2.with_precision(precision)
    }

    pub(crate) fn sqrt(&self) -> Self {
        let shift = 2 * i64::from(self.precision + GUARD_BITS) + (self.exponent & 1);
        let root = (&self.mantissa << shift).sqrt();
        Self::new(root, (self.exponent - shift) / 2, self.precision)
    }

    /// `e^self`, for `|self| < 2^32`.
    pub(crate) fn exp(&self) -> Self {
        let ln_2 = Self::ln_2(self.precision);
        let doublings = i64::try_from((self / &ln_2).round(0)).expect("|self| < 2^32");
        let rest = self - ln_2 * doublings;
        let mut term = self.one();
        let exp_rest = series(self.one(), |k| {
            term = &term * &rest / k;
            term.clone()
        });
        exp_rest.scaled(doublings)
    }

    pub(crate) fn ln(&self) -> Self {
        assert!(!self.is_negative() && !self.is_zero(), "ln of {self:?}");
        // Leaves 2/3 <= rest < 4/3, so nothing cancels near 1.
        let doublings = (self * 3).order() - 2;
        let rest = self.scaled(-doublings);
        ((&rest - 1) / (&rest + 1)).odd_series(1) * 2 + Self::ln_2(self.precision) * doublings
    }

    /// Sine and cosine, exact at multiples of π/2. Each doubling of `self` past 2^64 costs a bit.
    pub(crate) fn sin_cos(&self) -> (Self, Self) {
        let quarter_turn = Self::pi(self.precision).scaled(-1);
        let quarters = (self / &quarter_turn).round(0);
        let rest = self - quarter_turn * Self::int(quarters.clone(), self.precision);
        let square = &rest * &rest;
        let mut term = rest.clone();
        let sin = series(rest, |k| {
            term = &term * &square / (-2 * k * (2 * k + 1));
            term.clone()
        });
        let cos = (self.one() - &sin * &sin).sqrt();
        match (quarters.bit(1), quarters.bit(0)) {
            (false, false) => (sin, cos),
            (false, true) => (cos, -sin),
            (true, false) => (-sin, -cos),
            (true, true) => (-cos, sin),
        }
    }

    pub(crate) fn sin(&self) -> Self {
        self.sin_cos().0
    }

    pub(crate) fn cos(&self) -> Self {
        self.sin_cos().1
    }

    pub(crate) fn atan(&self) -> Self {
        if self.is_zero() || self.order() <= -3 {
            return self.odd_series(-1);
        }
        let tan_of_half = self / ((self * self + 1).sqrt() + 1);
        tan_of_half.atan().scaled(1)
    }

    /// `erf x = 2/√π · e^(-x²) · Σ 2^k x^(2k+1) / (2k+1)!!`, whose terms all have one sign.
    pub(crate) fn erf(&self) -> Self {
        let square = self * self;
        if square > Self::int(self.precision + GUARD_BITS, self.precision) {
            return self / self.abs();
        }
        let mut term = self.clone();
        let sum = series(self.clone(), |k| {
            term = &term * square.scaled(1) / (2 * k + 1);
            term.clone()
        });
        sum * (-square).exp() * 2 / Self::pi(self.precision).sqrt()
    }

    /// `x ± x³/3 + x⁵/5 ± …`: `atanh x` when `sign` is 1 and `atan x` when it is -1.
    fn odd_series(&self, sign: i64) -> Self {
        let factor = self * self * sign;
        let mut power = self.clone();
        series(self.clone(), |k| {
            power = &power * &factor;
            &power / (2 * k + 1)
        })
    }

    fn one(&self) -> Self {
        Self::int(1, self.precision)
    }

    fn with_precision(&self, precision: u32) -> Self {
        assert!(precision <= MAX_PRECISION);
        Self::new(self.mantissa.clone(), self.exponent, precision)
    }
}
