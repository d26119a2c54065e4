//! What float code knows of IEEE 754: `NAN`, `EPSILON`, the layout's constants, and the bits.
//!
//! `Xm_n` has them all. `Qm_n` is refused here if it is named, and by the compiler if it is behind an alias.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote_spanned};
use syn::visit_mut::VisitMut;
use syn::{Error, ExprMethodCall, ExprPath};

use super::state::Rewriter;
use crate::options::Width;
use crate::syntax::{hidden, last_span};
use crate::vocabulary;

impl Rewriter {
    /// What stands for `path`, the associated item `name` of a float, if IEEE 754 has a part in it.
    pub(super) fn ieee_item(
        &self,
        path: &ExprPath,
        number: &TokenStream,
        name: &str,
    ) -> Option<TokenStream> {
        let (refusal, span) = (vocabulary::refusal(name), last_span(&path.path));
        if !self.context.options.number.may_be_extended() {
            return refusal.map(|message| self.refuse(Error::new_spanned(path, message)));
        }
        if refusal.is_none() && name != "EPSILON" {
            return None;
        }
        let (runtime, item) = (self.runtime(span), Ident::new(name, span));
        let width = self.guesser().owner_width(path).or(self.context.options.float);
        Some(match (name, width.map(|width| self.real_float(width, span))) {
            ("NAN", _) => quote_spanned!(span=> #runtime::Nan::<#number>::VALUE),
            ("EPSILON", float) => {
                let float = float?;
                quote_spanned!(span=> #runtime::Epsilon::<#number, #float>::VALUE)
            }
            (_, Some(float)) => quote_spanned!(span=> #runtime::Ieee::<#number, #float>::#item),
            (_, None) => self.refuse(Error::new_spanned(path, format!(
                "`#[fixed]` cannot see whether this is the `{name}` of `f32` or of `f64`; write that type \
                 here, or add `float = f32` or `float = f64` to the attribute"
            ))),
        })
    }

    /// The real float, by a name that is not rewritten.
    pub(super) fn real_float(&self, width: Width, span: Span) -> TokenStream {
        let name = Ident::new(if width == Width::Single { "Single" } else { "Double" }, span);
        let runtime = self.runtime(span);
        quote_spanned!(span=> #runtime::#name)
    }

    /// `x.to_bits()`, or one of the byte forms. Integers and other types have methods of these names too.
    pub(super) fn bit_trick(&mut self, call: &mut ExprMethodCall, name: &str) -> TokenStream {
        let (span, options) = (call.method.span(), &self.context.options);
        let is_float = self.guess(&call.receiver).is_float();
        let (mut written, mut presumed) = (None, None);
        if options.number.may_be_extended() {
            let of_receiver = self.guesser().written(&call.receiver).filter(|it| it.depth == 0);
            presumed = options.float;
            written = of_receiver.map(|it| it.width).or(presumed.filter(|_| is_float));
        } else if let Some(message) = vocabulary::refusal(name).filter(|_| is_float) {
            return self.refuse(Error::new(span, message));
        }
        self.visit_expr_method_call_mut(call);
        if let Some(width) = written {
            call.method = format_ident!("__{}_{name}", width.word(), span = span);
            return call.to_token_stream();
        }
        // The traits of this module have the method for a number, and for nothing else.
        let (inner, runtime) = (hidden(span), self.runtime(hidden(span)));
        let module =
            format_ident!("bits_of_{}", presumed.map_or("unknown", Width::word), span = inner);
        self.enclose(
            quote_spanned!(inner=> { #[allow(unused_imports)] use #runtime::#module::*; #call }),
            span,
        )
    }
}
