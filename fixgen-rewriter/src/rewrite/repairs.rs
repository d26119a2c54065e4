//! The arguments `omit` and `bits`, by which `fixgen port` answers rustc's errors.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::visit_mut::VisitMut;
use syn::{BinOp, Expr, ExprBinary, ExprCall, GenericArgument, Item, Lit, PathArguments, UseTree};

use super::collisions::{header, member_name};
use super::state::Rewriter;
use crate::expansion::Note;
use crate::options::Width;
use crate::survey::Fact;
use crate::syntax::{hidden, last_name, last_span, peel, peel_mut, type_path, words};

/// The name under which [`Fact::Bits`] says that a `transmute` is of a float's bits.
pub const TRANSMUTE: &str = "transmute";
/// The name under which it says that `size_of` counts them.
pub const SIZE_OF: &str = "size_of";

impl Rewriter {
    /// What stands for an item that is left out whole. A test stays, to be listed as ignored.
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

    /// Takes the imports that `omit(…)` names out of its own `item`, and says whether anything is left.
    /// Those in the output of a macro stay, since there it means an `impl`.
    pub fn omit_imports(&self, item: &mut Item) -> bool {
        let Item::Use(import) = item else { return true };
        let survey = &self.context.survey;
        survey.after(Fact::Omitted, "").next().is_none()
            || retain(&mut import.tree, &|name, _| !survey.knows(Fact::Omitted, name))
    }

    /// Takes out of `item` the traits and the members of `impl`s for `f32` that `omit(…)` names.
    pub(super) fn omit_named(&mut self, item: &mut Item) {
        let survey = self.context.survey.clone();
        let is_omitted = |name: &str| survey.knows(Fact::Omitted, name);
        let is_left = match item {
            _ if survey.after(Fact::Omitted, "").next().is_none() => true,
            Item::Impl(block) if words(header(block)).contains(&"f32".into()) => {
                block.items.retain(|member| {
                    let stays = block.trait_.is_some()
                        || member_name(member).is_none_or(|name| !is_omitted(&name));
                    if !stays {
                        self.note(Note::InFloats, member);
                    }
                    stays
                });
                block.trait_.as_ref().is_none_or(|(path, _)| !is_omitted(&last_name(path)))
            }
            _ => true,
        };
        if !is_left {
            self.note(Note::InFloats, item);
            *item = Item::Verbatim(TokenStream::new());
        }
    }

    /// `transmute(x)` or `bytemuck::cast(x)`, under the argument `bits`.
    pub(super) fn cast_of_bits(&mut self, call: &mut ExprCall) -> Option<TokenStream> {
        let Expr::Path(path) = peel_mut(&mut call.func) else { return None };
        let span = last_span(&path.path);
        let method = match last_name(&path.path).as_str() {
            _ if !self.context.survey.knows(Fact::Bits, TRANSMUTE) => return None,
            "transmute" => format_ident!("transmute", span = span),
            "cast" | "must_cast" => format_ident!("reinterpret", span = span),
            _ => return None,
        };
        self.visit_expr_path_mut(path);
        let types = std::mem::take(&mut path.path.segments.last_mut()?.arguments);
        let original = quote_spanned!(hidden(span)=> #path::<u8, u8>);
        let (site, value) = (self.checked_site(span), self.operand(&mut call.args[0]));
        Some(quote_spanned!(span=> #site.#method #types (#original, #value)))
    }

    /// Keeps the float in `size_of::<f32>() * 8`, in code that works on its bits.
    pub(super) fn keep_count_of_bits(&self, product: &mut ExprBinary) {
        if !matches!(product.op, BinOp::Mul(_)) || !self.context.survey.knows(Fact::Bits, SIZE_OF) {
            return;
        }
        let is_eight = |expr: &Expr| matches!(peel(expr), Expr::Lit(it) if matches!(&it.lit, Lit::Int(it) if it.base10_digits() == "8"));
        let mut size = match (is_eight(&product.left), is_eight(&product.right)) {
            (true, _) => peel_mut(&mut product.right),
            (_, true) => peel_mut(&mut product.left),
            _ => return,
        };
        if let Expr::Cast(cast) = size {
            size = peel_mut(&mut cast.expr);
        }
        if let Expr::Call(call) = size
            && let Expr::Path(path) = peel_mut(&mut call.func)
            && let Some(last) = path.path.segments.last_mut().filter(|it| it.ident == SIZE_OF)
            && let PathArguments::AngleBracketed(generics) = &mut last.arguments
            && let Some(GenericArgument::Type(ty)) = generics.args.first_mut()
            && let Some(width) = type_path(ty).and_then(|it| Width::of_name(&last_name(it)))
        {
            *ty = syn::Type::Verbatim(self.real_float(width, last.ident.span()).to_token_stream());
        }
    }
}

/// Keeps the leaves of `tree` that are `wanted`, by their own names and those that they get. It says
/// whether any is left.
pub(super) fn retain(tree: &mut UseTree, wanted: &dyn Fn(&str, &str) -> bool) -> bool {
    match tree {
        UseTree::Path(step) => retain(&mut step.tree, wanted),
        UseTree::Name(leaf) => wanted(&leaf.ident.to_string(), &leaf.ident.to_string()),
        UseTree::Rename(leaf) => wanted(&leaf.ident.to_string(), &leaf.rename.to_string()),
        UseTree::Glob(_) => true,
        UseTree::Group(group) => {
            let trees = std::mem::take(&mut group.items).into_iter();
            group.items =
                trees.filter_map(|mut tree| retain(&mut tree, wanted).then_some(tree)).collect();
            !group.items.is_empty()
        }
    }
}
