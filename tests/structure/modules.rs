//! Reads a crate into its modules, each with the paths by which it names other parts of the crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, ItemMod, UseTree};

/// The segments of a path. That of a module starts at the crate's root, and has no `crate`.
pub type Segments = Vec<String>;

/// A module, without its tests.
#[derive(Default)]
pub struct Module {
    /// The module whose file it is in: itself, unless it is written inline.
    pub file: Segments,
    /// The names of the items that it defines.
    defined: BTreeSet<String>,
    /// What each name of its `use` items stands for.
    imported: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    /// Every path in it, as written.
    paths: Vec<Segments>,
    /// All but its `use` and `mod` items. A module with none only passes on names.
    pub code: TokenStream,
}

/// The modules of a crate.
pub struct Crate(pub BTreeMap<Segments, Module>);

impl Crate {
    /// The crate in `folder`, which starts at the workspace's root.
    pub fn read(folder: &str) -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join("src");
        Self::parse(&|file| fs::read_to_string(source.join(file)).ok())
    }

    /// The crate whose files `read` gives, by their paths under `src`.
    pub fn parse(read: &dyn Fn(&str) -> Option<String>) -> Self {
        let mut modules = Self(BTreeMap::new());
        modules.add_file(&[], read);
        modules
    }

    fn add_file(&mut self, path: &[String], read: &dyn Fn(&str) -> Option<String>) {
        let names = match path.join("/") {
            root if root.is_empty() => ["lib.rs".into(), "main.rs".into()],
            stem => [format!("{stem}.rs"), format!("{stem}/mod.rs")],
        };
        let text = names.iter().find_map(|name| read(name));
        let file = syn::parse_file(&text.unwrap_or_else(|| panic!("none of {names:?} exists")));
        let file = file.unwrap_or_else(|error| panic!("in one of {names:?}: {error}"));
        self.add(path, path, file.items, read);
    }

    fn add(
        &mut self,
        path: &[String],
        file: &[String],
        items: Vec<Item>,
        read: &dyn Fn(&str) -> Option<String>,
    ) {
        let mut module = Module { file: file.into(), ..Module::default() };
        for item in items.into_iter().filter(|item| !is_for_tests(item)) {
            match item {
                Item::Use(item) => module.add_use(Vec::new(), &item.tree),
                Item::Mod(ItemMod { ident, content, .. }) => {
                    let child = [path, &[ident.to_string()]].concat();
                    match content {
                        Some((_, items)) => self.add(&child, file, items, read),
                        None => self.add_file(&child, read),
                    }
                }
                Item::ExternCrate(_) => {}
                item => {
                    module.defined.extend(name_of(&item));
                    item.to_tokens(&mut module.code);
                }
            }
        }
        find_paths(module.code.clone(), &[], &mut module.paths);
        self.0.insert(path.into(), module);
    }

    /// Each pair of files of which the first names something in the second.
    pub fn imports(&self) -> BTreeSet<(&Segments, &Segments)> {
        let pairs = self.0.iter().flat_map(|(from, module)| {
            let targets = module.paths.iter().filter_map(|path| self.resolve(from, path));
            targets.map(|target| (&module.file, &self.0[&target].file))
        });
        pairs.filter(|(from, to)| from != to).collect()
    }

    /// The module in which `path` ends, if it is in this crate. Re-exports are followed through the
    /// modules that have no code of their own.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<Segments> {
        let mut at = from.to_vec();
        for (index, segment) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                _ if index == 0 => return None,
                _ if !self.0[&at].code.is_empty() => break,
                _ => return self.follow(&at, &path[index..]).or(Some(at)),
            }
        }
        Some(at)
    }

    /// Where the name at the start of `path` comes from, if the module `at` has that name.
    fn follow(&self, at: &[String], path: &[String]) -> Option<Segments> {
        let module = &self.0[at];
        if self.0.contains_key(&[at, &path[..1]].concat()) {
            return self.resolve(at, path);
        }
        if module.defined.contains(&path[0]) {
            return Some(at.into());
        }
        if let Some(source) = module.imported.get(&path[0]) {
            return self.resolve(at, &[source, &path[1..]].concat());
        }
        module.globs.iter().find_map(|glob| self.follow(&self.resolve(at, glob)?, path))
    }
}

impl Module {
    fn add_use(&mut self, mut path: Segments, tree: &UseTree) {
        let (ident, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree));
            }
            UseTree::Glob(_) => {
                self.globs.push(path.clone());
                return self.paths.push(path);
            }
            UseTree::Name(leaf) => (&leaf.ident, &leaf.ident),
            UseTree::Rename(leaf) => (&leaf.ident, &leaf.rename),
        };
        path.push(ident.to_string());
        self.imported.insert(name.to_string(), path.clone());
        self.paths.push(path);
    }
}

fn is_for_tests(item: &Item) -> bool {
    let attributes = match item {
        Item::Fn(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => return false,
    };
    attributes.iter().any(|attribute| {
        let is_cfg = attribute.path().is_ident("cfg");
        attribute.path().is_ident("test")
            || is_cfg && attribute.parse_args::<syn::Ident>().is_ok_and(|name| name == "test")
    })
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

/// Adds the paths among `tokens`, each after `prefix`. Unlike a syntax tree, tokens show those inside
/// macros too.
fn find_paths(tokens: TokenStream, prefix: &[String], found: &mut Vec<Segments>) {
    let (mut path, mut continues) = (prefix.to_vec(), true);
    let mut tokens = tokens.into_iter().peekable();
    let finish = |path: &mut Segments, found: &mut Vec<Segments>| {
        found.extend((path.len() > prefix.len().max(1)).then(|| path.clone()));
        path.truncate(prefix.len());
    };
    while let Some(token) = tokens.next() {
        let is_colon =
            |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ':');
        match &token {
            // The path of `pub(in path)` imports nothing.
            TokenTree::Ident(word) if word == "pub" => {
                finish(&mut path, found);
                tokens.next_if(|next| matches!(next, TokenTree::Group(_)));
            }
            TokenTree::Ident(word) => {
                if !continues {
                    finish(&mut path, found);
                }
                path.push(word.to_string());
            }
            TokenTree::Punct(punct)
                if is_colon(&token)
                    && punct.spacing() == Spacing::Joint
                    && tokens.next_if(is_colon).is_some() =>
            {
                continues = true;
                continue;
            }
            // As in `use crate::{a, b};`, inside a function or a macro.
            TokenTree::Group(group) if continues && !path.is_empty() => {
                find_paths(group.stream(), &path, found);
                path.truncate(prefix.len());
            }
            TokenTree::Group(group) => {
                finish(&mut path, found);
                find_paths(group.stream(), &[], found);
            }
            _ => finish(&mut path, found),
        }
        continues = false;
    }
    finish(&mut path, found);
}
