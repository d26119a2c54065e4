//! The shapes that an expression's syntax shows.

use syn::{BinOp, Expr, ExprBinary, Lit, UnOp};

use crate::rewrite::state::Rewriter;
use crate::syntax::{last_name, peel};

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
        if may_be_constant(expr) && self.fold(expr).is_some() { Shape::Operand } else { shape }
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

/// Whether `expr` is made of literals and capitalised names alone. It is far quicker to ask than
/// whether it folds, and most operands are not.
pub(super) fn may_be_constant(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Binary(binary) => may_be_constant(&binary.right) && may_be_constant(&binary.left),
        Expr::Cast(cast) => may_be_constant(&cast.expr),
        Expr::Lit(literal) => matches!(literal.lit, Lit::Float(_) | Lit::Int(_)),
        Expr::Path(path) => last_name(&path.path).starts_with(char::is_uppercase),
        Expr::Unary(unary) => may_be_constant(&unary.expr),
        _ => false,
    }
}
