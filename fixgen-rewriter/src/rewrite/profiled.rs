//! What differs in a build for `fixgen profile`.
//!
//! The runtime records each operation by its caller's line and column, so nearly all of the
//! expansion stays as it is, and with it what compiles.

use std::iter::successors;

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprBinary, ExprParen, UnOp, token};

use super::state::Rewriter;
use crate::constant::Value;
use crate::expansion::Build;
use crate::syntax::{Arithmetic, hidden, is_comparison, relation};

/// Further along a chain than this, operators share a site, and spare the parser the nesting.
const MAX_MARKED_CHAIN: usize = 100;

impl Rewriter {
    pub(super) fn is_profiled(&self) -> bool {
        self.build == Build::Profiled
    }

    /// Whether an operator that stays as it is gets a column of its own.
    pub(super) fn marks_operators(&self) -> bool {
        self.is_profiled() && !self.in_unknown_macro && !self.context.options.skip
    }

    /// An operator is called from where its expression starts, which both of `a * b * c` would
    /// share. So the left operand gets parentheses that claim to stand at the operator.
    pub(super) fn mark_operator(&self, binary: &mut ExprBinary) {
        fn left<'a>(expr: &&'a Expr) -> Option<&'a Expr> {
            match expr {
                Expr::Binary(binary) => Some(&binary.left),
                Expr::Paren(paren) => Some(&paren.expr),
                _ => None,
            }
        }
        if (Arithmetic::of(binary.op).is_some() || is_comparison(binary.op))
            && self.float_operands(binary).is_some()
            && successors(Some(&*binary.left), left).nth(2 * MAX_MARKED_CHAIN).is_none()
        {
            let span = binary.op.span();
            let expr = std::mem::replace(&mut binary.left, Box::new(Expr::PLACEHOLDER));
            *binary.left =
                Expr::Paren(ExprParen { attrs: Vec::new(), paren_token: token::Paren(span), expr });
        }
    }

    /// An expression in parentheses would start where they do.
    pub(super) fn mark_parentheses(&self, paren: &mut ExprParen) {
        let operator = match &*paren.expr {
            Expr::Binary(binary) => binary.op.span(),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => unary.op.span(),
            _ => return,
        };
        paren.paren_token = token::Paren(paren.paren_token.span.open().located_at(operator));
    }

    /// A constant that has `value` for its shadow.
    pub(super) fn exact_literal(
        &self,
        value: &Value,
        steps: &TokenStream,
        span: Span,
    ) -> TokenStream {
        let (runtime, number, (whole, fraction)) =
            (self.runtime(span), self.number_type(span), value.split());
        let exact = quote_spanned!(hidden(span)=> #whole, #fraction);
        quote_spanned!(span=> #runtime::Exact::<#number, #steps, #exact>::VALUE)
    }

    /// A comparison in a constant.
    pub(super) fn recorded_comparison(
        &self,
        op: BinOp,
        a: &TokenStream,
        b: &TokenStream,
    ) -> TokenStream {
        let which = relation(op);
        let (span, runtime) = (op.span(), self.runtime(op.span()));
        quote_spanned!(span=> #runtime::compare_by::<#which, _>(#a, #b))
    }
}
