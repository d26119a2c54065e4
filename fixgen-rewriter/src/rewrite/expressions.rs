//! Picks the handler of an expression, and puts its answer in the expression's place.

use std::mem::take;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, UnOp};

use super::state::{Rewriter, Usage};
use crate::limits;
use crate::syntax::{Attributed, hidden, peel_mut};

impl Rewriter {
    /// Rewrites an expression that becomes an argument, and so needs no parentheses.
    pub(super) fn operand(&mut self, expr: &mut Expr) -> TokenStream {
        self.used_as(Usage::Consumed, expr)
    }

    /// The same for an operand of arithmetic.
    pub(super) fn number_operand(&mut self, expr: &mut Expr) -> TokenStream {
        self.used_as(if self.context.body.constant { Usage::Number } else { Usage::Consumed }, expr)
    }

    fn used_as(&mut self, usage: Usage, expr: &mut Expr) -> TokenStream {
        let expr = peel_mut(expr);
        self.usage = usage;
        self.visit_expr_mut(expr);
        match expr {
            // Or its braces would be reported as unnecessary.
            Expr::Block(block) => {
                quote_spanned!(hidden(block.block.brace_token.span.open())=> (#block))
            }
            _ => expr.to_token_stream(),
        }
    }

    pub(super) fn operands<'a>(
        &mut self,
        exprs: impl IntoIterator<Item = &'a mut Expr>,
    ) -> Vec<TokenStream> {
        exprs.into_iter().map(|expr| self.operand(expr)).collect()
    }

    pub(super) fn consumed(&mut self, expr: &mut Expr) {
        self.usage = Usage::Consumed;
        self.visit_expr_mut(expr);
    }

    pub(super) fn expression(&mut self, expr: &mut Expr) {
        let (attrs, usage) = (expr.attrs().map(take).unwrap_or_default(), take(&mut self.usage));
        let replacement =
            if self.context.options.skip { None } else { self.replacement(expr, usage) };
        if let Some(tokens) = replacement {
            *expr =
                Expr::Verbatim(if attrs.is_empty() { tokens } else { quote!(#(#attrs)* #tokens) });
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        if let Some(place) = expr.attrs() {
            *place = attrs;
        }
    }

    fn replacement(&mut self, expr: &mut Expr, usage: Usage) -> Option<TokenStream> {
        // Most paths are these, and resolving each would take a good part of the time.
        if matches!(expr, Expr::Path(path) if self.declarations.variable(&path.path).is_some()) {
            return None;
        }
        if let Expr::Binary(product) = expr {
            self.keep_count_of_bits(product);
        }
        self.constant(expr, usage).or_else(|| match limits::check_chain(expr, limits::MAX_CHAIN) {
            Err(error) if !self.context.is_plain() || self.context.options.fused => {
                Some(self.refuse(error))
            }
            _ => self.rounded_once(expr).or_else(|| self.operation(expr)),
        })
    }

    /// Rewrites a constant expression step by step.
    pub(super) fn unfolded(&mut self, expr: &mut Expr) -> TokenStream {
        self.operation(expr).unwrap_or_else(|| {
            visit_mut::visit_expr_mut(self, expr);
            expr.to_token_stream()
        })
    }

    fn operation(&mut self, expr: &mut Expr) -> Option<TokenStream> {
        match expr {
            Expr::Array(array) => self.table_by_recipes(array),
            Expr::Binary(binary) => self.binary(binary),
            Expr::Call(call) => self.foreign_function(call).or_else(|| self.call(call)),
            Expr::Cast(cast) => self.cast(cast),
            Expr::MethodCall(call) => self.foreign_method(call).or_else(|| self.method_call(call)),
            Expr::Path(path) => self.path(path),
            Expr::Try(attempt) => {
                self.unwrapped(&mut attempt.expr);
                None
            }
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => {
                self.dereferenced(&mut unary.expr);
                None
            }
            Expr::Unary(unary) => self.negation(unary),
            _ => None,
        }
    }
}
