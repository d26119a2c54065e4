//! A parsed expression, and its value.

use super::arithmetic::{Arithmetic, Binary, Unary, Undefined};
use super::interval::Interval;
use crate::real::Real;

/// Operations in the order of evaluation. Each names its operands by their positions.
pub(crate) struct Expr {
    pub(super) nodes: Vec<Node>,
    pub(super) result: usize,
}

pub(super) enum Node {
    X,
    Constant(Real, Interval),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
}

impl Expr {
    pub(crate) fn at(&self, x: &Real) -> Result<Real, Undefined> {
        self.evaluate(x, |exact, _| exact.clone(), &mut Vec::new())
    }

    /// Encloses every value on `x`, or says what may go wrong there.
    pub(crate) fn over(&self, x: Interval) -> Result<Interval, Undefined> {
        self.evaluate(&x, |_, enclosure| enclosure, &mut Vec::new())
    }

    /// Leaves the value of each node in `values`, up to the first that has none.
    fn evaluate<T: Arithmetic>(
        &self,
        x: &T,
        constant: impl Fn(&Real, Interval) -> T,
        values: &mut Vec<T>,
    ) -> Result<T, Undefined> {
        values.reserve_exact(self.nodes.len());
        for node in &self.nodes {
            values.push(match *node {
                Node::X => x.clone(),
                Node::Constant(ref exact, enclosure) => constant(exact, enclosure),
                Node::Unary(op, a) => T::unary(op, &values[a])?,
                Node::Binary(op, a, b) => T::binary(op, &values[a], &values[b])?,
            });
        }
        Ok(values[self.result].clone())
    }
}
