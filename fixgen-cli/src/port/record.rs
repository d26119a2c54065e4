//! What a port keeps in its folder: the format, in a crate of its own, and `port.toml`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use fixgen_definitions::Format;
use serde::{Deserialize, Serialize};

use super::source::OMIT;
use super::splice::BOM;

pub const FOLDER: &str = "fixgen-port";
pub const RECORD: &str = "fixgen-port/port.toml";
/// The converted dependencies, which can always be written anew.
pub const CRATES: &str = "fixgen-port/crates";
pub const FORMAT_CRATE: &str = "fixgen-port/format";
pub const FORMAT_FILE: &str = "fixgen-port/format/src/lib.rs";

/// The version of the layout of `port.toml`.
const VERSION: u32 = 1;

const HEADER: &str = "# What `fixgen port` was asked for, and what it found out. Commit this file.\n\
                      # You may edit `keep`, `convert` and `features`, and then run it again.\n";

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Record {
    version: u32,
    /// The crates and modules that stay in floats.
    pub keep: BTreeSet<String>,
    /// The dependencies to convert that would otherwise stay.
    pub convert: BTreeSet<String>,
    /// The features of the workspace to turn on, beside the default ones.
    pub features: BTreeSet<String>,
    /// The release of fixgen that found what follows. Another looks for itself.
    pub found_by: String,
    /// The dependencies that did not build when converted, each as its name and version.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub failed: BTreeSet<String>,
    #[serde(rename = "crate", skip_serializing_if = "Vec::is_empty")]
    pub crates: Vec<Converted>,
}

/// A converted dependency. `Cargo.lock` lists only its copy, so this pins the original.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Converted {
    pub name: String,
    pub version: String,
    pub source: Option<String>,
    pub checksum: Option<String>,
    #[serde(default, rename = "repair", skip_serializing_if = "Vec::is_empty")]
    pub repairs: Vec<Repair>,
}

/// The answer to an item that rustc rejects once it is converted.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    pub file: String,
    pub line: usize,
    /// Its first words.
    pub item: String,
    /// What its attribute gets.
    pub argument: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

impl Repair {
    /// What it leaves out, if that is more than an import of something else that is left out.
    pub fn omission(&self) -> Option<String> {
        let name = self.argument.strip_prefix(OMIT)?.trim_matches(['(', ')']);
        match name {
            "" => Some(format!("`{}`", self.item)),
            _ if self.item.contains("use ") => None,
            _ => Some(format!("`{name}` for `f32` in `{}`", self.item)),
        }
    }
}

impl Record {
    pub fn read(root: &Path) -> Result<Option<Self>> {
        let parse = |text: String| Self::parse(&text).with_context(|| format!("in {RECORD}"));
        read(root, RECORD)?.map(parse).transpose()
    }

    fn parse(text: &str) -> Result<Self> {
        let table: toml::Table = text.trim_start_matches(BOM).parse()?;
        match table.get("version").and_then(toml::Value::as_integer) {
            Some(version) if version == i64::from(VERSION) => {}
            Some(version) if version > i64::from(VERSION) => {
                bail!("a newer fixgen wrote this, in version {version} of the file; upgrade fixgen")
            }
            _ => bail!("the line `version = {VERSION}` is missing; restore it, or delete the file"),
        }
        Ok(toml::from_str(text.trim_start_matches(BOM))?)
    }

    pub fn render(&self) -> Result<String> {
        Ok(HEADER.to_owned() + &toml::to_string(&Self { version: VERSION, ..self.clone() })?)
    }

    pub fn find(&self, name: &str, version: &str) -> Option<&Converted> {
        self.crates.iter().find(|known| known.name == name && known.version == version)
    }
}

/// Where the copy of a dependency goes, from the workspace's root.
pub fn folder_of(name: &str, version: &str) -> PathBuf {
    Path::new(CRATES).join(format!("{name}-{version}"))
}

/// The source of the crate that names the format.
pub fn format_source(format: Format) -> String {
    format!(
        "//! The number that every float of this program becomes.\n\n#![no_std]\n\n\
         /// Name another format here to switch the whole program, with its dependencies.\n\
         pub type Real = fixgen::{format};\n"
    )
}

/// The format that the port in `root` names, if there is one.
pub fn format(root: &Path) -> Result<Option<Format>> {
    let Some(source) = read(root, FORMAT_FILE)? else { return Ok(None) };
    let aliased =
        syn::parse_file(&source).into_iter().flat_map(|file| file.items).find_map(|item| {
            let syn::Item::Type(alias) = item else { return None };
            let syn::Type::Path(target) = *alias.ty else { return None };
            Some(target.path.segments.last()?.ident.to_string()).filter(|_| alias.ident == "Real")
        });
    let format = aliased.as_deref().and_then(Format::from_name).filter(|format| format.exists());
    ensure!(
        format.is_some(),
        "{FORMAT_FILE} names no format; write `pub type Real = fixgen::X32_32;` there, or pass --format"
    );
    Ok(format)
}

fn read(root: &Path, file: &str) -> Result<Option<String>> {
    match fs::read_to_string(root.join(file)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        text => text.map(Some).with_context(|| format!("cannot read {file}")),
    }
}
