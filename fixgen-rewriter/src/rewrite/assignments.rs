//! `place += value` and its kin.
//!
//! Between floats the value is evaluated first, and the place is borrowed only then. Any other type
//! borrows the place first, and so would a fixed-point number if the operator stayed as it is.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Expr, ExprBinary};

use super::exact::{Part, Update};
use super::operators::{Operator, closure};
use super::site::{asking, unevaluated};
use super::state::Rewriter;
use crate::effects::Effects;
use crate::guess::Guess;
use crate::limits::MAX_FORKS;
use crate::syntax::{hidden, peel};

/// The rewritten sides of an assignment.
struct Sides {
    place: TokenStream,
    value: TokenStream,
    /// The value before it is rounded, if between numbers it joins the place like that.
    unrounded: Option<(Update, Part)>,
}

impl Rewriter {
    pub(super) fn assignment(
        &mut self,
        binary: &mut ExprBinary,
        operator: &Operator,
    ) -> Option<TokenStream> {
        let [of_place, of_value] =
            [&binary.left, &binary.right].map(|side| Effects::of(side, self.guesser()));
        let is_direct = self.is_direct(&binary.left);
        let update = self.update(binary);
        if operator.is_plain
            && update.is_none()
            && (of_value == Effects::None || is_direct && of_value == Effects::Reads)
        {
            return None;
        }
        // Only integers and the format have operators in a constant, and both take the value first.
        let order_shows = !self.context.body.constant
            && match of_place {
                Effects::FloatMethods | Effects::Any => of_value != Effects::None,
                _ => !is_direct && of_value > Effects::Reads,
            };
        if !order_shows {
            let sides = self.sides(binary, update);
            return Some(self.value_first(binary, operator, &sides));
        }
        if self.context.forks_around >= MAX_FORKS {
            let message = "this assignment is nested too deeply in others for `#[fixed]` to keep its \
                           order of evaluation; move its right side into a `let`";
            return Some(self.refuse(Error::new(binary.op.span(), message)));
        }
        let sides = self.in_fork(|this| this.sides(binary, update));
        Some(self.in_either_order(binary, operator, &sides))
    }

    fn sides(&mut self, binary: &mut ExprBinary, update: Option<Update>) -> Sides {
        let Some(update) = update else {
            let place = self.operand(&mut binary.left);
            return Sides { place, value: self.operand(&mut binary.right), unrounded: None };
        };
        let (part, value) = self.update_value(binary, &update);
        Sides { place: self.operand(&mut binary.left), value, unrounded: Some((update, part)) }
    }

    /// Whether reaching `place` runs no code, and goes through nothing that the value may change.
    fn is_direct(&self, place: &Expr) -> bool {
        match peel(place) {
            Expr::Path(_) => true,
            Expr::Field(field) => match (peel(&field.base), self.guess(&field.base)) {
                (Expr::Path(base), Guess::Named(owner)) => {
                    self.guess(place).is_float()
                        || base.path.is_ident("self")
                            && self.context.survey.has_field(&owner, &field.member)
                }
                _ => false,
            },
            _ => false,
        }
    }

    fn value_first(
        &self,
        binary: &ExprBinary,
        operator: &Operator,
        Sides { place, value, unrounded }: &Sides,
    ) -> TokenStream {
        let (op, span) = (binary.op, binary.op.span());
        if operator.is_plain && unrounded.is_none() {
            let (place, name) = (self.place_of(binary, place), Ident::new("__value", span));
            return quote_spanned!(hidden(span)=> match (#value) { #name => #place #op #name });
        }
        let place = quote_spanned!(hidden(span)=> #[allow(static_mut_refs)] &mut (#place));
        let settled = match unrounded {
            Some((update, part)) => self.apply_update(operator, update, part, &place, span),
            None => self.apply_operator(operator, "assign", &[value, &place], span),
        };
        quote_spanned!(span=> #settled.done())
    }

    /// Writes the assignment in both orders, for the types of its sides to choose from.
    fn in_either_order(
        &self,
        binary: &ExprBinary,
        operator: &Operator,
        rewritten @ Sides { place, value, .. }: &Sides,
    ) -> TokenStream {
        let (op, span, inner) = (binary.op, binary.op.span(), hidden(binary.op.span()));
        let (runtime, question, original) =
            (self.runtime(inner), asking("are_scalars", span), closure(op, true));
        let sides = unevaluated(
            quote_spanned!(inner=> #runtime::sides(&mut (#place), #value, #original)),
            inner,
        );
        let value_first = self.value_first(binary, operator, rewritten);
        let place = self.place_of(binary, place);
        let place_first = if operator.is_plain {
            quote_spanned!(inner=> #place #op #value)
        } else {
            let (symbol, site) = (&operator.symbol, self.site(span));
            let operand = quote_spanned!(span=> operand(#value, #symbol, #site));
            let assigned = quote_spanned!(inner=> __arm.assigned(#place #op __arm.#operand));
            let settled = self.settle(assigned, span);
            quote_spanned!(inner=> #settled.done())
        };
        let fork = quote_spanned! {inner=>
            #[allow(unreachable_code, static_mut_refs)]
            match #runtime::order(#sides, #question).arms() {
                ::core::result::Result::Ok(__arm) => { __arm.enter(); #value_first }
                ::core::result::Result::Err(__arm) => { __arm.enter(); #place_first }
            }
        };
        self.enclose(fork, span)
    }

    /// The place, as the left side of an operator that stays. The profiler tells those by their start.
    fn place_of(&self, binary: &ExprBinary, place: &TokenStream) -> TokenStream {
        // At the start of a statement, a macro's braces would end it.
        match self.marks_operators() || matches!(peel(&binary.left), Expr::Macro(_)) {
            true => quote_spanned!(binary.op.span()=> (#place)),
            false => place.to_token_stream(),
        }
    }
}
