//! Changes to the features and the dependencies in a crate's manifest.

use std::path::PathBuf;

use anyhow::{Context, Result};
use toml::{Table, Value};

pub struct Manifest {
    table: Table,
    original: Table,
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let table: Table = toml::from_slice(bytes).context("cannot read Cargo.toml")?;
        Ok(Self { original: table.clone(), table })
    }

    /// The new text, if anything has changed.
    pub fn changed(&self) -> Option<String> {
        (self.table != self.original).then(|| self.table.to_string())
    }

    /// The library's first file.
    pub fn root(&self) -> PathBuf {
        let path = self.table.get("lib").and_then(|lib| lib.get("path")?.as_str());
        path.unwrap_or("src/lib.rs").trim_start_matches("./").into()
    }

    /// Makes all that `feature` asks of dependencies unconditional. Gives the crate's own features
    /// that are then always on, or none if there is no such feature.
    pub fn turn_on(&mut self, feature: &str) -> Vec<String> {
        let Some(implied) = self.empty(feature) else {
            // An optional dependency is a feature too.
            return if self.require(feature) { vec![feature.into()] } else { Vec::new() };
        };
        let mut own = vec![feature.to_owned()];
        for name in implied.iter().filter_map(Value::as_str) {
            if let Some(key) = name.strip_prefix("dep:") {
                self.require(key);
            } else if let Some((key, wanted)) = name.split_once('/') {
                if !key.ends_with('?') && self.is_optional(key) {
                    own.extend(self.turn_on(key));
                    self.require(key);
                }
                self.ask(key.trim_end_matches('?'), wanted, true);
            } else {
                own.extend(self.turn_on(name));
            }
        }
        own
    }

    /// Makes `feature` imply nothing, and gives what it implied. Others may still name it.
    pub fn empty(&mut self, feature: &str) -> Option<Vec<Value>> {
        let implied = self.table.get_mut("features")?.get_mut(feature)?.as_array_mut()?;
        Some(std::mem::take(implied))
    }

    /// Asks the dependency `key` for `feature`, or no longer does. Says whether `key` exists.
    pub fn ask(&mut self, key: &str, feature: &str, is_wanted: bool) -> bool {
        if !is_wanted {
            let names = [format!("{key}/{feature}"), format!("{key}?/{feature}")];
            self.retain_implied(|name| !names.iter().any(|unwanted| unwanted == name));
        }
        let entries = self.entries(key);
        let is_found = !entries.is_empty();
        for entry in entries {
            if let Value::Array(list) = entry.entry("features").or_insert(Value::Array(Vec::new()))
            {
                list.retain(|name| name.as_str() != Some(feature));
                list.extend(is_wanted.then(|| feature.into()));
            }
        }
        is_found
    }

    pub fn add_dependency(&mut self, key: &str, package: &str, version: &str, features: &[String]) {
        let mut entry = Table::new();
        entry.insert("version".into(), version.into());
        entry.extend((key != package).then(|| ("package".into(), package.into())));
        entry.insert("default-features".into(), false.into());
        entry.insert("features".into(), features.to_vec().into());
        if let Value::Table(all) = self.table.entry("dependencies").or_insert(Table::new().into()) {
            all.insert(key.into(), entry.into());
        }
    }

    /// Says whether there was such a dependency.
    pub fn remove_dependency(&mut self, key: &str) -> bool {
        self.require(key);
        self.retain_implied(|name| name.split_once('/').is_none_or(|(named, _)| named != key));
        self.dependency_tables().filter_map(|table| table.remove(key)).count() > 0
    }

    fn is_optional(&mut self, key: &str) -> bool {
        self.entries(key).iter().any(|entry| entry.get("optional") == Some(&true.into()))
    }

    /// Makes the dependency `key` no longer optional, and says whether it was.
    fn require(&mut self, key: &str) -> bool {
        if !self.is_optional(key) {
            return false;
        }
        for entry in self.entries(key) {
            entry.remove("optional");
        }
        // Cargo refuses `dep:key` and `key?/feature` now, and no longer makes a feature of `key`.
        let (explicit, weak) = (format!("dep:{key}"), format!("{key}?/"));
        self.retain_implied(|name| name != explicit);
        for name in self.implied().flatten() {
            if let Some(feature) = name.as_str().and_then(|name| name.strip_prefix(&weak)) {
                *name = format!("{key}/{feature}").into();
            }
        }
        if let Value::Table(features) = self.table.entry("features").or_insert(Table::new().into())
        {
            features.entry(key).or_insert(Value::Array(Vec::new()));
        }
        true
    }

    /// The list of each feature.
    fn implied(&mut self) -> impl Iterator<Item = &mut Vec<Value>> {
        let features = self.table.get_mut("features").and_then(Value::as_table_mut);
        features.into_iter().flat_map(Table::iter_mut).filter_map(|(_, list)| list.as_array_mut())
    }

    fn retain_implied(&mut self, stays: impl Fn(&str) -> bool) {
        self.implied().for_each(|list| list.retain(|name| name.as_str().is_none_or(&stays)));
    }

    /// `[dependencies]`, and the same for each target.
    fn dependency_tables(&mut self) -> impl Iterator<Item = &mut Table> {
        let tables = self.table.iter_mut().flat_map(|(key, value)| match (key.as_str(), value) {
            ("dependencies", value) => vec![value],
            ("target", Value::Table(targets)) => targets
                .iter_mut()
                .filter_map(|(_, target)| target.get_mut("dependencies"))
                .collect(),
            _ => Vec::new(),
        });
        tables.filter_map(Value::as_table_mut)
    }

    /// Each entry for the dependency `key`. A bare version becomes a table.
    fn entries(&mut self, key: &str) -> Vec<&mut Table> {
        let entries = self.dependency_tables().filter_map(|table| {
            let entry = table.get_mut(key)?;
            if entry.is_str() {
                *entry = Table::from_iter([("version".into(), entry.clone())]).into();
            }
            entry.as_table_mut()
        });
        entries.collect()
    }
}
