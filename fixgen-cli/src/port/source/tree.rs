//! Finds the files of a package, by following `mod` and `include!` from the root of each crate.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use proc_macro2::TokenTree;

use super::conditions::{Builds, Conditions};
use super::marks::{self, EarlierAttributes};
use super::tokens::{self, Attribute, attributes, group, inside, is_punct, is_word, string, word};

#[derive(Clone)]
pub struct Root {
    pub path: PathBuf,
    /// The folder of its manifest.
    pub package: PathBuf,
    /// The crate's name.
    pub name: String,
    pub is_2015: bool,
    pub has_doctests: bool,
    pub is_test: bool,
}

pub struct File {
    pub path: PathBuf,
    /// Without what an earlier run added.
    pub text: String,
    pub earlier: EarlierAttributes,
    pub tokens: Vec<TokenTree>,
    pub root: Root,
    /// The crate's name, and then those of the modules down to this one.
    pub module: Vec<String>,
    /// Whether it is included in the place of an expression.
    pub is_expression: bool,
    pub builds: Builds,
}

pub struct Tree {
    pub files: Vec<File>,
    /// The `include!`s whose file is not named outright, by the file and the byte of each.
    pub unseen: Vec<(PathBuf, usize)>,
}

/// Where the walk is.
#[derive(Clone)]
struct Place {
    file: PathBuf,
    /// Where the files of its modules are.
    folder: PathBuf,
    is_inline: bool,
    module: Vec<String>,
    builds: Builds,
}

struct Walk<'a> {
    read: &'a dyn Fn(&Path) -> Option<String>,
    conditions: &'a Conditions,
    root: &'a Root,
    seen: &'a mut BTreeSet<PathBuf>,
    tree: &'a mut Tree,
    /// Whether a macro so far has `mod $name;`.
    has_macro_of_modules: bool,
}

impl Tree {
    /// A file that is missing or is no Rust is passed over: a `#[cfg]` may well exclude it.
    pub fn load(
        roots: &[Root],
        conditions: &Conditions,
        read: &dyn Fn(&Path) -> Option<String>,
    ) -> Self {
        let (mut tree, mut seen) =
            (Self { files: Vec::new(), unseen: Vec::new() }, BTreeSet::new());
        for root in roots {
            let builds = if root.is_test { Builds::Tests } else { Builds::All };
            let (seen, tree) = (&mut seen, &mut tree);
            let mut walk = Walk { read, conditions, root, seen, tree, has_macro_of_modules: false };
            walk.file(Place::of_file(&root.path, vec![root.name.clone()], builds), false);
        }
        tree
    }
}

impl Place {
    /// In a file whose modules lie beside it.
    fn of_file(file: &Path, module: Vec<String>, builds: Builds) -> Self {
        let file = normal(file);
        Self { folder: file.with_file_name(""), file, is_inline: false, module, builds }
    }

    /// What a `#[path]` here is relative to.
    fn base(&self) -> PathBuf {
        if self.is_inline { self.folder.clone() } else { self.file.with_file_name("") }
    }
}

impl Walk<'_> {
    fn file(&mut self, mut place: Place, is_included: bool) {
        if !self.seen.insert(place.file.clone()) {
            return;
        }
        let Some((text, earlier)) = (self.read)(&place.file).map(|text| marks::strip(&text)) else {
            return;
        };
        let Some(tokens) = tokens::lex(&text) else { return };
        place.builds = self.conditions.narrow(place.builds, &attributes(&tokens, true).0);
        self.tree.files.push(File {
            path: place.file.clone(),
            text,
            earlier,
            is_expression: is_included
                && syn::parse2::<syn::File>(tokens::stream(&tokens)).is_err(),
            tokens: tokens.clone(),
            root: self.root.clone(),
            module: place.module.clone(),
            builds: place.builds,
        });
        self.code(&tokens, &place);
    }

    /// Looks at every depth, since a macro such as `cfg_if!` may hold a `mod`.
    fn code(&mut self, tokens: &[TokenTree], place: &Place) {
        for item in tokens::items(tokens) {
            let builds = self.conditions.narrow(place.builds, &item.attributes);
            let place = Place { builds, ..place.clone() };
            if item.is("mod") {
                self.has_macro_of_modules |= item.head.get(1).is_some_and(|it| is_punct(it, '$'));
                if let Some(name) = item.name() {
                    self.module(&name, &item.attributes, item.body().map(inside), &place);
                    continue;
                }
            }
            if self.has_macro_of_modules && item.is_call() {
                for name in item.body().map(inside).iter().flatten().filter_map(word) {
                    self.module(&name, &[], None, &place);
                }
            }
            for (index, token) in item.head.iter().enumerate() {
                let Some(content) = group(token).map(inside) else { continue };
                match &item.head[..index] {
                    [.., name, bang] if is_word(name, "include") && is_punct(bang, '!') => {
                        self.include(&content, token.span().byte_range().start, &place)
                    }
                    _ => self.code(&content, &place),
                }
            }
        }
    }

    fn module(
        &mut self,
        name: &str,
        attributes: &[Attribute],
        body: Option<Vec<TokenTree>>,
        outer: &Place,
    ) {
        let module = [&outer.module[..], &[name.into()]].concat();
        let mut paths = Vec::new();
        for attribute in attributes.iter().filter(|it| matches!(&*it.name(), "path" | "cfg_attr")) {
            tokens::walk(&attribute.tokens, &mut |rest| match rest {
                [key, _, value, ..] if is_word(key, "path") => paths.extend(string(value)),
                _ => {}
            });
        }
        let folder = outer.folder.join(name);
        if let Some(body) = body {
            let folder = paths.first().map_or(folder, |path| outer.base().join(path));
            return self.code(&body, &Place { folder, is_inline: true, module, ..outer.clone() });
        }
        let place = |file: &Path| Place::of_file(file, module.clone(), outer.builds);
        for path in paths {
            self.file(place(&outer.base().join(path)), false);
        }
        if !attributes.iter().any(|attribute| attribute.name() == "path") {
            self.file(place(&folder.join("mod.rs")), false);
            self.file(Place { folder, ..place(&outer.folder.join(format!("{name}.rs"))) }, false);
        }
    }

    fn include(&mut self, argument: &[TokenTree], at: usize, place: &Place) {
        match included_path(argument, place, self.root) {
            Some(file) => {
                self.file(Place::of_file(&file, place.module.clone(), place.builds), true)
            }
            None if place.builds != Builds::None => self.tree.unseen.push((place.file.clone(), at)),
            None => {}
        }
    }
}

/// The file of `include!("name")`, or of `include!(concat!(env!("CARGO_MANIFEST_DIR"), "/name"))`.
fn included_path(argument: &[TokenTree], place: &Place, root: &Root) -> Option<PathBuf> {
    if let Some(path) = argument.first().and_then(string) {
        return Some(place.file.with_file_name("").join(path));
    }
    let mut strings = Vec::new();
    tokens::walk(argument, &mut |rest| strings.extend(string(&rest[0])));
    let (variable, parts) = strings.split_first()?;
    (variable == "CARGO_MANIFEST_DIR")
        .then(|| root.package.join(parts.concat().trim_start_matches('/')))
}

/// The path without `.`, and with each `..` resolved that can be.
pub fn normal(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => _ = result.pop(),
            other => result.push(other),
        }
    }
    result
}
