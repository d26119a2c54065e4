//! Arithmetic operators, and comparisons.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprBinary, ExprUnary, UnOp};

use super::state::Rewriter;
use crate::effects::{Effects, may_be_place};
use crate::guess::{Basis, Guess};
use crate::options::Rounding;
use crate::syntax::{Arithmetic, hidden, is_comparison};

/// How one operator is to be carried out.
#[derive(Clone)]
pub struct Operator {
    /// Whether that of `Fixed` itself will do.
    pub is_plain: bool,
    /// The value that names it to the runtime.
    pub symbol: TokenStream,
    /// A function that does what the operator did.
    pub original: TokenStream,
    /// Whether its operands may have another format than the one in force.
    pub is_of_any_format: bool,
    span: Span,
}

impl Operator {
    /// The same operator, as part of a fused shape if it `fuses`.
    pub fn fused_if(self, fuses: bool, rewriter: &Rewriter) -> Self {
        if !fuses {
            return self;
        }
        let (runtime, symbol) = (rewriter.runtime(hidden(self.span)), &self.symbol);
        Self { symbol: quote_spanned!(hidden(self.span)=> #runtime::Fused(#symbol)), ..self }
    }
}

impl Rewriter {
    pub(super) fn binary(&mut self, binary: &mut ExprBinary) -> Option<TokenStream> {
        let Some(arithmetic) = Arithmetic::of(binary.op) else { return self.comparison(binary) };
        if arithmetic.assigns {
            let operator = self.operator(binary)?;
            return self.assignment(binary, &operator);
        }
        if self.context.is_plain()
            && !self.truncates(arithmetic)
            && self.by_constant(binary).is_none()
        {
            return None;
        }
        let operator = self.operator(binary)?;
        let (a, b) =
            (self.number_operand(&mut binary.left), self.number_operand(&mut binary.right));
        Some(self.apply_operator(&operator, "binary", &[&a, &b], operator.span))
    }

    fn truncates(&self, arithmetic: Arithmetic) -> bool {
        self.context.options.rounding == Rounding::Truncate
            && matches!(arithmetic.symbol, '*' | '/')
    }

    /// The raw value of the divisor, if `binary` divides by a constant.
    fn by_constant(&self, binary: &ExprBinary) -> Option<TokenStream> {
        matches!(binary.op, BinOp::Div(_) | BinOp::DivAssign(_))
            .then(|| self.divisor(&binary.right))?
    }

    /// The arithmetic operator of `binary`, unless it cannot be one of floats.
    pub(super) fn operator(&self, binary: &ExprBinary) -> Option<Operator> {
        let (arithmetic, guesses) = (Arithmetic::of(binary.op)?, self.float_operands(binary)?);
        let (truncates, divisor) = (self.truncates(arithmetic), self.by_constant(binary));
        let (span, inner) = (binary.op.span(), hidden(binary.op.span()));
        let (runtime, prefix) = (self.runtime(inner), if truncates { "Truncating" } else { "" });
        let name = format_ident!("{prefix}{}", arithmetic.name, span = inner);
        Some(Operator {
            is_plain: self.context.is_plain() && !truncates && divisor.is_none(),
            symbol: match divisor {
                Some(divisor) => {
                    quote_spanned!(inner=> #runtime::By::<#divisor, _>(#runtime::#name))
                }
                None => quote_spanned!(inner=> #runtime::#name),
            },
            // The closure is needed only for the inference of integers and for coercions.
            original: match guesses.iter().any(Guess::is_not_integer) {
                true => arithmetic.function(inner),
                false => closure(binary.op, arithmetic.assigns),
            },
            is_of_any_format: !guesses.iter().any(|guess| self.has_own_format(guess)),
            span,
        })
    }

    pub(super) fn negation(&mut self, unary: &mut ExprUnary) -> Option<TokenStream> {
        let operator = (!self.context.is_plain()).then(|| self.negating(unary))??;
        let a = self.operand(&mut unary.expr);
        Some(self.apply_operator(&operator, "negate", &[&a], operator.span))
    }

    /// The operator of `unary`, if it may negate a float.
    pub(super) fn negating(&self, unary: &ExprUnary) -> Option<Operator> {
        let UnOp::Neg(minus) = unary.op else { return None };
        let guess = Some(self.guess(&unary.expr)).filter(Guess::may_be_float)?;
        let (span, inner, name) = (minus.span, hidden(minus.span), Ident::new("__a", minus.span));
        let runtime = self.runtime(inner);
        Some(Operator {
            is_plain: self.context.is_plain(),
            symbol: quote_spanned!(inner=> #runtime::Neg),
            original: match guess.is_not_integer() {
                true => quote_spanned!(inner=> ::core::ops::Neg::neg),
                false => quote_spanned!(inner=> |#name| #minus #name),
            },
            is_of_any_format: !self.has_own_format(&guess),
            span,
        })
    }

    /// The settled call of the `method` of a site that carries out the `operator`.
    pub(super) fn apply_operator(
        &self,
        operator: &Operator,
        method: &str,
        operands: &[&TokenStream],
        span: Span,
    ) -> TokenStream {
        let Operator { symbol, original, .. } = operator;
        let named = |prefix: &str| format_ident!("{prefix}{method}", span = span);
        let call = if self.context.body.constant {
            let method = named("const_");
            quote_spanned!(span=> #method(#symbol, #(#operands),*))
        } else if operator.is_of_any_format {
            let (method, tag) = (named("any_"), quote_spanned!(hidden(span)=> 0));
            quote_spanned!(span=> #method(#tag, #symbol, #(#operands,)* #original))
        } else {
            let method = named("");
            quote_spanned!(span=> #method(#symbol, #(#operands,)* #original))
        };
        self.operate(call, span)
    }

    /// Whether an operand with this `guess` has the format in force, if it has any.
    fn has_own_format(&self, guess: &Guess) -> bool {
        *guess == Guess::Float(Basis::Syntax)
            || guess.is_not_integer() && !self.context.may_mix_formats
    }

    fn comparison(&mut self, binary: &mut ExprBinary) -> Option<TokenStream> {
        if !is_comparison(binary.op) {
            return None;
        }
        if !self.context.body.constant {
            if self.is_read_first(&binary.left, &binary.right) {
                let span = binary.left.span();
                let place = self.operand(&mut binary.left);
                *binary.left = Expr::Verbatim(self.enclose(place, span));
            }
            return None;
        }
        self.float_operands(binary)?;
        let (op, span) = (binary.op, binary.op.span());
        let (a, b) = (self.operand(&mut binary.left), self.operand(&mut binary.right));
        if self.is_profiled() {
            return Some(self.recorded_comparison(op, &a, &b));
        }
        let runtime = self.runtime(hidden(span));
        // The order that NaN is taken to have makes all but `!=` false.
        let unordered: i8 = if matches!(op, BinOp::Gt(_) | BinOp::Ge(_)) { -1 } else { 1 };
        let order = quote_spanned!(hidden(span)=> #runtime::compare(#a, #b, #unordered));
        Some(self.enclose(quote_spanned!(hidden(span)=> #order #op 0), span))
    }

    /// Floats are compared by value and other types by reference, so the `left` one must be read
    /// before the `right` one can change it.
    pub(super) fn is_read_first(&self, left: &Expr, right: &Expr) -> bool {
        may_be_place(left)
            && self.guess(left).is_float()
            && Effects::of(right, self.guesser()) == Effects::Any
    }

    /// The guesses for both operands, unless the operator cannot be one of floats.
    pub(super) fn float_operands(&self, binary: &ExprBinary) -> Option<[Guess; 2]> {
        let right = Some(self.guess(&binary.right)).filter(|guess| *guess != Guess::NotNumber)?;
        // A literal settles it, and spares a look at all of a long chain.
        if right.is_integer() && matches!(*binary.right, Expr::Lit(_)) {
            return None;
        }
        let guesses = [self.guess(&binary.left), right];
        // Beside a float, what seemed an integer is the result of a user's operator on one.
        let is_possible = |guess: &Guess| {
            guess.may_be_float() || guess.is_integer() && guesses.iter().any(Guess::is_float)
        };
        guesses.iter().all(is_possible).then_some(guesses)
    }
}

/// The operator as it was written. An integer overflow in it is reported at the user's line.
pub fn closure(op: BinOp, assigns: bool) -> TokenStream {
    let span: Span = op.span();
    let (a, b) = (Ident::new("__a", span), Ident::new("__b", span));
    let deref = assigns.then(|| quote_spanned!(span=> *));
    quote_spanned!(hidden(span)=> |#a, #b| #deref #a #op #b)
}
