//! Whether a chain of `*` and `/` may be exact, and how much room that takes.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Expr, ExprCall, Type};

use super::constants::{Lack, Use};
use super::shapes::Shape;
use crate::meaning::Meaning;
use crate::options::Number;
use crate::rewrite::state::Rewriter;
use crate::syntax::{hidden, last_name, peel, type_path};

/// The words of a ratio beyond those of its factors: for the format's fraction bits, for the parts
/// of words that a product wastes, and the one that division needs spare.
const SPARE_WORDS: u64 = 5;

impl Rewriter {
    /// The room of a fused sum, which has no ratio.
    pub(super) fn no_room(&self, span: Span) -> TokenStream {
        let runtime = self.runtime(hidden(span));
        quote_spanned!(hidden(span)=> #runtime::Room::<0, true>)
    }

    /// The room of the chain that joins these `sides`, unless it is surely rounded step by step.
    pub(super) fn chain_room(&self, sides: [&Expr; 2], span: Span) -> Option<TokenStream> {
        let (mut pending, mut operands) = (sides.to_vec(), Vec::new());
        while let Some(expr) = pending.pop() {
            match self.shape(expr) {
                Shape::Product(binary) | Shape::Quotient(binary) => {
                    pending.extend([&*binary.left, &binary.right])
                }
                Shape::Negation(inner) => pending.push(inner),
                Shape::Sum(_) | Shape::Operand => operands.push(expr),
            }
        }
        let may_overflow = self.context.options.number.may_be_extended()
            && operands
                .iter()
                .any(|operand| self.is_cast(operand) && self.known(operand).is_none());
        self.room(&operands, Use::Scales { may_overflow }, span)
    }

    /// The room for these `operands`, if the format may lack one.
    pub(super) fn room(&self, operands: &[&Expr], usage: Use, span: Span) -> Option<TokenStream> {
        let may_overflow = usage == Use::Scales { may_overflow: true };
        let (mut is_exact, mut conditions) = (false, Vec::new());
        for lack in operands.iter().filter_map(|operand| self.lack_of(operand, usage)) {
            match lack {
                Lack::No => {}
                Lack::Yes => is_exact = true,
                Lack::If(condition) => conditions.push(condition),
            }
        }
        if !is_exact && !may_overflow && conditions.is_empty() {
            return None;
        }
        let bits: u64 = operands.iter().map(|operand| self.bits(operand)).sum();
        let words = Literal::u64_unsuffixed(bits / 64 + SPARE_WORDS);
        let span = hidden(span);
        let arguments = match () {
            _ if is_exact || conditions.is_empty() => quote!(#words, #is_exact),
            _ if may_overflow => quote_spanned!(span=> #words, { #(#conditions)|* }),
            _ => quote_spanned!(span=> { if #(#conditions)|* { #words } else { 0 } }, true),
        };
        let runtime = self.runtime(span);
        Some(quote_spanned!(span=> #runtime::Room::<#arguments>))
    }

    /// The most bits that `operand` adds to either side of a ratio, its power of two included.
    fn bits(&self, operand: &Expr) -> u64 {
        let width = u64::from(match self.context.options.number {
            Number::BuiltIn(format) => format.width(),
            _ => 128,
        });
        let own = match self.known(operand) {
            Some(known) => known.bits(),
            None if self.is_cast(operand) => 128,
            None if self.context.options.fused => 4 * width + 64,
            None => 0,
        };
        own.max(2 * width)
    }

    /// Whether `expr` is `n as f32` or `f32::from(n)`.
    pub(super) fn is_cast(&self, expr: &Expr) -> bool {
        match peel(expr) {
            Expr::Cast(cast) => self.is_float_type(&cast.ty),
            Expr::Call(call) => !self.context.body.constant && self.calls_float(call, "from"),
            _ => false,
        }
    }

    fn is_float_type(&self, ty: &Type) -> bool {
        type_path(ty).is_some_and(|path| {
            self.context.scope.is_float(path)
                || path.get_ident().is_some() && self.guesser().is_float_alias(&last_name(path))
        })
    }

    /// Whether `call` is `f32::name(argument)`.
    pub(super) fn calls_float(&self, call: &ExprCall, name: &str) -> bool {
        call.args.len() == 1
            && matches!(peel(&call.func), Expr::Path(path) if path.qself.is_none()
                && last_name(&path.path) == name
                && matches!(self.context.scope.resolve(&path.path), Meaning::Associated(_)))
    }
}
