//! A package in fixed point, as drafts of its files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cargo_metadata::Package;
use toml::Table;

use super::copy::Files;
use super::record::Omitted;
use super::source::{Annotated, Draft, Exports, Facts, Settings, Tree, Unfit, annotate};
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
    /// The `include!`s that could not be followed, by the file and the byte of each.
    pub unseen: Vec<(PathBuf, usize)>,
    /// The names given to `--keep` that are modules here.
    pub kept: BTreeSet<String>,
    /// Why each item is left out, by its file and its first byte.
    pub reasons: BTreeMap<(PathBuf, usize), String>,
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
        let (mut drafts, mut all_unfit, mut all_kept) =
            (BTreeMap::new(), Vec::new(), BTreeSet::new());
        for file in tree.files {
            let (path, is_plain) = (folder.join(&file.path), plain.contains(&file.path));
            let Annotated { draft, unfit, kept } = annotate(file, is_plain, &facts, settings);
            all_unfit.extend(unfit.into_iter().map(|unfit| (path.clone(), unfit)));
            all_kept.extend(kept);
            drafts.insert(path, draft);
        }
        Self {
            package,
            folder: folder.into(),
            drafts,
            copy: None,
            redirected: BTreeMap::new(),
            exports: facts.exports,
            unfit: all_unfit,
            unseen,
            kept: all_kept,
            reasons: BTreeMap::new(),
        }
    }

    pub fn title(&self) -> String {
        title(self.package)
    }

    /// The items that are left out, with the lines that they have once the port is written.
    pub fn omitted(&self) -> Vec<Omitted> {
        let mut all = Vec::new();
        for (path, draft) in &self.drafts {
            let parts = Vec::from_iter(draft.parts.iter().filter(|part| part.is_omitted()));
            let lines = draft.lines(&Vec::from_iter(parts.iter().map(|part| part.code)));
            all.extend(parts.iter().zip(lines).map(|(part, line)| Omitted {
                file: relative(&self.folder, path),
                line,
                item: draft.title(part),
                reason: self.reasons.get(&(path.clone(), part.code)).cloned().unwrap_or_default(),
            }));
        }
        all
    }

    /// Leaves out again what an earlier run did, where it is still there.
    pub fn omit_again(&mut self, omitted: &[Omitted]) {
        for (path, draft) in &mut self.drafts {
            let file = relative(&self.folder, path);
            let here = Vec::from_iter(omitted.iter().filter(|omitted| omitted.file == file));
            if here.is_empty() {
                continue;
            }
            let lines = draft.lines(&Vec::from_iter(draft.parts.iter().map(|part| part.code)));
            for (index, line) in lines.into_iter().enumerate() {
                let is_it =
                    |it: &&&Omitted| it.line == line && it.item == draft.title(&draft.parts[index]);
                if let Some(omitted) = here.iter().find(is_it) {
                    self.reasons
                        .insert((path.clone(), draft.parts[index].code), omitted.reason.clone());
                    draft.parts[index].omit();
                }
            }
        }
    }
}

pub fn title(package: &Package) -> String {
    format!("{} {}", package.name, package.version)
}
