//! Calls of methods that have the name of a float's.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::visit_mut::VisitMut;
use syn::{Error, Expr, ExprMethodCall, Member, UnOp};

use super::site::asking;
use super::state::Rewriter;
use crate::guess::{Basis, Guess};
use crate::options::{Policy, Rounding};
use crate::syntax::{hidden, peel};
use crate::vocabulary::{self, MethodKind};

/// A call on a place is written twice, so each one inside another doubles the code. Further in
/// than this, as in a polynomial of nested `mul_add`s, the receiver is taken by value.
const MAX_FORKS: u32 = 3;

impl Rewriter {
    pub(super) fn method_call(&mut self, call: &mut ExprMethodCall) -> Option<TokenStream> {
        let name = call.method.to_string();
        let (kind, arguments) = vocabulary::method(&name)?;
        if arguments != call.args.len() || !self.must_intercept(kind, &name, call) {
            return None;
        }
        if kind == MethodKind::BitTrick {
            return Some(self.bit_trick(call, &name));
        }
        let span = call.method.span();
        let guess = self.guess(&call.receiver);
        let is_float = kind == MethodKind::Inherent && guess == Guess::Float(Basis::Syntax);
        let forks =
            is_place(&call.receiver) && !guess.is_float() && self.context.forks_around < MAX_FORKS;
        let mut parts =
            |this: &mut Self| (this.operand(&mut call.receiver), this.operands(&mut call.args));
        let (receiver, arguments) = if forks { self.in_fork(parts) } else { parts(self) };
        call.turbofish
            .iter_mut()
            .for_each(|types| self.visit_angle_bracketed_generic_arguments_mut(types));

        let (method, turbofish) = (&call.method, &call.turbofish);
        let invoke = |arguments: &[TokenStream]| quote_spanned!(span=> .#method #turbofish (#(#arguments),*));
        let (site, ours) =
            (self.method_site(&self.number_type(span), &name, span), invoke(&arguments));
        let (subject, question) = self.question(kind, span);
        let routed = if is_float {
            quote_spanned!(span=> #site.on(#receiver) #ours)
        } else if forks {
            let inner = hidden(span);
            let passed = arguments.iter().map(|argument| match vocabulary::takes_floats(&name) {
                true => quote_spanned!(inner=> __theirs.argument(#argument)),
                false => argument.clone(),
            });
            let theirs = invoke(&passed.collect::<Vec<_>>());
            let borrow = (kind != MethodKind::Fold).then(|| quote_spanned!(inner=> &));
            let fork = quote_spanned! {inner=>
                #[allow(unreachable_code, static_mut_refs)]
                match #site.fork::<#subject, _, _>(
                    if false { loop {} ::core::option::Option::Some(&(#receiver)) } else { ::core::option::Option::None },
                    #question,
                ).arms() {
                    ::core::result::Result::Ok(__ours) => __ours.enter().receiver(#borrow (#receiver)) #ours,
                    ::core::result::Result::Err(__theirs) => __theirs.result((#receiver) #theirs),
                }
            };
            self.enclose(fork, span)
        } else {
            quote_spanned!(span=> #site.route::<#subject, _, _>(#receiver, #question).get() #ours)
        };
        Some(self.settle(routed, span))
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
            MethodKind::Duration => true,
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
        let site = self.site_of(number, span);
        match self.way_of_computing(name, hidden(span)) {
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
            _ => (number, asking("holds", span)),
        }
    }

    /// Brings a method into scope that explains itself on a fixed-point number, and on nothing else.
    fn bit_trick(&mut self, call: &mut ExprMethodCall, name: &str) -> TokenStream {
        let span = call.method.span();
        if let (Guess::Float(_), Some(message)) =
            (self.guess(&call.receiver), vocabulary::refusal(name))
        {
            return self.refuse(Error::new(span, message));
        }
        self.visit_expr_method_call_mut(call);
        let runtime = self.runtime(hidden(span));
        let block = quote_spanned!(hidden(span)=> { #[allow(unused_imports)] use #runtime::BitTricks as _; #call });
        self.enclose(block, span)
    }
}

fn is_place(expr: &Expr) -> bool {
    matches!(peel(expr), Expr::Path(_) | Expr::Field(_) | Expr::Index(_)) || is_deref(expr)
}

fn is_deref(expr: &Expr) -> bool {
    matches!(peel(expr), Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)))
}

fn is_slice(expr: &Expr) -> bool {
    matches!(peel(expr), Expr::Index(index) if matches!(*index.index, Expr::Range(_)))
}

/// A named field is taken for a number, so that the fields of packed structs are never borrowed.
fn may_be_reference(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Binary(_) | Expr::Cast(_) | Expr::Lit(_) => false,
        Expr::Field(field) => matches!(field.member, Member::Unnamed(_)),
        Expr::MethodCall(call) => vocabulary::method(&call.method.to_string()).is_none(),
        Expr::Unary(_) => is_deref(expr),
        _ => true,
    }
}
