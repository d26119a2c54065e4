//! Generated Rust: its items, and how they are laid out.

use std::collections::HashSet;
use std::env;
use std::fmt::{self, Debug, Display, Write};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, refuse};
use crate::format::Integer;
use crate::trace::Trace;
use crate::{file, progress};

mod layout;
#[cfg(feature = "quantize")]
mod weights;

pub(crate) use self::layout::array;
#[cfg(feature = "quantize")]
pub(crate) use self::weights::{Array, Elements};

/// A generated Rust file. `Display` prints it.
pub struct Source {
    /// The command lines that give these items.
    pub(crate) commands: Vec<String>,
    pub(crate) report: Vec<String>,
    /// Each table's title and errors.
    pub(crate) traces: Vec<(String, Trace)>,
    items: Vec<Item>,
    names: HashSet<String>,
}

struct Item {
    name: String,
    docs: String,
    /// Allowed besides `dead_code` and `clippy::pedantic`.
    lints: &'static str,
    /// The whole item, or an array's up to its `=`.
    code: String,
    values: Option<Values>,
}

enum Values {
    Table(Vec<i64>),
    #[cfg(feature = "quantize")]
    Weights(Array),
}

impl Source {
    /// Each table's size and worst error, a line for each.
    pub fn report(&self) -> impl Iterator<Item = &str> {
        self.report.iter().map(String::as_str)
    }

    /// Replaces the file at `path` atomically. A file that is current is left alone.
    pub fn write_to_file(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        file::replace(path, Text { source: self, show_progress: true })
            .map_err(|cause| Error::io("write", path, cause))
    }

    /// Whether the file at `path` holds this source, line endings aside. A missing file does not.
    pub fn is_current(&self, path: impl AsRef<Path>) -> Result<bool, Error> {
        let path = path.as_ref();
        file::holds(path, Text { source: self, show_progress: true })
            .map_err(|cause| Error::io("read", path, cause))
    }

    /// The source that `fill` adds to an empty one.
    pub(crate) fn build(fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<Self> {
        let mut source = Self {
            commands: Vec::new(),
            report: Vec::new(),
            traces: Vec::new(),
            items: Vec::new(),
            names: HashSet::new(),
        };
        fill(&mut source)?;
        Ok(source)
    }

    pub(crate) fn constant(
        &mut self,
        docs: String,
        name: &str,
        ty: impl Display,
        value: impl Display,
    ) -> Result<()> {
        let code = format!("pub const {name}: {ty} = {value};");
        self.add(Item { name: name.to_owned(), docs, lints: "", code, values: None })
    }

    pub(crate) fn array(
        &mut self,
        docs: String,
        name: &str,
        element: Integer,
        values: Vec<i64>,
    ) -> Result<()> {
        let code = format!("pub const {name}: [{element}; {}] = ", values.len());
        let lints = ", clippy::large_const_arrays";
        self.add(Item {
            name: name.to_owned(),
            docs,
            lints,
            code,
            values: Some(Values::Table(values)),
        })
    }

    /// Adds a constant whose value is a large array, perhaps of floats.
    #[cfg(feature = "quantize")]
    pub(crate) fn literal(&mut self, docs: String, name: &str, array: Array) -> Result<()> {
        let code = format!("pub const {name}: {} = ", array.ty());
        let lints = ", clippy::large_const_arrays, clippy::approx_constant";
        self.add(Item {
            name: name.to_owned(),
            docs,
            lints,
            code,
            values: Some(Values::Weights(array)),
        })
    }

    /// Adds any item, given its `code`.
    #[cfg(feature = "model")]
    pub(crate) fn item(
        &mut self,
        docs: &str,
        name: &str,
        lints: &'static str,
        code: String,
    ) -> Result<()> {
        self.add(Item { name: name.to_owned(), docs: docs.to_owned(), lints, code, values: None })
    }

    /// Adds `pub const fn name(x: ty) -> ty`.
    pub(crate) fn function(
        &mut self,
        docs: String,
        name: &str,
        ty: Integer,
        lines: &[String],
    ) -> Result<()> {
        let body = lines.join("\n    ");
        let code = format!("#[inline]\npub const fn {name}(x: {ty}) -> {ty} {{\n    {body}\n}}");
        self.add(Item {
            name: name.to_owned(),
            docs,
            lints: ", non_snake_case",
            code,
            values: None,
        })
    }

    fn add(&mut self, item: Item) -> Result<()> {
        if !self.names.insert(item.name.clone()) {
            refuse!("`{}` would be defined twice; choose another name", item.name);
        }
        self.items.push(item);
        Ok(())
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A bar would be mixed up with text that goes to the same terminal.
        Text { source: self, show_progress: !io::stdout().is_terminal() }.fmt(f)
    }
}

impl Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("report", &self.report).finish_non_exhaustive()
    }
}

struct Text<'a> {
    source: &'a Source,
    show_progress: bool,
}

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "// @generated by fixgen {}. Do not edit; its contents come from:",
            env!("CARGO_PKG_VERSION")
        )?;
        for command in &self.source.commands {
            writeln!(f, "//     fixgen {command}")?;
        }
        for Item { name, docs, lints, code, values } in &self.source.items {
            let docs = doc_comment(docs);
            write!(
                f,
                "\n{docs}#[allow(dead_code{lints}, clippy::pedantic)]\n#[rustfmt::skip]\n{code}"
            )?;
            if let Some(values) = values {
                match values {
                    Values::Table(values) if self.show_progress => {
                        array(f, progress::track(&format!("writing {name}"), values.iter()))?
                    }
                    Values::Table(values) => array(f, values)?,
                    #[cfg(feature = "quantize")]
                    Values::Weights(weights) => write!(f, "{weights}")?,
                }
                f.write_char(';')?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// Where a build script writes `file_name`. Tells Cargo to rerun the script when `watched` changes.
pub(crate) fn in_out_dir(file_name: &Path, watched: &Path) -> Result<PathBuf> {
    let Some(out_dir) = env::var_os("OUT_DIR") else {
        refuse!(
            "OUT_DIR is not set; outside a build script, call `generate()?.write_to_file(path)`"
        );
    };
    // Naming a missing file would rerun the script on every build.
    if watched.exists() {
        println!("cargo:rerun-if-changed={}", watched.display());
    }
    Ok(Path::new(&out_dir).join(file_name))
}

pub(crate) fn doc_comment(docs: &str) -> String {
    docs.lines().map(|line| format!("/// {line}").trim_end().to_owned() + "\n").collect()
}
