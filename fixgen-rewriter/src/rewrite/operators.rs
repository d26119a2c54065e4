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
pub struct Operator {
    /// Whether that of `Fixed` itself will do.
    pub is_plain: bool,
    /// The value that names it to the runtime.
    pub symbol: TokenStream,
    /// A function that does what the operator did.
    original: TokenStream,
    /// Whether its operands may have another format than the one in force.
    is_of_any_format: bool,
}

impl Rewriter {
    pub(super) fn binary(&mut self, binary: &mut ExprBinary) -> Option<TokenStream> {
        let Some(arithmetic) = Arithmetic::of(binary.op) else { return self.comparison(binary) };
        let truncates = self.context.options.rounding == Rounding::Truncate
            && matches!(arithmetic.symbol, '*' | '/');
        let divisor = if arithmetic.symbol == '/' { self.divisor(&binary.right) } else { None };
        let is_plain = self.context.is_plain() && !truncates && divisor.is_none();
        if is_plain && !arithmetic.assigns {
            return None;
        }
        let guesses = self.float_operands(binary)?;

        let (span, inner) = (binary.op.span(), hidden(binary.op.span()));
        let (runtime, prefix) = (self.runtime(inner), if truncates { "Truncating" } else { "" });
        let name = format_ident!("{prefix}{}", arithmetic.name, span = inner);
        let operator = Operator {
            is_plain,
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
        };
        if arithmetic.assigns {
            return self.assignment(binary, &operator);
        }
        let (a, b) =
            (self.number_operand(&mut binary.left), self.number_operand(&mut binary.right));
        Some(self.apply_operator(&operator, "binary", &[&a, &b], span))
    }

    pub(super) fn negation(&mut self, unary: &mut ExprUnary) -> Option<TokenStream> {
        let UnOp::Neg(minus) = unary.op else { return None };
        if self.context.is_plain() {
            return None;
        }
        let guess = Some(self.guess(&unary.expr)).filter(Guess::may_be_float)?;
        let (span, inner, name) = (minus.span, hidden(minus.span), Ident::new("__a", minus.span));
        let runtime = self.runtime(inner);
        let operator = Operator {
            is_plain: false,
            symbol: quote_spanned!(inner=> #runtime::Neg),
            original: match guess.is_not_integer() {
                true => quote_spanned!(inner=> ::core::ops::Neg::neg),
                false => quote_spanned!(inner=> |#name| #minus #name),
            },
            is_of_any_format: !self.has_own_format(&guess),
        };
        let a = self.operand(&mut unary.expr);
        Some(self.apply_operator(&operator, "negate", &[&a], span))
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
            self.read_first(&mut binary.left, &binary.right);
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
    fn read_first(&mut self, left: &mut Expr, right: &Expr) {
        if may_be_place(left)
            && self.guess(left).is_float()
            && Effects::of(right, self.guesser()) == Effects::Any
        {
            let span = left.span();
            let place = self.operand(left);
            *left = Expr::Verbatim(self.enclose(place, span));
        }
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
