//! Items: what kind of body each has, and those that are refused.

use std::mem::{replace, take};
use std::rc::Rc;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, Block, Error, ImplItem, Item, ItemMod, ReturnType, Signature, Stmt, TraitItem,
};

use super::state::Rewriter;
use crate::context::{Body, Exit};
use crate::guess::Guess;
use crate::scope;
use crate::survey::Fact;
use crate::syntax::{allow, compile_error, conditions, last_name, last_span, type_path};

impl Rewriter {
    pub fn outermost_item(&mut self, mut item: Item) -> TokenStream {
        Rc::make_mut(&mut self.context.survey).visit_item_mut(&mut item);
        self.visit_item_mut(&mut item);
        if matches!(item, Item::Fn(_) | Item::Impl(_) | Item::Mod(_) | Item::Trait(_)) {
            // It fires on `if x < 0.0 {} else if x > 0.0 {}` only now that the type is `Ord`.
            allow(&mut item, &quote!(clippy::comparison_chain));
        }
        item.into_token_stream()
    }

    /// Half-typed code is rustc's to report. Its types are still replaced, so that no error follows.
    pub fn unparsed_item(&mut self, arguments: TokenStream, mut item: TokenStream) -> TokenStream {
        self.under(vec![arguments], &mut item, |this, item| {
            if this.context.options.skip { take(item) } else { this.fragments(take(item)) }
        })
    }

    pub(super) fn statements(&mut self, statements: &mut [Stmt]) {
        let items = statements.iter().filter_map(|statement| match statement {
            Stmt::Item(item) => Some(item),
            _ => None,
        });
        if items.clone().next().is_some() {
            self.context.scope.declare_items(items);
        }
        statements.iter_mut().for_each(|statement| self.visit_stmt_mut(statement));
    }

    pub(super) fn item(&mut self, item: &mut Item) {
        match item {
            Item::Fn(function) => self.function(&mut function.sig, Some(&mut function.block)),
            // What a foreign function takes is not ours to change.
            Item::ForeignMod(_) => {}
            Item::Impl(block) => {
                if let Some(error) = self.implementation(block) {
                    *item = refused(block.trait_.is_none().then_some(&*block), &block.attrs, error);
                }
            }
            Item::Macro(definition) if definition.ident.is_some() => {
                self.macro_definition(definition)
            }
            Item::Macro(call) => match self.repeated_call(call) {
                Some(error) => *item = refused(None::<&Item>, &call.attrs, error),
                None => self.visit_item_macro_mut(call),
            },
            Item::Mod(module) if module.content.is_none() && !self.context.options.skip => {
                let message = format!(
                    "`#[fixed]` cannot see into the file of `mod {};`: put the attribute on the items \
                     in that file, or write the module inline",
                    module.ident
                );
                *item = refused(
                    Some(&*module),
                    &module.attrs,
                    Error::new(module.ident.span(), message),
                );
            }
            Item::Mod(module) => self.module(module),
            Item::Use(import) if self.context.scope.is_made_redundant(&import.tree) => {
                allow(item, &quote!(unused_imports));
            }
            // Such as a trait's method without a body.
            Item::Verbatim(tokens) => {
                if let Ok(mut member) = syn::parse2::<TraitItem>(tokens.clone()) {
                    self.visit_trait_item_mut(&mut member);
                    *tokens = member.into_token_stream();
                }
            }
            Item::Const(_) | Item::Enum(_) | Item::Static(_) => {
                self.in_body(self.initializer, |this| visit_mut::visit_item_mut(this, item));
            }
            _ => self.with(
                |this| &mut this.declarations.self_type,
                Guess::Unknown,
                |this| visit_mut::visit_item_mut(this, item),
            ),
        }
    }

    pub(super) fn impl_item(&mut self, item: &mut ImplItem) {
        match item {
            ImplItem::Fn(function) => self.function(&mut function.sig, Some(&mut function.block)),
            _ => self.in_body(Body::CONSTANT, |this| visit_mut::visit_impl_item_mut(this, item)),
        }
    }

    pub(super) fn trait_item(&mut self, item: &mut TraitItem) {
        match item {
            TraitItem::Fn(function) => self.function(&mut function.sig, function.default.as_mut()),
            _ => self.in_body(Body::CONSTANT, |this| visit_mut::visit_trait_item_mut(this, item)),
        }
    }

    fn function(&mut self, signature: &mut Signature, block: Option<&mut Block>) {
        let exit = self.exit(&signature.output);
        if let (Some(span), Exit::Panic) = (self.fallible_here, exit) {
            let message = format!(
                "`fallible` needs a function that returns a `Result` or an `Option`; change the \
                 return type of `{}`, or choose another policy",
                signature.ident
            );
            self.errors.push(Error::new(span, message));
        }
        self.in_scope(|this| {
            this.visit_signature_mut(signature);
            let returns = match &signature.output {
                ReturnType::Type(_, ty) => type_path(ty).map(last_span),
                ReturnType::Default => None,
            };
            let body = Body { constant: signature.constness.is_some(), exit, returns };
            this.in_body(body, |this| {
                block.into_iter().for_each(|block| this.visit_block_mut(block))
            });
        });
    }

    fn exit(&self, output: &ReturnType) -> Exit {
        let ReturnType::Type(_, ty) = output else { return Exit::Panic };
        let name = type_path(ty).map(last_name).unwrap_or_default();
        // Unless `fallible` is asked for right here, a `HitResult` is more likely a struct.
        let is =
            |word: &str| name == word || (self.fallible_here.is_some() && name.ends_with(word));
        if is("Result") || self.context.survey.knows(Fact::ResultAlias, &name) {
            Exit::Result
        } else if is("Option") {
            Exit::Option
        } else {
            Exit::Panic
        }
    }

    fn module(&mut self, module: &mut ItemMod) {
        let Some((_, items)) = &mut module.content else { return };
        let (options, scope) =
            (self.context.options.clone(), self.context.scope.module(items.iter()));
        self.context.options.enter_module(|name| scope::declares(items, name));
        let (scope, impls) = (replace(&mut self.context.scope, scope), take(&mut self.impls));
        items.iter_mut().for_each(|item| self.visit_item_mut(item));
        let inner = replace(&mut self.context.scope, scope);
        self.context.scope.keep_macros(&inner);
        (self.context.options, self.impls) = (options, impls);
    }
}

/// The error, under the `#[cfg]`s of the item, and what is `kept` of the item to avoid more errors.
fn refused(kept: Option<&impl ToTokens>, attrs: &[Attribute], error: Error) -> Item {
    let (cfgs, error) = (conditions(attrs), compile_error(&error));
    Item::Verbatim(quote!(#(#cfgs)* #error #kept))
}
