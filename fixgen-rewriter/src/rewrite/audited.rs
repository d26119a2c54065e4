//! What an audited build adds to the code. None of it changes a result.

use fixgen_definitions::audit::{VANISHED, WITNESS};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Expr, ExprUnary, UnOp};

use super::state::Rewriter;
use crate::expansion::Build;
use crate::options::Number;
use crate::syntax::{peel, words};

/// Expands `float!(expression)` for `fixgen audit`.
///
/// rustc gives the `*` of `x = float!(a * b)` the place of `x`, where it would count as annotated.
/// As the field of a tuple it keeps its own.
pub fn audited_float(expression: TokenStream) -> TokenStream {
    match syn::parse2(expression.clone()).as_ref().map(peel) {
        Ok(
            Expr::Binary(_)
            | Expr::Cast(_)
            | Expr::Macro(_)
            | Expr::Unary(ExprUnary { op: UnOp::Neg(_), .. }),
        ) => quote!((#expression,).0),
        _ => expression,
    }
}

impl Rewriter {
    /// Puts a [`WITNESS`] before the expression `constant`, if its format is behind an alias.
    pub(super) fn witnessed(&self, constant: TokenStream, span: Span) -> TokenStream {
        if self.build != Build::Audited || !matches!(self.context.options.number, Number::Alias(_))
        {
            return constant;
        }
        let (runtime, number) = (self.runtime(span), self.number_type(span));
        with_witness(
            WITNESS,
            &quote_spanned!(span=> #runtime::witness::<#number>()),
            constant,
            span,
        )
    }

    /// Puts a function before the expression `constant` that tells whether it `has_vanished`.
    pub(super) fn watched(
        &self,
        has_vanished: &TokenStream,
        constant: TokenStream,
        span: Span,
    ) -> TokenStream {
        // A nested function cannot name the type parameters around it.
        if self.build != Build::Audited
            || !self.context.options.number.may_be_extended()
            || self.declarations.is_generic
        {
            return constant;
        }
        with_witness(VANISHED, &quote_spanned!(span=> (#has_vanished) as u32), constant, span)
    }
}

/// Puts a function of this `name` before `constant`, from whose code the audit reads the `answer`.
fn with_witness(
    name: &str,
    answer: &TokenStream,
    constant: TokenStream,
    span: Span,
) -> TokenStream {
    // A nested function cannot name the `Self` around it.
    if words(answer.clone()).contains(&"Self".into()) {
        return constant;
    }
    let name = Ident::new(name, span);
    quote_spanned! {span=> {
        fn #name() -> u32 {
            const { #answer }
        }
        #[used]
        static __FIXGEN_WITNESS: fn() -> u32 = #name;
        #constant
    }}
}
