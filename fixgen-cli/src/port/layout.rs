//! Every file as a plan would have it, and how that differs from what is there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Dependency, DependencyKind, Package};
use toml::{Table, Value};
use walkdir::WalkDir;

use super::converted::{Converted, Copy};
use super::copy::{self, MANIFEST, inner, table};
use super::manifest::{self, Changes, DEPENDENCY_TABLES, Redirection};
use super::plan::{Plan, roots};
use super::record::{self, CRATES, FOLDER, FORMAT_CRATE, FORMAT_FILE, RECORD, Record};
use super::source::{Conditions, Tree, strip};
use super::workspace::{Graph, Workspace, folder, key, relative};

/// The note in each converted copy.
const NOTE: &str = "FIXGEN-CHANGES.md";

const FORMAT_PACKAGE: &str = "fixgen-format";

/// What each file is to hold, by its absolute path. `None` removes it.
pub struct Layout(pub BTreeMap<PathBuf, Option<Vec<u8>>>);

impl Layout {
    /// The workspace without any port.
    pub fn of_floats(workspace: &Workspace) -> Self {
        let mut layout = Self::without(&workspace.root.join(FOLDER));
        workspace.manifests.iter().for_each(|(path, text)| layout.put(path, text.clone()));
        for member in &workspace.members {
            layout.strip(member);
        }
        layout
    }

    pub fn of(
        plan: &Plan<'_>,
        workspace: &Workspace,
        graph: &Graph,
        record: &Record,
    ) -> Result<Self> {
        let root = &workspace.root;
        let mut layout = Self::without(&root.join(CRATES));
        let members = Vec::from_iter(graph.members.iter().map(|id| graph.package(id)));
        let is_converted =
            |member: &Package| plan.converted.iter().any(|it| it.package.id == member.id);
        members
            .iter()
            .filter(|member| !is_converted(member))
            .for_each(|member| layout.strip(member));

        let declared = members.iter().flat_map(|member| &member.dependencies);
        let runtime = Runtime { root, fixgen: declared.clone().find(|it| it.name == "fixgen") };
        for converted in &plan.converted {
            if let Some(copy) = &converted.copy {
                layout.copy(converted, copy, &runtime);
            }
            converted.drafts.iter().for_each(|(path, draft)| layout.put(path, draft.render()));
        }
        for (path, changes) in changes(plan, workspace, &runtime)? {
            let ported = manifest::port(&workspace.manifests[&path], &changes);
            layout.put(&path, ported.with_context(|| format!("in {}", path.display()))?);
        }

        layout.put(&root.join(FORMAT_CRATE).join(MANIFEST), runtime.format_manifest(plan));
        if record::format(root).ok().flatten() != Some(plan.format) {
            layout.put(&root.join(FORMAT_FILE), record::format_source(plan.format));
        }
        let mut record = record.clone();
        record.crates = pins(plan, graph);
        let record = record.render()?;
        // The user's comments in it last for as long as it says the same.
        let parsed = |text: &str| text.parse::<Table>().ok();
        if fs::read_to_string(root.join(RECORD)).ok().and_then(|it| parsed(&it)) != parsed(&record)
        {
            layout.put(&root.join(RECORD), record);
        }
        Ok(layout)
    }

    fn without(folder: &Path) -> Self {
        let files =
            WalkDir::new(folder).into_iter().flatten().filter(|it| !it.file_type().is_dir());
        Self(files.map(|file| (file.into_path(), None)).collect())
    }

    pub fn put(&mut self, path: &Path, content: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), Some(content.into()));
    }

    /// Takes the port out of a member's source, and out of files that are no longer part of it too.
    fn strip(&mut self, member: &Package) {
        let read = |path: &Path| fs::read_to_string(path).ok();
        let tree = Tree::load(&roots(member), &Conditions::default(), &read);
        let is_own = |entry: &walkdir::DirEntry| {
            let is_other =
                [MANIFEST, "CACHEDIR.TAG"].iter().any(|it| entry.path().join(it).exists());
            entry.depth() == 0 || !is_other && !entry.file_name().to_string_lossy().starts_with('.')
        };
        let near = WalkDir::new(folder(member)).into_iter().filter_entry(is_own).flatten();
        let near = near
            .map(|entry| entry.into_path())
            .filter(|path| path.extension() == Some("rs".as_ref()));
        for path in tree.files.into_iter().map(|file| file.path).chain(near) {
            if let Some(text) = read(&path) {
                self.put(&path, strip(&text).0);
            }
        }
    }

    fn copy(&mut self, converted: &Converted<'_>, copy: &Copy, runtime: &Runtime<'_>) {
        let here = &converted.folder;
        copy.files.iter().for_each(|(path, content)| self.put(&here.join(path), content.clone()));
        let mut manifest = copy.manifest.clone();
        for (key, entry) in copy::dependency_tables(&mut manifest).into_iter().flatten() {
            if let (Some(folder), Value::Table(entry)) = (converted.redirected.get(key), entry) {
                entry.retain(|key, _| {
                    ["default-features", "features", "optional", "package"].contains(&key)
                });
                entry.insert("path".into(), relative(here, folder).into());
            }
        }
        let dependencies = inner(&mut manifest, "dependencies");
        dependencies.insert("fixgen".into(), runtime.fixgen(here).into());
        dependencies.insert(FORMAT_PACKAGE.into(), runtime.format(here));
        let header =
            format!("# Written by `fixgen port`, which overwrites any change. See {NOTE}.\n");
        self.put(&here.join(MANIFEST), header + &manifest.to_string());
        self.put(&here.join(NOTE), note(converted, copy));
    }

    /// The files that are not yet as they should be. Git may have changed their line endings.
    pub fn differences(self) -> Self {
        let plain =
            |bytes: &[u8]| Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r'));
        let differs = |(path, wanted): &(PathBuf, Option<Vec<u8>>)| match (fs::read(path), wanted) {
            (Ok(found), Some(wanted)) => found != *wanted && plain(&found) != plain(wanted),
            (_, Some(_)) => true,
            (_, None) => path.symlink_metadata().is_ok(),
        };
        Self(self.0.into_iter().filter(differs).collect())
    }
}

/// The two crates that converted code depends on.
struct Runtime<'a> {
    root: &'a Path,
    /// As a member has it.
    fixgen: Option<&'a Dependency>,
}

impl Runtime<'_> {
    fn fixgen(&self, from: &Path) -> Table {
        match self.fixgen {
            Some(dependency) => copy::source(dependency, from),
            None => table([("version", Some(env!("CARGO_PKG_VERSION").into()))]),
        }
    }

    fn format(&self, from: &Path) -> Value {
        table([("path", Some(relative(from, &self.root.join(FORMAT_CRATE)).into()))]).into()
    }

    /// Cargo unites features, so those that are on here are on for every crate.
    fn format_manifest(&self, plan: &Plan<'_>) -> String {
        let mut fixgen = self.fixgen(&self.root.join(FORMAT_CRATE));
        fixgen.insert("features".into(), Vec::from_iter(plan.features.iter().cloned()).into());
        format!(
            "# Written by `fixgen port`, with the features of fixgen that the program needs.\n\
             [package]\nname = \"{FORMAT_PACKAGE}\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\
             publish = false\n\n[dependencies]\nfixgen = {}\n",
            Value::from(fixgen)
        )
    }
}

/// The changes to each of the user's manifests.
fn changes(
    plan: &Plan<'_>,
    workspace: &Workspace,
    runtime: &Runtime<'_>,
) -> Result<BTreeMap<PathBuf, Changes>> {
    let mut all =
        BTreeMap::from_iter(workspace.manifests.keys().map(|it| (it.clone(), Changes::default())));
    let members = Vec::from_iter(plan.converted.iter().filter(|it| it.copy.is_none()));
    let mut for_workspace = BTreeMap::new();
    for Converted { package, folder, redirected, .. } in &members {
        let manifest = package.manifest_path.as_std_path();
        let changes = all.entry(manifest.into()).or_default();
        for (name, copy) in redirected {
            // A member that stays in floats must go on inheriting the original.
            let is_redirected = |heir: &PathBuf| {
                members
                    .iter()
                    .any(|it| it.package.manifest_path == *heir && it.redirected.contains_key(name))
            };
            let heirs = Vec::from_iter(
                workspace.manifests.keys().filter(|it| inherits(&workspace.table(it), name)),
            );
            if heirs.iter().any(|heir| *heir == manifest) && heirs.into_iter().all(is_redirected) {
                for_workspace.insert(name, relative(&workspace.root, copy));
                continue;
            }
            let declared = package.dependencies.iter().find(|it| key(it) == name);
            let inherited = declared.map(copy::options).unwrap_or_default();
            changes.redirected.push(Redirection {
                key: name.clone(),
                path: relative(folder, copy),
                inherited,
            });
        }

        let mut declared = package.dependencies.iter().filter(|it| it.name == "fixgen");
        match declared.clone().find(|it| it.kind == DependencyKind::Normal && it.target.is_none()) {
            Some(fixgen) => ensure!(
                !fixgen.optional,
                "{} has fixgen as an optional dependency, and ported code always needs it; remove `optional`",
                package.name
            ),
            None => {
                let (name, mut entry) =
                    (declared.next().map_or("fixgen", key), runtime.fixgen(folder));
                entry.extend((name != "fixgen").then(|| ("package".into(), "fixgen".into())));
                changes.added.push((name.into(), entry.into()));
            }
        }
        changes.added.push((FORMAT_PACKAGE.into(), runtime.format(folder)));
    }
    let redirection =
        |(key, path): (&String, _)| Redirection { key: key.clone(), path, inherited: Table::new() };
    let at_root = all.entry(workspace.root.join(MANIFEST)).or_default();
    let converted = plan.converted.iter().map(|it| it.package.name.to_string());
    at_root.optimised = converted.chain(["fixgen-runtime".into()]).collect();
    at_root.redirected_for_workspace = for_workspace.into_iter().map(redirection).collect();
    Ok(all)
}

/// Whether the manifest takes the dependency `name` from its workspace.
fn inherits(manifest: &Table, name: &str) -> bool {
    let targets = manifest.get("target").and_then(Value::as_table).into_iter().flatten();
    let owners = targets.filter_map(|(_, target)| target.as_table()).chain([manifest]);
    let mut entries =
        owners.flat_map(|owner| DEPENDENCY_TABLES.map(|table| owner.get(table)?.get(name)));
    entries.any(|entry| entry.is_some_and(|entry| entry.get("workspace").is_some()))
}

pub fn pins(plan: &Plan<'_>, graph: &Graph) -> Vec<record::Converted> {
    let checksums = graph.checksums();
    let copies = plan.converted.iter().filter(|converted| converted.copy.is_some());
    let mut pins = Vec::from_iter(copies.map(|converted| {
        let (name, version) =
            (converted.package.name.to_string(), converted.package.version.to_string());
        record::Converted {
            source: converted.package.source.as_ref().map(|source| source.repr.clone()),
            checksum: checksums.get(&(name.clone(), version.clone())).cloned(),
            repairs: converted.repairs(),
            name,
            version,
        }
    }));
    pins.sort_by(|a, b| (&a.name, &a.version).cmp(&(&b.name, &b.version)));
    pins
}

fn note(converted: &Converted<'_>, copy: &Copy) -> String {
    let licence = converted.package.license.as_ref().map_or(String::new(), |it| format!(" ({it})"));
    let mut changes = vec![
        "Each item with floats has `#[fixgen::ported]`, which turns them into fixed point."
            .to_owned(),
        "The manifest depends on fixgen and on the other converted crates, and has no tests."
            .into(),
        "Lints are allowed, as cargo allows those of a published crate.".into(),
    ];
    changes.extend(copy.recipe.iter().flatten().cloned());
    changes.extend(converted.repairs().into_iter().filter_map(|it| {
        Some(format!("{} is left out, at {}:{}: {}.", it.omission()?, it.file, it.line, it.reason))
    }));
    format!(
        "# {}, in fixed point\n\nThis is a changed copy, under the licence of the original{licence}.\n\
         `fixgen port` wrote it, and overwrites any edit: use a recipe for that.\n\n- {}\n",
        converted.title(),
        changes.join("\n- ")
    )
}
