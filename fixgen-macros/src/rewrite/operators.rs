//! Arithmetic operators, and the comparisons in a constant.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{BinOp, ExprBinary, ExprUnary, UnOp};

use super::Rewriter;
use crate::evident::{Evident, is_comparison};
use crate::options::{Policy, Rounding};
use crate::syntax::{Arithmetic, hidden};

impl Rewriter {
    pub(super) fn binary(&mut self, binary: &mut ExprBinary) -> Option<TokenStream> {
        let Some(operator) = Arithmetic::of(binary.op) else { return self.comparison(binary) };
        let (symbol, constant) = (operator.symbol, self.context.body.constant);
        let truncates =
            self.context.options.rounding == Rounding::Truncate && matches!(symbol, '*' | '/');
        let divisor = if symbol == '/' { self.divisor(&binary.right) } else { None };
        let is_plain = self.context.policy() == Policy::Checked
            && !constant
            && !truncates
            && divisor.is_none();
        if is_plain && !operator.assigns {
            return None;
        }
        let (left, right) = float_operands(binary)?;
        if is_plain {
            return (right != Evident::Float).then(|| self.reordered_assignment(binary));
        }

        let span = binary.op.span();
        let (site, runtime) = (self.site(span), self.runtime(hidden(span)));
        let divisor = divisor.iter();
        let op = quote_spanned!(hidden(span)=> #runtime::Op::<#symbol, #truncates #(, #divisor)*>);
        let original = match left == Evident::Float || right == Evident::Float {
            true => operator.function(hidden(span)),
            false => closure(binary.op, operator.assigns),
        };
        let (a, b) = (self.operand(&mut binary.left), self.operand(&mut binary.right));
        let place = || quote_spanned!(hidden(span)=> &mut (#a));
        let call = match (operator.assigns.then(place), constant) {
            (None, false) => quote_spanned!(span=> #site.binary(#op, #a, #b, #original)),
            (None, true) => quote_spanned!(span=> #site.const_binary(#op, #a, #b)),
            (Some(place), false) => quote_spanned!(span=> #site.assign(#op, #b, #place, #original)),
            (Some(place), true) => quote_spanned!(span=> #site.const_assign(#op, #b, #place)),
        };
        let settled = self.settle(call, span);
        Some(if operator.assigns { quote_spanned!(span=> #settled.done()) } else { settled })
    }

    /// A float's `+=` evaluates its right side first, and any other type's borrows the place first.
    fn reordered_assignment(&mut self, binary: &mut ExprBinary) -> TokenStream {
        let (op, span) = (binary.op, binary.op.span());
        let (place, value) = (self.operand(&mut binary.left), self.operand(&mut binary.right));
        let name = Ident::new("__value", span);
        quote_spanned!(hidden(span)=> match (#value) { #name => #place #op #name })
    }

    fn comparison(&mut self, binary: &mut ExprBinary) -> Option<TokenStream> {
        if !self.context.body.constant || !is_comparison(binary.op) {
            return None;
        }
        float_operands(binary)?;
        let (op, span) = (binary.op, binary.op.span());
        let (a, b) = (self.operand(&mut binary.left), self.operand(&mut binary.right));
        let runtime = self.runtime(hidden(span));
        Some(self.enclose(quote_spanned!(hidden(span)=> #runtime::compare(#a, #b) #op 0), span))
    }

    pub(super) fn negation(&mut self, unary: &mut ExprUnary) -> Option<TokenStream> {
        let UnOp::Neg(minus) = unary.op else { return None };
        let constant = self.context.body.constant;
        let is_plain = self.context.policy() == Policy::Checked && !constant;
        if is_plain || !Evident::of(&unary.expr).may_be_float() {
            return None;
        }
        let span = minus.span;
        let (site, a, name) =
            (self.site(span), self.operand(&mut unary.expr), Ident::new("__a", span));
        let original = quote_spanned!(hidden(span)=> |#name| #minus #name);
        let call = match constant {
            true => quote_spanned!(span=> #site.const_negate(#a)),
            false => quote_spanned!(span=> #site.negate(#a, #original)),
        };
        Some(self.settle(call, span))
    }
}

/// What is evident of the operands, unless that rules out two floats.
fn float_operands(binary: &ExprBinary) -> Option<(Evident, Evident)> {
    let of = |operand| Some(Evident::of(operand)).filter(|evident| evident.may_be_float());
    let right = of(&binary.right)?;
    Some((of(&binary.left)?, right))
}

/// The operator as it was written. An integer overflow in it is reported at the user's line.
fn closure(op: BinOp, assigns: bool) -> TokenStream {
    let span: Span = op.span();
    let (a, b) = (Ident::new("__a", span), Ident::new("__b", span));
    let deref = assigns.then(|| quote_spanned!(span=> *));
    quote_spanned!(hidden(span)=> |#a, #b| #deref #a #op #b)
}
