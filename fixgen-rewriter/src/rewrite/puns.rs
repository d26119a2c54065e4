//! Code that reads a float's memory as something else: unions, casts of pointers, `transmute` and
//! `bytemuck`. It would compile, and compute with the wrong bits.
//!
//! What the written types give away is refused here. For the rest, the compiler is asked.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{
    Error, Expr, ExprCall, ExprCast, ExprMethodCall, GenericArgument, ItemUnion, Path,
    PathArguments, Type,
};

use super::site::unevaluated;
use super::state::Rewriter;
use crate::attributes::may_skip;
use crate::effects::may_be_place;
use crate::limits::MAX_FORKS;
use crate::meaning::Meaning;
use crate::survey::Content;
use crate::syntax::{conditions, hidden, last_name, last_span, names_format, peel, peel_mut};

const NO_BITS: &str = "a fixed-point number has no IEEE 754 bits; `to_raw` and `from_raw` reach the integer behind one";

impl Rewriter {
    /// Refuses a union in which floats share their memory with what may be anything else.
    pub(super) fn check_union(&self, union: &ItemUnion) -> Result<(), Error> {
        let fields = union.fields.named.iter().filter(|field| !names_format(&field.ty));
        let contents: Vec<Content> = fields
            .map(|field| match may_skip(&field.attrs) {
                true => Content::Bits,
                false => self.context.survey.content(&field.ty),
            })
            .filter(|&content| content != Content::Nothing)
            .collect();
        let all = contents.iter().copied().fold(Content::Nothing, Content::beside);
        if contents.len() > 1 && all == Content::Mixed {
            let message = format!(
                "this union may read a float as bits, and {NO_BITS}; if it only holds one or the other, \
                 use an enum or write the format for the field's type"
            );
            return Err(Error::new(union.ident.span(), message));
        }
        Ok(())
    }

    /// Has the compiler refuse a union of integers and of an alias that turns out to be a number.
    pub(super) fn union_of_aliases(&self, union: &ItemUnion) -> Option<TokenStream> {
        let fields = union
            .fields
            .named
            .iter()
            .filter(|field| field.attrs.is_empty() && !names_format(&field.ty));
        let with = |content| {
            fields.clone().filter(move |field| self.context.survey.content(&field.ty) == content)
        };
        with(Content::Bits).next().filter(|_| union.generics.params.is_empty())?;
        let checks = with(Content::Unknown)
            .filter(|field| !field.ty.to_token_stream().to_string().contains("Self"));
        let checks = checks.map(|field| {
            let (ty, span, cfgs) = (&field.ty, field.ty.span(), conditions(&union.attrs));
            let (runtime, tags) = (self.runtime(span), self.tags(span));
            let source = self
                .enclose(quote_spanned!(hidden(span)=> ::core::option::Option::None::<&#ty>), span);
            let pun = quote_spanned!(span=> #runtime::pun(#source, 0u8, #tags));
            quote_spanned!(hidden(span)=> #(#cfgs)* const _: u8 = #pun;)
        });
        Some(checks.collect())
    }

    /// The two literals by which the compiler tells the types apart. It blames them for an error.
    fn tags(&self, span: Span) -> TokenStream {
        self.enclose(quote_spanned!(hidden(span)=> (0, 0)), span)
    }

    /// Whether memory of one of the written `types` has floats, and of another integers.
    fn are_punned<'a>(&self, types: impl Iterator<Item = &'a Type>) -> bool {
        let contents: Vec<Content> = types.map(|ty| self.context.survey.content(ty)).collect();
        contents.contains(&Content::Bits)
            && contents.iter().any(|content| matches!(content, Content::Floats | Content::Mixed))
    }

    /// `source as *const T as *const U`, which is read at once if it `is_dereferenced`.
    pub(super) fn pointer_cast(
        &mut self,
        cast: &mut ExprCast,
        is_dereferenced: bool,
    ) -> Option<TokenStream> {
        let span = cast.as_token.span;
        let (mut types, mut source) = (vec![&*cast.ty], &*cast.expr);
        while let Expr::Cast(inner) = peel(source)
            && matches!(*inner.ty, Type::Ptr(_))
        {
            types.push(&inner.ty);
            source = &inner.expr;
        }
        if types.iter().any(names_format) {
            return Some(self.with_source(cast, |this, source| this.operand_in_cast(source)));
        }
        if self.are_punned(types.iter().copied()) {
            return Some(self.refuse(Error::new(span, NO_BITS)));
        }
        let is_exempt = match peel(source) {
            // One cast keeps the type, and a call around a borrowed temporary would cut its life short.
            Expr::Reference(reference) => {
                types.len() == 1 || !(is_dereferenced || is_variable(&reference.expr))
            }
            source => self.guess(source).is_integer(),
        };
        if is_exempt {
            return Some(self.with_source(cast, |this, source| this.operand_in_cast(source)));
        }
        let (inner, is_place) = (hidden(span), is_variable(source));
        let mut rewritten = TokenStream::new();
        let result = self.with_source(cast, |this, source| {
            rewritten = this.operand(source);
            if is_place {
                quote_spanned!(inner=> (#rewritten))
            } else {
                quote_spanned!(inner=> __source)
            }
        });
        Some(match is_place {
            true => self.pointer_pun(&rewritten, &result, span),
            false => {
                let pun = self.pointer_pun(&quote_spanned!(inner=> __source), &result, span);
                self.enclose(quote_spanned!(inner=> match (#rewritten) { __source => #pun }), span)
            }
        })
    }

    /// A chain of casts to pointers, with its types rewritten and its source replaced.
    fn with_source(
        &mut self,
        cast: &mut ExprCast,
        replace: impl FnOnce(&mut Self, &mut Expr) -> TokenStream,
    ) -> TokenStream {
        let source = match peel_mut(&mut cast.expr) {
            Expr::Cast(inner) if matches!(*inner.ty, Type::Ptr(_)) => {
                self.with_source(inner, replace)
            }
            source => replace(self, source),
        };
        self.visit_type_mut(&mut cast.ty);
        let ExprCast { as_token, ty, .. } = cast;
        quote_spanned!(hidden(as_token.span)=> (#source #as_token #ty))
    }

    fn operand_in_cast(&mut self, source: &mut Expr) -> TokenStream {
        let span = hidden(source.span());
        let source = self.operand(source);
        quote_spanned!(span=> (#source))
    }

    /// Rewrites the operand of `*`, if it is a cast to a pointer.
    pub(super) fn dereferenced(&mut self, pointer: &mut Expr) {
        if let Expr::Cast(cast) = peel_mut(pointer)
            && matches!(*cast.ty, Type::Ptr(_))
            && let Some(rewritten) = self.pointer_cast(cast, true)
        {
            *pointer = Expr::Verbatim(rewritten);
        }
    }

    /// `pointer.cast::<T>()` and `slice.align_to::<T>()`.
    pub(super) fn cast_method(&mut self, call: &mut ExprMethodCall) -> Option<TokenStream> {
        let mut types = call.turbofish.iter().flat_map(|turbofish| &turbofish.args);
        if types.any(names_format) || self.context.forks_around >= MAX_FORKS {
            return None;
        }
        self.in_fork(|this| this.visit_expr_method_call_mut(call));
        if call.method != "cast" {
            let span = call.method.span();
            let (runtime, tag) =
                (self.runtime(span), self.enclose(quote_spanned!(hidden(span)=> 0), span));
            return Some(quote_spanned!(span=> #runtime::realigned(#call, #tag)));
        }
        let (receiver, span) = (call.receiver.to_token_stream(), call.method.span());
        Some(self.pointer_pun(&receiver, &call.to_token_stream(), span))
    }

    /// The `result`, unless it and the `source` are pointers to numbers and to bits.
    fn pointer_pun(&self, source: &TokenStream, result: &TokenStream, span: Span) -> TokenStream {
        let (runtime, inner) = (self.runtime(span), hidden(span));
        let (source, tags) =
            (unevaluated(quote_spanned!(inner=> &(#source)), inner), self.tags(span));
        let (source, result) = (self.enclose(source, span), self.enclose(result.clone(), span));
        quote_spanned!(span=> #runtime::pointer_pun(#source, #result, #tags))
    }

    /// A call of `transmute`, or of a function that does the like.
    pub(super) fn punning_call(&mut self, call: &mut ExprCall) -> Option<TokenStream> {
        let Expr::Path(path) = peel_mut(&mut call.func) else { return None };
        let (name, span) = (last_name(&path.path), last_span(&path.path));
        let meaning = self.context.scope.resolve(&path.path);
        // These names mean one thing, wherever their `use` is.
        let is_named =
            |names: &[&str]| meaning == Meaning::Unknown && names.contains(&name.as_str());
        let is_transmute =
            meaning == Meaning::Transmute || is_named(&["transmute", "transmute_copy"]);
        let is_punning = is_transmute
            || meaning == Meaning::Bytemuck
            || is_named(&["cast_slice", "cast_slice_mut", "bytes_of"]);
        if !is_punning || call.args.len() != 1 || written_types(&path.path).any(names_format) {
            return None;
        }
        if let Some(cast) = self.cast_of_bits(call) {
            return Some(cast);
        }
        let Expr::Path(path) = peel_mut(&mut call.func) else { return None };
        if self.are_punned(written_types(&path.path)) {
            return Some(self.refuse(Error::new_spanned(path, NO_BITS)));
        }
        self.visit_expr_path_mut(path);
        let (runtime, inner, tags) = (self.runtime(span), hidden(span), self.tags(span));
        let is_closure = matches!(peel(&call.args[0]), Expr::Closure(_));
        let argument = self.operand(&mut call.args[0]);
        if !is_transmute {
            return Some(quote_spanned!(span=> #runtime::punning(#path, #tags)(#argument)));
        }
        let pun = |source: TokenStream, argument: &TokenStream| {
            let source = self.enclose(source, span);
            quote_spanned!(span=> #runtime::pun(#source, #path(#argument), #tags))
        };
        Some(match written_types(&path.path).next() {
            _ if is_closure => quote_spanned!(span=> #path(#argument)),
            Some(from) if !matches!(from, Type::Infer(_)) => {
                pun(quote_spanned!(inner=> ::core::option::Option::None::<&#from>), &argument)
            }
            _ => {
                let source = quote_spanned!(inner=> __source);
                let pun = pun(unevaluated(quote_spanned!(inner=> &#source), inner), &source);
                self.enclose(quote_spanned!(inner=> match (#argument) { #source => #pun }), span)
            }
        })
    }
}

/// Whether `expr` is a place that starts at a variable, and not at a constant or a temporary.
fn is_variable(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Field(field) => is_variable(&field.base),
        Expr::Index(index) => is_variable(&index.expr),
        Expr::Path(path) => !last_name(&path.path).starts_with(char::is_uppercase),
        Expr::Unary(unary) => may_be_place(expr) && is_variable(&unary.expr),
        _ => false,
    }
}

/// The types in the turbofish at the end of `path`.
fn written_types(path: &Path) -> impl Iterator<Item = &Type> {
    let generics = path.segments.last().and_then(|last| match &last.arguments {
        PathArguments::AngleBracketed(generics) => Some(&generics.args),
        _ => None,
    });
    generics.into_iter().flatten().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}
