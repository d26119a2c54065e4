//! Calls of methods that have the name of a float's.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote_spanned};
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprMethodCall, Member};

use super::site::{asking, unevaluated};
use super::state::Rewriter;
use crate::effects::{Effects, is_deref, may_be_place, may_change_receiver};
use crate::guess::{Basis, Guess};
use crate::limits::MAX_FORKS;
use crate::options::{Policy, Rounding};
use crate::syntax::{hidden, peel};
use crate::vocabulary::{self, MethodKind};

/// Inside this many forks, arguments are written only once where that keeps their meaning.
const CHEAP_FORKS: u32 = 3;

/// How a receiver gets to the method that its type picks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    /// It surely has the format, so the method is ours.
    Float,
    /// It is a temporary, and is moved.
    Value,
    /// It is a place, and is read. The compiler refuses a type whose method might change it.
    Copy,
    /// It is a place, and the call is written twice: for a number, and for any other type.
    Fork,
    /// The same, after the first so many arguments have been evaluated into variables.
    ForkAfter(usize),
}

impl Rewriter {
    pub(super) fn method_call(&mut self, call: &mut ExprMethodCall) -> Option<TokenStream> {
        let name = call.method.to_string();
        if vocabulary::OF_OPTION.contains(&name.as_str()) {
            self.unwrapped(&mut call.receiver);
        }
        let (kind, arguments) = vocabulary::method(&name)?;
        if arguments != call.args.len() || !self.must_intercept(kind, &name, call) {
            return None;
        }
        match kind {
            MethodKind::BitTrick => Some(self.bit_trick(call, &name)),
            MethodKind::Cast => self.cast_method(call),
            MethodKind::ToFloat => Some(self.call_of_to_float(call, false)),
            _ => Some(self.routed_call(call, kind)),
        }
    }

    /// The call of our method if the receiver's type has one, and otherwise of its own.
    pub(super) fn routed_call(
        &mut self,
        call: &mut ExprMethodCall,
        kind: MethodKind,
    ) -> TokenStream {
        let (name, span, inner) =
            (call.method.to_string(), call.method.span(), hidden(call.method.span()));
        let passing = self.passing(call, kind);
        let mut parts =
            |this: &mut Self| (this.operand(&mut call.receiver), this.operands(&mut call.args));
        let (receiver, mut arguments) =
            if passing == Passing::Fork { self.in_fork(parts) } else { parts(self) };
        call.turbofish
            .iter_mut()
            .for_each(|types| self.visit_angle_bracketed_generic_arguments_mut(types));

        let hoisted = if let Passing::ForkAfter(count) = passing { count } else { 0 };
        let variables: Vec<TokenStream> = (0..hoisted)
            .map(|index| format_ident!("__{index}", span = inner).into_token_stream())
            .collect();
        let values: Vec<TokenStream> = arguments.splice(..hoisted, variables.clone()).collect();

        let (method, turbofish) = (&call.method, &call.turbofish);
        let invoke = |arguments: &[TokenStream]| quote_spanned!(span=> .#method #turbofish (#(#arguments),*));
        let (site, ours) =
            (self.method_site(&self.number_type(span), &name, span), invoke(&arguments));
        let (subject, question) = self.question(kind, span);
        let routed = quote_spanned!(span=> #site.route::<#subject, _, _>(#receiver, #question));
        let called = match passing {
            Passing::Float => quote_spanned!(span=> #site.on(#receiver) #ours),
            Passing::Value => quote_spanned!(span=> #routed.get() #ours),
            Passing::Copy => quote_spanned!(span=> #routed.copied() #ours),
            Passing::Fork | Passing::ForkAfter(_) => {
                let passed =
                    arguments.iter().map(|argument| match vocabulary::takes_floats(&name) {
                        true => quote_spanned!(inner=> __theirs.argument(#argument)),
                        false => argument.clone(),
                    });
                let theirs = invoke(&passed.collect::<Vec<_>>());
                let borrow = (kind != MethodKind::Fold).then(|| quote_spanned!(inner=> &));
                let place = unevaluated(quote_spanned!(inner=> &(#receiver)), inner);
                let mut fork = quote_spanned! {inner=>
                    match #site.fork::<#subject, _, _>(#place, #question).arms() {
                        ::core::result::Result::Ok(__ours) => __ours.enter().receiver(#borrow (#receiver)) #ours,
                        ::core::result::Result::Err(__theirs) => __theirs.result((#receiver) #theirs),
                    }
                };
                if hoisted > 0 {
                    fork =
                        quote_spanned!(inner=> match (#(#values,)*) { (#(#variables,)*) => #fork });
                }
                self.enclose(
                    quote_spanned!(inner=> #[allow(unreachable_code, static_mut_refs)] #fork),
                    span,
                )
            }
        };
        self.settle(called, span)
    }

    fn passing(&self, call: &mut ExprMethodCall, kind: MethodKind) -> Passing {
        match self.guess(&call.receiver) {
            Guess::Float(Basis::Syntax) if kind == MethodKind::Inherent => return Passing::Float,
            _ if !may_be_place(&call.receiver) => return Passing::Value,
            Guess::Float(_) => return Passing::Copy,
            _ if self.context.forks_around < CHEAP_FORKS => return Passing::Fork,
            _ => {}
        }
        let effects = |expr| Effects::of(expr, self.guesser());
        let of_arguments: Vec<Effects> = call.args.iter().map(effects).collect();
        let is_last_fork = self.context.forks_around >= MAX_FORKS;
        // An overloaded index or `Deref` would run after the arguments, so only a variable waits by choice.
        let can_wait = effects(&call.receiver) <= Effects::Reads
            && (is_last_fork || matches!(peel(&call.receiver), Expr::Path(_)))
            && !of_arguments.contains(&Effects::Any)
            && !may_change_receiver(call);
        if can_wait {
            Passing::ForkAfter(
                of_arguments
                    .iter()
                    .rposition(|&effects| effects > Effects::Reads)
                    .map_or(0, |last| last + 1),
            )
        } else if is_last_fork {
            Passing::Copy
        } else {
            Passing::Fork
        }
    }

    /// Whether the call may be on a float, and would then go wrong if it stayed as it is.
    fn must_intercept(&self, kind: MethodKind, name: &str, call: &ExprMethodCall) -> bool {
        let may_be_floats = || {
            let may_be_float = |expr: &Expr| {
                self.guess(expr).may_be_float() && !matches!(peel(expr), Expr::Reference(_))
            };
            self.guess(&call.receiver).may_be_float()
                && (!vocabulary::takes_floats(name) || call.args.iter().all(may_be_float))
        };
        // On a reference, these three would be the methods of `Ord`.
        let is_ambiguous = || {
            matches!(name, "min" | "max" | "clamp")
                && !self.context.body.constant
                && may_be_reference(&call.receiver)
                && !self.guess(&call.receiver).is_float()
        };
        match kind {
            MethodKind::Cast | MethodKind::Duration | MethodKind::ToFloat => true,
            MethodKind::BitTrick => may_be_floats(),
            MethodKind::Extremum => is_ambiguous() && may_be_floats(),
            MethodKind::Fold => {
                // The iterator's own method would hide its caller from the profiler.
                (self.is_special(name) || self.is_profiled())
                    && !is_deref(&call.receiver)
                    && !is_slice(&call.receiver)
            }
            MethodKind::Inherent | MethodKind::Extension => {
                (self.is_special(name) || is_ambiguous()) && may_be_floats()
            }
        }
    }

    /// Whether the options ask for something other than the plain method `name`.
    fn is_special(&self, name: &str) -> bool {
        self.context.policy() != Policy::Checked
            || self.way_of_computing(name, Span::call_site()).is_some()
    }

    /// The site for the method `name`.
    pub(super) fn method_site(&self, number: &TokenStream, name: &str, span: Span) -> TokenStream {
        let (site, inner) = (self.site_of(number, span), hidden(span));
        let mut way = self.way_of_computing(name, inner);
        if matches!(name, "sum" | "product") {
            let runtime = self.runtime(inner);
            let rounding = way.unwrap_or_else(|| quote_spanned!(inner=> #runtime::CorrectRounding));
            way = Some(quote_spanned!(inner=> #runtime::AnyFormat(0, #rounding)));
        }
        match way {
            Some(way) => quote_spanned!(span=> #site.using(#way)),
            None => site,
        }
    }

    /// How the method `name` is computed, unless it is correctly rounded.
    fn way_of_computing(&self, name: &str, span: Span) -> Option<TokenStream> {
        if name == "product" && self.context.options.rounding == Rounding::Truncate {
            let runtime = self.runtime(span);
            return Some(quote_spanned!(span=> #runtime::Truncating));
        }
        self.table(name, span)
    }

    /// The type that a receiver is compared with, and the question that is asked about it.
    fn question(&self, kind: MethodKind, span: Span) -> (TokenStream, TokenStream) {
        let (number, inner) = (self.number_type(span), hidden(span));
        match kind {
            MethodKind::Duration => {
                (quote_spanned!(inner=> ::core::time::Duration), asking("holds", span))
            }
            MethodKind::Fold => (number, asking("iterates", span)),
            MethodKind::Extension => {
                let question = quote_spanned!(inner=> |__probe| __probe.holds_if(<#number>::ZERO.__extension_in_scope()));
                (number, question)
            }
            // Under `checked`, another format's own methods will do.
            MethodKind::Inherent if self.context.policy() != Policy::Checked => {
                (number, asking("holds_any", span))
            }
            _ => (number, asking("holds", span)),
        }
    }
}

fn is_slice(expr: &Expr) -> bool {
    matches!(peel(expr), Expr::Index(index) if matches!(*index.index, Expr::Range(_)))
}

/// A named field is taken for a number, so that the fields of packed structs are never borrowed.
fn may_be_reference(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Binary(_) | Expr::Cast(_) | Expr::Lit(_) => false,
        Expr::Field(field) => matches!(field.member, Member::Unnamed(_)),
        Expr::MethodCall(call) => vocabulary::method(&call.method.to_string())
            .is_none_or(|(kind, _)| kind == MethodKind::Cast),
        Expr::Unary(_) => is_deref(expr),
        _ => true,
    }
}
