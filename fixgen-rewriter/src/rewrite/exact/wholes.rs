//! Where an expression that is rounded once ends: in a value, a comparison, a root or an assignment.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprBinary};

use super::constants::Use;
use super::parts::{Part, Role};
use super::shapes::Shape;
use crate::constant::start;
use crate::options::Policy;
use crate::rewrite::operators::Operator;
use crate::rewrite::site::asking;
use crate::rewrite::state::Rewriter;
use crate::syntax::{Arithmetic, hidden, peel, relation};

/// How the right side of `place op= value` joins its place before anything is rounded.
pub(in crate::rewrite) struct Update {
    room: TokenStream,
    role: Role,
    fuses: bool,
}

impl Rewriter {
    /// Rewrites `expr` if it is the whole of an expression that is rounded once.
    pub(in crate::rewrite) fn rounded_once(&mut self, expr: &mut Expr) -> Option<TokenStream> {
        // A constant expression that is written step by step is still a constant.
        if self.evaluation.is_some() {
            return None;
        }
        match expr {
            Expr::Binary(binary) if relation(binary.op).is_some() => self.exact_comparison(binary),
            Expr::Binary(ExprBinary { op: BinOp::Mul(_) | BinOp::Div(_), .. }) => {
                self.exact_value(expr)
            }
            _ if !self.context.options.fused => None,
            Expr::Binary(_) | Expr::Unary(_) => self.exact_value(expr),
            Expr::MethodCall(call) if call.method == "sqrt" && call.args.is_empty() => {
                let span = call.method.span();
                call.turbofish.is_none().then(|| self.root(&mut call.receiver, false, span))?
            }
            Expr::MethodCall(call) => self.sum_of_terms(call),
            Expr::Call(call) if self.calls_float(call, "sqrt") => {
                let span = start(&call.func);
                self.root(&mut call.args[0], true, span)
            }
            _ => None,
        }
    }

    fn exact_value(&mut self, expr: &mut Expr) -> Option<TokenStream> {
        let (shape, span) = (self.shape(expr), operator_span(expr));
        if let Shape::Product(binary) | Shape::Quotient(binary) = shape
            && let Some(room) = self.chain_room([&binary.left, &binary.right], span)
            && self.check_depth(expr).is_ok()
        {
            let chain = self.chain_part(expr)?;
            return Some(self.rounded(&room, &chain, span));
        }
        let fuses = match shape {
            Shape::Sum(_) | Shape::Negation(_) => self.has_product(expr),
            Shape::Quotient(binary) => self.has_product_on_a_side(binary),
            // By itself it is rounded once anyway.
            Shape::Product(_) | Shape::Operand => false,
        };
        let sum = fuses.then(|| self.fused_part(expr))??;
        Some(self.rounded(&self.no_room(span), &sum, span))
    }

    fn exact_comparison(&mut self, binary: &mut ExprBinary) -> Option<TokenStream> {
        let (op, span, inner) = (binary.op, binary.op.span(), hidden(binary.op.span()));
        let sides = [&*binary.left, &binary.right];
        // A value that was set to a named constant is equal to it.
        let is_named = |side: &&Expr| self.known(side).is_some_and(|known| known.is_named);
        let room = match op {
            BinOp::Eq(_) | BinOp::Ne(_) if sides.iter().any(is_named) => None,
            _ => self.room(&sides, Use::Compared, span),
        };
        let fuses = self.has_product_on_a_side(binary);
        if room.is_none() && !fuses {
            return None;
        }
        self.float_operands(binary)?;
        let (has_room, is_copied) =
            (room.is_some(), self.is_read_first(&binary.left, &binary.right));
        let (left, of_left) = self.side(&mut binary.left, has_room, fuses, is_copied);
        let (right, of_right) = self.side(&mut binary.right, has_room, fuses, false);
        let (pair, room) =
            (self.pair([left, right], span), room.unwrap_or_else(|| self.no_room(span)));
        let (runtime, which) = (self.runtime(inner), relation(op));
        let arguments = quote_spanned!(inner=> #room, #runtime::Relation::<#which>, #pair);
        // Under the fallible policy, the pair has returned all that can fail.
        let site = match self.context.policy() {
            Policy::Fallible => self.checked_site(span),
            _ => self.site(span),
        };
        if self.context.body.constant {
            return Some(quote_spanned!(span=> #site.const_compare(#arguments)));
        }
        let (a, b) = (Ident::new("__a", span), Ident::new("__b", span));
        let [of_left, of_right] =
            [of_left, of_right].map(|is_borrowed| is_borrowed.then(|| quote_spanned!(span=> *)));
        let original = quote_spanned!(inner=> |#a, #b| #of_left #a #op #of_right #b);
        Some(quote_spanned!(span=> #site.compare(#arguments, #original)))
    }

    /// A side of a comparison, and whether it is borrowed, as the operator would have done.
    fn side(
        &mut self,
        side: &mut Expr,
        has_room: bool,
        fuses: bool,
        is_copied: bool,
    ) -> (Part, bool) {
        let span = start(side);
        if has_room && (self.known(side).is_some() || self.is_cast(side)) {
            // Beside any other type, an infinity or one step compares nearly as the constant does.
            return (self.beside(true, |this| this.entry_part(side)), false);
        }
        if let Some(sum) = fuses.then(|| self.fused_part(side)).flatten() {
            return (
                if has_room { self.moved(&self.no_room(span), sum, span) } else { sum },
                false,
            );
        }
        if is_copied || self.context.body.constant {
            return (self.plain_part(side), false);
        }
        let value = self.operand(side);
        let borrowed = quote_spanned!(hidden(span)=> #[allow(static_mut_refs)] &(#value));
        (self.value_part(borrowed, span), true)
    }

    /// The square root of `sum`, which may be of a type of the user's unless it `is_number`.
    fn root(&mut self, sum: &mut Expr, is_number: bool, span: Span) -> Option<TokenStream> {
        let sum = self.has_product(sum).then(|| self.fused_part(sum))??.code;
        let site = self.site(span);
        let question = asking("holds_any", span);
        let root = match is_number || self.context.body.constant {
            true => quote_spanned!(span=> #site.root(#sum)),
            false => quote_spanned!(span=> #site.radicand(#sum, #question).get().sqrt()),
        };
        Some(self.settle(root, span))
    }

    /// How `place op= value` is rounded once, if it is: as `place op value` would be.
    pub(in crate::rewrite) fn update(&self, binary: &ExprBinary) -> Option<Update> {
        let (symbol, span) = (Arithmetic::of(binary.op)?.symbol, binary.op.span());
        let fuses = matches!(symbol, '+' | '-' | '/') && self.has_product(&binary.right);
        if matches!(symbol, '*' | '/')
            && let Some(room) = self.chain_room([&Expr::PLACEHOLDER, &binary.right], span)
            && self.check_depth(&binary.right).is_ok()
        {
            let role = if fuses { Role::TermInChain } else { Role::Link };
            return Some(Update { room, role, fuses });
        }
        fuses.then(|| Update { room: self.no_room(span), role: Role::Term, fuses })
    }

    /// The right side of such an assignment, as a part and as a value.
    pub(in crate::rewrite) fn update_value(
        &mut self,
        ExprBinary { left: place, right: value, .. }: &mut ExprBinary,
        update: &Update,
    ) -> (Part, TokenStream) {
        let span = operator_span(value);
        let part = self.beside(self.guess(place).is_float(), |this| this.part(value, update.role));
        let rounded = self.rounded(&update.room, &part, span);
        (part, rounded)
    }

    /// The settled assignment of `value` to the borrowed `place`.
    pub(in crate::rewrite) fn apply_update(
        &self,
        operator: &Operator,
        update: &Update,
        value: &Part,
        place: &TokenStream,
        span: Span,
    ) -> TokenStream {
        let method = match value.may_be_unrounded && self.returns_from_operators() {
            true => "assign_fallible_part",
            false => "assign_part",
        };
        let operator = operator.clone().fused_if(update.fuses, self);
        self.operate_on_parts(&operator, method, Some(&update.room), &[&value.code, place], span)
            .code
    }
}

/// Where the outermost operator of `expr` stands.
fn operator_span(expr: &Expr) -> Span {
    match peel(expr) {
        Expr::Binary(binary) => binary.op.span(),
        other => start(other),
    }
}
