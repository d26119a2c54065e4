//! Finds what an item declares. Functions and constants are taken out of it, to be inferred when needed.

use std::mem::replace;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Attribute, Error, Fields, ImplItem, Item, ItemImpl, Result, UseTree, Visibility};

use super::declarations::{Context, Data, Definition, Field, Owner, Syntax, joined};
use super::interfaces::{declaration, impl_name};
use super::state::Inference;
use super::types::{Slots, Ty};
use crate::auto::arguments::Arguments;
use crate::auto::graph::{Code, Pin, SlotId};
use crate::auto::template::Hole;
use crate::options::Policy;
use crate::syntax::{Attributed, allow, last_name, mentions_floats, words};

/// The derives that suit a `Shifted`. With any other, the fields stay a `Qm_n`.
const DERIVES: &[&str] = &[
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "Eq",
    "Hash",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "StateHash",
    "fixgen",
    "derive",
];
/// The traits whose floats are parameters, so that they can have any format.
const GENERIC_TRAITS: &[&str] = &[
    "Add",
    "AddAssign",
    "Div",
    "DivAssign",
    "From",
    "Iterator",
    "Mul",
    "MulAssign",
    "Neg",
    "Rem",
    "Sub",
    "SubAssign",
];

impl Inference<'_> {
    /// Declares what `item` does, and what other items do that it may use.
    pub fn declare_all(&mut self, item: &mut Item) -> Result<()> {
        let policy = self.arguments.policy.unwrap_or(Policy::Checked);
        let context = Context {
            module: String::new(),
            policy,
            format: None,
            is_test: false,
            is_borrowed: false,
            owner: None,
        };
        let mut borrowed = self.borrow(item)?;
        let mut items: Vec<_> = borrowed
            .iter_mut()
            .map(|item| (item, Context { is_borrowed: true, ..context.clone() }))
            .collect();
        items.insert(0, (item, context));
        let mut flat = Vec::new();
        while !items.is_empty() {
            let mut inner = Vec::new();
            for (item, context) in items {
                let Some(context) = self.enter(item, context)? else { continue };
                match item {
                    Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) => {
                        let context = Context {
                            module: joined(&context.module, &ident.to_string()),
                            ..context
                        };
                        inner.extend(items.iter_mut().map(|item| (item, context.clone())));
                    }
                    item => flat.push((item, context)),
                }
            }
            items = inner;
        }
        // Types may name each other and constants in any order, so their names and the constants come first.
        flat.iter_mut().for_each(|(item, context)| self.declare_name(item, context));
        flat.sort_by_key(|(item, _)| !matches!(item, Item::Const(_)));
        let mut next_data = 0..;
        flat.into_iter().try_for_each(|(item, context)| self.declare(item, context, &mut next_data))
    }

    /// Applies the attributes of `node` to its `context`, unless they leave it in floats.
    fn enter(
        &mut self,
        node: &mut (impl Attributed + ToTokens),
        mut context: Context,
    ) -> Result<Option<Context>> {
        let span = node.span();
        let Some(attrs) = node.attrs() else { return Ok(Some(context)) };
        let is_of_tests = |attr: &Attribute| {
            words(attr.meta.to_token_stream()).last().is_some_and(|word| word == "test")
        };
        context.is_test |= attrs.iter().any(is_of_tests);
        let arguments = Arguments::take(attrs)?;
        if let Some(conditional) = crate::attributes::take_conditional(attrs).next() {
            return Err(conditional);
        } else if arguments.range.is_some() {
            return Err(Error::new(span, "a range goes on a parameter, a field or a `let`"));
        } else if arguments.skip {
            self.declarations.unseen_words.extend(words(node.to_token_stream()));
            return Ok(None);
        }
        context.policy = arguments.policy.unwrap_or(context.policy);
        context.format = arguments.format.map(|format| (arguments.rest, format)).or(context.format);
        Ok(Some(context))
    }

    fn declare_name(&mut self, item: &mut Item, context: &Context) {
        let module = context.module.clone();
        match item {
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. }) => {
                self.declarations.data.push(Data {
                    name: ident.to_string(),
                    module,
                    fields: Vec::new(),
                    variants: Vec::new(),
                });
            }
            Item::Type(alias) if alias.generics.params.is_empty() => {
                self.declarations
                    .aliases
                    .entry(alias.ident.to_string())
                    .or_default()
                    .push((module, (*alias.ty).clone()));
            }
            Item::Use(import) => {
                self.import(&module, &import.tree, &[]);
                allow(item, &quote!(unused_imports));
            }
            Item::Macro(call) => {
                self.declarations.macros.extend(call.ident.as_ref().map(ToString::to_string))
            }
            _ => {}
        }
    }

    pub fn import(&mut self, module: &str, tree: &UseTree, prefix: &[String]) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(path) => return self.import(module, &path.tree, &with(&path.ident)),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(module, tree, prefix));
            }
            UseTree::Name(name) => (name.ident.to_string(), with(&name.ident)),
            UseTree::Rename(renamed) => (renamed.rename.to_string(), with(&renamed.ident)),
            UseTree::Glob(_) => {
                (format!("{}::*", prefix.last().map_or("", String::as_str)), prefix.to_vec())
            }
        };
        self.declarations.imports.insert((module.into(), name), path);
    }

    fn declare(
        &mut self,
        item: &mut Item,
        context: Context,
        next_data: &mut std::ops::RangeFrom<usize>,
    ) -> Result<()> {
        let span = item.span();
        match item {
            Item::Fn(_) | Item::Const(_) | Item::Static(_) => {
                let syntax = Syntax::of_item(replace(item, Item::Verbatim(TokenStream::new())));
                let path = context.module.clone();
                *item = Item::Verbatim(self.add_definition(syntax, &path, context));
            }
            Item::Struct(syn::ItemStruct { attrs, fields, ident, .. }) => {
                let data = next_data.next().unwrap_or_default();
                self.declare_data(data, ident.span(), attrs, [(String::new(), fields)], &context)?;
            }
            Item::Enum(syn::ItemEnum { attrs, variants, ident, .. }) => {
                let data = next_data.next().unwrap_or_default();
                let variants = variants
                    .iter_mut()
                    .map(|variant| (variant.ident.to_string(), &mut variant.fields));
                self.declare_data(data, ident.span(), attrs, variants, &context)?;
            }
            Item::Impl(item) => self.declare_impl(item, context)?,
            Item::Use(_) | Item::ExternCrate(_) | Item::ForeignMod(_) => {}
            _ if context.is_borrowed => {}
            other => {
                if !matches!(other, Item::Type(_)) {
                    self.declarations.unseen_words.extend(words(other.to_token_stream()));
                }
                // The uses of an alias are spelled out, and each has its own formats.
                allow(other, &quote!(dead_code));
                if mentions_floats(other.to_token_stream()) {
                    let attribute = self.format_attribute(&context, span);
                    *other = Item::Verbatim(quote!(#attribute #other));
                }
            }
        }
        Ok(())
    }

    pub fn open_section(&mut self, name: String, span: Span, context: &Context) -> usize {
        self.graph.section(
            name,
            span,
            if context.is_borrowed { Code::Elsewhere } else { Code::None },
        )
    }

    fn declare_data<'f>(
        &mut self,
        data: usize,
        span: Span,
        attrs: &[Attribute],
        variants: impl IntoIterator<Item = (String, &'f mut Fields)>,
        context: &Context,
    ) -> Result<()> {
        let name = joined(&context.module, &self.declarations.data[data].name);
        self.frame.section = self.open_section(name, span, context);
        let derived = attrs.iter().flat_map(|attr| {
            words(attr.meta.to_token_stream()).into_iter().skip_while(|word| word != "derive")
        });
        let needs_plain_format = derived.into_iter().any(|word| !DERIVES.contains(&word.as_str()));
        let pin = context
            .format
            .as_ref()
            .map(|(_, format)| Pin::Written(*format))
            .or(needs_plain_format.then_some(Pin::Wide));
        for (variant, fields) in variants {
            for (index, field) in fields.iter_mut().enumerate() {
                let name = field.ident.as_ref().map_or(index.to_string(), ToString::to_string);
                let is_public = !variant.is_empty() || !matches!(field.vis, Visibility::Inherited);
                let (ty, range) = self.lower_declared(
                    &mut field.attrs,
                    &mut field.ty,
                    &joined(&variant, &name),
                    context,
                )?;
                for slot in self.slots_in(&ty) {
                    let slot = &mut self.graph.slots[slot];
                    slot.is_exposed |= is_public || context.module.is_empty();
                    slot.pin = slot.pin.or(pin);
                }
                self.declarations.data[data].fields.push(Field {
                    variant: variant.clone(),
                    name,
                    ty,
                    is_public,
                    range,
                });
            }
            self.declarations.data[data].variants.push(variant);
        }
        Ok(())
    }

    fn declare_impl(&mut self, item: &mut ItemImpl, mut context: Context) -> Result<()> {
        let (name, span) = (impl_name(item), item.impl_token.span);
        let path = joined(&context.module, &name);
        let signatures = declaration(&Item::Impl(item.clone()));
        let has_floats = ["f32", "f64"].iter().any(|float| signatures.contains(float))
            || !self.declarations.aliases.is_empty();
        let shared = item.trait_.as_ref().filter(|_| has_floats).map(|(name_of_trait, _)| {
            let section = self.open_section(path.clone(), span, &context);
            let slot: SlotId = self.graph.slot(section, "f32", span);
            let written = context.format.as_ref().map(|(_, format)| Pin::Written(*format));
            let is_generic = GENERIC_TRAITS.contains(&last_name(name_of_trait).as_str());
            self.graph.slots[slot].is_exposed = true;
            self.graph.slots[slot].pin = written.or((!is_generic).then_some(Pin::Wide));
            Slots::Shared(slot)
        });
        let slots = shared.clone().unwrap_or(Slots::Wide);
        let ty = self.lower(&mut item.self_ty, &slots, &context);
        let mut associated = Vec::new();
        for member in &mut item.items {
            if let ImplItem::Type(member) = member {
                associated.push((member.ident.to_string(), member.ty.clone()));
                self.lower(&mut member.ty, &slots, &context);
            }
        }
        if let Some((name_of_trait, _)) = &mut item.trait_ {
            self.fill_floats(name_of_trait, &slots, &context);
        }
        let name = match self.peeled(&ty).0 {
            Ty::Data(data) => self.declarations.data[data].name.clone(),
            _ => name,
        };
        context.owner = Some(Owner {
            ty,
            name,
            shared: shared.or(item.trait_.as_ref().map(|_| Slots::Wide)),
            associated,
        });
        for member in &mut item.items {
            let Some(context) = self.enter(member, context.clone())? else { continue };
            if matches!(member, ImplItem::Fn(_) | ImplItem::Const(_)) {
                let syntax = Syntax::of_item(syn::parse2(member.to_token_stream())?);
                *member = ImplItem::Verbatim(self.add_definition(syntax, &path, context));
            }
        }
        Ok(())
    }

    /// Gives the hole that its code will fill.
    fn add_definition(&mut self, syntax: Syntax, path: &str, context: Context) -> TokenStream {
        let (name, hole) = (syntax.name().to_string(), self.template.holes.len());
        let tokens = self.hole(Hole::Code(TokenStream::new()), syntax.name().span());
        let definitions = &mut self.declarations.definitions;
        let namesakes = self.declarations.definitions_by_name.entry(name.clone()).or_default();
        // Two may have one path, under different `cfg`s.
        let key = joined(path, &name);
        let earlier = namesakes
            .iter()
            .filter(|&&other| definitions[other].key.split(" #").next() == Some(&key))
            .count();
        namesakes.push(definitions.len());
        let key = if earlier == 0 { key } else { format!("{key} #{}", earlier + 1) };
        definitions.push(Definition::new(syntax, key, context, hole));
        tokens
    }
}
