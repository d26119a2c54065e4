//! What an annotated item declares, in any of its modules, that bears on the rewriting.
//!
//! It goes by bare names. Where two modules use one name for different things, nothing is known.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{
    Expr, GenericArgument, Ident, ImplItemConst, Item, ItemConst, ItemEnum, ItemMacro, ItemStatic,
    ItemStruct, ItemType, ItemUnion, ItemUse, Member, PathArguments, Signature, Type, TypeArray,
    TypeGroup, TypeParen, TypePtr, TypeReference, TypeSlice, UseRename, UseTree,
};

use crate::attributes::may_skip;
use crate::syntax::{Attributed, last_name, type_path};
use crate::vocabulary::{self, INTEGERS};

macro_rules! facts {
    ($($(#[$doc:meta])* $fact:ident,)*) => {
        /// What is known about a name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Fact { $($(#[$doc])* $fact,)* }

        impl Fact {
            pub const ALL: &[Self] = &[$(Self::$fact),*];
        }
    };
}

facts! {
    /// `type Real = f32;`
    FloatAlias,
    /// `type Parsed<T> = Result<T, Error>;`
    ResultAlias,
    /// Any type but an alias of a float.
    OtherType,
    /// `const LIMIT: f32`
    FloatConstant,
    /// `LIMIT=` or `Owner::LIMIT=`, and the value that such a constant was written with.
    Value,
    /// `static mut LEVEL: f32`
    FloatStatic,
    /// `Body.mass`, in a struct where it is a float.
    FloatField,
    /// The same where it is not, which matters if two structs share a name.
    OtherField,
    /// A macro whose output has `impl`s.
    MacroOfImpls,
    /// A struct that holds floats and nothing else.
    AllFloats,
    /// A struct that holds floats beside something else.
    SomeFloats,
    /// `type Word = u32;`
    IntegerAlias,
    /// A `fn from_f32`, or another that is named like a conversion from real floats.
    Conversion,
    /// An alias, a `Struct.field` or a `CONSTANT=` that is written with `f32`: see `width`.
    Single,
    /// The same with `f64`.
    Double,
    /// The same with neither.
    NoWidth,
    /// A word among the arguments of the macro being expanded, which its twin for `f64` lacks.
    Outranked,
    /// A trait or a function that ported code has from a crate that stays in floats.
    Foreign,
    /// A name that the argument `omit(…)` of ported code gives.
    Omitted,
    /// A function that is about the bits of a float, in ported code.
    Bits,
}

/// What the memory of a type holds, or of the type that it points to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Nothing,
    Floats,
    /// Integers.
    Bits,
    /// Floats, and something else.
    Mixed,
    Unknown,
}

impl Content {
    pub fn beside(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            _ if self == other => self,
            (Self::Bits, Self::Unknown) | (Self::Unknown, Self::Bits) => Self::Unknown,
            _ => Self::Mixed,
        }
    }
}

/// The names of which each fact holds.
#[derive(Clone, Default)]
pub struct Survey(BTreeMap<Fact, BTreeSet<String>>);

impl Survey {
    pub fn knows(&self, fact: Fact, name: &str) -> bool {
        self.0.get(&fact).is_some_and(|names| names.contains(name))
    }

    /// What follows `prefix` in each name of which `fact` holds.
    pub fn after<'a>(&'a self, fact: Fact, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        let from_prefix =
            self.0.get(&fact).into_iter().flat_map(|names| names.range(prefix.to_string()..));
        from_prefix.map_while(move |name| name.strip_prefix(prefix))
    }

    pub fn note(&mut self, fact: Fact, name: impl Display) {
        self.0.entry(fact).or_default().insert(name.to_string());
    }

    pub fn is_float_alias(&self, name: &str) -> bool {
        self.knows(Fact::FloatAlias, name) && !self.knows(Fact::OtherType, name)
    }

    pub fn is_float_field(&self, owner: &str, field: &Ident) -> bool {
        let name = format!("{owner}.{field}");
        self.knows(Fact::FloatField, &name) && !self.knows(Fact::OtherField, &name)
    }

    /// Whether the struct `owner` has this field itself, and not through `Deref`.
    pub fn has_field(&self, owner: &str, field: &Member) -> bool {
        let name = format!("{owner}.{}", field.to_token_stream());
        self.knows(Fact::FloatField, &name) || self.knows(Fact::OtherField, &name)
    }

    pub fn content(&self, ty: &Type) -> Content {
        let path = match ty {
            Type::Array(TypeArray { elem, .. })
            | Type::Group(TypeGroup { elem, .. })
            | Type::Paren(TypeParen { elem, .. })
            | Type::Ptr(TypePtr { elem, .. })
            | Type::Reference(TypeReference { elem, .. })
            | Type::Slice(TypeSlice { elem, .. }) => return self.content(elem),
            Type::Tuple(tuple) => return self.contents(&tuple.elems),
            Type::Path(path) => &path.path,
            _ => return Content::Unknown,
        };
        let name = last_name(path);
        let arguments = path.segments.last().into_iter().flat_map(|last| match &last.arguments {
            PathArguments::AngleBracketed(generics) => generics.args.iter().collect(),
            _ => Vec::new(),
        });
        let inner = self.contents(arguments.filter_map(|argument| match argument {
            GenericArgument::Type(ty) => Some(ty),
            _ => None,
        }));
        match name.as_str() {
            "ManuallyDrop" | "MaybeUninit" | "NonNull" => inner,
            "PhantomData" => Content::Nothing,
            name if self.knows(Fact::SomeFloats, name) => Content::Mixed,
            name if self.is_float(ty) || self.knows(Fact::AllFloats, name) => Content::Floats,
            name if INTEGERS.contains(&name) || self.knows(Fact::IntegerAlias, name) => {
                Content::Bits
            }
            _ => inner.beside(Content::Unknown),
        }
    }

    fn contents<'a>(&self, types: impl IntoIterator<Item = &'a Type>) -> Content {
        types.into_iter().map(|ty| self.content(ty)).fold(Content::Nothing, Content::beside)
    }

    fn note_content(&mut self, content: Content, name: &Ident) {
        match content {
            Content::Floats => self.note(Fact::AllFloats, name),
            Content::Mixed => self.note(Fact::SomeFloats, name),
            _ => {}
        }
    }

    /// The facts that a macro's output needs. The others are many, and only save time.
    pub fn essentials(&self) -> impl Iterator<Item = (Fact, &String)> {
        let all =
            self.0.iter().flat_map(|(&fact, names)| names.iter().map(move |name| (fact, name)));
        all.filter(|&(fact, name)| match fact {
            Fact::FloatField | Fact::OtherField | Fact::AllFloats | Fact::SomeFloats => false,
            Fact::OtherType => {
                self.knows(Fact::FloatAlias, name) || name == vocabulary::PARSE_ERROR
            }
            Fact::Single | Fact::Double | Fact::NoWidth => self.knows(Fact::FloatAlias, name),
            _ => true,
        })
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

    pub fn is_float(&self, ty: &Type) -> bool {
        let name = type_path(ty).map(last_name);
        name.is_some_and(|name| vocabulary::is_float(&name) || self.is_float_alias(&name))
    }
}

impl VisitMut for Survey {
    fn visit_item_mut(&mut self, item: &mut Item) {
        let is_skipped = item.attrs().is_some_and(|attrs| may_skip(attrs));
        match item {
            Item::Struct(ItemStruct { ident, .. })
            | Item::Enum(ItemEnum { ident, .. })
            | Item::Union(ItemUnion { ident, .. }) => self.note(Fact::OtherType, ident),
            Item::Type(alias) if is_skipped => self.note(Fact::OtherType, &alias.ident),
            // `use f32 as Real;` is an alias in all but its spelling.
            Item::Use(ItemUse {
                attrs,
                vis,
                tree: UseTree::Rename(UseRename { ident, rename, .. }),
                ..
            }) if !is_skipped && vocabulary::is_float(&ident.to_string()) => {
                let alias =
                    quote!(#(#attrs)* #[allow(non_camel_case_types)] #vis type #rename = #ident;);
                if let Ok(alias) = syn::parse2(alias) {
                    *item = alias;
                }
            }
            _ => {}
        }
        if !is_skipped {
            visit_mut::visit_item_mut(self, item);
        }
    }

    fn visit_item_struct_mut(&mut self, owner: &mut ItemStruct) {
        let converted = owner.fields.iter().map(|field| match may_skip(&field.attrs) {
            true => Content::Bits,
            false => self.content(&field.ty),
        });
        self.note_content(converted.fold(Content::Nothing, Content::beside), &owner.ident);
        for (field, member) in owner.fields.iter().zip(owner.fields.members()) {
            let is_float = self.is_float(&field.ty) && !may_skip(&field.attrs);
            let fact = if is_float { Fact::FloatField } else { Fact::OtherField };
            let name = format!("{}.{}", owner.ident, member.to_token_stream());
            if may_skip(&field.attrs) {
                self.note(Fact::NoWidth, &name);
            }
            self.note_width(&name, &field.ty);
            self.note(fact, name);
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
        self.note_width(&alias.ident, &alias.ty);
        if self.is_float(&alias.ty) {
            return self.note(Fact::FloatAlias, &alias.ident);
        }
        self.note(Fact::OtherType, &alias.ident);
        self.note_content(self.content(&alias.ty), &alias.ident);
        if type_path(&alias.ty).is_some_and(|path| INTEGERS.contains(&last_name(path).as_str())) {
            self.note(Fact::IntegerAlias, &alias.ident);
        }
        if type_path(&alias.ty).is_some_and(|path| last_name(path) == "Result") {
            self.note(Fact::ResultAlias, &alias.ident);
        }
    }

    fn visit_item_const_mut(&mut self, constant: &mut ItemConst) {
        self.note_width(format_args!("{}=", constant.ident), &constant.ty);
        if self.is_float(&constant.ty) {
            self.note(Fact::FloatConstant, &constant.ident);
        }
    }

    fn visit_item_static_mut(&mut self, variable: &mut ItemStatic) {
        if self.is_float(&variable.ty) {
            self.note(Fact::FloatStatic, &variable.ident);
        }
    }

    fn visit_impl_item_const_mut(&mut self, constant: &mut ImplItemConst) {
        if self.is_float(&constant.ty) {
            self.note(Fact::FloatConstant, &constant.ident);
        }
    }

    fn visit_signature_mut(&mut self, signature: &mut Signature) {
        if vocabulary::takes_real_floats(&signature.ident.to_string()) {
            self.note(Fact::Conversion, &signature.ident);
        }
    }

    /// Items inside expressions are rare, and walking those is most of the work.
    fn visit_expr_mut(&mut self, _: &mut Expr) {}
}
