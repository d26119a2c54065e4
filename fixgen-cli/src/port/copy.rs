//! A dependency's files, in memory, with a manifest that stands alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Package, Target};
use toml::{Table, Value};
use walkdir::{DirEntry, WalkDir};

use super::source::normal;
use super::workspace::{folder, key, relative};

/// By their paths from the manifest.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

pub const MANIFEST: &str = "Cargo.toml";

/// What a library is built without.
const UNUSED: [&str; 7] =
    ["Cargo.lock", "Cargo.toml.orig", "benches", "examples", "fuzz", "target", "tests"];

/// All warnings, and the errors among rustc's lints that published crates have.
#[rustfmt::skip]
const LINTS: [&str; 20] = [
    "ambiguous_associated_items", "arithmetic_overflow", "bindings_with_variant_name",
    "dangerous_implicit_autorefs", "dependency_on_unit_never_type_fallback", "deref_nullptr",
    "elided_lifetimes_in_associated_constant", "ill_formed_attribute_input",
    "invalid_macro_export_arguments", "invalid_reference_casting", "legacy_derive_helpers",
    "long_running_const_eval", "macro_expanded_macro_exports_accessed_by_absolute_paths",
    "mutable_transmutes", "overflowing_literals", "patterns_in_fns_without_body",
    "semicolon_in_expressions_from_macros", "unconditional_panic", "useless_deprecated", "warnings",
];

pub fn library(package: &Package) -> Option<&Target> {
    let is_library = |it: &&Target| it.is_lib() || it.is_rlib() || it.is_dylib() || it.is_cdylib();
    package.targets.iter().find(is_library)
}

/// The path of one of the package's files, from its manifest.
pub fn within(package: &Package, file: &Path) -> PathBuf {
    relative(folder(package), &normal(file)).into()
}

/// The files of a copy that will stand in the folder `destination`.
pub fn read(package: &Package, destination: &Path) -> Result<Files> {
    let is_used = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_other_package = entry.file_type().is_dir() && entry.path().join(MANIFEST).exists();
        let is_unused =
            entry.depth() == 1 && (UNUSED.contains(&&*name) || name.starts_with("rust-toolchain"));
        entry.depth() == 0 || !(name.starts_with('.') || is_unused || is_other_package)
    };
    let mut files = Files::new();
    for entry in WalkDir::new(folder(package)).follow_links(true).into_iter().filter_entry(is_used)
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.insert(within(package, entry.path()), read_file(entry.path())?);
        }
    }
    // In a repository of several crates, the licence often lies at the top.
    for above in folder(package).ancestors().skip(1).take(2).filter(|it| it.join(MANIFEST).exists())
    {
        if !files.keys().any(|path| is_licence(path)) {
            for entry in fs::read_dir(above)?.flatten().filter(|entry| entry.path().is_file()) {
                let name = PathBuf::from(entry.file_name());
                if is_licence(&name) {
                    files.insert(name, read_file(&entry.path())?);
                }
            }
        }
    }
    files.insert(MANIFEST.into(), manifest(package, destination).to_string().into());
    Ok(files)
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn is_licence(path: &Path) -> bool {
    let name = path.to_string_lossy().to_uppercase();
    ["COPYING", "COPYRIGHT", "LICEN", "NOTICE", "UNLICENSE"]
        .iter()
        .any(|start| name.starts_with(start))
}

/// Cargo's own view has all that a manifest may inherit from a workspace, or leave to a default.
fn manifest(package: &Package, destination: &Path) -> Table {
    let path =
        |target: &Target| Value::from(relative(folder(package), &normal(target.src_path.as_ref())));
    let build = package.targets.iter().find(|target| target.is_custom_build());
    let mut about = table([
        ("name", Some(package.name.as_str().into())),
        ("version", Some(package.version.to_string().into())),
        ("edition", Some(package.edition.as_str().into())),
        ("authors", Some(package.authors.clone().into())),
        ("description", package.description.clone().map(Value::from)),
        ("license", package.license.clone().map(Value::from)),
        ("repository", package.repository.clone().map(Value::from)),
        ("readme", package.readme.as_ref().map(|path| path.as_str().into())),
        ("links", package.links.clone().map(Value::from)),
        ("build", Some(build.map_or(false.into(), path))),
    ]);
    about.extend(["autobins", "publish"].map(|key| (key.into(), false.into())));
    let lib = library(package)
        .map(|lib| table([("name", Some(lib.name.as_str().into())), ("path", Some(path(lib)))]));
    // Cargo caps the lints of a published crate, but not those of its copy.
    let lints = Table::from_iter(LINTS.map(|lint| (lint.into(), "allow".into())));
    let features = package.features.iter().map(|(name, enables)| {
        let is_for_tests = |entry: &&String| {
            entry.split_once('/').is_some_and(|(name, _)| {
                let mut named =
                    package.dependencies.iter().filter(|it| key(it) == name.trim_end_matches('?'));
                named.all(|it| it.kind == DependencyKind::Development)
            })
        };
        (
            name.clone(),
            Vec::from_iter(enables.iter().filter(|it| !is_for_tests(it)).cloned()).into(),
        )
    });
    let mut manifest = table([
        ("package", Some(about.into())),
        ("lib", lib.map(Value::from)),
        ("features", Some(Table::from_iter(features).into())),
        ("lints", Some(table([("rust", Some(lints.into()))]).into())),
    ]);
    for dependency in &package.dependencies {
        let kind = match dependency.kind {
            DependencyKind::Normal => "dependencies",
            DependencyKind::Build => "build-dependencies",
            _ => continue,
        };
        let owner = match &dependency.target {
            Some(target) => inner(inner(&mut manifest, "target"), &target.to_string()),
            None => &mut manifest,
        };
        let mut entry = source(dependency, destination);
        entry.extend(options(dependency));
        inner(owner, kind).insert(key(dependency).into(), entry.into());
    }
    manifest
}

/// The keys that say where a dependency comes from, for a manifest in the folder `from`.
pub fn source(dependency: &Dependency, from: &Path) -> Table {
    let git = dependency.source.as_ref().and_then(|source| source.repr.strip_prefix("git+"));
    if let Some(path) = &dependency.path {
        return table([("path", Some(relative(from, path.as_ref()).into()))]);
    }
    let Some(git) = git else {
        let registry = dependency.registry.clone().map(Value::from);
        return table([
            ("version", Some(dependency.req.to_string().into())),
            ("registry-index", registry),
        ]);
    };
    let (address, query) = git.split_once('?').unwrap_or((git, ""));
    let reference =
        query.split_once('=').map(|(key, value)| (key.into(), value.replace("%2F", "/").into()));
    [("git".into(), address.into())].into_iter().chain(reference).collect()
}

/// All its other keys.
pub fn options(dependency: &Dependency) -> Table {
    table([
        ("package", dependency.rename.as_ref().map(|_| dependency.name.as_str().into())),
        ("default-features", (!dependency.uses_default_features).then_some(false.into())),
        ("features", (!dependency.features.is_empty()).then(|| dependency.features.clone().into())),
        ("optional", dependency.optional.then_some(true.into())),
    ])
}

pub fn table<const N: usize>(entries: [(&str, Option<Value>); N]) -> Table {
    entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

/// The table under `key`, which is made if there is none.
pub fn inner<'a>(owner: &'a mut Table, key: &str) -> &'a mut Table {
    let value = owner.entry(key).or_insert(Table::new().into());
    if !value.is_table() {
        *value = Table::new().into();
    }
    value.as_table_mut().expect("it was just made a table")
}

/// Every table of dependencies in a `manifest` of ours.
pub fn dependency_tables(manifest: &mut Table) -> Vec<&mut Table> {
    let mut found = Vec::new();
    for (name, value) in manifest {
        match (name.as_str(), value) {
            ("dependencies" | "build-dependencies", Value::Table(table)) => found.push(table),
            ("target", Value::Table(targets)) => found.extend(
                targets.iter_mut().filter_map(|it| it.1.as_table_mut()).flat_map(dependency_tables),
            ),
            _ => {}
        }
    }
    found
}
