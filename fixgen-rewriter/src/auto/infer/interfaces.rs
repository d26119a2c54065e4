//! What one annotated item knows of another, by way of the file.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use proc_macro2::Span;
use quote::ToTokens;
use syn::{Attribute, Error, ImplItem, Item, ItemImpl, Result, Type, Visibility, parse_quote};

use super::declarations::joined;
use super::state::Inference;
use super::text::text_of;
use crate::syntax::{Attributed, last_name, words};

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

pub fn impl_name(item: &ItemImpl) -> String {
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
    /// The other items that declare a name which `item` has, or which those have in turn.
    pub fn borrow(&mut self, item: &Item) -> Result<Vec<Item>> {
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
}
