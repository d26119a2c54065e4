//! What only ported code gets. It was written with no thought of fixed point, so it cannot be asked
//! to move an import or to convert at the border to a crate that stays in floats.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{
    Expr, ExprCall, ExprMethodCall, FnArg, ImplItemFn, Item, ItemUse, ReturnType, Stmt, UseTree,
    Visibility, parse_quote,
};

use super::state::{Owner, Rewriter};
use crate::meaning::{Meaning, meaning, words};
use crate::names::{Import, flatten};
use crate::survey::Fact;
use crate::syntax::{hidden, last_name, last_span, owner, peel, type_path};
use crate::vocabulary;

/// The traits of crates that stay as they are, whose methods take or give real floats.
const TRAITS_OF_REAL_FLOATS: [&str; 4] = ["FromPrimitive", "Serializer", "ToPrimitive", "Visitor"];

impl Rewriter {
    /// What stands for an item that `fixgen port` left out. A test stays, to be listed as ignored.
    pub fn omitted(item: TokenStream) -> TokenStream {
        match syn::parse2(item) {
            Ok(Item::Fn(test)) if test.attrs.iter().any(|attr| attr.path().is_ident("test")) => {
                let name = &test.sig.ident;
                let reason = "fixgen port could not convert this test";
                quote!(#[test] #[ignore = #reason] fn #name() { panic!(#reason) })
            }
            _ => TokenStream::new(),
        }
    }

    /// Turns the imports of `f32`'s values that other items could not recognise into constants, and
    /// `pub use f32 as Real` into an alias.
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
        let rest =
            remove(&mut rest.tree, &replaced).then(|| quote!(#[allow(unused_imports)] #rest));
        Some(quote!(#rest #(#items)*))
    }

    /// Whether the method belongs to a trait that dictates real floats in its signature.
    pub(super) fn has_foreign_signature(&self, method: &ImplItemFn) -> bool {
        let name = method.sig.ident.to_string();
        let is_foreign = |of: &str| {
            TRAITS_OF_REAL_FLOATS.contains(&of) && self.context.survey.knows(Fact::Foreign, of)
        };
        matches!(&self.owner, Owner::Trait(of) if is_foreign(of))
            && (name.ends_with("_f32") || name.ends_with("_f64"))
            && !self.context.options.skip
    }

    /// Keeps the real floats in the signature of `method`, and converts on the way in and out.
    pub(super) fn behind_foreign_signature(&mut self, method: &mut ImplItemFn) {
        let (mut written, span) = (method.sig.clone(), method.sig.ident.span());
        self.function(&mut method.sig, Some(&mut method.block));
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
        let (block, name) = (&method.block, method.sig.ident.to_string());
        let body = match (&method.sig.output, vocabulary::gives_real_float(&name)) {
            (ReturnType::Type(_, converted), true) => {
                let to = format_ident!("{name}", span = inner);
                quote_spanned!(inner=> (|| -> #converted #block)().map(<#number>::#to))
            }
            _ => block.stmts.iter().map(Stmt::to_token_stream).collect(),
        };
        method.block.stmts = vec![Stmt::Expr(Expr::Verbatim(quote!(#conversions #body)), None)];
        method.sig = written;
    }

    /// The methods of rand that compute in floats, and those of serde that take a real one.
    pub(super) fn foreign_method(&mut self, call: &mut ExprMethodCall) -> Option<TokenStream> {
        let (name, span) = (call.method.to_string(), call.method.span());
        if !self.context.survey.knows(Fact::Foreign, &name) {
            return None;
        }
        let argument = match name.strip_prefix("serialize_") {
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

/// Takes the leaves with these `names` out of `tree`, and says whether anything is left.
fn remove(tree: &mut UseTree, names: &[String]) -> bool {
    match tree {
        UseTree::Path(step) => remove(&mut step.tree, names),
        UseTree::Name(leaf) => !names.iter().any(|name| leaf.ident == name),
        UseTree::Rename(leaf) => !names.iter().any(|name| leaf.rename == name),
        UseTree::Glob(_) => true,
        UseTree::Group(group) => {
            let trees = std::mem::take(&mut group.items).into_iter();
            group.items =
                trees.filter_map(|mut tree| remove(&mut tree, names).then_some(tree)).collect();
            !group.items.is_empty()
        }
    }
}
