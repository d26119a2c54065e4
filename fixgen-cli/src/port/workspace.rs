//! The user's workspace, and the packages that it has as a float program.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use cargo_metadata::{
    CargoOpt, Dependency, DependencyKind, Metadata, MetadataCommand, Node, Package, PackageId,
};
use toml::{Table, Value};

use super::manifest::{self, DEPENDENCY_TABLES};
use super::record::{Converted, Record};
use super::source::normal;
use super::splice::BOM;
use crate::cargo::metadata;

pub struct Workspace {
    pub root: PathBuf,
    pub members: Vec<Package>,
    /// Without what an earlier run added, by their paths. The root's is among them.
    pub manifests: BTreeMap<PathBuf, String>,
    /// Whether an earlier run added anything.
    pub is_ported: bool,
}

/// All the packages of the float program.
pub struct Graph {
    packages: BTreeMap<PackageId, (Package, Node)>,
    pub members: Vec<PackageId>,
    /// Its `Cargo.lock`.
    pub lock: String,
}

/// A dependency that is turned on.
pub struct Edge<'a> {
    pub declared: &'a Dependency,
    pub package: &'a Package,
}

impl Edge<'_> {
    pub fn key(&self) -> &str {
        key(self.declared)
    }
}

/// What a manifest calls the dependency.
pub fn key(dependency: &Dependency) -> &str {
    dependency.rename.as_ref().unwrap_or(&dependency.name)
}

pub fn folder(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

/// The way from one folder to a path, as a manifest writes it.
pub fn relative(from: &Path, to: &Path) -> String {
    let path = pathdiff::diff_paths(to, from).unwrap_or_else(|| to.into());
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

impl Workspace {
    pub fn load(manifest: Option<&Path>) -> Result<Self> {
        let mut query = MetadataCommand::new();
        if let Some(manifest) = manifest {
            query.manifest_path(manifest);
        }
        let Metadata { workspace_root, packages, .. } = metadata(query.no_deps())?;
        let root = PathBuf::from(workspace_root);
        let paths = packages.iter().map(|member| member.manifest_path.clone().into());
        let (mut manifests, mut is_ported) = (BTreeMap::new(), false);
        for path in paths.chain([root.join("Cargo.toml")]) {
            let describe = || format!("cannot read {}", Path::display(&path));
            let text = fs::read_to_string(&path).with_context(describe)?;
            let restored = manifest::restore(&text).with_context(describe)?;
            is_ported |= restored != text;
            manifests.insert(path, restored);
        }
        Ok(Self { root, members: packages, manifests, is_ported })
    }

    pub fn table(&self, manifest: &Path) -> Table {
        let text = self.manifests.get(manifest).map(|text| text.trim_start_matches(BOM));
        text.and_then(|text| text.parse().ok()).unwrap_or_default()
    }

    /// Has cargo resolve the float program, in a temporary copy of its manifests.
    pub fn resolve(&self, record: &Record) -> Result<Graph> {
        let temporary = tempfile::tempdir().context("cannot make a temporary folder")?;
        let shadow = Shadow(temporary.path().canonicalize()?);
        for manifest in self.manifests.keys() {
            shadow.write(manifest, &self.detached(manifest).to_string())?;
        }
        for target in self.members.iter().flat_map(|member| &member.targets) {
            shadow.write(&normal(target.src_path.as_ref()), "")?;
        }
        let lock = self.root.join("Cargo.lock");
        if let Ok(text) = fs::read_to_string(&lock) {
            let text = with_originals(&text, &record.crates).context("cannot read Cargo.lock")?;
            shadow.write(&lock, &text)?;
        }

        let mut query = MetadataCommand::new();
        // The folder decides the toolchain and cargo's configuration.
        query.current_dir(&self.root).manifest_path(shadow.path(&self.root.join("Cargo.toml")));
        query.features(CargoOpt::SomeFeatures(record.features.iter().cloned().collect()));
        let resolved =
            metadata(&query).map_err(|error| anyhow!(shadow.unmask(&format!("{error:#}"))))?;

        let nodes = resolved.resolve.into_iter().flat_map(|resolve| resolve.nodes);
        let mut nodes: BTreeMap<_, _> = nodes.map(|node| (node.id.clone(), node)).collect();
        let packages = resolved.packages.into_iter().filter_map(|mut package| {
            shadow.unmask_package(&mut package);
            let node = nodes.remove(&package.id)?;
            Some((package.id.clone(), (package, node)))
        });
        let mut members = resolved.workspace_members;
        members.sort();
        Ok(Graph {
            packages: packages.collect(),
            members,
            lock: fs::read_to_string(shadow.path(&lock))?,
        })
    }

    /// A manifest that means the same in a copy of the members alone.
    fn detached(&self, manifest: &Path) -> Table {
        let (mut table, here) = (self.table(manifest), manifest.with_file_name(""));
        let anchor = |dependencies: &mut Value| {
            let entries = dependencies.as_table_mut().into_iter().flatten();
            for path in entries.filter_map(|(_, entry)| entry.get_mut("path")) {
                let absolute = normal(&here.join(path.as_str().unwrap_or_default()));
                *path = match self.members.iter().any(|member| folder(member) == absolute) {
                    true => format!("./{}", relative(&here, &absolute)).into(),
                    false => absolute.to_string_lossy().as_ref().into(),
                };
            }
        };
        let anchor_within = |owner: &mut Value| {
            let tables = owner.as_table_mut().into_iter().flatten();
            tables
                .filter(|(name, _)| DEPENDENCY_TABLES.contains(&name.as_str()))
                .for_each(|it| anchor(it.1));
        };
        for (name, value) in &mut table {
            let inner = |value: &'_ mut Value, visit: &dyn Fn(&mut Value)| {
                value.as_table_mut().into_iter().flatten().for_each(|(_, value)| visit(value))
            };
            match name.as_str() {
                "patch" => inner(value, &anchor),
                "target" => inner(value, &anchor_within),
                "workspace" => anchor_within(value),
                name if name == "replace" || DEPENDENCY_TABLES.contains(&name) => anchor(value),
                _ => {}
            }
        }
        if here == self.root
            && let Value::Table(workspace) = table.entry("workspace").or_insert(Table::new().into())
        {
            let members =
                self.members.iter().map(|it| format!("./{}", relative(&here, folder(it))));
            workspace.insert("members".into(), Vec::from_iter(members).into());
            workspace.remove("default-members");
        }
        table
    }
}

/// A temporary folder that mirrors absolute paths.
struct Shadow(PathBuf);

impl Shadow {
    fn path(&self, real: &Path) -> PathBuf {
        self.0.join(PathBuf::from_iter(
            real.components().filter(|it| matches!(it, Component::Normal(_))),
        ))
    }

    fn write(&self, real: &Path, text: &str) -> Result<()> {
        let path = self.path(real);
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn unmask(&self, text: &str) -> String {
        text.replace(&*self.0.to_string_lossy(), "")
    }

    fn unmask_package(&self, package: &mut Package) {
        let targets = package.targets.iter_mut().map(|target| &mut target.src_path);
        let dependencies = package.dependencies.iter_mut().filter_map(|it| it.path.as_mut());
        for path in targets.chain(dependencies).chain([&mut package.manifest_path]) {
            *path = self.unmask(path.as_str()).into();
        }
    }
}

/// The `lock` with the original of each converted crate, so that cargo keeps to its version.
fn with_originals(lock: &str, converted: &[Converted]) -> Result<String> {
    if converted.is_empty() {
        return Ok(lock.into());
    }
    let mut lock: Table = lock.trim_start_matches(BOM).parse()?;
    if let Some(packages) = lock.get_mut("package").and_then(Value::as_array_mut) {
        for Converted { name, version, source, checksum, .. } in converted {
            let Some(source) = source else { continue };
            let is_it = |entry: &Value| {
                field(entry, "name") == Some(name) && field(entry, "version") == Some(version)
            };
            let is_copy = |entry: &Value| is_it(entry) && entry.get("source").is_none();
            if packages.iter().any(|entry| is_it(entry) && !is_copy(entry)) {
                packages.retain(|entry| !is_copy(entry));
            } else if let Some(Value::Table(copy)) =
                packages.iter_mut().find(|entry| is_copy(entry))
            {
                copy.insert("source".into(), source.as_str().into());
                copy.extend(checksum.iter().map(|sum| ("checksum".into(), sum.as_str().into())));
            }
        }
    }
    Ok(lock.to_string())
}

fn field<'a>(entry: &'a Value, key: &str) -> Option<&'a str> {
    entry.get(key)?.as_str()
}

impl Graph {
    pub fn package(&self, id: &PackageId) -> &Package {
        &self.packages[id].0
    }

    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        self.packages.values().map(|(package, _)| package)
    }

    /// Those that are on.
    pub fn features(&self, package: &Package) -> impl Iterator<Item = String> {
        self.packages[&package.id].1.features.iter().map(|feature| feature.to_string())
    }

    /// What the package's own code and its tests use, and not its build script.
    pub fn edges<'a>(&'a self, package: &'a Package) -> Vec<Edge<'a>> {
        let edge = |declared: &'a Dependency| {
            let renamed = declared.rename.as_ref().map(|name| name.replace('-', "_"));
            let resolved = self.packages[&package.id].1.deps.iter().filter(|resolved| {
                self.package(&resolved.pkg).name == declared.name
                    && renamed.as_ref().is_none_or(|name| *name == resolved.name)
                    && resolved
                        .dep_kinds
                        .iter()
                        .any(|it| it.kind == declared.kind && it.target == declared.target)
            });
            let packages = resolved.map(|resolved| self.package(&resolved.pkg));
            let package = packages.max_by_key(|package| declared.req.matches(&package.version))?;
            Some(Edge { declared, package })
        };
        let used = package.dependencies.iter().filter(|it| it.kind != DependencyKind::Build);
        used.filter_map(edge).collect()
    }

    pub fn checksums(&self) -> BTreeMap<(String, String), String> {
        let lock: Table = self.lock.parse().unwrap_or_default();
        let entries = lock.get("package").and_then(Value::as_array).into_iter().flatten();
        let checksum = |entry: &Value| {
            let [name, version, sum] = ["name", "version", "checksum"].map(|key| field(entry, key));
            Some(((name?.into(), version?.into()), sum?.into()))
        };
        entries.filter_map(checksum).collect()
    }
}
