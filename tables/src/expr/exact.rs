//! The operations on [`Real`]s, with their domains checked.

use super::arithmetic::{Arithmetic, Binary, Unary, Undefined};
use crate::real::Real;

/// Leaves room for 64-bit results after as many as 128 bits have cancelled.
pub(crate) const PRECISION: u32 = 192;
/// Keeps exponents far from overflowing: a magnitude below `2^-MAX_ORDER` is zero.
pub(super) const MAX_ORDER: i64 = 1 << 40;
/// The argument of `exp` must be below `2^MAX_EXP_ORDER`. Below the negative of that, it gives zero.
pub(super) const MAX_EXP_ORDER: i64 = 32;

impl Arithmetic for Real {
    fn unary(op: Unary, a: &Self) -> Result<Self, Undefined> {
        bounded(match op {
            Unary::Ln | Unary::Sqrt if a.is_negative() => return Err(Undefined::OutsideDomain),
            Unary::Ln if a.is_zero() => return Err(Undefined::Pole),
            Unary::Exp if a.order() > MAX_EXP_ORDER && a.is_negative() => int(0),
            Unary::Exp if a.order() > MAX_EXP_ORDER => return Err(Undefined::TooLarge),
            Unary::Cos | Unary::Floor | Unary::Sin if a.order() > 96 => {
                return Err(Undefined::TooLarge);
            }
            Unary::Abs => a.abs(),
            Unary::Atan => a.atan(),
            Unary::Cos => a.cos(),
            Unary::Erf => a.erf(),
            Unary::Exp => a.exp(),
            Unary::Floor => {
                // Comparing forgives noise in the guard bits, which `Real::floor` would not.
                let nearest = Real::int(a.round(0), PRECISION);
                if nearest > *a { nearest - 1 } else { nearest }
            }
            Unary::Ln => a.ln(),
            Unary::Neg => -a,
            Unary::Sign if a.is_zero() => int(0),
            Unary::Sign => a / a.abs(),
            Unary::Sin => a.sin(),
            Unary::Sqrt => a.sqrt(),
            Unary::Square => a * a,
        })
    }

    fn binary(op: Binary, a: &Self, b: &Self) -> Result<Self, Undefined> {
        bounded(match op {
            Binary::Div if b.is_zero() => return Err(Undefined::Pole),
            Binary::Pow if a.is_zero() && !b.is_negative() => int(b.is_zero().into()),
            Binary::Add => a + b,
            Binary::Div => a / b,
            Binary::Max => if a > b { a } else { b }.clone(),
            Binary::Mul => a * b,
            Binary::Pow => Self::unary(Unary::Exp, &(Self::unary(Unary::Ln, a)? * b))?,
        })
    }
}

fn bounded(value: Real) -> Result<Real, Undefined> {
    match value.order() {
        order if order > MAX_ORDER => Err(Undefined::TooLarge),
        order if order < -MAX_ORDER => Ok(int(0)),
        _ => Ok(value),
    }
}

pub(super) fn int(value: i64) -> Real {
    Real::int(value, PRECISION)
}
