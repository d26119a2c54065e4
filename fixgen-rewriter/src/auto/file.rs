//! Reads `fixgen-tuning.toml`. docs/tuning.md defines it.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use fixgen_definitions::Format;
use fixgen_definitions::tuning::FILE_NAME;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::format::Entry;

/// The version that this release writes, and the newest that it reads.
pub const VERSION: u32 = 1;
/// A file of 10,000 sites has about 1 MB.
const MAX_BYTES: usize = 64 << 20;
/// The key of a section's own line, which no variable can have.
pub const CODE_KEY: &str = "fn";
/// The table of what one annotated item needs to know of the others. No item can have this name.
pub const DECLARATIONS_KEY: &str = "use";
/// The table that only the command's drafts have.
pub const DRAFT_KEY: &str = "in";

/// The file.
#[derive(Clone)]
pub struct Tuning {
    /// The format of the code that the tuner cannot see through.
    pub wide: Format,
    /// The source of items without their bodies, by the names that they declare.
    pub declarations: BTreeMap<String, String>,
    /// What a build for the command needs besides.
    pub draft: Option<Draft>,
    pub(super) sections: BTreeMap<String, Table>,
    /// An index of the declarations, which is made when the first item is analysed.
    pub(super) keys_by_name: OnceCell<HashMap<String, [Vec<String>; 2]>>,
}

/// How the command wants the code built.
#[derive(Clone, Default)]
pub struct Draft {
    /// Whether it runs in floats. Otherwise it has its formats, and only its outputs are noted.
    pub is_in_floats: bool,
    /// The number of each item's first site, by the item's key.
    pub first_sites: BTreeMap<String, u32>,
}

/// One section. Each part has its line.
#[derive(Clone, Default)]
pub(super) struct Table {
    pub line: usize,
    /// A hash, or `wide`.
    pub code: Option<(String, usize)>,
    pub entries: BTreeMap<String, (Entry, usize)>,
}

/// A message that names a line of the file.
pub(super) fn at_line(line: usize, message: &str) -> String {
    format!("{FILE_NAME}:{line}: {message}")
}

struct Reader {
    /// Where each line starts.
    starts: Vec<usize>,
}

type Value<'a> = Spanned<DeValue<'a>>;

impl Reader {
    fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }

    fn refuse(&self, value: &Value<'_>, message: &str) -> String {
        at_line(self.line(value.span().start), message)
    }

    fn text<'a>(&self, value: &'a Value<'_>) -> Result<&'a str, String> {
        value
            .get_ref()
            .as_str()
            .ok_or_else(|| self.refuse(value, "expected text in quotes, such as \"Q8_24\""))
    }

    fn number(&self, value: &Value<'_>) -> Result<u32, String> {
        let number = value.get_ref().as_integer().and_then(|number| number.as_str().parse().ok());
        number.ok_or_else(|| self.refuse(value, "expected a whole number"))
    }

    fn pairs<'a, 'i>(
        &self,
        value: &'a Value<'i>,
    ) -> Result<impl Iterator<Item = (String, &'a Value<'i>)> + use<'a, 'i>, String> {
        let table = value.get_ref().as_table().ok_or_else(|| {
            self.refuse(value, "unknown key; a format goes in a function's table")
        })?;
        Ok(table.iter().map(|(key, value)| (key.get_ref().to_string(), value)))
    }

    fn table(&self, value: &Value<'_>) -> Result<Table, String> {
        let mut table = Table { line: self.line(value.span().start), ..Table::default() };
        for (key, value) in self.pairs(value)? {
            let (text, line) = (self.text(value)?, self.line(value.span().start));
            if key == CODE_KEY {
                table.code = Some((text.into(), line));
            } else {
                let entry = Entry::parse(text).map_err(|message| at_line(line, &message))?;
                table.entries.insert(key, (entry, line));
            }
        }
        Ok(table)
    }
}

impl Tuning {
    /// A file that covers no code.
    pub fn empty() -> Self {
        Self {
            wide: Format::new(32, 32),
            declarations: BTreeMap::new(),
            draft: None,
            sections: BTreeMap::new(),
            keys_by_name: OnceCell::new(),
        }
    }

    /// Reads the file's text. The error names its line.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("{FILE_NAME} has over {} MiB; split the crate", MAX_BYTES >> 20));
        }
        let reader = Reader {
            starts: [0]
                .into_iter()
                .chain(text.match_indices('\n').map(|(end, _)| end + 1))
                .collect(),
        };
        let root = DeTable::parse(text).map_err(|error| {
            let message = format!("{}; mend it, or run `fixgen tune` again", error.message());
            at_line(reader.line(error.span().map_or(0, |span| span.start)), &message)
        })?;
        let version = root
            .get_ref()
            .get("version")
            .ok_or_else(|| at_line(1, "`version` is missing; run `fixgen tune` again"))?;
        if reader.number(version)? != VERSION {
            return Err(reader.refuse(
                version,
                &format!(
                    "this fixgen reads version {VERSION}; update it, or run `fixgen tune` again"
                ),
            ));
        }
        let mut tuning = Self::empty();
        for (key, value) in root.get_ref() {
            match &**key.get_ref() {
                "version" => {}
                "wide" if !value.get_ref().is_table() => {
                    tuning.wide = Entry::parse_built_in(reader.text(value)?)
                        .map_err(|message| reader.refuse(value, &message))?;
                }
                DECLARATIONS_KEY => {
                    for (name, source) in reader.pairs(value)? {
                        tuning.declarations.insert(name, reader.text(source)?.into());
                    }
                }
                DRAFT_KEY => {
                    let draft = tuning.draft.insert(Draft::default());
                    for (item, site) in reader.pairs(value)? {
                        match site.get_ref().as_bool() {
                            Some(is_in_floats) => draft.is_in_floats = is_in_floats,
                            None => drop(draft.first_sites.insert(item, reader.number(site)?)),
                        }
                    }
                }
                name => drop(tuning.sections.insert(name.into(), reader.table(value)?)),
            }
        }
        Ok(tuning)
    }

    /// Whether the file keeps this section in the wide format, as a later release might not.
    pub(super) fn is_wide(&self, section: &str) -> bool {
        self.sections
            .get(section)
            .and_then(|table| table.code.as_ref())
            .is_some_and(|(code, _)| code == "wide")
    }
}
