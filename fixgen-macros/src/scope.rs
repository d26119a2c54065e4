//! Resolves the names that matter here, as far as the `use` items inside the annotated code allow.

use std::collections::BTreeMap;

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

/// Names in scope, each with the full path that it was imported from, or `OWN`.
///
/// A macro defined by the annotated code is listed with its `!`.
#[derive(Clone, Default)]
pub struct Scope(pub BTreeMap<String, String>);

const OWN: &str = "self";

impl Scope {
    /// The scope of a module with these `items`, inside this one.
    pub fn module<'a>(&self, items: impl Iterator<Item = &'a Item> + Clone) -> Self {
        let mut scope = self.clone();
        let imports = imports(items.clone());
        if !imports.iter().any(|(name, path)| name == "*" && path == "super") {
            scope.0.retain(|name, _| name.ends_with('!'));
        }
        scope.declare_items(items);
        for (name, path) in imports {
            if let Some(inherited) = path.strip_prefix("super::")
                && let full = self.expand(inherited)
                && full != inherited
                && name != "*"
            {
                scope.0.insert(name, full);
            }
        }
        scope
    }

    /// Adds what the `items` of a block or a module import and define.
    pub fn declare_items<'a>(&mut self, items: impl Iterator<Item = &'a Item> + Clone) {
        let (globs, names): (Vec<_>, Vec<_>) =
            imports(items.clone()).into_iter().partition(|(name, _)| name == "*");
        let globs: Vec<String> = globs.iter().map(|(_, path)| self.expand(path)).collect();
        if globs.iter().any(|path| path != "super" && !is_library(path)) {
            // It may bring any name. Types will decide.
            self.0.retain(|_, path| path == OWN);
        }
        for module in globs.iter().filter(|path| is_library(path)) {
            self.declare_glob(module);
        }
        for (name, path) in names {
            let path = self.expand(&path);
            if is_library(&path) {
                self.0.insert(name, path);
            } else {
                self.0.remove(&name);
            }
        }
        items.filter_map(defined_name).for_each(|name| self.declare(name));
    }

    fn declare_glob(&mut self, module: &str) {
        let names: Vec<&str> = match module.rsplit("::").next() {
            Some("consts") => CONSTANTS.iter().map(|(name, _)| *name).collect(),
            Some("f32" | "f64") => [&vocabulary::LIMITS[..], &["NAN", "consts"]].concat(),
            _ => Vec::new(),
        };
        self.0.extend(names.iter().map(|name| (name.to_string(), format!("{module}::{name}"))));
        if module == "libm" {
            self.0.insert("*".into(), module.into());
        }
    }

    /// Notes a variable, a parameter or an item, if it hides a name that matters.
    pub fn declare(&mut self, name: &Ident) {
        let name = name.to_string();
        if self.0.contains_key(&name)
            || vocabulary::is_constant(&name)
            || vocabulary::is_float(&name)
            || vocabulary::libm(&name).is_some()
        {
            self.0.insert(name, OWN.into());
        }
    }

    /// Notes whether the macro `name` is, from here on, one whose output is rewritten.
    pub fn declare_macro(&mut self, name: &Ident, rewritten: bool) {
        match rewritten {
            true => self.0.insert(format!("{name}!"), OWN.into()),
            false => self.0.remove(&format!("{name}!")),
        };
    }

    pub fn has_macro(&self, name: &str) -> bool {
        self.0.contains_key(&format!("{name}!"))
    }

    /// Takes over the macros of a module that is left, as `#[macro_use]` and `#[macro_export]` do.
    pub fn keep_macros(&mut self, inner: Self) {
        self.0.extend(inner.0.into_iter().filter(|(name, _)| name.ends_with('!')));
    }

    /// Replaces the first name of `path` by what it was imported from.
    fn expand(&self, path: &str) -> String {
        let first = path.split("::").next().unwrap_or(path);
        match self.0.get(first) {
            Some(full) if full != OWN => format!("{full}{}", &path[first.len()..]),
            _ => path.into(),
        }
    }

    pub fn resolve(&self, path: &Path) -> Meaning {
        let names: Vec<String> = path.segments.iter().map(|part| part.ident.to_string()).collect();
        self.resolve_names(
            &names.iter().map(String::as_str).collect::<Vec<_>>(),
            path.leading_colon.is_some(),
        )
    }

    /// Whether `path`, as a type, is a float. A variable named `f32` hides no type.
    pub fn is_float(&self, path: &Path) -> bool {
        path.get_ident().is_some_and(|name| vocabulary::is_float(&name.to_string()))
            || self.resolve(path) == Meaning::Float
    }

    pub fn resolve_name(&self, name: &Ident) -> Meaning {
        self.resolve_names(&[&name.to_string()], false)
    }

    fn resolve_names(&self, written: &[&str], is_global: bool) -> Meaning {
        let imported = written.first().and_then(|first| self.0.get(*first));
        match (imported.filter(|_| !is_global), written) {
            (Some(full), [_]) if full == OWN => Meaning::Own,
            (Some(full), [_, rest @ ..]) if full != OWN => {
                meaning(&full.split("::").chain(rest.iter().copied()).collect::<Vec<_>>())
            }
            (_, [name]) if self.0.contains_key("*") && vocabulary::libm(name).is_some() => {
                Meaning::Libm(name.to_string())
            }
            _ => meaning(written),
        }
    }

    /// Whether the rewriting may leave an import of this `tree` unused.
    pub fn is_made_redundant(&self, tree: &UseTree) -> bool {
        let mut found = Vec::new();
        flatten(tree, "", &mut found);
        let inherits = |path: &str| path == "super" && self.0.values().any(|path| path != OWN);
        found.iter().any(|(name, path)| {
            name == "fixed"
                || inherits(path)
                || is_library(&self.expand(path))
                || self.0.get(name).is_some_and(|full| is_library(full))
        })
    }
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
fn is_library(path: &str) -> bool {
    let names: Vec<&str> = path.split("::").collect();
    matches!(
        names[..],
        ["libm", ..]
            | ["std" | "core", "f32" | "f64", ..]
            | ["std" | "core", "primitive", "f32" | "f64"]
    )
}

/// Each import as a name, or `*`, and a path.
fn imports<'a>(items: impl Iterator<Item = &'a Item>) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for item in items {
        if let Item::Use(import) = item {
            flatten(&import.tree, "", &mut found);
        }
    }
    found
}

fn flatten(tree: &UseTree, prefix: &str, found: &mut Vec<(String, String)>) {
    let join = |name: &Ident| match prefix {
        "" => name.to_string(),
        _ if name == "self" => prefix.into(),
        _ => format!("{prefix}::{name}"),
    };
    match tree {
        UseTree::Path(step) => flatten(&step.tree, &join(&step.ident), found),
        UseTree::Group(group) => group.items.iter().for_each(|tree| flatten(tree, prefix, found)),
        UseTree::Glob(_) => found.push(("*".into(), prefix.into())),
        UseTree::Rename(leaf) => found.push((leaf.rename.to_string(), join(&leaf.ident))),
        UseTree::Name(leaf) => {
            let path = join(&leaf.ident);
            found.push((path.rsplit("::").next().unwrap_or_default().into(), path));
        }
    }
}

fn defined_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}

/// Whether one of the `items` defines or imports `name`.
pub fn declares(items: &[Item], name: &Ident) -> bool {
    items.iter().any(|item| {
        matches!(item, Item::Mod(module) if module.ident == *name)
            || defined_name(item) == Some(name)
    }) || imports(items.iter()).iter().any(|(imported, _)| name == imported)
}
