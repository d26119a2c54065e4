//! Arithmetic operators, and the comparisons in a constant.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprBinary, ExprCast, ExprField, ExprUnary, UnOp};

use super::state::Rewriter;
use crate::guess::{Basis, Guess};
use crate::options::Rounding;
use crate::syntax::{Arithmetic, hidden, is_comparison, peel};

impl Rewriter {
    pub(super) fn binary(&mut self, binary: &mut ExprBinary) -> Option<TokenStream> {
        let Some(operator) = Arithmetic::of(binary.op) else { return self.comparison(binary) };
        let (symbol, constant) = (operator.symbol, self.context.body.constant);
        let truncates =
            self.context.options.rounding == Rounding::Truncate && matches!(symbol, '*' | '/');
        let divisor = if symbol == '/' { self.divisor(&binary.right) } else { None };
        let is_plain = self.context.is_plain() && !truncates && divisor.is_none();
        if is_plain && !operator.assigns {
            return None;
        }
        let guesses = self.float_operands(binary)?;
        if is_plain {
            let is_harmless = guesses[1] == Guess::Float(Basis::Syntax)
                || (guesses[0].is_float() && only_reads(&binary.right));
            return (!is_harmless).then(|| self.reordered_assignment(binary));
        }

        let span = binary.op.span();
        let runtime = self.runtime(hidden(span));
        let name = format_ident!(
            "{}{}",
            if truncates { "Truncating" } else { "" },
            operator.name,
            span = hidden(span)
        );
        let op = match divisor {
            Some(divisor) => {
                quote_spanned!(hidden(span)=> #runtime::By::<#divisor, _>(#runtime::#name))
            }
            None => quote_spanned!(hidden(span)=> #runtime::#name),
        };
        // The closure is needed only for the inference of integers and for coercions.
        let original = match guesses.iter().any(Guess::is_not_integer) {
            true => operator.function(hidden(span)),
            false => closure(binary.op, operator.assigns),
        };
        let (a, b) = (self.operand(&mut binary.left), self.operand(&mut binary.right));
        let place = || quote_spanned!(hidden(span)=> #[allow(static_mut_refs)] &mut (#a));
        let call = match (operator.assigns.then(place), constant) {
            (None, false) => quote_spanned!(span=> binary(#op, #a, #b, #original)),
            (None, true) => quote_spanned!(span=> const_binary(#op, #a, #b)),
            (Some(place), false) => quote_spanned!(span=> assign(#op, #b, #place, #original)),
            (Some(place), true) => quote_spanned!(span=> const_assign(#op, #b, #place)),
        };
        let settled = self.operate(call, span);
        Some(if operator.assigns { quote_spanned!(span=> #settled.done()) } else { settled })
    }

    /// A float's `+=` evaluates its right side first, and any other type's borrows the place first.
    fn reordered_assignment(&mut self, binary: &mut ExprBinary) -> TokenStream {
        let (op, span) = (binary.op, binary.op.span());
        let (place, value) = (self.operand(&mut binary.left), self.operand(&mut binary.right));
        let place = if self.marks_operators() { quote_spanned!(span=> (#place)) } else { place };
        let name = Ident::new("__value", span);
        quote_spanned!(hidden(span)=> match (#value) { #name => #place #op #name })
    }

    fn comparison(&mut self, binary: &mut ExprBinary) -> Option<TokenStream> {
        if !self.context.body.constant || !is_comparison(binary.op) {
            return None;
        }
        self.float_operands(binary)?;
        let (op, span) = (binary.op, binary.op.span());
        let (a, b) = (self.operand(&mut binary.left), self.operand(&mut binary.right));
        if self.is_profiled() {
            return Some(self.recorded_comparison(op, &a, &b));
        }
        let runtime = self.runtime(hidden(span));
        Some(self.enclose(quote_spanned!(hidden(span)=> #runtime::compare(#a, #b) #op 0), span))
    }

    pub(super) fn negation(&mut self, unary: &mut ExprUnary) -> Option<TokenStream> {
        let UnOp::Neg(minus) = unary.op else { return None };
        let constant = self.context.body.constant;
        let is_plain = self.context.is_plain();
        if is_plain || !self.guess(&unary.expr).may_be_float() {
            return None;
        }
        let (span, is_not_integer) = (minus.span, self.guess(&unary.expr).is_not_integer());
        let (a, name) = (self.operand(&mut unary.expr), Ident::new("__a", span));
        let original = match is_not_integer {
            true => quote_spanned!(hidden(span)=> ::core::ops::Neg::neg),
            false => quote_spanned!(hidden(span)=> |#name| #minus #name),
        };
        let call = match constant {
            true => quote_spanned!(span=> const_negate(#a)),
            false => quote_spanned!(span=> negate(#a, #original)),
        };
        Some(self.operate(call, span))
    }

    /// The guesses for both operands, unless either cannot be a float.
    pub(super) fn float_operands(&self, binary: &ExprBinary) -> Option<[Guess; 2]> {
        let right = Some(self.guess(&binary.right)).filter(Guess::may_be_float)?;
        Some([Some(self.guess(&binary.left)).filter(Guess::may_be_float)?, right])
    }
}

/// Whether evaluating `expr` can change no variable.
fn only_reads(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Lit(_) | Expr::Path(_) => true,
        Expr::Binary(binary) => only_reads(&binary.right) && only_reads(&binary.left),
        Expr::Cast(ExprCast { expr, .. })
        | Expr::Field(ExprField { base: expr, .. })
        | Expr::Unary(ExprUnary { expr, .. }) => only_reads(expr),
        _ => false,
    }
}

/// The operator as it was written. An integer overflow in it is reported at the user's line.
fn closure(op: BinOp, assigns: bool) -> TokenStream {
    let span: Span = op.span();
    let (a, b) = (Ident::new("__a", span), Ident::new("__b", span));
    let deref = assigns.then(|| quote_spanned!(span=> *));
    quote_spanned!(hidden(span)=> |#a, #b| #deref #a #op #b)
}
