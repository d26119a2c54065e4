//! Resolves the names that matter here, as far as the annotated code shows where they come from.

use std::collections::BTreeMap;
use std::rc::Rc;

use syn::{Ident, Item, Path, UseTree};

use crate::generated::CONSTANTS;
use crate::vocabulary;

/// What a path refers to.
#[derive(PartialEq, Eq)]
pub enum Meaning {
    /// `f32`, `std::primitive::f64`.
    Float,
    /// `f32::MAX`, `f32::sqrt`, `std::f64::EPSILON`.
    Associated(String),
    /// `std::f32::consts::PI`.
    Constant(String),
    /// `libm::sqrtf`.
    Libm(String),
    /// Something that the annotated code declares itself.
    Own,
    Unknown,
}

impl Meaning {
    pub fn is_of_float(&self) -> bool {
        matches!(self, Self::Float | Self::Associated(_) | Self::Constant(_))
    }
}

/// Rust keeps these kinds of name apart: a variable named `f32` hides no type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Namespace {
    /// Constants, functions and variables.
    Value,
    /// Types, traits and modules.
    Type,
    Macro,
}

/// Where a name comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The annotated code declares it. The output of such a macro is rewritten.
    Own,
    /// It is imported from this path, in a library that the rewriter knows.
    Library(Vec<String>),
}

/// The names in scope that matter. Any other is unknown.
///
/// Every block starts from a copy, and few change it, so the table is shared until one does.
#[derive(Clone, Default)]
pub struct Scope(Rc<BTreeMap<Namespace, BTreeMap<String, Origin>>>);

/// One leaf of a `use`.
enum Import {
    Name { name: String, path: Vec<String> },
    Glob { module: Vec<String> },
}

impl Scope {
    pub fn entries(&self) -> impl Iterator<Item = (Namespace, &String, &Origin)> {
        self.0.iter().flat_map(|(&namespace, names)| {
            names.iter().map(move |(name, origin)| (namespace, name, origin))
        })
    }

    pub fn insert(&mut self, namespace: Namespace, name: String, origin: Origin) {
        Rc::make_mut(&mut self.0).entry(namespace).or_default().insert(name, origin);
    }

    fn get(&self, namespace: Namespace, name: &str) -> Option<&Origin> {
        self.0.get(&namespace)?.get(name)
    }

    fn retain(&mut self, keep: impl Fn(Namespace, &str, &Origin) -> bool) {
        if self.entries().any(|(namespace, name, origin)| !keep(namespace, name, origin)) {
            for (&namespace, names) in Rc::make_mut(&mut self.0) {
                names.retain(|name, origin| keep(namespace, name, origin));
            }
        }
    }

    /// The scope of a module with these `items`, inside this one.
    pub fn module<'a>(&self, items: impl Iterator<Item = &'a Item> + Clone) -> Self {
        let mut scope = self.clone();
        let imports = imports(items.clone());
        if !imports.iter().any(Import::is_glob_of_parent) {
            scope.retain(|namespace, _, _| namespace == Namespace::Macro);
        }
        scope.declare_items(items);
        for import in imports {
            if let Import::Name { name, path } = import
                && let [parent, inherited @ ..] = &path[..]
                && parent == "super"
                && let full = self.expand(inherited)
                && full != inherited
            {
                scope.import(name, full);
            }
        }
        scope
    }

    /// Adds what the `items` of a block or a module import and define.
    pub fn declare_items<'a>(&mut self, items: impl Iterator<Item = &'a Item> + Clone) {
        let (mut globs, mut names) = (Vec::new(), Vec::new());
        for import in imports(items.clone()) {
            match import {
                _ if import.is_glob_of_parent() => {}
                Import::Glob { module } => globs.push(self.expand(&module)),
                Import::Name { name, path } => names.push((name, path)),
            }
        }
        if !globs.iter().all(|module| is_library(module)) {
            // It may bring any name. Types will decide.
            self.retain(|_, _, origin| !matches!(origin, Origin::Library(_)));
        }
        for module in globs.iter().filter(|module| is_library(module)) {
            for name in members(module) {
                self.import(name.clone(), [module, &[name][..]].concat());
            }
        }
        for (name, path) in names {
            self.import(name, self.expand(&path));
        }
        for (namespace, name) in items.flat_map(defined_names) {
            self.declare(namespace, name);
        }
    }

    fn import(&mut self, name: String, path: Vec<String>) {
        if is_library(&path) {
            self.insert(Namespace::Value, name.clone(), Origin::Library(path.clone()));
            self.insert(Namespace::Type, name, Origin::Library(path));
        } else {
            self.retain(|namespace, known, _| namespace == Namespace::Macro || known != name);
        }
    }

    /// Notes a variable, a parameter or an item, if it hides a name that matters.
    pub fn declare(&mut self, namespace: Namespace, name: &Ident) {
        let name = name.to_string();
        let matters = match self.get(namespace, &name) {
            Some(origin) => *origin != Origin::Own,
            None if namespace == Namespace::Type => false,
            None => {
                vocabulary::is_constant(&name)
                    || vocabulary::is_float(&name)
                    || vocabulary::libm(&name).is_some()
            }
        };
        if matters {
            self.insert(namespace, name, Origin::Own);
        }
    }

    /// Notes whether the macro `name` is, from here on, one whose output is rewritten.
    pub fn declare_macro(&mut self, name: &Ident, is_rewritten: bool) {
        match is_rewritten {
            true => self.insert(Namespace::Macro, name.to_string(), Origin::Own),
            false => {
                self.retain(|namespace, known, _| namespace != Namespace::Macro || name != known)
            }
        }
    }

    pub fn has_macro(&self, name: &str) -> bool {
        self.get(Namespace::Macro, name).is_some()
    }

    /// Takes over the macros of a module that is left, as `#[macro_use]` and `#[macro_export]` do.
    pub fn keep_macros(&mut self, inner: &Self) {
        for (name, origin) in inner.0.get(&Namespace::Macro).into_iter().flatten() {
            self.insert(Namespace::Macro, name.clone(), origin.clone());
        }
    }

    /// Replaces the first name of `path` by what it was imported from.
    fn expand(&self, path: &[String]) -> Vec<String> {
        match path.first().and_then(|first| self.get(Namespace::Type, first)) {
            Some(Origin::Library(full)) => [full, &path[1..]].concat(),
            _ => path.to_vec(),
        }
    }

    /// What `path` means in an expression.
    pub fn resolve(&self, path: &Path) -> Meaning {
        self.resolve_in(Namespace::Value, path)
    }

    /// Whether `path`, as a type, is a float.
    pub fn is_float(&self, path: &Path) -> bool {
        path.get_ident().is_some_and(|name| vocabulary::is_float(&name.to_string()))
            || self.resolve_in(Namespace::Type, path) == Meaning::Float
    }

    fn resolve_in(&self, namespace: Namespace, path: &Path) -> Meaning {
        let written: Vec<String> =
            path.segments.iter().map(|part| part.ident.to_string()).collect();
        let origin = match &written[..] {
            _ if path.leading_colon.is_some() => None,
            [name] => self.get(namespace, name),
            [first, ..] => self.get(Namespace::Type, first),
            [] => None,
        };
        match origin {
            Some(Origin::Own) => Meaning::Own,
            Some(Origin::Library(full)) => meaning(&words(full.iter().chain(&written[1..]))),
            None => meaning(&words(&written)),
        }
    }

    /// Whether the rewriting may leave an import of this `tree` unused.
    pub fn is_made_redundant(&self, tree: &UseTree) -> bool {
        let mut found = Vec::new();
        flatten(tree, &[], &mut found);
        let is_of_library = |origin: &Origin| matches!(origin, Origin::Library(_));
        found.iter().any(|import| match import {
            _ if import.is_glob_of_parent() => self.entries().any(|entry| is_of_library(entry.2)),
            Import::Glob { module } => is_library(&self.expand(module)),
            Import::Name { name, path } => {
                name == "fixed"
                    || is_library(&self.expand(path))
                    || self.get(Namespace::Value, name).is_some_and(is_of_library)
            }
        })
    }
}

impl Import {
    fn is_glob_of_parent(&self) -> bool {
        matches!(self, Self::Glob { module } if *module == ["super"])
    }
}

fn words<'a>(path: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
    path.into_iter().map(String::as_str).collect()
}

fn meaning(path: &[&str]) -> Meaning {
    match *path {
        ["std" | "core", "f32" | "f64", "consts", name] if vocabulary::is_constant(name) => {
            Meaning::Constant(name.into())
        }
        ["std" | "core", "primitive", ref rest @ ..] | ["std" | "core", ref rest @ ..] => {
            if rest.first().is_some_and(|name| vocabulary::is_float(name)) {
                meaning(rest)
            } else {
                Meaning::Unknown
            }
        }
        ["f32" | "f64"] => Meaning::Float,
        ["f32" | "f64", name] => Meaning::Associated(name.into()),
        ["libm", name] => Meaning::Libm(name.into()),
        _ => Meaning::Unknown,
    }
}

/// Whether the path leads into `libm`, or into the float modules of the standard library.
fn is_library(path: &[String]) -> bool {
    matches!(
        words(path)[..],
        ["libm", ..]
            | ["std" | "core", "f32" | "f64", ..]
            | ["std" | "core", "primitive", "f32" | "f64"]
    )
}

/// The names that matter among those that a glob brings from a library's `module`.
fn members(module: &[String]) -> Vec<String> {
    match words(module)[..] {
        ["libm"] => vocabulary::libm_names().collect(),
        [.., "consts"] => CONSTANTS.iter().map(|(name, _)| name.to_string()).collect(),
        [.., "f32" | "f64"] => vocabulary::LIMITS
            .iter()
            .chain(&["NAN", "consts"])
            .map(|name| name.to_string())
            .collect(),
        _ => Vec::new(),
    }
}

fn imports<'a>(items: impl Iterator<Item = &'a Item>) -> Vec<Import> {
    let mut found = Vec::new();
    for item in items {
        if let Item::Use(import) = item {
            flatten(&import.tree, &[], &mut found);
        }
    }
    found
}

fn flatten(tree: &UseTree, prefix: &[String], found: &mut Vec<Import>) {
    let join = |name: &Ident| match name == "self" && !prefix.is_empty() {
        true => prefix.to_vec(),
        false => [prefix, &[name.to_string()]].concat(),
    };
    match tree {
        UseTree::Path(step) => flatten(&step.tree, &join(&step.ident), found),
        UseTree::Group(group) => group.items.iter().for_each(|tree| flatten(tree, prefix, found)),
        UseTree::Glob(_) => found.push(Import::Glob { module: prefix.to_vec() }),
        UseTree::Rename(leaf) => {
            found.push(Import::Name { name: leaf.rename.to_string(), path: join(&leaf.ident) });
        }
        UseTree::Name(leaf) => {
            let path = join(&leaf.ident);
            found.push(Import::Name { name: path.last().cloned().unwrap_or_default(), path });
        }
    }
}

fn defined_names(item: &Item) -> Vec<(Namespace, &Ident)> {
    use Namespace::{Type, Value};
    match item {
        Item::Const(item) => vec![(Value, &item.ident)],
        Item::Enum(item) => vec![(Type, &item.ident)],
        Item::Fn(item) => vec![(Value, &item.sig.ident)],
        Item::Mod(item) => vec![(Type, &item.ident)],
        Item::Static(item) => vec![(Value, &item.ident)],
        Item::Struct(item) => vec![(Value, &item.ident), (Type, &item.ident)],
        Item::Trait(item) => vec![(Type, &item.ident)],
        Item::Type(item) => vec![(Type, &item.ident)],
        _ => Vec::new(),
    }
}

/// Whether one of the `items` defines or imports `name`.
pub fn declares(items: &[Item], name: &Ident) -> bool {
    let imports_it =
        |import: &Import| matches!(import, Import::Name { name: known, .. } if name == known);
    items.iter().flat_map(defined_names).any(|(_, defined)| defined == name)
        || imports(items.iter()).iter().any(imports_it)
}
