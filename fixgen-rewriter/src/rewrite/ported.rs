//! What only ported code gets. It was written with no thought of fixed point, so it cannot be asked
//! to move an import or to convert at the border to a crate that stays in floats.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{
    Block, Expr, ExprCall, ExprMethodCall, FnArg, Item, ItemUse, Path, PathSegment, ReturnType,
    Signature, Stmt, Visibility, parse_quote,
};

use super::repairs::retain;
use super::state::{Owner, Rewriter};
use crate::meaning::{Meaning, meaning, words};
use crate::names::{Import, flatten};
use crate::survey::Fact;
use crate::syntax::{hidden, last_name, last_span, owner, peel, type_path};
use crate::vocabulary;

/// The traits of crates that stay as they are, whose methods take or give real floats.
const TRAITS_OF_REAL_FLOATS: [&str; 4] = ["FromPrimitive", "Serializer", "ToPrimitive", "Visitor"];

/// The [`Fact::Foreign`] that tells a macro that it is called in an `impl` of such a trait.
pub(super) const AROUND_MACRO: &str = "impl";

/// The types of rand that hold or take a real float, and have a counterpart of the same name.
pub const TYPES_OF_RAND: [&str; 3] = ["Bernoulli", "BernoulliError", "UniformFloat"];

impl Rewriter {
    /// Turns the imports of `f32`'s values that other items could not recognise into constants, and
    /// `pub use f32 as Real` into an alias. Those of [`TYPES_OF_RAND`] lead to ours.
    pub(super) fn imported_values(&mut self, import: &ItemUse) -> Option<TokenStream> {
        let ItemUse { attrs, vis, .. } = import;
        let (mut leaves, span) = (Vec::new(), import.use_token.span);
        flatten(&import.tree, &[], &mut leaves);
        let is_public = !matches!(vis, Visibility::Inherited);
        let (mut items, mut replaced) = (Vec::<Item>::new(), Vec::new());
        for leaf in leaves {
            let Import::Name { name, path } = leaf else { continue };
            let segments = path.iter().map(|segment| format_ident!("{segment}", span = span));
            let (ident, path_tokens) =
                (syn::parse_str::<syn::Ident>(&name), quote!(#(#segments)::*));
            let Ok(mut ident) = ident else { continue };
            ident.set_span(span);
            if let Some((last, modules)) = path.split_last()
                && self.is_type_of_rand(last, modules)
            {
                let (runtime, last) = (self.runtime(span), format_ident!("{last}", span = span));
                let ours = quote!(use #runtime::random::#last as #ident;);
                items.push(parse_quote!(#(#attrs)* #[allow(unused_imports)] #vis #ours));
                replaced.push(name);
                continue;
            }
            let float = path.iter().find(|segment| vocabulary::is_float(segment));
            let Some(float) = float.map(|float| format_ident!("{float}", span = span)) else {
                continue;
            };
            let definition = match meaning(&words(&path)) {
                Meaning::Constant(own) if is_public || own != name => {
                    quote!(const #ident: #float = #path_tokens;)
                }
                Meaning::Associated(own) if own == "NAN" || vocabulary::LIMITS.contains(&&*own) => {
                    quote!(const #ident: #float = #path_tokens;)
                }
                Meaning::Float if !vocabulary::is_float(&name) && path.len() != 2 => {
                    quote!(type #ident = #float;)
                }
                _ => continue,
            };
            let lints = quote!(dead_code, missing_docs, nonstandard_style);
            items.push(parse_quote!(#(#attrs)* #[allow(#lints)] #vis #definition));
            replaced.push(name);
        }
        if items.is_empty() {
            return None;
        }
        items.iter_mut().for_each(|item| self.visit_item_mut(item));
        let mut rest = import.clone();
        let rest = retain(&mut rest.tree, &|_, name| !replaced.iter().any(|it| it == name))
            .then(|| quote!(#[allow(unused_imports)] #rest));
        Some(quote!(#rest #(#items)*))
    }

    /// Whether the code is in an `impl` of a trait that dictates real floats in its signatures, or is
    /// written by a macro there.
    pub(super) fn is_in_foreign_impl(&self) -> bool {
        let is_foreign = |name: &str| self.context.survey.knows(Fact::Foreign, name);
        match &self.owner {
            Owner::Trait(of) => TRAITS_OF_REAL_FLOATS.contains(&of.as_str()) && is_foreign(of),
            Owner::Type => false,
            Owner::Unseen => is_foreign(AROUND_MACRO),
        }
    }

    pub(super) fn has_foreign_signature(&self, signature: &Signature) -> bool {
        self.context.is_ported
            && !self.context.options.skip
            && self.is_in_foreign_impl()
            && ["_f32", "_f64"].iter().any(|end| signature.ident.to_string().ends_with(end))
    }

    /// Keeps the real floats in the `signature`, and converts on the way in and out.
    pub(super) fn behind_foreign_signature(
        &mut self,
        signature: &mut Signature,
        block: &mut Block,
    ) {
        let (mut written, span) = (signature.clone(), signature.ident.span());
        self.function(signature, Some(block));
        let (number, inner) = (self.number_type(span), hidden(span));
        let mut conversions = TokenStream::new();
        for input in &mut written.inputs {
            if let FnArg::Typed(typed) = input
                && let Some(float) = type_path(&typed.ty).map(last_name)
                && vocabulary::is_float(&float)
            {
                let (pattern, from) = (&typed.pat, format_ident!("from_{float}", span = inner));
                let real = quote_spanned!(inner=> __real);
                conversions.extend(quote_spanned!(inner=> let #pattern = <#number>::#from(#real);));
                *typed.pat = syn::Pat::Verbatim(real);
            }
        }
        let name = signature.ident.to_string();
        let body = match (&signature.output, vocabulary::gives_real_float(&name)) {
            (ReturnType::Type(_, converted), true) => {
                let to = format_ident!("{name}", span = inner);
                quote_spanned!(inner=> (|| -> #converted #block)().map(<#number>::#to))
            }
            _ => block.stmts.iter().map(Stmt::to_token_stream).collect(),
        };
        block.stmts = vec![Stmt::Expr(Expr::Verbatim(quote!(#conversions #body)), None)];
        *signature = written;
    }

    /// The methods of rand that compute in floats, and those of other crates that take or give a real one.
    pub(super) fn foreign_method(&mut self, call: &mut ExprMethodCall) -> Option<TokenStream> {
        let (name, span) = (call.method.to_string(), call.method.span());
        if !self.context.survey.knows(Fact::Foreign, &name) {
            return None;
        }
        if name == "into_float_with_exponent" {
            let (runtime, number) = (self.runtime(span), self.number_type(span));
            let parts = self.operands([&mut *call.receiver].into_iter().chain(&mut call.args));
            let value = quote_spanned!(span=> #runtime::random::with_exponent(#(#parts),*));
            return Some(quote_spanned!(span=> #runtime::value::<#number>(#value)));
        }
        let float = name.split('_').find(|word| vocabulary::is_float(word) || *word == "float");
        let argument = match float {
            Some(_) if call.args.is_empty() => {
                self.visit_expr_method_call_mut(call);
                let (runtime, number) = (self.runtime(span), self.number_type(span));
                return Some(
                    quote_spanned!(span=> #runtime::Incoming::<#number>::converted(#call)),
                );
            }
            Some(float) if call.args.len() == 1 => self.as_real_float(&mut call.args[0], float),
            Some(_) => return None,
            None => {
                let distribution =
                    self.distribution(&name, call.args.iter_mut().collect(), span)?;
                call.method = format_ident!("sample", span = span);
                distribution
            }
        };
        self.visit_expr_mut(&mut call.receiver);
        call.args = [Expr::Verbatim(argument)].into_iter().collect();
        Some(call.to_token_stream())
    }

    /// `rand::random_bool(p)`, and `T::from_f64(x)` of `FromPrimitive`.
    pub(super) fn foreign_function(&mut self, call: &mut ExprCall) -> Option<TokenStream> {
        let Expr::Path(path) = peel(&call.func) else { return None };
        let (name, span) = (last_name(&path.path), last_span(&path.path));
        if !self.context.survey.knows(Fact::Foreign, &name) {
            return None;
        }
        let of = owner(&path.path).map(|(name, _)| name);
        if let Some(float) = name.strip_prefix("from_") {
            if call.args.len() != 1 || self.takes_real_floats(path) {
                return None;
            }
            call.args[0] = Expr::Verbatim(self.as_real_float(&mut call.args[0], float));
            self.visit_expr_mut(&mut call.func);
            return Some(call.to_token_stream());
        }
        of.filter(|of| of == "rand")?;
        let distribution = self.distribution(&name, call.args.iter_mut().collect(), span)?;
        Some(quote_spanned! {span=>
            rand::distr::Distribution::sample(&#distribution, &mut rand::rng())
        })
    }

    /// Leads a `path` through one of [`TYPES_OF_RAND`] to ours.
    pub(super) fn foreign_type(&self, path: &mut Path) {
        let is_named = |segment: &PathSegment| TYPES_OF_RAND.iter().any(|it| segment.ident == it);
        if !self.context.is_ported
            || self.context.options.skip
            || !path.segments.iter().any(is_named)
        {
            return;
        }
        let names = Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string()));
        if let Some(at) =
            (0..names.len()).find(|&at| self.is_type_of_rand(&names[at], &names[..at]))
        {
            let (runtime, rest) =
                (self.runtime(path.segments[at].ident.span()), path.segments.iter().skip(at));
            *path = parse_quote!(#runtime::random #(::#rest)*);
        }
    }

    /// Whether `name`, after the segments `before`, is one of [`TYPES_OF_RAND`]. `Kind::Bernoulli` is
    /// a variant, and what follows `__private` is ours already.
    fn is_type_of_rand(&self, name: &str, before: &[String]) -> bool {
        TYPES_OF_RAND.contains(&name)
            && self.context.survey.knows(Fact::Foreign, name)
            && before.iter().all(|segment| segment.starts_with(char::is_lowercase))
    }

    /// Ours, for the function `name` of rand.
    fn distribution(
        &mut self,
        name: &str,
        arguments: Vec<&mut Expr>,
        span: Span,
    ) -> Option<TokenStream> {
        let ours = match (name, arguments.len()) {
            ("gen_bool" | "random_bool", 1) => quote_spanned!(span=> chance),
            ("gen_ratio" | "random_ratio", 2) => quote_spanned!(span=> ratio),
            _ => return None,
        };
        let (runtime, arguments) = (self.runtime(span), self.operands(arguments));
        Some(quote_spanned!(span=> #runtime::random::#ours(#(#arguments),*)))
    }

    /// The value of `expr` as the real `float`. A constant is one already.
    fn as_real_float(&mut self, expr: &mut Expr, float: &str) -> TokenStream {
        if self.fold(expr).is_some_and(|folded| folded.presumed.is_empty()) {
            return expr.to_token_stream();
        }
        let span = hidden(expr.span());
        let (number, to) = (self.number_type(span), format_ident!("to_{float}", span = span));
        let value = self.operand(expr);
        quote_spanned!(span=> <#number>::#to(#value))
    }
}
