//! What an annotated item declares, in any of its modules, that bears on the rewriting.

use std::collections::BTreeMap;
use std::fmt::Display;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, Expr, Ident, ImplItemConst, Item, ItemConst, ItemEnum, ItemFn, ItemMacro,
    ItemStruct, ItemType, ItemUse, Meta, Signature, Type, UseRename, UseTree,
};

use crate::syntax::{Attributed, last_name, type_path};
use crate::vocabulary;

/// What is known about a name.
#[derive(Clone, Copy)]
pub enum Fact {
    /// `type Real = f32;`
    FloatAlias,
    /// `type Parsed<T> = Result<T, Error>;`
    ResultAlias,
    /// `const LIMIT: f32`
    FloatConstant,
    /// `Body.mass`, in a struct where it is a float.
    FloatField,
    /// The same where it is not, which matters if two structs share a name.
    OtherField,
    /// A macro whose output has `impl`s.
    MacroOfImpls,
    /// A free function that shares its name with one of `libm`, or any `fn from_f32`.
    Function,
    /// A struct or an enum that shares its name with `ParseFloatError`.
    Type,
}

/// For each name, a bit for each fact.
#[derive(Clone, Default)]
pub struct Survey(pub BTreeMap<String, u8>);

impl Survey {
    pub fn knows(&self, fact: Fact, name: &str) -> bool {
        self.0.get(name).is_some_and(|facts| facts & 1 << fact as u8 != 0)
    }

    pub fn is_float_field(&self, owner: &str, field: &Ident) -> bool {
        let name = format!("{owner}.{field}");
        self.knows(Fact::FloatField, &name) && !self.knows(Fact::OtherField, &name)
    }

    /// The facts that a macro's output needs. Those about fields are many, and only save time.
    pub fn essentials(&self) -> impl Iterator<Item = (&String, &u8)> {
        self.0.iter().filter(|(name, _)| !name.contains('.'))
    }

    fn has_impls(&self, tokens: TokenStream) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Ident(name) => {
                name == "impl" || self.knows(Fact::MacroOfImpls, &name.to_string())
            }
            TokenTree::Group(group) => self.has_impls(group.stream()),
            _ => false,
        })
    }

    fn note(&mut self, fact: Fact, name: impl Display) {
        *self.0.entry(name.to_string()).or_default() |= 1 << fact as u8;
    }

    fn is_float(&self, ty: &Type) -> bool {
        let name = type_path(ty).map(last_name);
        name.is_some_and(|name| vocabulary::is_float(&name) || self.knows(Fact::FloatAlias, &name))
    }
}

impl VisitMut for Survey {
    fn visit_item_mut(&mut self, item: &mut Item) {
        if item.attrs().is_some_and(|attrs| is_skipped(attrs)) {
            return;
        }
        // `use f32 as Real;` is an alias in all but its spelling.
        if let Item::Use(ItemUse {
            attrs,
            vis,
            tree: UseTree::Rename(UseRename { ident, rename, .. }),
            ..
        }) = item
            && vocabulary::is_float(&ident.to_string())
            && let Ok(alias) = syn::parse2(
                quote!(#(#attrs)* #[allow(non_camel_case_types)] #vis type #rename = #ident;),
            )
        {
            *item = alias;
        }
        if let Item::Struct(ItemStruct { ident, .. }) | Item::Enum(ItemEnum { ident, .. }) = item
            && ident == vocabulary::PARSE_ERROR
        {
            self.note(Fact::Type, ident);
        }
        visit_mut::visit_item_mut(self, item);
    }

    fn visit_item_struct_mut(&mut self, owner: &mut ItemStruct) {
        for (name, field) in
            owner.fields.iter().filter_map(|field| Some((field.ident.as_ref()?, field)))
        {
            let fact = if self.is_float(&field.ty) && !is_skipped(&field.attrs) {
                Fact::FloatField
            } else {
                Fact::OtherField
            };
            self.note(fact, format_args!("{}.{name}", owner.ident));
        }
    }

    fn visit_item_macro_mut(&mut self, definition: &mut ItemMacro) {
        // Each call of a macro that opens a module has a namespace of its own.
        let opens_module =
            || definition.mac.tokens.to_string().split_whitespace().any(|word| word == "mod");
        if let Some(name) = &definition.ident
            && self.has_impls(definition.mac.tokens.clone())
            && !opens_module()
        {
            self.note(Fact::MacroOfImpls, name);
        }
    }

    fn visit_item_type_mut(&mut self, alias: &mut ItemType) {
        if self.is_float(&alias.ty) {
            self.note(Fact::FloatAlias, &alias.ident);
        } else if type_path(&alias.ty).is_some_and(|path| last_name(path) == "Result") {
            self.note(Fact::ResultAlias, &alias.ident);
        }
    }

    fn visit_item_const_mut(&mut self, constant: &mut ItemConst) {
        if self.is_float(&constant.ty) {
            self.note(Fact::FloatConstant, &constant.ident);
        }
    }

    fn visit_impl_item_const_mut(&mut self, constant: &mut ImplItemConst) {
        if self.is_float(&constant.ty) {
            self.note(Fact::FloatConstant, &constant.ident);
        }
    }

    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        if vocabulary::libm(&function.sig.ident.to_string()).is_some() {
            self.note(Fact::Function, &function.sig.ident);
        }
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_signature_mut(&mut self, signature: &mut Signature) {
        if vocabulary::takes_real_floats(&signature.ident.to_string()) {
            self.note(Fact::Function, &signature.ident);
        }
    }

    /// Items inside expressions are rare, and walking those is most of the work.
    fn visit_expr_mut(&mut self, _: &mut Expr) {}
}

fn is_skipped(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|attr| matches!(&attr.meta, Meta::List(list) if last_name(&list.path) == "fixed" && list.tokens.to_string().contains("skip")))
}
