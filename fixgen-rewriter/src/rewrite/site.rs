//! How an expansion names the runtime. Every operator, call and cast starts from a `site`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;
use syn::Error;

use super::state::Rewriter;
use crate::context::Exit;
use crate::options::Policy;
use crate::syntax::{compile_error, hidden};

impl Rewriter {
    /// The module that holds what the expansion calls.
    pub(super) fn runtime(&self, span: Span) -> TokenStream {
        let fixgen = self.context.options.fixgen(span);
        quote_spanned!(span=> #fixgen::__private)
    }

    pub(super) fn number_type(&self, span: Span) -> TokenStream {
        self.context.options.number_type(span)
    }

    /// The format and the policy, as a value. What is built on it must go through [`Self::settle`].
    pub(super) fn site(&self, span: Span) -> TokenStream {
        self.site_of(&self.number_type(span), span)
    }

    pub(super) fn site_of(&self, number: &TokenStream, span: Span) -> TokenStream {
        match self.context.policy() {
            Policy::Fallible => quote_spanned!(hidden(span)=> __slot.site::<#number>()),
            policy => self.plain_site(policy, number, span),
        }
    }

    /// A site for what cannot fail, or fails at compile time.
    pub(super) fn checked_site(&self, span: Span) -> TokenStream {
        self.plain_site(Policy::Checked, &self.number_type(span), span)
    }

    fn plain_site(&self, policy: Policy, number: &TokenStream, span: Span) -> TokenStream {
        let (runtime, policy) = (self.runtime(span), Ident::new(policy.word(), span));
        quote_spanned!(span=> #runtime::#policy::<#number>())
    }

    /// Adds the early return of the fallible policy to an expression that is built on a site.
    pub(super) fn settle(&self, expr: TokenStream, span: Span) -> TokenStream {
        if self.context.policy() != Policy::Fallible {
            return expr;
        }
        let (inner, runtime) = (hidden(span), self.runtime(hidden(span)));
        let value = self
            .value_or_return(quote_spanned!(inner=> #runtime::Slot::settle(#expr, __slot)), span);
        self.enclose(
            quote_spanned!(inner=> match &mut #runtime::Slot::empty() { __slot => #value }),
            span,
        )
    }

    /// Makes the `call` of an operator on a site, and settles it.
    pub(super) fn operate(&self, call: TokenStream, span: Span) -> TokenStream {
        if self.context.policy() == Policy::Fallible && !self.context.body.constant {
            let site = self.plain_site(Policy::Fallible, &self.number_type(span), span);
            return self
                .enclose(self.value_or_return(quote_spanned!(span=> #site.#call), span), span);
        }
        let site = self.site(span);
        self.settle(quote_spanned!(span=> #site.#call), span)
    }

    fn value_or_return(&self, result: TokenStream, span: Span) -> TokenStream {
        // An unfit error type is unfit at every operation. With its own span, that is one error.
        let body = self.context.body;
        let span = hidden(body.returns.unwrap_or(span));
        let failure = match body.exit {
            Exit::Result if body.constant => {
                quote_spanned!(span=> ::core::result::Result::Err(__failure.error))
            }
            Exit::Result => quote_spanned!(span=> ::core::result::Result::Err(__failure.raise())),
            _ => quote_spanned!(span=> ::core::option::Option::None),
        };
        quote_spanned! {span=>
            match #result {
                ::core::result::Result::Ok(__value) => __value,
                ::core::result::Result::Err(__failure) => return #failure,
            }
        }
    }

    /// An expression that reports `error`. Its type is an error too, so no other follows from it.
    pub(super) fn refuse(&self, error: Error) -> TokenStream {
        let (span, error) = (error.span(), compile_error(&error));
        self.enclose(error, span)
    }

    /// Makes any expression fit to stand as an operand, with the user's span at both ends.
    pub(super) fn enclose(&self, expr: TokenStream, span: Span) -> TokenStream {
        let runtime = self.runtime(span);
        quote_spanned!(span=> #runtime::value(#expr))
    }
}

/// The closure that asks a `Probe` the `question`.
pub fn asking(question: &str, span: Span) -> TokenStream {
    let question = Ident::new(question, hidden(span));
    quote_spanned!(hidden(span)=> |__probe| __probe.#question())
}

/// An `Option` that has the type of `expr`, which is never evaluated nor borrow-checked.
pub fn unevaluated(expr: TokenStream, span: Span) -> TokenStream {
    quote_spanned! {span=>
        #[allow(unreachable_code, static_mut_refs)]
        if false { loop {} ::core::option::Option::Some(#expr) } else { ::core::option::Option::None }
    }
}
