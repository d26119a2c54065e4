//! A package in fixed point, as drafts of its files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cargo_metadata::Package;
use toml::Table;

use super::copy::Files;
use super::record::Repair;
use super::source::{Annotated, Draft, Exports, Facts, Settings, Tree, Unfit, annotate, normal};
use super::workspace::relative;

pub struct Converted<'a> {
    pub package: &'a Package,
    /// Where it stands, or where its copy will.
    pub folder: PathBuf,
    /// By their absolute paths.
    pub drafts: BTreeMap<PathBuf, Draft>,
    /// What a dependency has beside its drafts. The user's own packages have none.
    pub copy: Option<Copy>,
    /// The folders of the copies that it depends on, by their keys in its manifest.
    pub redirected: BTreeMap<String, PathBuf>,
    pub exports: Exports,
    pub unfit: Vec<(PathBuf, Unfit)>,
    /// The `size_of`s of floats, by the file and the byte of each.
    pub sizes: Vec<(PathBuf, usize)>,
    /// The `include!`s that could not be followed, by the file and the byte of each.
    pub unseen: Vec<(PathBuf, usize)>,
    /// The names given to `--keep` that are modules here.
    pub kept: BTreeSet<String>,
    /// The reason for each repair, by its file, the index of its part and its argument.
    reasons: BTreeMap<(PathBuf, usize, String), String>,
}

pub struct Copy {
    pub files: Files,
    pub manifest: Table,
    /// What its recipe changed, if it has one.
    pub recipe: Option<Vec<String>>,
}

impl<'a> Converted<'a> {
    /// The paths of the `tree` start at `folder`, unless they are absolute. The `plain` files get no
    /// attributes.
    pub fn new(
        package: &'a Package,
        folder: &Path,
        (tree, facts): (Tree, Facts),
        plain: &[PathBuf],
        settings: &Settings,
    ) -> Self {
        let unseen = tree.unseen.iter().map(|(file, at)| (folder.join(file), *at)).collect();
        let mut converted = Self {
            package,
            folder: folder.into(),
            drafts: BTreeMap::new(),
            copy: None,
            redirected: BTreeMap::new(),
            exports: Exports::default(),
            unfit: Vec::new(),
            sizes: Vec::new(),
            unseen,
            kept: BTreeSet::new(),
            reasons: BTreeMap::new(),
        };
        for file in tree.files {
            let (path, is_plain) = (folder.join(&file.path), plain.contains(&file.path));
            let Annotated { draft, unfit, sizes, kept } =
                annotate(file, is_plain, &facts, settings);
            converted.unfit.extend(unfit.into_iter().map(|unfit| (path.clone(), unfit)));
            converted.sizes.extend(sizes.into_iter().map(|at| (path.clone(), at)));
            converted.kept.extend(kept);
            converted.drafts.insert(path, draft);
        }
        Self { exports: facts.exports, ..converted }
    }

    pub fn title(&self) -> String {
        title(self.package)
    }

    /// Adds an `argument` to the attribute of the part with this index.
    pub fn amend(&mut self, file: &Path, part: usize, argument: String, reason: String) {
        if let Some(draft) = self.drafts.get_mut(file) {
            draft.parts[part].amend(argument.clone());
            self.reasons.entry((file.into(), part, argument)).or_insert(reason);
        }
    }

    /// With the lines that they have once the port is written.
    pub fn repairs(&self) -> Vec<Repair> {
        let mut all = Vec::new();
        for (path, draft) in &self.drafts {
            let parts = draft.parts.iter().enumerate();
            let parts = Vec::from_iter(parts.filter(|(_, part)| part.repairs().next().is_some()));
            let lines = draft.lines(&Vec::from_iter(parts.iter().map(|(_, part)| part.code)));
            for ((index, part), line) in parts.into_iter().zip(lines) {
                all.extend(part.repairs().map(|argument| {
                    Repair {
                        file: relative(&self.folder, path),
                        line,
                        item: draft.title(part),
                        argument: argument.clone(),
                        reason: self
                            .reasons
                            .get(&(path.clone(), index, argument.clone()))
                            .cloned()
                            .unwrap_or_default(),
                    }
                }));
            }
        }
        all
    }

    /// Repeats the `repairs` of an earlier run, where their items are still there.
    pub fn repair_again(&mut self, repairs: &[Repair]) {
        for in_file in repairs.chunk_by(|a, b| a.file == b.file) {
            let path = normal(&self.folder.join(&in_file[0].file));
            let Some(draft) = self.drafts.get(&path) else { continue };
            let lines = draft.lines(&Vec::from_iter(draft.parts.iter().map(|part| part.code)));
            let found = Vec::from_iter(in_file.iter().filter_map(|repair| {
                let mut parts = draft.parts.iter().zip(&lines);
                let is_it = |(part, line)| line == &repair.line && draft.title(part) == repair.item;
                Some((parts.position(is_it)?, repair))
            }));
            for (part, Repair { argument, reason, .. }) in found {
                self.amend(&path, part, argument.clone(), reason.clone());
            }
        }
    }
}

pub fn title(package: &Package) -> String {
    format!("{} {}", package.name, package.version)
}
