//! Maths that is called through `num_traits`, `micromath` and `nalgebra`.
//!
//! A user's own trait may well be named `Float`, so these are known only by a path that names their
//! crate, or by a `use` inside the item.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote_spanned};
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprCall, ExprMethodCall, ExprPath, GenericArgument, PathArguments, Type};

use super::site::{asking, unevaluated};
use super::state::Rewriter;
use crate::constant::Value;
use crate::meaning::Meaning;
use crate::syntax::{hidden, last_span, owner, peel_mut};
use crate::vocabulary::{self, Trait};

impl Rewriter {
    pub(super) fn library_call(&mut self, call: &mut ExprCall) -> Option<TokenStream> {
        let Expr::Path(path) = peel_mut(&mut call.func) else { return None };
        if call.args.is_empty() {
            let path = path.clone();
            return self.constant_function(&path);
        }
        let meaning = Some(&path)
            .filter(|path| path.qself.is_none())
            .map(|path| self.context.scope.resolve(&path.path));
        let is_of_micromath = owner(&path.path).is_some_and(|(name, _)| name == "F32Ext");
        match meaning? {
            // That crate is converted too, so its trait is no longer one of `f32`.
            Meaning::OfTrait(Trait::Float, _) if self.context.is_ported && is_of_micromath => None,
            Meaning::OfTrait(Trait::Float, name) => {
                let path = path.clone();
                self.trait_function(&path, vocabulary::float_method(&name), call)
            }
            Meaning::OfTrait(Trait::ToPrimitive, name) if vocabulary::gives_real_float(&name) => {
                let span = last_span(&path.path);
                self.visit_expr_call_mut(call);
                Some(self.optional_real(call.to_token_stream(), span))
            }
            Meaning::Convert if call.args.len() == 1 => {
                let is_ours = self.declarations.is_generic && self.guess(&call.args[0]).is_float();
                is_ours.then(|| self.conversion(call))?
            }
            _ => None,
        }
    }

    /// `f32::PI()` of `FloatConst`, and `f32::epsilon()` and its kin of `Float`.
    fn constant_function(&mut self, path: &ExprPath) -> Option<TokenStream> {
        let ((number, name), span) = (self.associated(path)?, last_span(&path.path));
        // `associated` has made sure of a trait that the path names itself.
        let has = |which| {
            path.qself.as_ref().is_some_and(|qself| qself.position > 0)
                || self.context.scope.has_trait(which)
        };
        if let Some(value) = Value::named(&name) {
            let name = format_ident!("{name}", span = span);
            return Some(match has(Trait::FloatConst) {
                true if self.is_float_itself(path) => {
                    self.literal(&value, &Expr::Path(path.clone()), true)
                }
                true => quote_spanned!(span=> <#number>::#name),
                // The constant of this name would hide the function, whoever's trait it is.
                false => quote_spanned!(span=> <#number as FloatConst>::#name()),
            });
        }
        let limit = vocabulary::float_limit(&name).filter(|_| has(Trait::Float))?;
        Some(self.associated_value(path, number, limit.into()))
    }

    fn is_float_itself(&self, path: &ExprPath) -> bool {
        owner(&path.path).is_none_or(|(name, _)| !self.guesser().is_float_alias(&name))
    }

    /// `Float::sqrt(x)`: the method `name` if `x` is a number, and else the trait's own function.
    fn trait_function(
        &mut self,
        path: &ExprPath,
        name: &str,
        call: &mut ExprCall,
    ) -> Option<TokenStream> {
        let (span, inner) = (last_span(&path.path), hidden(last_span(&path.path)));
        let choice = Some(format_ident!("of_{}", call.args.len(), span = span))
            .filter(|_| call.args.len() <= 3)?;
        let ours = self.associated_function(path, name, call.args.len())?;
        let arguments = self.operands(&mut call.args);
        let (first, rest) = (&arguments[0], &arguments[1..]);
        let (site, number, question) =
            (self.checked_site(span), self.number_type(inner), asking("holds", span));
        let argument = unevaluated(quote_spanned!(inner=> &__first), inner);
        let function = quote_spanned!(span=> #site.fork::<#number, _, _>(#argument, #question).#choice(#path, #ours));
        let called = self.settle(quote_spanned!(inner=> #function(__first, #(#rest),*)), span);
        Some(self.enclose(quote_spanned!(inner=> match (#first) { __first => #called }), span))
    }

    /// `nalgebra::convert(float)`, which generic code can do only from an `f64`.
    fn conversion(&mut self, call: &mut ExprCall) -> Option<TokenStream> {
        let Expr::Path(path) = peel_mut(&mut call.func) else { return None };
        let span = last_span(&path.path);
        self.visit_expr_path_mut(path);
        let runtime = self.runtime(span);
        if let Some(PathArguments::AngleBracketed(generics)) =
            path.path.segments.last_mut().map(|last| &mut last.arguments)
            && let Some(from) = generics.args.first_mut()
        {
            *from = GenericArgument::Type(Type::Verbatim(quote_spanned!(span=> #runtime::Double)));
        }
        let value = self.operand(&mut call.args[0]);
        Some(quote_spanned!(span=> #runtime::convert(#value, #path)))
    }

    /// `x.to_f64()`. That of a fixed-point number is the way to a real float, and stays. That of
    /// `ToPrimitive` gives an `Option`, and the float in it is converted.
    pub(super) fn call_of_to_float(
        &mut self,
        call: &mut ExprMethodCall,
        is_unwrapped: bool,
    ) -> TokenStream {
        let span = call.method.span();
        if self.guess(&call.receiver).is_integer()
            && self.context.scope.has_trait(Trait::ToPrimitive)
        {
            let (site, whole) = (self.checked_site(span), self.operand(&mut call.receiver));
            return quote_spanned!(span=> #site.optional_cast(#whole));
        }
        let result = if is_unwrapped {
            self.routed_call(call, vocabulary::MethodKind::ToFloat)
        } else {
            self.visit_expr_method_call_mut(call);
            call.to_token_stream()
        };
        self.optional_real(result, span)
    }

    /// Rewrites `expr`, whose value is taken out of an `Option`, if it is `x.to_f64()`.
    pub(super) fn unwrapped(&mut self, expr: &mut Expr) {
        if let Expr::MethodCall(call) = peel_mut(expr)
            && call.args.is_empty()
            && call.attrs.is_empty()
            && vocabulary::gives_real_float(&call.method.to_string())
        {
            *expr = Expr::Verbatim(self.call_of_to_float(call, true));
        }
    }

    fn optional_real(&self, result: TokenStream, span: Span) -> TokenStream {
        let (site, number) = (self.checked_site(span), self.number_type(hidden(span)));
        let question = asking("is_optional_real", span);
        quote_spanned!(span=> #site.route::<#number, _, _>(#result, #question).get())
    }
}
