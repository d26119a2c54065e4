//! A parsed expression, and its value.

use super::arithmetic::{Arithmetic, Binary, Unary, Undefined};
use super::interval::Interval;
use super::scaled::ScaledInterval;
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
        let mut parts = Vec::new();
        let plain = self.evaluate(&x, |_, enclosure| enclosure, &mut parts);
        if plain.is_ok_and(Interval::is_tight) || !parts.iter().any(|part| part.is_extreme()) {
            return plain;
        }
        // A part left the range of `f64`. Scaled intervals follow it, but are slower, and lose the
        // small end of an interval that spans hundreds of orders. So each may know more.
        let scaled = self
            .evaluate(&x.into(), ScaledInterval::constant, &mut Vec::new())
            .map(ScaledInterval::unscaled);
        match (plain, scaled) {
            (Ok(plain), Ok(scaled)) => Ok(plain.intersection(scaled)),
            (Ok(plain), Err(_)) => Ok(plain),
            (Err(_), scaled) => scaled,
        }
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
