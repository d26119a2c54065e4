//! What an item declares.

use std::collections::HashMap;

use fixgen_definitions::Format;
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{Item, ItemConst, ItemFn, ItemStatic, Type, Visibility, parse_quote};

use super::types::{Slots, Ty};
use crate::auto::constant::Constant;
use crate::options::Policy;
use crate::syntax::last_name;

/// The attributes that mean the same on a copy.
const COPIED_ATTRIBUTES: &[&str] = &["allow", "cold", "doc", "inline", "must_use", "track_caller"];

/// What stands around a declaration.
#[derive(Clone)]
pub struct Context {
    /// The path of its module within the annotated item, which is empty for that item itself.
    pub module: String,
    pub policy: Policy,
    /// The arguments that give it one format, and that format.
    pub format: Option<(TokenStream, Format)>,
    pub is_test: bool,
    /// Whether it belongs to another item.
    pub is_borrowed: bool,
    /// The `impl` that it is in.
    pub owner: Option<Owner>,
}

#[derive(Clone)]
pub struct Owner {
    pub ty: Ty,
    pub name: String,
    /// For the `impl` of a trait, the slot of all the floats in its signatures.
    pub shared: Option<Slots>,
    pub associated: Vec<(String, Type)>,
}

/// A struct or an enum.
pub struct Data {
    pub name: String,
    pub module: String,
    pub fields: Vec<Field>,
    /// The names of its variants.
    pub variants: Vec<String>,
}

pub struct Field {
    /// Empty in a struct.
    pub variant: String,
    /// Its name or its number.
    pub name: String,
    pub ty: Ty,
    pub is_public: bool,
    /// The declared range of an integer.
    pub range: Option<[Constant; 2]>,
}

#[derive(Default)]
pub struct Declarations {
    pub definitions: Vec<Definition>,
    pub definitions_by_name: HashMap<String, Vec<usize>>,
    pub data: Vec<Data>,
    /// By name, with their modules.
    pub aliases: HashMap<String, Vec<(String, Type)>>,
    /// The path that each module imports under a name. Globs have the name `*`.
    pub imports: HashMap<(String, String), Vec<String>>,
    /// The names in code that is not inferred and has no definition, such as a macro's.
    pub unseen_words: Vec<String>,
    pub macros: Vec<String>,
    pub borrowed: Vec<String>,
}

pub fn joined(path: &str, name: &str) -> String {
    if path.is_empty() { name.into() } else { format!("{path}::{name}") }
}

#[derive(Clone)]
pub enum Syntax {
    Function(ItemFn),
    Const(ItemConst),
    Static(ItemStatic),
}

impl Syntax {
    pub fn of_item(item: Item) -> Self {
        match item {
            Item::Fn(item) => Self::Function(item),
            Item::Const(item) => Self::Const(item),
            Item::Static(item) => Self::Static(item),
            _ => Self::Const(parse_quote!(
                const _: () = compile_error!("`#[fixed(auto)]` cannot read this item");
            )),
        }
    }

    pub fn name(&self) -> &Ident {
        match self {
            Self::Function(item) => &item.sig.ident,
            Self::Const(item) => &item.ident,
            Self::Static(item) => &item.ident,
        }
    }

    fn is_private(&self) -> bool {
        let (Self::Function(ItemFn { vis, attrs, .. })
        | Self::Const(ItemConst { vis, attrs, .. })
        | Self::Static(ItemStatic { vis, attrs, .. })) = self;
        matches!(vis, Visibility::Inherited) && is_copyable(attrs)
    }
}

pub fn is_copyable(attrs: &[syn::Attribute]) -> bool {
    attrs.iter().all(|attr| COPIED_ATTRIBUTES.contains(&last_name(attr.path()).as_str()))
}

impl ToTokens for Syntax {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Function(item) => item.to_tokens(tokens),
            Self::Const(item) => item.to_tokens(tokens),
            Self::Static(item) => item.to_tokens(tokens),
        }
    }
}

pub struct Definition {
    /// As it was written.
    pub syntax: Syntax,
    /// The name of its section.
    pub key: String,
    pub context: Context,
    /// The index of the hole that takes its code, and that of its copies.
    pub hole: usize,
    /// Itself, once something needs it.
    pub original: Option<Instance>,
    pub is_defined: bool,
    /// How many copies it has, or uses that took its value.
    pub substitutes: usize,
}

impl Definition {
    pub fn new(syntax: Syntax, key: String, context: Context, hole: usize) -> Self {
        Self { syntax, key, context, hole, original: None, is_defined: false, substitutes: 0 }
    }

    /// Whether code outside the item may use it.
    pub fn is_exposed(&self) -> bool {
        let is_of_trait = self.context.owner.as_ref().is_some_and(|owner| owner.shared.is_some());
        self.context.module.is_empty()
            || self.context.is_borrowed
            || is_of_trait
            || !self.syntax.is_private()
    }
}

/// A definition or a copy of one, with slots for the floats of its signature.
#[derive(Clone)]
pub struct Instance {
    pub syntax: Syntax,
    pub section: usize,
    /// With the receiver, and with the declared range of each integer.
    pub inputs: Vec<(Ty, Option<[Constant; 2]>)>,
    /// For a constant, its type.
    pub output: Ty,
}

impl Instance {
    pub fn types(&self) -> Ty {
        Ty::Tuple(
            self.inputs.iter().map(|(ty, _)| ty.clone()).chain([self.output.clone()]).collect(),
        )
    }
}
