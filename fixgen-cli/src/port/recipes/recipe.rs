//! Reads a recipe's file, and checks all that can be checked without the crate.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use cargo_metadata::semver::VersionReq;
use serde::Deserialize;
use syn::parse::Parser;
use toml::Spanned;

use super::path::ItemPath;

/// The version of the format that this release reads. Every later release must read it too.
const FORMAT: i64 = 1;

pub struct Recipe {
    /// The file, as messages name it.
    pub origin: String,
    crates: Vec<String>,
    pub versions: VersionReq,
    pub arguments: Vec<String>,
    pub fixgen_features: Vec<String>,
    pub steps: Vec<Step>,
}

pub struct Step {
    /// The recipe's file and the step's line.
    pub place: String,
    pub why: String,
    pub action: Action,
    pub is_optional: bool,
    pub crates: Option<Vec<String>>,
    pub versions: Option<VersionReq>,
    pub when_used: Vec<Use>,
    pub needs_kept_floats: bool,
}

pub enum Action {
    Replace { items: Vec<ItemPath>, code: String },
    Annotate { items: Vec<ItemPath>, attributes: String },
    Remove { items: Vec<ItemPath> },
    Keep { modules: Vec<ItemPath> },
    Add { code: String, modules: Vec<ItemPath> },
    Copy { files: Vec<(PathBuf, String)> },
    Feature { name: String, is_on: bool, within: Option<Vec<ItemPath>> },
    AddDependency { key: String, package: String, version: Option<String>, features: Vec<String> },
    RemoveDependency { key: String },
}

/// A package in the program, and how the name of a feature starts that is on in it.
pub struct Use {
    pub package: String,
    pub feature: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct WrittenRecipe {
    #[serde(rename = "format")]
    _format: i64,
    crates: Vec<String>,
    versions: VersionReq,
    #[serde(default)]
    arguments: Vec<Spanned<String>>,
    #[serde(default)]
    fixgen_features: Vec<String>,
    #[serde(default)]
    step: Vec<Spanned<WrittenStep>>,
}

/// The keys of every action. Each action takes its own, and must leave none behind.
#[derive(Deserialize, Default, PartialEq)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct WrittenStep {
    why: Option<String>,
    optional: Option<bool>,
    crates: Option<Vec<String>>,
    versions: Option<VersionReq>,
    when_used: Option<Texts>,
    when_floats_are_kept: Option<bool>,
    replace: Option<Texts>,
    annotate: Option<Texts>,
    with: Option<String>,
    remove: Option<Texts>,
    keep: Option<Texts>,
    add: Option<String>,
    copy: Option<Texts>,
    to: Option<String>,
    feature: Option<String>,
    is: Option<bool>,
    within: Option<Texts>,
    add_dependency: Option<String>,
    package: Option<String>,
    version: Option<VersionReq>,
    features: Option<Vec<String>>,
    remove_dependency: Option<String>,
}

#[derive(Deserialize, PartialEq)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Texts {
    One(String),
    Many(Vec<String>),
}

/// Gives the text of a file beside the recipe.
pub type Reader<'a> = &'a dyn Fn(&Path) -> Result<String>;

impl Recipe {
    pub fn is_for(&self, name: &str) -> bool {
        self.crates.iter().any(|other| other == name)
    }

    pub fn parse(origin: &str, text: &str, read: Reader) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: Spanned<i64>,
        }

        let place = |at: usize| {
            let line = 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
            format!("{origin}:{line}")
        };
        let located = |error: toml::de::Error| {
            anyhow!("{}: {}", place(error.span().map_or(0, |span| span.start)), error.message())
        };
        // A newer format may have keys that are unknown here, so its number is read first.
        let Versioned { format } = toml::from_str(text).map_err(located)?;
        ensure!(
            *format.get_ref() == FORMAT,
            "{}: this fixgen reads recipes of format {FORMAT}, not {format}; upgrade fixgen",
            place(format.span().start)
        );
        let written: WrittenRecipe = toml::from_str(text).map_err(located)?;
        for argument in &written.arguments {
            syn::parse_str::<syn::Meta>(argument.get_ref()).map_err(|_| {
                let place = place(argument.span().start);
                anyhow!("{place}: `{argument}` is no argument of the attribute, such as `fused`")
            })?;
        }
        let steps = written.step.into_iter().map(|step| {
            let place = place(step.span().start);
            step.into_inner().check(&place, read).context(place)
        });
        Ok(Self {
            origin: origin.into(),
            crates: written.crates,
            versions: written.versions,
            arguments: written.arguments.into_iter().map(Spanned::into_inner).collect(),
            fixgen_features: written.fixgen_features,
            steps: steps.collect::<Result<_>>()?,
        })
    }
}

impl WrittenStep {
    fn check(mut self, place: &str, read: Reader) -> Result<Step> {
        let used = self.when_used.take().map_or(Vec::new(), Texts::list);
        let used = used.iter().map(|text| match text.split_once('/') {
            Some((package, start)) => Use { package: package.into(), feature: Some(start.into()) },
            None => Use { package: text.clone(), feature: None },
        });
        let step = Step {
            place: place.into(),
            why: self.why.take().context("the step needs a `why`, for the note of changes")?,
            action: self.take_action(read)?,
            is_optional: self.optional.take().unwrap_or(false),
            crates: self.crates.take(),
            versions: self.versions.take(),
            when_used: used.collect(),
            needs_kept_floats: self.when_floats_are_kept.take().unwrap_or(false),
        };
        ensure!(self == Self::default(), "the step has keys of two actions; give each a step");
        Ok(step)
    }

    fn take_action(&mut self, read: Reader) -> Result<Action> {
        Ok(if let Some(items) = self.replace.take() {
            let code = self.with.take().context("`replace` needs `with`, the new code")?;
            code.parse::<proc_macro2::TokenStream>()
                .map_err(|_| anyhow!("the code in `with` has an unclosed bracket or quote"))?;
            Action::Replace { items: items.paths()?, code }
        } else if let Some(items) = self.annotate.take() {
            let attributes = self.with.take().context("`annotate` needs `with`, an attribute")?;
            Parser::parse_str(syn::Attribute::parse_outer, &attributes)
                .context("the code in `with` is no attribute, such as `#[inline]`")?;
            Action::Annotate { items: items.paths()?, attributes }
        } else if let Some(items) = self.remove.take() {
            Action::Remove { items: items.paths()? }
        } else if let Some(modules) = self.keep.take() {
            Action::Keep { modules: modules.paths()? }
        } else if let Some(code) = self.add.take() {
            syn::parse_file(&code).context("the code in `add` is no list of items")?;
            let module = self.to.take().unwrap_or_else(|| "crate".into());
            Action::Add { code, modules: Texts::One(module).paths()? }
        } else if let Some(files) = self.copy.take() {
            let folder = self.to.take().context("`copy` needs `to`, a folder in the crate")?;
            let files = files.list().into_iter().map(|file| {
                let name = below(&file)?.file_name().context("`copy` has an empty name")?;
                Ok((below(&folder)?.join(name), read(file.as_ref())?))
            });
            Action::Copy { files: files.collect::<Result<_>>()? }
        } else if let Some(name) = self.feature.take() {
            let is_on = self.is.take().context("`feature` needs `is = true` or `is = false`")?;
            let within = self.within.take().map(Texts::paths).transpose()?;
            Action::Feature { name, is_on, within }
        } else if let Some(key) = self.add_dependency.take() {
            Action::AddDependency {
                package: self.package.take().unwrap_or_else(|| key.clone()),
                version: self.version.take().map(|version| version.to_string()),
                features: self.features.take().unwrap_or_default(),
                key,
            }
        } else if let Some(key) = self.remove_dependency.take() {
            Action::RemoveDependency { key }
        } else {
            bail!(
                "the step needs an action: `replace`, `annotate`, `remove`, `add`, `copy`, `keep`, \
                 `feature`, `add-dependency` or `remove-dependency`"
            )
        })
    }
}

impl Texts {
    fn list(self) -> Vec<String> {
        match self {
            Self::One(text) => vec![text],
            Self::Many(texts) => texts,
        }
    }

    fn paths(self) -> Result<Vec<ItemPath>> {
        let paths = self.list().into_iter().map(|text| {
            ItemPath::parse(&text).with_context(|| {
                format!("`{text}` is no item path, such as `Vec2::length` or `<Vec2 as Add>::add`")
            })
        });
        Ok(paths.collect::<Result<Vec<_>>>()?.concat())
    }
}

/// `path`, if it cannot lead out of the folder in which it starts.
fn below(path: &str) -> Result<&Path> {
    let is_below = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    ensure!(is_below, "`{path}` must be a relative path without `.` or `..`");
    Ok(path.as_ref())
}
