//! Writes the operands and the operators of an expression that is rounded once.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprBinary};

use super::shapes::Shape;
use crate::constant::start;
use crate::expansion::Build;
use crate::limits::{MAX_CHAIN, MAX_FALLIBLE_PARTS, check_chain};
use crate::options::Policy;
use crate::rewrite::operators::Operator;
use crate::rewrite::site::asking;
use crate::rewrite::state::Rewriter;
use crate::syntax::{hidden, peel_mut};

/// The code of a part.
pub(in crate::rewrite) struct Part {
    pub code: TokenStream,
    /// Whether it may have yet to be rounded, which can fail.
    pub may_be_unrounded: bool,
}

/// What an expression is to the one around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A term of a fused sum, or a side of a fused quotient or comparison.
    Term,
    /// An operand of a chain.
    Link,
    /// Both: a side of a fused quotient in a chain.
    TermInChain,
}

impl Rewriter {
    pub(super) fn part(&mut self, expr: &mut Expr, role: Role) -> Part {
        if role == Role::Term
            && let Err(error) = self.check_depth(expr)
        {
            return self.value_part(self.refuse(error), start(expr));
        }
        self.operation_part(expr, role).unwrap_or_else(|| match role {
            Role::Term => self.plain_part(expr),
            _ => self.entry_part(expr),
        })
    }

    /// An operand that is computed as it would be anywhere.
    pub(super) fn plain_part(&mut self, expr: &mut Expr) -> Part {
        let (span, value) = (start(expr), self.number_operand(expr));
        self.value_part(value, span)
    }

    pub(super) fn value_part(&self, value: TokenStream, span: Span) -> Part {
        let runtime = self.runtime(span);
        Part { code: quote_spanned!(span=> #runtime::part(#value)), may_be_unrounded: false }
    }

    /// An operand of a chain, which takes a constant or an integer exactly.
    pub(super) fn entry_part(&mut self, expr: &mut Expr) -> Part {
        if let Some(known) = self.known(expr) {
            return Part { code: self.constant_part(expr, &known), may_be_unrounded: false };
        }
        let is_cast = self.is_cast(expr);
        let (span, route) = match peel_mut(expr) {
            Expr::Cast(cast) if is_cast => {
                self.visit_type_mut(&mut cast.ty);
                let (span, value, target) =
                    (cast.as_token.span, self.operand(&mut cast.expr), &cast.ty);
                (span, quote_spanned!(span=> cast_to::<#target, _>(#value)))
            }
            Expr::Call(call) if is_cast => {
                let (span, value) = (start(&call.func), self.operand(&mut call.args[0]));
                let (number, question) = (self.number_type(span), asking("casts", span));
                (span, quote_spanned!(span=> route::<#number, _, _>(#value, #question)))
            }
            other => return self.plain_part(other),
        };
        let site = self.site(span);
        let code = self.settle(quote_spanned!(span=> #site.#route.part()), span);
        Part { code, may_be_unrounded: true }
    }

    /// Checks that `expr` can be written as parts. Each operator nests deeper where it may return.
    pub(in crate::rewrite) fn check_depth(&self, expr: &Expr) -> syn::Result<()> {
        check_chain(
            expr,
            if self.returns_from_operators() { MAX_FALLIBLE_PARTS } else { MAX_CHAIN },
        )
    }

    /// The part for an operator that belongs to the expression around it.
    fn operation_part(&mut self, expr: &mut Expr, role: Role) -> Option<Part> {
        let is_in_chain = role != Role::Term;
        match self.shape(expr) {
            Shape::Operand => None,
            Shape::Negation(inner) => {
                let fuses = role != Role::Link || self.has_product(inner);
                self.negated_part(expr, fuses, is_in_chain)
            }
            Shape::Sum(binary) if is_in_chain => {
                let span = binary.op.span();
                (role == Role::TermInChain || self.has_product(expr)).then_some(())?;
                let sum = self.operation_part(expr, Role::Term)?;
                Some(self.moved(&self.no_room(span), sum, span))
            }
            Shape::Sum(_) => self.joined_part(expr, true, Some(Role::Term)),
            Shape::Product(_) if is_in_chain => {
                self.joined_part(expr, self.context.options.fused, Some(Role::Link))
            }
            Shape::Quotient(binary) if is_in_chain => match self.has_product_on_a_side(binary) {
                true => self.joined_part(expr, true, Some(Role::TermInChain)),
                false => self.joined_part(expr, false, Some(Role::Link)),
            },
            shape @ (Shape::Product(binary) | Shape::Quotient(binary)) => {
                let span = binary.op.span();
                if let Some(room) = self.chain_room([&binary.left, &binary.right], span) {
                    let chain = self.chain_part(expr)?;
                    return Some(self.moved(&room, chain, span));
                }
                let is_product = matches!(shape, Shape::Product(_));
                (is_product || self.has_product_on_a_side(binary)).then_some(())?;
                self.joined_part(expr, true, (!is_product).then_some(Role::Term))
            }
        }
    }

    /// The part for a whole chain, unless its operands cannot be floats.
    pub(super) fn chain_part(&mut self, expr: &mut Expr) -> Option<Part> {
        self.operation_part(expr, Role::Link)
    }

    /// The part for a whole fused sum or quotient, likewise.
    pub(super) fn fused_part(&mut self, expr: &mut Expr) -> Option<Part> {
        self.operation_part(expr, Role::Term)
    }

    /// A binary operator, whose operands have this `role` or are plain.
    fn joined_part(&mut self, expr: &mut Expr, fuses: bool, role: Option<Role>) -> Option<Part> {
        let Expr::Binary(binary) = peel_mut(expr) else { return None };
        let (operator, span) = (self.operator(binary)?.fused_if(fuses, self), binary.op.span());
        let ExprBinary { left, right, .. } = binary;
        let is_number = |other| self.build == Build::Audited && self.guess(other).is_float();
        let [beside_left, beside_right] = [&**right, left].map(is_number);
        let sides = [(beside_left, left), (beside_right, right)];
        let sides = sides.map(|(is_number, side)| match role {
            Some(role) => self.beside(is_number, |this| this.part(side, role)),
            None => self.plain_part(side),
        });
        let pair = self.pair(sides, span);
        Some(self.operate_on_parts(&operator, "join", None, &[&pair], span))
    }

    /// Runs `visit` on an operand whose partner `is_number`, as far as the audit need care.
    pub(super) fn beside<R>(&mut self, is_number: bool, visit: impl FnOnce(&mut Self) -> R) -> R {
        self.with(|this| &mut this.is_beside_number, is_number, visit)
    }

    fn negated_part(&mut self, expr: &mut Expr, fuses: bool, is_in_chain: bool) -> Option<Part> {
        let Expr::Unary(unary) = peel_mut(expr) else { return None };
        let (operator, span) = (self.negating(unary)?.fused_if(fuses, self), unary.op.span());
        let role = match (is_in_chain, fuses) {
            (false, _) => Role::Term,
            (true, false) => Role::Link,
            (true, true) => Role::TermInChain,
        };
        let operand = self.part(&mut unary.expr, role).code;
        Some(self.operate_on_parts(&operator, "negate_part", None, &[&operand], span))
    }

    /// Both operands. Under the fallible policy, one that must be rounded for the other returns here.
    pub(super) fn pair(&self, [left, right]: [Part; 2], span: Span) -> TokenStream {
        let (a, b) = (&left.code, &right.code);
        let mut pair = quote_spanned!(span=> (#a, #b));
        if self.returns_from_operators() {
            for (side, method) in [(left, "round_left"), (right, "round_right")] {
                if side.may_be_unrounded {
                    let method = format_ident!("{method}", span = span);
                    pair = self.operate(quote_spanned!(span=> #method(#pair)), span);
                }
            }
        }
        pair
    }

    pub(super) fn returns_from_operators(&self) -> bool {
        self.context.policy() == Policy::Fallible && !self.context.body.constant
    }

    /// The settled call of the `method` of a site that carries out the `operator` on parts.
    pub(super) fn operate_on_parts(
        &self,
        operator: &Operator,
        method: &str,
        room: Option<&TokenStream>,
        operands: &[&TokenStream],
        span: Span,
    ) -> Part {
        let (Operator { symbol, original, .. }, room) = (operator, room.into_iter());
        let arguments = match self.context.body.constant {
            true => quote!(#(#room,)* #symbol, #(#operands),*),
            false => {
                let tag = self.format_tag(operator.is_of_any_format, span);
                quote!(#(#room,)* #tag, #symbol, #(#operands,)* #original)
            }
        };
        Part { code: self.call_on_parts(method, arguments, span), may_be_unrounded: true }
    }

    /// The tag that finds an operand's format, if that matters. Another format's own operators are
    /// checked already.
    pub(super) fn format_tag(&self, is_of_any_format: bool, span: Span) -> TokenStream {
        match is_of_any_format && self.context.policy() != Policy::Checked {
            true => quote_spanned!(hidden(span)=> 0),
            false => quote_spanned!(hidden(span)=> 0u8),
        }
    }

    fn call_on_parts(&self, method: &str, arguments: impl ToTokens, span: Span) -> TokenStream {
        let prefix = if self.context.body.constant { "const_" } else { "" };
        let method = format_ident!("{prefix}{method}", span = span);
        self.operate(quote_spanned!(span=> #method(#arguments)), span)
    }

    /// A `part` that has its own `room`, for the expression around it.
    pub(super) fn moved(&self, room: &TokenStream, Part { code, .. }: Part, span: Span) -> Part {
        Part {
            code: self.call_on_parts("moved", quote!(#room, #code), span),
            may_be_unrounded: true,
        }
    }

    /// The value of a `part`.
    pub(super) fn rounded(&self, room: &TokenStream, part: &Part, span: Span) -> TokenStream {
        let code = &part.code;
        self.call_on_parts("rounded", quote!(#room, #code), span)
    }
}
