//! The operations that expressions are made of.

use std::fmt::{self, Display};

#[derive(Clone, Copy)]
pub(super) enum Unary {
    Abs,
    Atan,
    Cos,
    Erf,
    Exp,
    Floor,
    Ln,
    Neg,
    Sign,
    Sin,
    Sqrt,
    Square,
}

#[derive(Clone, Copy)]
pub(super) enum Binary {
    Add,
    Div,
    Max,
    Mul,
    Pow,
}

/// Why an expression has no value at a point, or may have none somewhere in an interval.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Undefined {
    Pole,
    OutsideDomain,
    TooLarge,
}

impl Display for Undefined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pole => "has a pole or is undefined (a division by zero or a logarithm of zero)",
            Self::OutsideDomain => "is undefined (an argument is outside its function's domain)",
            Self::TooLarge => "has a part that is too large to compute",
        })
    }
}

/// A kind of number in which an expression can be evaluated.
pub(super) trait Arithmetic: Clone {
    fn unary(op: Unary, a: &Self) -> Result<Self, Undefined>;
    fn binary(op: Binary, a: &Self, b: &Self) -> Result<Self, Undefined>;
}
