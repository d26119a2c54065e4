//! Resolves the names that matter here, as far as the annotated code shows where they come from.

use std::collections::BTreeMap;
use std::rc::Rc;

use syn::{Ident, Item, Path, UseTree};

use crate::meaning::{Meaning, ROOTS, is_closed, is_library, meaning, members, words};
use crate::names::{Import, Namespace, defined_names, flatten, imports, module_members};
use crate::syntax::{conditions, last_name, type_path};
use crate::vocabulary::{self, INTEGERS, Trait};

/// Where a name comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The annotated code declares it. The output of such a macro is rewritten.
    Own,
    /// The same, for a constant whose type is an integer.
    IntegerConstant,
    /// The same, for a macro with a rule that takes a `literal`.
    MacroOfLiterals,
    /// A macro that rewrites its own output, and takes no context from its caller.
    PortedMacro,
    /// The annotated code declares a module named like a float, with the names of all that is in it.
    Module(Vec<String>),
    /// It is a constant with this value, as one word.
    Written(String),
    /// It comes from elsewhere, and is not the crate or the type that its name suggests.
    Foreign,
    /// It is imported from this path, in a library that the rewriter knows.
    Library(Vec<String>),
}

/// The names in scope that matter. Any other is unknown.
///
/// Every block starts from a copy, and few change it, so the table is shared until one does.
#[derive(Clone, Default)]
pub struct Scope(Rc<BTreeMap<Namespace, BTreeMap<String, Origin>>>);

impl Scope {
    pub fn entries(&self) -> impl Iterator<Item = (Namespace, &String, &Origin)> {
        self.0.iter().flat_map(|(&namespace, names)| {
            names.iter().map(move |(name, origin)| (namespace, name, origin))
        })
    }

    pub fn insert(&mut self, namespace: Namespace, name: String, origin: Origin) {
        Rc::make_mut(&mut self.0).entry(namespace).or_default().insert(name, origin);
    }

    pub fn get(&self, namespace: Namespace, name: &str) -> Option<&Origin> {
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
        if !globs.iter().all(|module| is_closed(module)) {
            // It may bring any name. Types will decide.
            self.retain(|namespace, _, origin| {
                namespace == Namespace::Trait
                    || !matches!(origin, Origin::Library(_) | Origin::IntegerConstant)
            });
        }
        for module in globs.iter().filter(|module| is_library(module)) {
            for name in members(module) {
                self.import(name.clone(), [module, &[name][..]].concat());
            }
        }
        for (name, path) in names {
            self.import(name, self.expand(&path));
        }
        items.for_each(|item| self.declare_item(item));
    }

    fn declare_item(&mut self, item: &Item) {
        for (namespace, name) in defined_names(item) {
            self.declare(namespace, name);
        }
        match item {
            Item::Const(constant)
                if is_integer(&constant.ty) && conditions(&constant.attrs).next().is_none() =>
            {
                self.insert(Namespace::Value, constant.ident.to_string(), Origin::IntegerConstant);
            }
            Item::Mod(module) if vocabulary::is_float(&module.ident.to_string()) => {
                let origin = module_members(module).map_or(Origin::Foreign, Origin::Module);
                self.insert(Namespace::Type, module.ident.to_string(), origin);
            }
            _ => {}
        }
    }

    fn import(&mut self, name: String, path: Vec<String>) {
        if let (Some(_), Some(own_name)) = (Trait::at(&words(&path)), path.last()) {
            self.insert(Namespace::Trait, own_name.clone(), Origin::Library(path.clone()));
        }
        if is_library(&path) {
            self.insert(Namespace::Value, name.clone(), Origin::Library(path.clone()));
            self.insert(Namespace::Type, name, Origin::Library(path));
            return;
        }
        self.retain(|namespace, known, _| {
            matches!(namespace, Namespace::Macro | Namespace::Trait) || known != name
        });
        // A crate of another's, re-exported under its own name, is still that crate.
        let is_renamed = path.last() != Some(&name);
        if vocabulary::is_float(&name) && path.len() > 1
            || ROOTS.contains(&name.as_str()) && is_renamed
        {
            self.insert(Namespace::Type, name, Origin::Foreign);
        }
    }

    /// Notes a variable, a parameter or an item, if it hides a name that matters.
    pub fn declare(&mut self, namespace: Namespace, name: &Ident) {
        let name = name.to_string();
        let matters = match self.get(namespace, &name) {
            Some(origin) => *origin != Origin::Own,
            None if namespace == Namespace::Type => {
                vocabulary::is_float(&name) || ROOTS.contains(&name.as_str())
            }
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

    /// Notes that the macro `name` has this `origin` from here on, or that its output is not rewritten.
    pub fn declare_macro(&mut self, name: &Ident, origin: Option<Origin>) {
        match origin {
            Some(origin) => self.insert(Namespace::Macro, name.to_string(), origin),
            None => {
                self.retain(|namespace, known, _| namespace != Namespace::Macro || name != known)
            }
        }
    }

    /// Whether the methods of this trait can be called here.
    pub fn has_trait(&self, which: Trait) -> bool {
        self.0.get(&Namespace::Trait).into_iter().flatten().any(
            |(_, origin)| matches!(origin, Origin::Library(path) if Trait::at(&words(path)) == Some(which)),
        )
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
        match path.get_ident().map(Ident::to_string) {
            // A module of the name hides no type.
            Some(name) if vocabulary::is_float(&name) => {
                self.get(Namespace::Type, &name) != Some(&Origin::Own)
            }
            _ => self.resolve_in(Namespace::Type, path) == Meaning::Float,
        }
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
        match (origin, &words(&written)[..]) {
            (None, written) => meaning(written),
            (Some(Origin::Library(full)), _) => meaning(&words(full.iter().chain(&written[1..]))),
            // What a module of the name lacks, rustc looks for in the type.
            (Some(Origin::Module(members)), written @ [_, name, ..])
                if !members.iter().any(|member| member == name) =>
            {
                meaning(written)
            }
            (Some(Origin::Foreign), &[float, name])
                if vocabulary::is_float(float) && vocabulary::is_associated(name) =>
            {
                Meaning::Ambiguous
            }
            // A module of the user's may well pass on the standard constants.
            (Some(Origin::Foreign), _) | (Some(_), [_, _, ..]) => Meaning::Unknown,
            (Some(_), _) => Meaning::Own,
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

fn is_integer(ty: &syn::Type) -> bool {
    type_path(ty).is_some_and(|path| INTEGERS.contains(&last_name(path).as_str()))
}
