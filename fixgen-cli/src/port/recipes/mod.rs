//! Recipes: the changes to one crate that no general rule can make. See docs/recipes.md.
//!
//! A recipe turns float source into float source, in memory. The general conversion comes after it.

mod apply;
mod built_in;
mod manifest;
mod outline;
mod path;
mod recipe;
mod source;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use cargo_metadata::semver::Version;

use self::apply::Job;
pub use self::apply::{Applied, Package, Program};
use self::recipe::Recipe;

/// Where a workspace keeps its own recipes.
const FOLDER: &str = "fixgen-recipes";

pub struct Recipes {
    built_in: Vec<Recipe>,
    /// In the order of their files' names.
    own: Vec<Recipe>,
}

impl Recipes {
    /// The built-in recipes, and those of the workspace at `root`.
    pub fn load(root: &Path) -> Result<Self> {
        let folder = root.join(FOLDER);
        let mut names = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries.and_then(|all| all.map(|entry| Ok(entry?.file_name())).collect()),
        }
        .with_context(|| format!("cannot read {FOLDER}"))?;
        names.sort();
        let read = |file: &Path| {
            fs::read_to_string(folder.join(file))
                .with_context(|| format!("cannot read {FOLDER}/{}", file.display()))
        };
        let own = (names.iter().map(Path::new))
            .filter(|file| file.extension().is_some_and(|extension| extension == "toml"))
            .map(|file| {
                Recipe::parse(&format!("{FOLDER}/{}", file.display()), &read(file)?, &read)
            });
        Ok(Self { built_in: built_in::recipes()?, own: own.collect::<Result<_>>()? })
    }

    /// Whether a recipe names the crate, in any version.
    pub fn covers(&self, name: &str) -> bool {
        self.built_in.iter().chain(&self.own).any(|recipe| recipe.is_for(name))
    }

    /// Changes the crate's `files`, whose paths start at its manifest, if a recipe names it.
    pub fn apply(
        &self,
        name: &str,
        version: &Version,
        program: &Program,
        files: &mut BTreeMap<PathBuf, Vec<u8>>,
    ) -> Result<Option<Applied>> {
        let mut job = Job { name, version, program, applied: Applied::default() };
        for recipe in self.chosen(name, version) {
            job.follow(recipe, files)?;
        }
        Ok(self.covers(name).then_some(job.applied))
    }

    /// Of the built-in recipes and then of the workspace's: those that cover the version, or else
    /// the last that names the crate.
    fn chosen(&self, name: &str, version: &Version) -> Vec<&Recipe> {
        let mut chosen = Vec::new();
        for group in [&self.built_in, &self.own] {
            let named = group.iter().filter(|recipe| recipe.is_for(name));
            let before = chosen.len();
            chosen.extend(named.clone().filter(|recipe| recipe.versions.matches(version)));
            if chosen.len() == before {
                chosen.extend(named.rev().take(1));
            }
        }
        chosen
    }
}
