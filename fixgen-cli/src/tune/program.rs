//! All the annotated code of a workspace, as one graph.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use fixgen_rewriter::auto::{Graph, Tuning, analyse, declaration, item_key};
use proc_macro2::Span;

use super::scan::scan;
use crate::cargo::{Invocation, take_option};

pub struct Package {
    pub name: String,
    pub folder: PathBuf,
    /// What its items know of each other.
    pub declarations: BTreeMap<String, String>,
    /// The index of each item's first node.
    pub first_sites: BTreeMap<String, usize>,
}

pub struct Program {
    pub packages: Vec<Package>,
    /// Relative to the workspace.
    files: Vec<String>,
    pub graph: Graph,
}

impl Program {
    /// The code of the packages that `cargo` runs, and that of the libraries among their dependencies.
    pub fn read(cargo: &Invocation) -> Result<Self> {
        let workspace = &cargo.workspace;
        let mut program = Self { packages: Vec::new(), files: Vec::new(), graph: Graph::default() };
        for (package, is_run) in packages(cargo) {
            let folder =
                PathBuf::from(package.manifest_path.parent().unwrap_or(&workspace.workspace_root));
            let library = package
                .targets
                .iter()
                .find(|target| target.is_lib())
                .and_then(|target| target.src_path.parent());
            let sources = library.filter(|_| !is_run).map_or(folder.as_path(), AsRef::as_ref);
            let (items, mut tuning) = (scan(sources), Tuning::empty());
            let declarations =
                items.iter().map(|found| (item_key(&found.item), declaration(&found.item)));
            tuning.declarations = declarations.filter(|(_, source)| !source.is_empty()).collect();
            let (mut borrowed, mut first_sites) = (BTreeSet::new(), BTreeMap::new());
            for found in items {
                let file = found
                    .file
                    .strip_prefix(&workspace.workspace_root)
                    .unwrap_or(&found.file)
                    .display()
                    .to_string();
                let analysis = analyse(found.arguments, &found.item, &tuning)
                    .map_err(|error| anyhow!("{file}:{}: {error}", error.span().start().line))?;
                let key = item_key(&found.item);
                let is_new = first_sites.insert(key.clone(), program.graph.nodes.len()).is_none();
                let appended = program
                    .graph
                    .append(analysis.graph, [program.packages.len(), program.files.len()]);
                if let Some(name) = appended.err().or((!is_new).then_some(key)) {
                    bail!(
                        "{file}: the package has `{name}` under `#[fixed(auto)]` twice, and its formats go by name; rename one, or put the attribute on a module around it"
                    );
                }
                borrowed.extend(analysis.borrowed);
                program.files.push(file);
            }
            if !first_sites.is_empty() {
                tuning.declarations.retain(|key, _| borrowed.contains(key));
                program.packages.push(Package {
                    name: package.name.to_string(),
                    folder,
                    declarations: tuning.declarations,
                    first_sites,
                });
            }
        }
        let root = &workspace.workspace_root;
        ensure!(
            !program.packages.is_empty(),
            "there is nothing to tune in {root}; put `#[fixgen::fixed(auto, saturating)]` on the float code"
        );
        Ok(program)
    }

    /// The file and the line of a `span` in a section.
    pub fn place(&self, section: usize, span: Span) -> String {
        format!("{}:{}", self.files[self.graph.sections[section].origin[1]], span.start().line)
    }

    /// How a message names a value.
    pub fn describe(&self, section: usize, name: &str, span: Span) -> String {
        format!(
            "`{name}` in `{}` ({})",
            self.graph.sections[section].name,
            self.place(section, span)
        )
    }

    pub fn describe_node(&self, node: usize) -> String {
        let node = &self.graph.nodes[node];
        self.describe(node.section, &node.name, node.span)
    }
}

/// The members that `cargo` builds, and whether each is one that it was asked for.
fn packages(cargo: &Invocation) -> Vec<(&cargo_metadata::Package, bool)> {
    let (members, mut arguments) = (cargo.workspace.workspace_packages(), cargo.arguments.clone());
    let named: Vec<_> = std::iter::from_fn(|| {
        take_option(&mut arguments, "-p").or_else(|| take_option(&mut arguments, "--package"))
    })
    .collect();
    let is_named = |package: &&&cargo_metadata::Package| {
        named.iter().any(|name| name == package.name.as_str())
    };
    let mut found: Vec<_> = match members.iter().filter(is_named).copied().collect::<Vec<_>>() {
        // A pattern or a URL may be any of them.
        exact if cargo.has_flag("--workspace") || exact.len() < named.len() => members.clone(),
        exact if exact.is_empty() => cargo.workspace.workspace_default_packages(),
        exact => exact,
    }
    .into_iter()
    .map(|package| (package, true))
    .collect();
    for index in 0.. {
        let Some(&(package, _)) = found.get(index) else { break };
        for member in members.iter().filter(|member| {
            package.dependencies.iter().any(|dependency| dependency.name == *member.name)
        }) {
            if found.iter().all(|(other, _)| other.id != member.id) {
                found.push((member, false));
            }
        }
    }
    found
}
