//! Finds what an item declares. Functions and constants are taken out of it, to be inferred when needed.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem::replace;

use fixgen_definitions::Format;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{
    Attribute, Error, Fields, ImplItem, Item, ItemImpl, Result, Type, UseTree, Visibility,
    parse_quote,
};

use super::functions::{Definition, Syntax};
use super::lowering::Slots;
use super::state::Inference;
use super::text::text_of;
use super::types::Ty;
use crate::auto::arguments::Arguments;
use crate::auto::constant::Constant;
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

/// What tells an annotated item from the others of its crate.
pub fn item_key(item: &Item) -> String {
    match item {
        Item::Const(item) => item.ident.to_string(),
        Item::Enum(item) => item.ident.to_string(),
        Item::Fn(item) => item.sig.ident.to_string(),
        Item::Mod(item) => format!("mod {}", item.ident),
        Item::Static(item) => item.ident.to_string(),
        Item::Struct(item) => item.ident.to_string(),
        Item::Trait(item) => item.ident.to_string(),
        Item::Type(item) => item.ident.to_string(),
        Item::Impl(item) => {
            let first = item.items.iter().find_map(|member| match member {
                ImplItem::Const(member) => Some(&member.ident),
                ImplItem::Fn(member) => Some(&member.sig.ident),
                _ => None,
            });
            joined(&impl_name(item), &first.map(ToString::to_string).unwrap_or_default())
        }
        _ => String::new(),
    }
}

fn impl_name(item: &ItemImpl) -> String {
    let name = match &*item.self_ty {
        Type::Path(ty) => last_name(&ty.path),
        other => text_of(other),
    };
    match item.trait_.as_ref().and_then(|(path, _)| path.segments.last()) {
        Some(name_of_trait) => format!("<{name} as {}>", text_of(name_of_trait)),
        None => name,
    }
}

/// What other items may know of one: its source without bodies, private parts and most attributes.
pub fn declaration(item: &Item) -> String {
    fn strip(item: &mut Item, is_outermost: bool) -> bool {
        let keep = |attrs: &mut Vec<Attribute>| {
            attrs.retain(|attr| crate::attributes::is_fixed(&attr.meta))
        };
        item.attrs().map(keep);
        let is_public =
            |visibility: &Visibility| is_outermost || !matches!(visibility, Visibility::Inherited);
        match item {
            Item::Fn(item) => {
                item.block.stmts.clear();
                is_public(&item.vis)
            }
            Item::Const(syn::ItemConst { expr, vis, .. })
            | Item::Static(syn::ItemStatic { expr, vis, .. }) => {
                **expr = parse_quote!(_);
                is_public(vis)
            }
            Item::Struct(item) => {
                item.fields.iter_mut().for_each(|field| keep(&mut field.attrs));
                true
            }
            Item::Enum(item) => {
                item.variants.iter_mut().for_each(|variant| keep(&mut variant.attrs));
                true
            }
            Item::Impl(item) => {
                item.items.retain_mut(|member| {
                    member.attrs().map(keep);
                    match member {
                        ImplItem::Fn(member) => member.block.stmts.clear(),
                        ImplItem::Const(member) => member.expr = parse_quote!(_),
                        _ => return matches!(member, ImplItem::Type(_)),
                    }
                    true
                });
                true
            }
            Item::Mod(module) => {
                module
                    .content
                    .iter_mut()
                    .for_each(|(_, items)| items.retain_mut(|item| strip(item, false)));
                is_public(&module.vis)
            }
            other => matches!(other, Item::Type(_)),
        }
    }
    let mut item = item.clone();
    if strip(&mut item, true) { item.to_token_stream().to_string() } else { String::new() }
}

/// For each name, the items that declare it and the modules that do. An `impl` goes with its type.
fn keys_by_name(declarations: &BTreeMap<String, String>) -> HashMap<String, [Vec<String>; 2]> {
    let mut index: HashMap<String, [Vec<String>; 2]> = HashMap::new();
    for (key, source) in declarations {
        let is_module = key.starts_with("mod ");
        let mut words = key.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let name = words.find(|word| {
            !matches!(*word, "" | "f32" | "f64" | "as" | "Mul" | "Add" | "Sub" | "Div")
        });
        for name in if is_module { importable(source).collect() } else { Vec::from_iter(name) } {
            index.entry(name.into()).or_default()[usize::from(is_module)].push(key.clone());
        }
    }
    index
}

/// The names that a module's [`declaration`] has outside its `impl`s, its own among them.
fn importable(source: &str) -> impl Iterator<Item = &str> {
    // How deep the braces are inside an `impl`.
    let mut depth = None::<usize>;
    source.split(' ').zip(source.split(' ').skip(1)).filter_map(move |(word, next)| {
        match (word, depth) {
            ("}" | ";", None) if next == "impl" => depth = Some(0),
            ("{", Some(outer)) => depth = Some(outer + 1),
            ("}", Some(1)) => depth = (next == "impl").then_some(0),
            ("}", Some(inner)) => depth = Some(inner.saturating_sub(1)),
            ("fn" | "struct" | "enum" | "const" | "static" | "type" | "mod", None) => {
                return Some(next);
            }
            _ => {}
        }
        None
    })
}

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

    /// The other items that declare a name which `item` has, or which those have in turn.
    fn borrow(&mut self, item: &Item) -> Result<Vec<Item>> {
        if self.tuning.declarations.is_empty() {
            return Ok(Vec::new());
        }
        let index =
            self.tuning.keys_by_name.get_or_init(|| keys_by_name(&self.tuning.declarations));
        let mut names = words(item.to_token_stream());
        let declares_type = |pair: &&[String]| matches!(pair[0].as_str(), "struct" | "enum");
        let own_types: BTreeSet<String> =
            names.windows(2).filter(declares_type).map(|pair| pair[1].clone()).collect();
        let (own_key, mut seen, mut borrowed) = (item_key(item), BTreeSet::new(), BTreeMap::new());
        while let Some(name) = names.pop() {
            let Some([of_items, of_modules]) =
                index.get(&name).filter(|_| seen.insert(name.clone()))
            else {
                continue;
            };
            // A type of its own hides those of other modules.
            for key in
                of_items.iter().chain(if own_types.contains(&name) { &[][..] } else { of_modules })
            {
                if *key == own_key || borrowed.contains_key(key) {
                    continue;
                }
                let message = format!(
                    "the declaration of `{key}` in the tuner's file is broken; run `fixgen tune` again"
                );
                let other: Item = syn::parse_str(&self.tuning.declarations[key])
                    .map_err(|_| Error::new(Span::call_site(), message))?;
                names.extend(
                    words(other.to_token_stream())
                        .into_iter()
                        .filter(|word| word.starts_with(char::is_uppercase)),
                );
                borrowed.insert(key.clone(), other);
            }
        }
        self.declarations.borrowed.extend(borrowed.keys().cloned());
        Ok(borrowed.into_values().collect())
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
