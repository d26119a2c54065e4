//! Finds the items under `#[fixed(auto)]` in a package's files.

use std::fs;
use std::path::{Path, PathBuf};

use fixgen_rewriter::auto::is_auto;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, ImplItem, Item};
use walkdir::{DirEntry, WalkDir};

/// An item without its attribute.
pub struct Annotated {
    pub file: PathBuf,
    pub arguments: TokenStream,
    pub item: Item,
}

/// The annotated items, in the order of their files' names. A file that does not parse is left to rustc.
pub fn scan(package: &Path) -> Vec<Annotated> {
    let is_of_package = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_apart =
            ["Cargo.toml", "CACHEDIR.TAG"].iter().any(|mark| entry.path().join(mark).exists());
        entry.depth() == 0 || !(is_hidden || is_apart)
    };
    let mut finder = Finder { file: PathBuf::new(), found: Vec::new() };
    for entry in WalkDir::new(package)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_of_package)
        .flatten()
    {
        let is_rust = entry.path().extension().is_some_and(|extension| extension == "rs");
        let text = is_rust
            .then(|| fs::read_to_string(entry.path()).ok())
            .flatten()
            .filter(|text| text.contains("auto"));
        if let Some(mut file) = text.and_then(|text| syn::parse_file(&text).ok()) {
            finder.file = entry.into_path();
            finder.visit_file_mut(&mut file);
        }
    }
    finder.found
}

struct Finder {
    file: PathBuf,
    found: Vec<Annotated>,
}

/// The arguments of a `fixed(auto, …)` among `tokens`, behind `cfg_attr` too.
fn auto_arguments(tokens: TokenStream) -> Option<TokenStream> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    tokens.windows(2).find_map(|pair| match pair {
        [TokenTree::Ident(name), TokenTree::Group(list)] if name == "fixed" => {
            Some(list.stream()).filter(|list| is_auto(list.clone()))
        }
        [TokenTree::Ident(name), TokenTree::Group(list)] if name == "cfg_attr" => {
            auto_arguments(list.stream())
        }
        _ => None,
    })
}

/// Removes the attribute, and gives its arguments.
fn take_arguments(attrs: &mut Vec<Attribute>) -> Option<TokenStream> {
    let (index, arguments) = attrs
        .iter()
        .enumerate()
        .find_map(|(index, attr)| Some((index, auto_arguments(attr.meta.to_token_stream())?)))?;
    attrs.remove(index);
    Some(arguments)
}

impl Finder {
    /// Tells whether `item` is annotated.
    fn take(&mut self, item: &mut Item) -> bool {
        let attrs = match item {
            Item::Const(item) => &mut item.attrs,
            Item::Enum(item) => &mut item.attrs,
            Item::Fn(item) => &mut item.attrs,
            Item::Impl(item) => &mut item.attrs,
            Item::Mod(item) => &mut item.attrs,
            Item::Static(item) => &mut item.attrs,
            Item::Struct(item) => &mut item.attrs,
            Item::Trait(item) => &mut item.attrs,
            Item::Type(item) => &mut item.attrs,
            _ => return false,
        };
        let Some(arguments) = take_arguments(attrs) else { return false };
        self.found.push(Annotated { file: self.file.clone(), arguments, item: item.clone() });
        true
    }
}

impl VisitMut for Finder {
    fn visit_item_mut(&mut self, item: &mut Item) {
        if !self.take(item) {
            visit_mut::visit_item_mut(self, item);
        }
    }

    fn visit_impl_item_mut(&mut self, member: &mut ImplItem) {
        if !syn::parse2(member.to_token_stream()).is_ok_and(|mut item| self.take(&mut item)) {
            visit_mut::visit_impl_item_mut(self, member);
        }
    }
}
