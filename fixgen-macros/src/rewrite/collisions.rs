//! `impl`s that differed only in `f32` against `f64`, and are now the same.

use std::mem::replace;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Error, ImplItem, ItemImpl, ItemMacro};

use super::Rewriter;
use crate::survey::Fact;
use crate::syntax::{conditions, last_name};
use crate::vocabulary;

/// An `impl`, or a macro call that writes some, with a float in its header.
pub struct FloatImpl {
    written: String,
    rewritten: String,
    /// The names of an inherent one's items. Any other collides as a whole.
    members: Option<Vec<String>>,
}

impl Rewriter {
    /// Rewrites an `impl`. If it now collides, this gives the error and removes the colliding items.
    pub(super) fn implementation(&mut self, block: &mut ItemImpl) -> Option<Error> {
        let (written, mut float) = (header(block), None);
        let hint = self.hint_of_type(&block.self_ty);
        let outer = replace(&mut self.self_type, hint);
        self.in_scope(|this| {
            this.last_change = None;
            this.visit_generics_mut(&mut block.generics);
            block.trait_.iter_mut().for_each(|(path, _)| this.visit_path_mut(path));
            this.visit_type_mut(&mut block.self_ty);
            float = this.last_change;
            block.items.iter_mut().for_each(|item| this.visit_impl_item_mut(item));
        });
        self.self_type = outer;
        let float = float?;
        let members =
            block.trait_.is_none().then(|| block.items.iter().filter_map(member_name).collect());
        let twin = self.twin(FloatImpl { written, rewritten: header(block), members })?;
        let taken = twin.members.as_deref().unwrap_or_default();
        block.items.retain(|item| member_name(item).is_none_or(|name| !taken.contains(&name)));
        Some(collision(float))
    }

    /// The error for `implement!(f64);` after `implement!(f32);`.
    pub(super) fn repeated_call(&mut self, call: &ItemMacro) -> Option<Error> {
        let name = last_name(&call.mac.path);
        if self.context.options.skip || !self.context.survey.knows(Fact::MacroOfImpls, &name) {
            return None;
        }
        let (float, cfgs, arguments) =
            (first_float(call.mac.tokens.clone())?, conditions(&call.attrs), &call.mac.tokens);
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
                   remove one, or keep it in floats with `#[fixed(skip)]`";
    Error::new(float, message)
}

/// What two `impl`s have in common if they collide.
fn header(block: &ItemImpl) -> String {
    let (cfgs, of_trait) = (conditions(&block.attrs), block.trait_.as_ref().map(|(path, _)| path));
    let (generics, ty) = (&block.generics, &block.self_ty);
    quote!(#(#cfgs)* #generics #of_trait for #ty).to_string().replace([' ', '\n'], "")
}

fn member_name(item: &ImplItem) -> Option<String> {
    match item {
        ImplItem::Const(constant) => Some(constant.ident.to_string()),
        ImplItem::Fn(function) => Some(function.sig.ident.to_string()),
        _ => None,
    }
}

fn first_float(tokens: TokenStream) -> Option<Span> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Ident(name) => vocabulary::is_float(&name.to_string()).then(|| name.span()),
        TokenTree::Group(group) => first_float(group.stream()),
        _ => None,
    })
}
