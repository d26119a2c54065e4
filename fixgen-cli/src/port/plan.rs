//! Walks from the workspace's members through their dependencies, and converts what needs it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::{DependencyKind, Edition, Package, PackageId, Target};
use fixgen_definitions::Format;

use super::converted::{Converted, Copy, title};
use super::copy::{self, MANIFEST};
use super::recipes::{self, Applied, Program, Recipes};
use super::record::{Record, folder_of};
use super::roles::{Role, foreign_names, role};
use super::source::{Conditions, Exports, Facts, Root, Settings, Tree, normal};
use super::workspace::{Edge, Graph, folder};
use crate::output::note;

pub struct Plan<'a> {
    pub format: Format,
    /// Each after those that it depends on.
    pub converted: Vec<Converted<'a>>,
    /// The dependencies that converted code uses as they are, but for those without floats.
    pub staying: BTreeMap<String, (&'a Package, Stay)>,
    /// Those of fixgen.
    pub features: BTreeSet<String>,
    pub warnings: Vec<String>,
}

/// Why a package is not converted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stay {
    Role(Role),
    Kept,
    Failed,
}

struct Planner<'a, 'b> {
    root: &'b Path,
    graph: &'a Graph,
    record: &'b Record,
    recipes: Recipes,
    program: Program,
    /// The packages seen so far, each with its index among the converted.
    seen: BTreeMap<&'a PackageId, Option<usize>>,
    plan: Plan<'a>,
}

/// What a package has from its dependencies.
#[derive(Default)]
struct Inheritance {
    exports: Exports,
    redirected: BTreeMap<String, PathBuf>,
}

impl<'a> Plan<'a> {
    pub fn new(root: &Path, graph: &'a Graph, record: &Record, format: Format) -> Result<Self> {
        let described = graph.packages().map(|package| recipes::Package {
            name: package.name.to_string(),
            version: package.version.clone(),
            features: graph.features(package).collect(),
        });
        let program =
            Program { packages: described.collect(), keeps_floats: !record.keep.is_empty() };
        let (converted, staying, features, warnings) = Default::default();
        let plan = Self { format, converted, staying, features, warnings };
        let recipes = Recipes::load(root)?;
        let mut planner =
            Planner { root, graph, record, recipes, program, seen: BTreeMap::new(), plan };
        for member in &graph.members {
            planner.visit(graph.package(member))?;
        }

        let is_package = |name: &String| graph.packages().any(|package| is_named(package, name));
        let is_module = |name| planner.plan.converted.iter().any(|it| it.kept.contains(name));
        if let Some(name) = record.keep.iter().find(|name| !is_package(name) && !is_module(*name)) {
            bail!(
                "there is no crate or module `{name}` to keep; name one as in `glam` or `ui::draw`"
            );
        }
        if let Some(name) = record.convert.iter().find(|name| !is_package(name)) {
            bail!("there is no dependency `{name}` to convert; `cargo tree` lists them");
        }
        Ok(planner.plan)
    }
}

pub fn is_named(package: &Package, name: &str) -> bool {
    package.name.replace('-', "_") == name.replace('-', "_")
}

/// The roots of the crates of one of the user's packages, but for its build script.
pub fn roots(package: &Package) -> Vec<Root> {
    let targets = package.targets.iter().filter(|target| !target.is_custom_build());
    targets.map(|target| root(target, folder(package), normal(target.src_path.as_ref()))).collect()
}

fn root(target: &Target, package: &Path, path: PathBuf) -> Root {
    let (name, is_2015) = (target.name.replace('-', "_"), target.edition == Edition::E2015);
    Root {
        path,
        package: package.into(),
        name,
        is_2015,
        has_doctests: target.doctest,
        is_test: target.is_test(),
    }
}

impl<'a> Planner<'a, '_> {
    /// The package's index among the converted, if it is one.
    fn visit(&mut self, package: &'a Package) -> Result<Option<usize>> {
        if let Some(&index) = self.seen.get(&package.id) {
            return Ok(index);
        }
        // Dev-dependencies may lead back here.
        self.seen.insert(&package.id, None);
        let converted = match self.stay(package) {
            Some(stay) => {
                self.leave(package, stay);
                None
            }
            None if self.graph.members.contains(&package.id) => Some(self.member(package)?),
            None => self
                .dependency(package)
                .with_context(|| format!("cannot convert {}", title(package)))?,
        };
        let index = converted.as_ref().map(|_| self.plan.converted.len());
        self.plan.converted.extend(converted);
        self.seen.insert(&package.id, index);
        Ok(index)
    }

    fn is_forced(&self, package: &Package) -> bool {
        self.recipes.covers(&package.name)
            || self.record.convert.iter().any(|it| is_named(package, it))
    }

    fn stay(&self, package: &Package) -> Option<Stay> {
        match role(package) {
            _ if self.record.keep.iter().any(|name| is_named(package, name)) => Some(Stay::Kept),
            _ if self.graph.members.contains(&package.id) => {
                package.targets.iter().any(Target::is_proc_macro).then_some(Stay::Role(Role::Tool))
            }
            role @ (Role::Tool | Role::Served(_)) => Some(Stay::Role(role)),
            _ if self.record.failed.contains(&title(package)) => Some(Stay::Failed),
            Role::Ordinary => None,
            role => (!self.is_forced(package)).then_some(Stay::Role(role)),
        }
    }

    fn leave(&mut self, package: &'a Package, stay: Stay) {
        self.plan.staying.insert(title(package), (package, stay));
    }

    /// Turns on the features by which the package takes fixed-point numbers.
    fn serve(&mut self, package: &'a Package) {
        match role(package) {
            Role::Served(feature) => {
                self.plan.features.extend(feature.map(String::from));
                let weighs =
                    package.name == "rand" && self.graph.features(package).any(|it| it == "alloc");
                self.plan.features.extend(weighs.then(|| "alloc".into()));
            }
            Role::Generic => {
                self.graph.edges(package).iter().for_each(|edge| self.serve(edge.package))
            }
            // It calls `Serialize` on what it is given.
            Role::Border
                if self
                    .graph
                    .edges(package)
                    .iter()
                    .any(|it| it.package.name.starts_with("serde")) =>
            {
                self.plan.features.insert("serde".into());
            }
            _ => {}
        }
    }

    fn inherit(&mut self, edges: &[Edge<'a>]) -> Result<Inheritance> {
        let mut inheritance = Inheritance::default();
        for edge in edges {
            let Some(index) = self.visit(edge.package)? else { continue };
            let Converted { exports, copy, folder, .. } = &self.plan.converted[index];
            inheritance.exports.add(exports);
            inheritance
                .redirected
                .extend(copy.as_ref().map(|_| (edge.key().into(), folder.clone())));
        }
        Ok(inheritance)
    }

    fn settings(
        &mut self,
        package: &Package,
        edges: &[Edge<'a>],
        conditions: Conditions,
    ) -> Settings {
        note(format_args!("{:>12} {}", "Converting", title(package)));
        edges.iter().for_each(|edge| self.serve(edge.package));
        let is_own = conditions.has_tests;
        let fixgen = edges.iter().find(|edge| is_own && edge.package.name == "fixgen");
        let is_module = |name: &&String| !self.graph.packages().any(|it| is_named(it, name));
        let of_package = |name: &&String| {
            is_own || name.split_once("::").is_some_and(|it| is_named(package, it.0))
        };
        Settings {
            format: self.plan.format,
            conditions,
            fixgen: fixgen.map_or("fixgen".into(), |edge| edge.key().replace('-', "_")),
            is_own,
            arguments: Vec::new(),
            foreign: edges.iter().flat_map(|edge| foreign_names(edge.package)).copied().collect(),
            kept: self.record.keep.iter().filter(is_module).filter(of_package).cloned().collect(),
        }
    }

    fn member(&mut self, package: &'a Package) -> Result<Converted<'a>> {
        let edges = self.graph.edges(package);
        let Inheritance { exports, redirected } = self.inherit(&edges)?;
        let conditions =
            Conditions { features: self.graph.features(package).collect(), has_tests: true };
        let tree = Tree::load(&roots(package), &conditions, &|path| fs::read_to_string(path).ok());
        let mut facts = Facts::of(&tree, &conditions);
        facts.inherit(&exports);
        let settings = self.settings(package, &edges, conditions);
        let mut converted = Converted::new(package, folder(package), (tree, facts), &[], &settings);
        converted.redirected = redirected;
        Ok(converted)
    }

    fn dependency(&mut self, package: &'a Package) -> Result<Option<Converted<'a>>> {
        let Some(library) = copy::library(package) else { return Ok(None) };
        let version = package.version.to_string();
        let destination = self.root.join(folder_of(&package.name, &version));
        let mut files = copy::read(package, &destination)?;
        let applied =
            self.recipes.apply(&package.name, &package.version, &self.program, &mut files)?;
        let mut manifest: toml::Table = toml::from_slice(&files[Path::new(MANIFEST)])?;

        // A recipe may have removed a dependency.
        let tables = copy::dependency_tables(&mut manifest);
        let mut edges = self.graph.edges(package);
        edges.retain(|edge| {
            edge.declared.kind == DependencyKind::Normal
                && tables.iter().any(|table| table.contains_key(edge.key()))
        });
        let Inheritance { exports, redirected } = self.inherit(&edges)?;

        let conditions =
            Conditions { features: self.graph.features(package).collect(), has_tests: false };
        let root = root(library, Path::new(""), copy::within(package, library.src_path.as_ref()));
        let read = |path: &Path| String::from_utf8(files.get(path)?.clone()).ok();
        let tree = Tree::load(&[root], &conditions, &read);
        let mut facts = Facts::of(&tree, &conditions);
        if !facts.has_floats && redirected.is_empty() && !self.is_forced(package) {
            return Ok(None);
        }
        facts.inherit(&exports);

        let recipe = applied.as_ref().map(|applied| applied.notes.clone());
        let Applied { arguments, features, kept, warnings, .. } = applied.unwrap_or_default();
        self.plan.features.extend(features);
        self.plan.warnings.extend(warnings);
        let settings = Settings { arguments, ..self.settings(package, &edges, conditions) };
        let mut converted = Converted::new(package, &destination, (tree, facts), &kept, &settings);
        if let Some(earlier) = self.record.find(&package.name, &version) {
            converted.repair_again(&earlier.repairs);
        }
        (converted.redirected, converted.copy) =
            (redirected, Some(Copy { files, manifest, recipe }));
        Ok(Some(converted))
    }
}
