//! Items: what kind of body each has, and those that are refused.

use std::collections::BTreeMap;
use std::mem::{replace, take};
use std::rc::Rc;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::token::Brace;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, Block, Error, Expr, ExprArray, ExprBlock, ExprTuple, ImplItem, Item, ItemConst,
    ItemEnum, ItemMod, ItemStatic, ItemStruct, Signature, Stmt, TraitItem, TraitItemConst, Type,
};

use super::state::{Owner, Rewriter};
use crate::attributes::{check_unconverted, is_conditional, mark_if_renamed, split_conditional};
use crate::context::Body;
use crate::guess::{Declarations, Guess};
use crate::names::declares;
use crate::survey::Content;
use crate::syntax::{Attributed, allow, compile_error, conditions, hidden};

impl Rewriter {
    pub fn outermost_item(&mut self, mut item: Item) -> TokenStream {
        if let Some(Err(error)) = item.attrs().map(|attrs| check_unconverted(attrs)) {
            self.errors.push(error);
        }
        Rc::make_mut(&mut self.context.survey).visit_item_mut(&mut item);
        Rc::make_mut(&mut self.context.survey).note_values(&mut item);
        self.visit_item_mut(&mut item);
        // `fixgen port` leaves an item alone if it would come out as it went in.
        if matches!(item, Item::Fn(_) | Item::Impl(_) | Item::Mod(_) | Item::Trait(_))
            && !self.context.is_ported
        {
            // It fires on `if x < 0.0 {} else if x > 0.0 {}` only now that the type is `Ord`.
            allow(&mut item, &quote!(clippy::comparison_chain));
        }
        if self.has_dropped_code {
            allow(&mut item, &quote!(dead_code, unused_imports));
        }
        item.into_token_stream()
    }

    /// Half-typed code is rustc's to report. Its types are still replaced, so that no error follows.
    pub fn unparsed_item(&mut self, arguments: TokenStream, mut item: TokenStream) -> TokenStream {
        self.under(vec![arguments], &mut item, |this, item| {
            if this.context.options.skip { take(item) } else { this.fragments(take(item)) }
        })
    }

    pub(super) fn statements(&mut self, statements: &mut Vec<Stmt>) {
        statements.iter_mut().for_each(brace_if_conditional);
        split_conditional(statements);
        self.drop_twins_in_block(statements);
        let items = statements.iter().filter_map(|statement| match statement {
            Stmt::Item(item) => Some(item),
            _ => None,
        });
        let has_items = items.clone().next().is_some();
        if has_items {
            self.context.scope.declare_items(items.clone());
            self.declare_constants(items);
        }
        let mut visit = |this: &mut Self| {
            statements.iter_mut().for_each(|statement| this.visit_stmt_mut(statement))
        };
        // An item may give a name another meaning.
        if has_items { self.afresh(visit) } else { visit(self) }
    }

    /// Runs `visit` on code in which the names that were used so far may mean something else.
    pub(super) fn afresh(&mut self, visit: impl FnOnce(&mut Self)) {
        self.with(|this| &mut this.named_uses, BTreeMap::new(), visit);
    }

    pub(super) fn item(&mut self, item: &mut Item) {
        mark_if_renamed(item);
        self.omit_named(item);
        if let Item::Struct(ItemStruct { attrs, ident, generics, .. })
        | Item::Enum(ItemEnum { attrs, ident, generics, .. }) = item
            && !self.context.options.skip
        {
            self.serde_conversions(attrs, ident, generics);
        }
        if let Item::Use(import) = item
            && self.context.is_ported
            && !self.context.options.skip
            && let Some(items) = self.imported_values(import)
        {
            *item = Item::Verbatim(items);
            return;
        }
        match item {
            Item::Union(union) if !self.context.options.skip => {
                let (checked, by_compiler) =
                    (self.check_union(union), self.union_of_aliases(union));
                self.visit_item_union_mut(union);
                *item = match checked {
                    Ok(()) => Item::Verbatim(quote!(#union #by_compiler)),
                    Err(error) => refused(Some(&*union), &union.attrs, error),
                };
            }
            Item::Fn(method) if self.has_foreign_signature(&method.sig) => {
                self.behind_foreign_signature(&mut method.sig, &mut method.block)
            }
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
            Item::Mod(module)
                if module.content.is_none()
                    && !self.context.options.skip
                    && !self.context.is_ported =>
            {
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
                self.in_body(self.initializer, |this| {
                    if let Item::Const(ItemConst { expr, ty, .. })
                    | Item::Static(ItemStatic { expr, ty, .. }) = item
                    {
                        this.initial_value(expr, ty);
                    }
                    this.in_scope(|this| visit_mut::visit_item_mut(this, item));
                })
            }
            Item::Trait(definition) => {
                split_conditional(&mut definition.items);
                let owner = Owner::Trait(definition.ident.to_string());
                self.in_impl(owner, Guess::Unknown, true, |this| {
                    this.visit_item_trait_mut(definition)
                });
            }
            _ => self.in_impl(Owner::Unseen, Guess::Unknown, false, |this| {
                visit_mut::visit_item_mut(this, item)
            }),
        }
    }

    /// Runs `visit` on an item that gives `Self` a meaning.
    pub(super) fn in_impl(
        &mut self,
        owner: Owner,
        self_type: Guess,
        is_generic: bool,
        visit: impl FnOnce(&mut Self),
    ) {
        let mut declarations = Declarations::NONE;
        (declarations.self_type, declarations.is_generic) = (self_type, is_generic);
        self.with(
            |this| &mut this.declarations,
            declarations,
            |this| this.with(|this| &mut this.owner, owner, |this| this.in_scope(visit)),
        );
    }

    fn initial_value(&mut self, value: &mut Expr, ty: &Type) {
        if self.context.body.constant && !self.context.options.skip {
            self.guard_against_vanishing(value);
            if self.context.survey.content(ty) == Content::Floats {
                self.names_of_numbers(value);
            }
        }
    }

    /// Rewrites the bare names in a `table` of floats, whose type says that they are numbers.
    fn names_of_numbers(&mut self, table: &mut Expr) {
        let entries = match table {
            Expr::Array(ExprArray { elems, attrs, .. })
            | Expr::Tuple(ExprTuple { elems, attrs, .. })
                if attrs.is_empty() =>
            {
                elems
            }
            _ => return,
        };
        for entry in entries {
            if matches!(entry, Expr::Path(path) if path.attrs.is_empty())
                && self.has_names(entry, 1)
            {
                *entry = Expr::Verbatim(self.number_operand(entry));
            } else {
                self.names_of_numbers(entry);
            }
        }
    }

    pub(super) fn impl_item(&mut self, item: &mut ImplItem) {
        mark_if_renamed(item);
        match item {
            ImplItem::Fn(method) if self.has_foreign_signature(&method.sig) => {
                self.behind_foreign_signature(&mut method.sig, &mut method.block)
            }
            ImplItem::Fn(function) => self.function(&mut function.sig, Some(&mut function.block)),
            _ => self.in_body(Body::CONSTANT, |this| {
                if let ImplItem::Const(constant) = item {
                    this.initial_value(&mut constant.expr, &constant.ty);
                }
                visit_mut::visit_impl_item_mut(this, item);
            }),
        }
    }

    pub(super) fn trait_item(&mut self, item: &mut TraitItem) {
        mark_if_renamed(item);
        match item {
            TraitItem::Fn(function) => self.function(&mut function.sig, function.default.as_mut()),
            _ => self.in_body(Body::CONSTANT, |this| {
                if let TraitItem::Const(TraitItemConst { default: Some((_, value)), ty, .. }) = item
                {
                    this.initial_value(value, ty);
                }
                visit_mut::visit_trait_item_mut(this, item);
            }),
        }
    }

    pub(super) fn function(&mut self, signature: &mut Signature, block: Option<&mut Block>) {
        let body = self.function_body(signature);
        split_conditional(&mut signature.inputs);
        let is_generic =
            self.declarations.is_generic || signature.generics.type_params().next().is_some();
        let visit = |this: &mut Self| {
            this.visit_signature_mut(signature);
            this.in_body(body, |this| {
                block.into_iter().for_each(|block| this.visit_block_mut(block))
            });
        };
        self.with(
            |this| &mut this.declarations.is_generic,
            is_generic,
            |this| this.in_scope(visit),
        );
    }

    fn module(&mut self, module: &mut ItemMod) {
        let Some((_, items)) = &mut module.content else { return };
        split_conditional(items);
        self.drop_twins(items.iter_mut());
        let (options, scope) =
            (self.context.options.clone(), self.context.scope.module(items.iter()));
        self.context.options.enter_module(|name| declares(items, name));
        let (scope, impls) = (replace(&mut self.context.scope, scope), take(&mut self.impls));
        self.declare_constants(items.iter());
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

/// An expression takes a `#[cfg]` only if it is a block, so one with a conditional `#[fixed]` becomes that.
fn brace_if_conditional(statement: &mut Stmt) {
    if let Stmt::Expr(..) = statement
        && let Some(attrs) = statement.attrs().filter(|attrs| attrs.iter().any(is_conditional))
    {
        let attrs = take(attrs);
        let block = Block {
            brace_token: Brace(hidden(attrs[0].pound_token.span)),
            stmts: vec![statement.clone()],
        };
        *statement = Stmt::Expr(Expr::Block(ExprBlock { attrs, label: None, block }), None);
    }
}
