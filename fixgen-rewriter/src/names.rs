//! The names that items define and import.

use syn::{Ident, Item, ItemMod, UseTree, Visibility};

/// Rust keeps these kinds of name apart: a variable named `f32` hides no type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Namespace {
    /// Constants, functions and variables.
    Value,
    /// Types, traits and modules.
    Type,
    Macro,
    /// The float constants that the code declares, by the values that they were written with.
    Constant,
    /// The traits whose methods can be called, by their own names whatever they are imported as.
    Trait,
}

/// One leaf of a `use`.
pub enum Import {
    Name { name: String, path: Vec<String> },
    Glob { module: Vec<String> },
}

impl Import {
    pub fn is_glob_of_parent(&self) -> bool {
        matches!(self, Self::Glob { module } if *module == ["super"])
    }
}

/// The names in `module`, unless its file, a glob or a macro hides some.
pub fn module_members(module: &ItemMod) -> Option<Vec<String>> {
    let (_, items) = module.content.as_ref()?;
    if items.iter().any(|item| matches!(item, Item::Macro(call) if call.ident.is_none())) {
        return None;
    }
    let defined = items.iter().flat_map(defined_names).map(|(_, name)| Some(name.to_string()));
    // A private glob shows nothing to the outside.
    let public = items.iter().filter(
        |item| matches!(item, Item::Use(import) if !matches!(import.vis, Visibility::Inherited)),
    );
    let imported = imports(public).into_iter().map(|import| match import {
        Import::Name { name, .. } => Some(name),
        Import::Glob { .. } => None,
    });
    defined.chain(imported).collect()
}

pub fn imports<'a>(items: impl Iterator<Item = &'a Item>) -> Vec<Import> {
    let mut found = Vec::new();
    for item in items {
        if let Item::Use(import) = item {
            flatten(&import.tree, &[], &mut found);
        }
    }
    found
}

pub fn flatten(tree: &UseTree, prefix: &[String], found: &mut Vec<Import>) {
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

pub fn defined_names(item: &Item) -> Vec<(Namespace, &Ident)> {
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
