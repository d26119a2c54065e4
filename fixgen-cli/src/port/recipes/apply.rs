//! Carries out the steps of one recipe on one crate.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::semver::Version;

use super::manifest::Manifest;
use super::path::ItemPath;
use super::recipe::{Action, Recipe, Step, Use};
use super::source::Source;

/// What a recipe may ask about the program, as it is built in floats.
#[derive(Default)]
pub struct Program {
    pub packages: Vec<Package>,
    /// Whether the user keeps a crate or a module in floats.
    pub keeps_floats: bool,
}

pub struct Package {
    pub name: String,
    pub version: Version,
    /// Those that are on.
    pub features: Vec<String>,
}

/// What is left for the general conversion to do and to say.
#[derive(Debug, Default)]
pub struct Applied {
    /// For every attribute in the crate.
    pub arguments: Vec<String>,
    /// The features of `fixgen` that the crate needs.
    pub features: Vec<String>,
    /// The files that get no attribute.
    pub kept: Vec<PathBuf>,
    /// For the crate's note of changes.
    pub notes: Vec<String>,
    /// For the report.
    pub warnings: Vec<String>,
}

impl Program {
    /// The newest package that fits.
    fn find(&self, wanted: &Use) -> Option<&Package> {
        let has = |package: &Package, start| package.features.iter().any(|f| f.starts_with(start));
        (self.packages.iter().filter(|package| package.name == wanted.package))
            .filter(|package| wanted.feature.as_ref().is_none_or(|start| has(package, start)))
            .max_by_key(|package| &package.version)
    }
}

/// One crate on its way through the recipes.
pub struct Job<'a> {
    pub name: &'a str,
    pub version: &'a Version,
    pub program: &'a Program,
    pub applied: Applied,
}

impl Job<'_> {
    pub fn follow(
        &mut self,
        recipe: &Recipe,
        files: &mut BTreeMap<PathBuf, Vec<u8>>,
    ) -> Result<()> {
        let (name, version, program) = (self.name, self.version, self.program);
        let is_covered = recipe.versions.matches(version);
        if !is_covered {
            self.applied.warnings.push(format!(
                "no recipe covers {name} {version}; {} was tried, which is for {}",
                recipe.origin, recipe.versions
            ));
        }
        let steps = recipe.steps.iter().filter(|step| {
            step.crates.as_ref().is_none_or(|crates| crates.iter().any(|other| other == name))
                && step.versions.as_ref().is_none_or(|versions| versions.matches(version))
                && step.when_used.iter().all(|wanted| program.find(wanted).is_some())
                && (program.keeps_floats || !step.needs_kept_floats)
        });
        // Copies come first, so that the other steps reach them too.
        for step in steps.clone() {
            if let Action::Copy { files: copies } = &step.action {
                files.extend(copies.iter().map(|(path, text)| (path.clone(), text.clone().into())));
                self.applied.kept.extend(copies.iter().map(|(path, _)| path.clone()));
            }
        }
        let manifest = files.get(Path::new("Cargo.toml")).context("the crate has no Cargo.toml")?;
        let mut manifest = Manifest::parse(manifest)?;
        let mut source = Source::new(files, &manifest.root());
        for step in steps {
            let missing = self.take(step, &mut source, &mut manifest);
            let missing =
                missing.with_context(|| format!("{}: in {name} {version}", step.place))?;
            if !missing.is_empty() && !step.is_optional {
                let problem =
                    format!("{}: {name} {version} has no {}", step.place, missing.join(", "));
                if is_covered {
                    bail!("{problem}; correct the step, or limit it with `versions` or `optional`");
                }
                self.applied.warnings.push(format!("{problem}, so this is not done: {}", step.why));
            } else if !self.applied.notes.contains(&step.why) {
                self.applied.notes.push(step.why.clone());
            }
        }
        source.write_to(files);
        files.extend(manifest.changed().map(|text| ("Cargo.toml".into(), text.into())));
        extend_set(&mut self.applied.arguments, &recipe.arguments);
        extend_set(&mut self.applied.features, &recipe.fixgen_features);
        Ok(())
    }

    /// Takes one step, and gives the targets that it did not find.
    fn take(
        &mut self,
        step: &Step,
        source: &mut Source,
        manifest: &mut Manifest,
    ) -> Result<Vec<String>> {
        let unless = |is_found: bool, target: String| if is_found { vec![] } else { vec![target] };
        match &step.action {
            Action::Replace { items, code } => each(items, |items| source.replace(items, code)),
            Action::Annotate { items, attributes } => {
                each(items, |items| source.annotate(items, attributes))
            }
            Action::Remove { items } => each(items, |items| source.remove(items)),
            Action::Add { code, modules } => each(modules, |modules| source.add(modules, code)),
            Action::Keep { modules } => each(modules, |modules| {
                let files = source.files_of(modules);
                self.applied.kept.extend_from_slice(&files);
                Ok(!files.is_empty())
            }),
            Action::Copy { .. } => Ok(Vec::new()),
            Action::Feature { name, is_on, within: Some(modules) } => {
                let missing = each(modules, |modules| source.settle(name, *is_on, Some(modules)))?;
                Ok(missing.iter().map(|module| format!("test for `{name}` in {module}")).collect())
            }
            Action::Feature { name, is_on, within: None } => {
                let is_found = force(name, *is_on, source, manifest)?;
                Ok(unless(is_found, format!("feature `{name}`")))
            }
            Action::AddDependency { key, package, version, features } => {
                let version = version.clone().or_else(|| self.version_in_use(package, step));
                let version = version.with_context(|| {
                    format!("the program does not use `{package}`, so the step needs a `version`")
                })?;
                manifest.add_dependency(key, package, &version, features);
                Ok(Vec::new())
            }
            Action::RemoveDependency { key } => {
                Ok(unless(manifest.remove_dependency(key), format!("dependency `{key}`")))
            }
        }
    }

    /// A requirement for the version of `package` that the program has already.
    fn version_in_use(&self, package: &str, step: &Step) -> Option<String> {
        if package == self.name {
            return Some(self.version.to_string());
        }
        let any = Use { package: package.into(), feature: None };
        let wanted = step.when_used.iter().find(|wanted| wanted.package == package);
        Some(self.program.find(wanted.unwrap_or(&any))?.version.to_string())
    }
}

/// Turns a feature of the crate, or a `dependency/feature`, on or off. Says whether it exists.
fn force(name: &str, is_on: bool, source: &mut Source, manifest: &mut Manifest) -> Result<bool> {
    if let Some((key, feature)) = name.split_once('/') {
        return Ok(manifest.ask(key, feature, is_on));
    }
    let implied = if is_on { manifest.turn_on(name) } else { Vec::new() };
    for other in implied.iter().filter(|&other| other != name) {
        source.settle(other, true, None)?;
    }
    let is_declared = manifest.empty(name).is_some();
    Ok(source.settle(name, is_on, None)? || is_declared)
}

/// Acts on each path, and gives those at which the action found nothing.
fn each(paths: &[ItemPath], mut act: impl FnMut(&ItemPath) -> Result<bool>) -> Result<Vec<String>> {
    let mut missing = Vec::new();
    for path in paths {
        if !act(path)? {
            missing.push(path.to_string());
        }
    }
    Ok(missing)
}

fn extend_set(set: &mut Vec<String>, more: &[String]) {
    for item in more {
        if !set.contains(item) {
            set.push(item.clone());
        }
    }
}
