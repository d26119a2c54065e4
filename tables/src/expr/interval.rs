//! Interval arithmetic in `f64`. The functions are `libm`'s, so no host's own can change a result.

use super::arithmetic::{Arithmetic, Binary, Unary, Undefined};
use crate::real::Real;

/// Twice the relative error of any one operation, `libm`'s being within one unit in the last place.
const SLACK: f64 = 2.0 * f64::EPSILON;
/// The absolute error allowed for an underflow. Far above the subnormal numbers, which are slow.
const UNDERFLOW: f64 = 1e-280;

/// Bounds on a real number. Only `high` can be +∞, and only `low` -∞.
#[derive(Clone, Copy)]
pub(crate) struct Interval {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Interval {
    /// Encloses the numbers between two that were rounded to `low` and `high`. Zero is taken as exact.
    pub(crate) fn around(low: f64, high: f64) -> Self {
        let (low, high) = (low.min(f64::MAX), high.max(f64::MIN));
        Self { low: low - low.abs() * SLACK, high: high + high.abs() * SLACK }
    }

    pub(super) fn enclosing(value: &Real) -> Self {
        if value.is_zero() {
            Self::around(0.0, 0.0)
        } else {
            Self::rounded(value.to_f64(), value.to_f64())
        }
    }

    /// The largest absolute value within it.
    pub(super) fn magnitude(self) -> f64 {
        self.high.max(-self.low)
    }

    /// Whether it overflowed, or is so small that [`UNDERFLOW`] costs it digits.
    pub(super) fn is_extreme(self) -> bool {
        let magnitude = self.magnitude();
        magnitude == f64::INFINITY || (magnitude > 0.0 && magnitude < UNDERFLOW / f64::EPSILON)
    }

    /// Whether it is only a few roundings wide, or far narrower than a step of any format.
    pub(super) fn is_tight(self) -> bool {
        self.high - self.low <= 32.0 * SLACK * self.abs().low + 1e-40
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// `self · 2^power`. An end that underflows does not cross zero.
    pub(super) fn scaled(self, power: i64) -> Self {
        if power == 0 {
            return self;
        }
        // Beyond ±4096, every end but zero overflows or underflows alike.
        let scale = |end: f64| libm::scalbn(end, power.clamp(-4096, 4096) as i32);
        Self::rounded(scale(self.low), scale(self.high)).intersection(Self {
            low: if self.low >= 0.0 { 0.0 } else { f64::NEG_INFINITY },
            high: if self.high <= 0.0 { 0.0 } else { f64::INFINITY },
        })
    }

    /// As [`Self::around`], for ends that may have underflowed.
    fn rounded(low: f64, high: f64) -> Self {
        Self::around(low - UNDERFLOW, high + UNDERFLOW)
    }

    fn increasing(self, function: fn(f64) -> f64) -> Self {
        Self::rounded(function(self.low), function(self.high))
    }

    fn at_least(self, floor: f64) -> Self {
        Self { low: self.low.max(floor), ..self }
    }

    fn abs(self) -> Self {
        Self { low: self.low.max(-self.high).max(0.0), high: self.magnitude() }
    }

    /// Sine or cosine, by Taylor's theorem about the middle.
    fn wave(self, function: fn(f64) -> f64) -> Self {
        let middle = self.low.midpoint(self.high);
        let (value, radius) = (function(middle), (self.high - middle).max(middle - self.low));
        let slope = (1.0 - value * value + 4.0 * SLACK).sqrt();
        let spread = radius * (slope + radius / 2.0) + value.abs() * SLACK;
        // `max` and `min` also drop the NaN that an unbounded argument gives.
        Self::rounded((value - spread).max(-1.0), (value + spread).min(1.0))
    }

    /// An operation that is monotonic in each operand.
    fn corners(self, other: Self, op: impl Fn(f64, f64) -> f64) -> Result<Self, Undefined> {
        let (a, b) = (op(self.low, other.low), op(self.low, other.high));
        let (c, d) = (op(self.high, other.low), op(self.high, other.high));
        if a.is_nan() || b.is_nan() || c.is_nan() || d.is_nan() {
            return Err(Undefined::TooLarge);
        }
        Ok(Self::rounded(a.min(b).min(c.min(d)), a.max(b).max(c.max(d))))
    }
}

impl Arithmetic for Interval {
    fn unary(op: Unary, &a: &Self) -> Result<Self, Undefined> {
        Ok(match op {
            Unary::Ln if a.low <= 0.0 && a.high >= 0.0 => return Err(Undefined::Pole),
            Unary::Ln | Unary::Sqrt if a.low < 0.0 => return Err(Undefined::OutsideDomain),
            Unary::Abs => a.abs(),
            Unary::Atan => a.increasing(libm::atan),
            Unary::Cos => a.wave(libm::cos),
            Unary::Erf => a.increasing(libm::erf),
            Unary::Exp => a.increasing(libm::exp).at_least(0.0),
            Unary::Floor => Self { low: a.low.floor(), high: a.high.floor() },
            Unary::Ln => a.increasing(libm::log),
            Unary::Neg => Self { low: -a.high, high: -a.low },
            Unary::Sign => a.increasing(|a| if a == 0.0 { 0.0 } else { a.signum() }),
            Unary::Sin => a.wave(libm::sin),
            Unary::Sqrt => a.increasing(f64::sqrt).at_least(0.0),
            Unary::Square => a.abs().increasing(|a| a * a).at_least(0.0),
        })
    }

    fn binary(op: Binary, &a: &Self, &b: &Self) -> Result<Self, Undefined> {
        match op {
            Binary::Div if b.low <= 0.0 && b.high >= 0.0 => Err(Undefined::Pole),
            Binary::Pow if a.low <= 0.0 && a.high >= 0.0 && b.low < 0.0 => Err(Undefined::Pole),
            Binary::Pow if a.low < 0.0 => Err(Undefined::OutsideDomain),
            Binary::Add => Ok(Self::around(a.low + b.low, a.high + b.high)),
            Binary::Div => a.corners(b, |a, b| a / b),
            Binary::Max => Ok(Self { low: a.low.max(b.low), high: a.high.max(b.high) }),
            Binary::Mul => a.corners(b, |a, b| a * b),
            Binary::Pow => {
                Self::unary(Unary::Exp, &a.increasing(libm::log).corners(b, |a, b| a * b)?)
            }
        }
    }
}
