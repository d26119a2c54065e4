//! `impl`s that differed only in `f32` against `f64`, and are now the same. A `Qm_n` refuses them.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Error, ImplItem, ItemImpl, ItemMacro};

use super::state::{FloatImpl, Owner, Rewriter};
use crate::attributes::split_conditional;
use crate::survey::Fact;
use crate::syntax::{conditions, last_name};
use crate::vocabulary;

impl Rewriter {
    /// Rewrites an `impl`. If it now collides, this gives the error and removes the colliding items.
    pub(super) fn implementation(&mut self, block: &mut ItemImpl) -> Option<Error> {
        let (written, self_type) = (header(block), self.guesser().ty(&block.self_ty));
        let self_written = self.guesser().written_type(&block.self_ty);
        let owner =
            block.trait_.as_ref().map_or(Owner::Type, |(path, _)| Owner::Trait(last_name(path)));
        split_conditional(&mut block.items);
        self.in_impl(owner, self_type, block.generics.type_params().next().is_some(), |this| {
            this.declarations.self_written = self_written;
            this.visit_generics_mut(&mut block.generics);
            block.trait_.iter_mut().for_each(|(path, _)| this.visit_path_mut(path));
            this.visit_type_mut(&mut block.self_ty);
            block.items.iter_mut().for_each(|item| this.visit_impl_item_mut(item));
        });
        let float = floats(written.clone()).pop()?;
        let (written, rewritten) = (text(&written), text(&header(block)));
        let members =
            block.trait_.is_none().then(|| block.items.iter().filter_map(member_name).collect());
        let twin = self.twin(FloatImpl { written, rewritten, members })?;
        let taken = twin.members.as_deref().unwrap_or_default();
        block.items.retain(|item| member_name(item).is_none_or(|name| !taken.contains(&name)));
        Some(collision(float))
    }

    /// The error for `implement!(f64);` after `implement!(f32);`.
    pub(super) fn repeated_call(&mut self, call: &ItemMacro) -> Option<Error> {
        let name = last_name(&call.mac.path);
        if self.context.options.skip
            || self.context.options.number.may_be_extended()
            || !self.context.survey.knows(Fact::MacroOfImpls, &name)
        {
            return None;
        }
        let (float, cfgs, arguments) =
            (*floats(call.mac.tokens.clone()).first()?, conditions(&call.attrs), &call.mac.tokens);
        let written = quote!(#(#cfgs)* #name #arguments).to_string();
        let rewritten = format!("{} {}", written.replace("f64", "f32"), self.number_type(float));
        self.twin(FloatImpl { written, rewritten, members: None }).map(|_| collision(float))
    }

    /// The earlier `impl` that `new` collides with. If there is none, `new` is remembered.
    fn twin(&mut self, new: FloatImpl) -> Option<&FloatImpl> {
        let index = self.impls.iter().position(|old| {
            let members = old.members.as_ref().zip(new.members.as_ref());
            old.rewritten == new.rewritten
                && old.written != new.written
                && members.is_none_or(|(old, new)| old.iter().any(|name| new.contains(name)))
        });
        if index.is_none() {
            self.impls.push(new);
        }
        self.impls.get(index?)
    }
}

fn collision(float: Span) -> Error {
    let message = "`f32` and `f64` become the same type, so this `impl` collides with an earlier one; \
                   remove one, keep it in floats with `#[fixed(skip)]`, or use a format such as `X32_32`, \
                   which keeps that of `f64`";
    Error::new(float, message)
}

/// What two `impl`s have in common if they collide.
pub(super) fn header(block: &ItemImpl) -> TokenStream {
    let (cfgs, of_trait) = (conditions(&block.attrs), block.trait_.as_ref().map(|(path, _)| path));
    let (generics, ty) = (&block.generics, &block.self_ty);
    quote!(#(#cfgs)* #generics #of_trait for #ty)
}

fn text(tokens: &TokenStream) -> String {
    tokens.to_string().replace([' ', '\n'], "")
}

pub(super) fn member_name(item: &ImplItem) -> Option<String> {
    match item {
        ImplItem::Const(constant) => Some(constant.ident.to_string()),
        ImplItem::Fn(function) => Some(function.sig.ident.to_string()),
        _ => None,
    }
}

/// Where `f32` and `f64` stand among `tokens`.
fn floats(tokens: TokenStream) -> Vec<Span> {
    let within = |token| match token {
        TokenTree::Ident(name) if vocabulary::is_float(&name.to_string()) => vec![name.span()],
        TokenTree::Group(group) => floats(group.stream()),
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(within).collect()
}
