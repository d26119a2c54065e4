//! What an audited build adds to the code. None of it changes a result.

use fixgen_definitions::audit::WITNESS;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::{Expr, ExprUnary, UnOp};

use super::state::Rewriter;
use crate::expansion::Build;
use crate::options::Number;
use crate::syntax::peel;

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
        let (number, witness) = (self.number_type(span), Ident::new(WITNESS, span));
        // A nested function cannot name the `Self` around it.
        if number
            .clone()
            .into_iter()
            .any(|it| matches!(it, TokenTree::Ident(word) if word == "Self"))
        {
            return constant;
        }
        quote_spanned! {span=> {
            fn #witness() -> u32 {
                const { 256 * <#number>::INT_BITS + <#number>::FRAC_BITS }
            }
            #[used]
            static __FIXGEN_FORMAT: fn() -> u32 = #witness;
            #constant
        }}
    }
}
