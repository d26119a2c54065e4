//! A whole generated file: the built-in tables, and any of the user's own.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::format::{self, DEFAULT_FORMAT};
use crate::magic::{Recip, Rsqrt};
use crate::setting::{MAX_BITS, choose, within};
use crate::source::{self, Source};
use crate::table::Table;
use crate::{config, trig};

const MAX_ITERATIONS: u32 = 64;

/// The settings of `fixgen tables` and of `fixgen.toml`.
///
/// ```
/// let tables = fixgen_tables::Tables::new().bits(2).format("Q1_15").only(["sin"]);
/// assert!(tables.generate()?.to_string().contains("0, 32767, 0, -32768,"));
/// # Ok::<(), fixgen_tables::Error>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[must_use]
pub struct Tables {
    bits: u32,
    format: String,
    iterations: Option<u32>,
    only: Option<Vec<String>>,
    #[serde(alias = "quarter_wave")]
    quarter_wave: bool,
    table: Vec<Table>,
    recip: Vec<Recip>,
    rsqrt: Option<Rsqrt>,
    #[serde(skip)]
    config: Option<PathBuf>,
}

impl Default for Tables {
    fn default() -> Self {
        Self {
            bits: 12,
            format: DEFAULT_FORMAT.to_owned(),
            iterations: None,
            only: None,
            quarter_wave: false,
            table: Vec::new(),
            recip: Vec::new(),
            rsqrt: None,
            config: None,
        }
    }
}

impl Tables {
    /// Every built-in table, with 12 bits, in `Q16_16`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a `fixgen.toml`. Setters called afterwards override it.
    pub fn from_toml(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Ok(Self { config: Some(path.to_owned()), ..config::read(path)? })
    }

    /// `SIN` and `ATAN` get `2^bits` intervals; from 1 to 24.
    pub fn bits(self, bits: u32) -> Self {
        Self { bits, ..self }
    }

    /// The format of the entries, such as `"Q8_24"` or `"q8.24"`. `Xm_n` gets the tables of `Qm_n`.
    pub fn format(self, format: impl Into<String>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// The length of `CORDIC_ANGLES`, from 1 to 64. The default is one for each fraction bit.
    pub fn iterations(self, iterations: u32) -> Self {
        Self { iterations: Some(iterations), ..self }
    }

    /// Chooses among the built-in `"sin"`, `"atan"`, `"cordic"` and `"rsqrt"`, or `"none"` of them.
    /// `FRAC_BITS` and whatever was added by name are always written.
    pub fn only(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { only: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Writes `SIN_QUARTER`, from 0 to a quarter turn inclusive, in place of `SIN`.
    pub fn quarter_wave(self, quarter_wave: bool) -> Self {
        Self { quarter_wave, ..self }
    }

    /// Adds a table of any function. It has this file's format unless it names its own.
    pub fn table(mut self, table: Table) -> Self {
        self.table.push(table);
        self
    }

    /// Adds a division by multiplication.
    pub fn recip(mut self, recip: Recip) -> Self {
        self.recip.push(recip);
        self
    }

    /// Derives the `RSQRT_MAGIC_*` constants from other settings than the defaults.
    pub fn rsqrt(self, rsqrt: Rsqrt) -> Self {
        Self { rsqrt: Some(rsqrt), ..self }
    }

    /// Checks the settings and computes the tables.
    pub fn generate(&self) -> Result<Source, Error> {
        Source::build(|source| {
            self.add_built_in(source)?;
            self.recip.iter().try_for_each(|recip| recip.add_to(source))?;
            self.table.iter().try_for_each(|table| table.add_to(source, &self.format))
        })
    }

    /// For a build script: writes `file_name` in Cargo's `OUT_DIR`, unless it is current.
    ///
    /// Tells Cargo to rerun the script only when it or the config changes. A script with other
    /// inputs must name them in `cargo::rerun-if-changed` lines of its own.
    pub fn write_to_out_dir(&self, file_name: impl AsRef<Path>) -> Result<(), Error> {
        let watched = self.config.as_deref().unwrap_or(Path::new("build.rs"));
        let path = source::in_out_dir(file_name.as_ref(), watched)?;
        self.generate()?.write_to_file(path)
    }

    fn add_built_in(&self, source: &mut Source) -> Result<()> {
        // Under the attribute, `Xm_n` reads the tables of `Qm_n`.
        let format = format::parse_either_kind(&self.format)?.extended_if(false);
        let bits = within("bits", self.bits, 1 + u32::from(self.quarter_wave)..=MAX_BITS)?;
        let mut command = format!("tables --bits {bits} --format {format}");
        if let Some(iterations) = self.iterations {
            command +=
                &format!(" --iterations {}", within("iterations", iterations, 1..=MAX_ITERATIONS)?);
        }
        if self.quarter_wave {
            command += " --quarter-wave";
        }
        let chosen = self.chosen()?;
        if self.only.is_some() {
            command += &format!(
                " --only {}",
                if chosen.is_empty() { "none".into() } else { chosen.join(",") }
            );
        }
        source.commands.push(command);

        source.constant(
            format!("The fraction bits of {format}."),
            "FRAC_BITS",
            "u32",
            format.frac_bits,
        )?;
        if chosen.contains(&"sin") {
            trig::add_sin(source, format, bits, self.quarter_wave)?;
        }
        if chosen.contains(&"atan") {
            trig::add_atan(source, format, bits)?;
        }
        if chosen.contains(&"cordic") {
            trig::add_cordic(source, format, self.iterations.unwrap_or(format.frac_bits))?;
        }
        match &self.rsqrt {
            Some(rsqrt) => rsqrt.add_to(source),
            None if chosen.contains(&"rsqrt") => Rsqrt::new().add_constants(source).map(drop),
            None => Ok(()),
        }
    }

    /// The built-in tables to write, in the order of the file.
    fn chosen(&self) -> Result<Vec<&'static str>> {
        let mut chosen = vec!["sin", "atan", "cordic", "rsqrt"];
        if let Some(only) = &self.only {
            let names = [&chosen[..], &["none"]].concat();
            let only = only.iter().map(|name| choose("only", name, &names, |name| name));
            let only = only.collect::<Result<Vec<_>>>()?;
            chosen.retain(|name| only.contains(name));
        }
        Ok(chosen)
    }
}
