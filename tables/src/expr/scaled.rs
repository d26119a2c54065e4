//! Intervals with an exponent of their own, for parts of an expression beyond the range of `f64`,
//! such as `exp(1000)` in `ln(1 + exp(1000))`.

use std::f64::consts::LN_2;

use super::arithmetic::{Arithmetic, Binary, Unary, Undefined};
use super::exact::{MAX_EXP_ORDER, MAX_ORDER};
use super::interval::Interval;
use crate::real::Real;

/// Below `2^this`, `atan`, `erf` and `sin` are proportional to their argument to within a relative
/// 2^-200, far less than an interval allows for a rounding. So their argument can be scaled up to it.
const LINEAR_BELOW: i64 = -101;

/// `mantissa · 2^exponent`. The mantissa's magnitude is near 1, unless it is zero or unbounded.
#[derive(Clone, Copy)]
pub(super) struct ScaledInterval {
    mantissa: Interval,
    exponent: i64,
}

impl ScaledInterval {
    fn new(mantissa: Interval, exponent: i64) -> Self {
        match mantissa.magnitude() {
            // The least exponent, so that a sum takes the other term's.
            0.0 => Self { mantissa, exponent: -MAX_ORDER },
            f64::INFINITY => Self { mantissa, exponent },
            magnitude => {
                let order = i64::from(libm::ilogb(magnitude));
                Self { mantissa: mantissa.scaled(-order), exponent: exponent + order }
            }
        }
    }

    /// Encloses `exact`, of which `enclosure` is the plain interval.
    pub(super) fn constant(exact: &Real, enclosure: Interval) -> Self {
        if enclosure.is_extreme() {
            Self::new(Interval::enclosing(&exact.scaled(-exact.order())), exact.order())
        } else {
            enclosure.into()
        }
    }

    pub(super) fn unscaled(self) -> Interval {
        self.mantissa_at(0)
    }

    fn is_zero(self) -> bool {
        self.mantissa.magnitude() == 0.0
    }

    /// The mantissa that goes with another exponent.
    fn mantissa_at(self, exponent: i64) -> Interval {
        self.mantissa.scaled(self.exponent - exponent)
    }

    /// `e^a = e^(a - k ln 2) · 2^k`, where `k` brings the upper end of the argument near zero.
    fn exp(a: Interval) -> Result<Self, Undefined> {
        let limit = (1_u64 << MAX_EXP_ORDER) as f64;
        if a.high >= limit {
            return Err(Undefined::TooLarge);
        }
        let k = (a.high.max(-limit) / LN_2) as i64;
        Ok(Self::new(Interval::unary(Unary::Exp, &plus_ln_2(a, -k)?)?, k))
    }

    /// Leaves to exact evaluation what that would refuse or take for zero.
    fn bounded(self) -> Result<Self, Undefined> {
        if self.exponent.abs() > MAX_ORDER { Err(Undefined::TooLarge) } else { Ok(self) }
    }
}

/// `a + k ln 2`.
fn plus_ln_2(a: Interval, k: i64) -> Result<Interval, Undefined> {
    // Two roundings, that of `LN_2` and that of the product, are within what `around` allows for.
    let term = k as f64 * LN_2;
    Interval::binary(Binary::Add, &a, &Interval::around(term, term))
}

impl From<Interval> for ScaledInterval {
    fn from(interval: Interval) -> Self {
        Self::new(interval, 0)
    }
}

impl Arithmetic for ScaledInterval {
    fn unary(op: Unary, &a: &Self) -> Result<Self, Undefined> {
        let apply = |operand: Interval| Interval::unary(op, &operand);
        match op {
            Unary::Square if a.is_zero() => a,
            Unary::Abs | Unary::Neg => Self::new(apply(a.mantissa)?, a.exponent),
            Unary::Exp => Self::exp(a.unscaled())?,
            Unary::Ln => plus_ln_2(apply(a.mantissa)?, a.exponent)?.into(),
            Unary::Sign => apply(a.mantissa)?.into(),
            Unary::Sqrt => Self::new(apply(a.mantissa_at(a.exponent & !1))?, a.exponent >> 1),
            Unary::Square => Self::new(apply(a.mantissa)?, 2 * a.exponent),
            Unary::Atan | Unary::Erf | Unary::Sin if a.exponent < LINEAR_BELOW => {
                Self::new(apply(a.mantissa.scaled(LINEAR_BELOW))?, a.exponent - LINEAR_BELOW)
            }
            Unary::Atan | Unary::Cos | Unary::Erf | Unary::Floor | Unary::Sin => {
                apply(a.unscaled())?.into()
            }
        }
        .bounded()
    }

    fn binary(op: Binary, &a: &Self, &b: &Self) -> Result<Self, Undefined> {
        let apply = |a: Interval, b: Interval| Interval::binary(op, &a, &b);
        match op {
            Binary::Mul if a.is_zero() => a,
            Binary::Mul if b.is_zero() => b,
            // Aligned to the larger magnitude, `max(-huge, 1)` would lose its result.
            Binary::Max if a.mantissa.high <= 0.0 && b.exponent < a.exponent => {
                Self::new(apply(a.mantissa_at(b.exponent), b.mantissa)?, b.exponent)
            }
            Binary::Max if b.mantissa.high <= 0.0 && a.exponent < b.exponent => {
                Self::binary(op, &b, &a)?
            }
            Binary::Add | Binary::Max => {
                let exponent = a.exponent.max(b.exponent);
                Self::new(apply(a.mantissa_at(exponent), b.mantissa_at(exponent))?, exponent)
            }
            Binary::Div => Self::new(apply(a.mantissa, b.mantissa)?, a.exponent - b.exponent),
            Binary::Mul => Self::new(apply(a.mantissa, b.mantissa)?, a.exponent + b.exponent),
            Binary::Pow => {
                let logarithm = Self::binary(Binary::Mul, &Self::unary(Unary::Ln, &a)?, &b)?;
                Self::exp(logarithm.unscaled())?
            }
        }
        .bounded()
    }
}
