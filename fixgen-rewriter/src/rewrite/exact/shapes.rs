//! The shapes that an expression's syntax shows.

use syn::{BinOp, Expr, ExprBinary, UnOp};

use crate::rewrite::state::Rewriter;
use crate::syntax::peel;

/// The outermost operator of an expression, through any parentheses.
#[derive(Clone, Copy)]
pub(super) enum Shape<'a> {
    /// `+` or `-`.
    Sum(&'a ExprBinary),
    Product(&'a ExprBinary),
    Quotient(&'a ExprBinary),
    Negation(&'a Expr),
    /// Anything else, and any constant expression.
    Operand,
}

impl Rewriter {
    pub(super) fn shape<'a>(&self, expr: &'a Expr) -> Shape<'a> {
        let shape = match peel(expr) {
            Expr::Binary(binary) => match binary.op {
                BinOp::Add(_) | BinOp::Sub(_) => Shape::Sum(binary),
                BinOp::Mul(_) => Shape::Product(binary),
                BinOp::Div(_) => Shape::Quotient(binary),
                _ => return Shape::Operand,
            },
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => Shape::Negation(&unary.expr),
            _ => return Shape::Operand,
        };
        if self.fold(expr).is_some() { Shape::Operand } else { shape }
    }

    /// Whether `fused` is in force, and `expr` is a product or has one among its terms.
    pub(super) fn has_product(&self, expr: &Expr) -> bool {
        self.context.options.fused
            && match self.shape(expr) {
                Shape::Product(binary) => self.float_operands(binary).is_some(),
                Shape::Sum(binary) => self.has_product_on_a_side(binary),
                Shape::Negation(inner) => self.has_product(inner),
                Shape::Quotient(_) | Shape::Operand => false,
            }
    }

    pub(super) fn has_product_on_a_side(&self, binary: &ExprBinary) -> bool {
        self.has_product(&binary.right) || self.has_product(&binary.left)
    }
}
