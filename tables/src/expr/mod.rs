//! Expressions in `x`, evaluated quickly as an [`Interval`] or precisely as a [`Real`].

mod exact;
mod interval;
mod parse;

use std::fmt::{self, Display};

pub(crate) use interval::Interval;
pub(crate) use parse::constant;

use crate::real::Real;

/// Leaves room for 64-bit results after as many as 128 bits have cancelled.
pub(crate) const PRECISION: u32 = 192;

/// Operations in the order of evaluation. Each names its operands by their positions.
pub(crate) struct Expr {
    nodes: Vec<Node>,
    result: usize,
}

enum Node {
    X,
    Constant(Real, Interval),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
}

#[derive(Clone, Copy)]
enum Unary {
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
enum Binary {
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

trait Arithmetic: Clone {
    fn constant(exact: &Real, enclosure: Interval) -> Self;
    fn unary(op: Unary, a: &Self) -> Result<Self, Undefined>;
    fn binary(op: Binary, a: &Self, b: &Self) -> Result<Self, Undefined>;
}

impl Expr {
    pub(crate) fn at(&self, x: &Real) -> Result<Real, Undefined> {
        self.evaluate(x)
    }

    /// Encloses every value on `x`, or says what may go wrong there.
    pub(crate) fn over(&self, x: Interval) -> Result<Interval, Undefined> {
        self.evaluate(&x)
    }

    fn evaluate<T: Arithmetic>(&self, x: &T) -> Result<T, Undefined> {
        let mut values: Vec<T> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            values.push(match *node {
                Node::X => x.clone(),
                Node::Constant(ref exact, enclosure) => T::constant(exact, enclosure),
                Node::Unary(op, a) => T::unary(op, &values[a])?,
                Node::Binary(op, a, b) => T::binary(op, &values[a], &values[b])?,
            });
        }
        Ok(values.swap_remove(self.result))
    }
}
