//! Edits the user's manifests, in ways that show in the text itself and can be taken back from it.
//!
//! A dependency from a registry gains a `path`. Any other change is a whole line: one that is
//! added, or one that is put into a comment.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Context, Result};
use toml_edit::{Document, Item, Key, TableLike, Value};

use super::record::{CRATES, FOLDER};
use super::splice::{ADDED, BOM, Edit, Splice, line_ending, line_start, lines, next_line};

/// Starts each line that the port has put into a comment.
const REPLACED: &str = "# before fixgen port: ";

pub const DEPENDENCY_TABLES: [&str; 5] = [
    "dependencies",
    "dev-dependencies",
    "build-dependencies",
    "dev_dependencies",
    "build_dependencies",
];

/// The keys that name another source than a registry.
const SOURCES: [&str; 6] = ["branch", "git", "path", "rev", "tag", "workspace"];

/// What to change in one manifest.
#[derive(Default)]
pub struct Changes {
    /// The dependencies that now come from a converted copy.
    pub redirected: Vec<Redirection>,
    /// The same, in `[workspace.dependencies]`.
    pub redirected_for_workspace: Vec<Redirection>,
    /// New dependencies, each as its key and its value.
    pub added: Vec<(String, toml::Value)>,
    /// The packages that compute in fixed point, for the manifest at the root.
    pub optimised: BTreeSet<String>,
}

#[derive(Clone)]
pub struct Redirection {
    pub key: String,
    pub path: String,
    /// What an entry must now say itself, if it was the workspace's.
    pub inherited: toml::Table,
}

struct Manifest<'a> {
    text: &'a str,
    document: Document<String>,
}

/// A dependency as it is written.
struct Entry<'a> {
    key: &'a Key,
    item: &'a Item,
}

impl<'a> Manifest<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        // Spaces keep every offset.
        let blanked = text.strip_prefix(BOM).map_or(text.into(), |rest| format!("   {rest}"));
        Ok(Self { text, document: Document::parse(blanked)? })
    }

    /// The item at a dotted `path`.
    fn get(&self, path: &str) -> Option<&Item> {
        path.split('.').try_fold(self.document.as_item(), |owner, key| owner.get(key))
    }

    fn dependencies(&self) -> Vec<Entry<'_>> {
        let targets = self.document.get("target").and_then(Item::as_table_like);
        let targets = targets.into_iter().flat_map(|all| all.iter().map(|(_, target)| target));
        let owners = targets.chain([self.document.as_item()]);
        owners
            .flat_map(|owner| DEPENDENCY_TABLES.map(|name| entries(owner.get(name))))
            .flatten()
            .collect()
    }

    fn workspace_dependencies(&self) -> Vec<Entry<'_>> {
        entries(self.document.get("workspace").and_then(|workspace| workspace.get("dependencies")))
    }

    fn excluded(&self) -> Option<&toml_edit::Array> {
        self.document.get("workspace")?.get("exclude")?.as_array()
    }

    /// Whole `lines` after the one that holds `offset`.
    fn add_after(&self, offset: usize, lines: &[String]) -> Edit {
        let (at, ending) = (next_line(self.text, offset), line_ending(self.text, offset));
        let marked = lines.iter().map(|line| format!("{line} # {ADDED}"));
        let marked = Vec::from_iter(marked).join(ending);
        let is_line_start = self.text[..at].ends_with('\n');
        Edit::insert(at, if is_line_start { marked + ending } else { format!("{ending}{marked}") })
    }

    /// Puts `lines` at the start of the table `name`, which may be missing.
    fn add_to(&self, name: &str, lines: Vec<String>) -> Edit {
        let table = self.get(name).and_then(Item::as_table);
        match table
            .filter(|table| !table.is_implicit() && !table.is_dotted())
            .and_then(|it| it.span())
        {
            Some(span) => self.add_after(span.start, &lines),
            None => self.add_after(self.text.len(), &[vec![format!("[{name}]")], lines].concat()),
        }
    }

    fn comment_out(&self, range: Range<usize>) -> impl Iterator<Item = Edit> {
        let start = line_start(self.text, range.start);
        let others =
            self.text[range.clone()].match_indices('\n').map(move |(at, _)| range.start + at + 1);
        [start].into_iter().chain(others).map(|at| Edit::insert(at, REPLACED))
    }

    /// All of the line before the last key of a dotted one, or before a plain one.
    fn lead(&self, key: &Key) -> Option<&str> {
        let start = key.span()?.start;
        Some(&self.text[line_start(self.text, start)..start])
    }

    fn redirect(&self, entry: &Entry<'_>, to: &Redirection) -> Option<Vec<Edit>> {
        let path = toml::Value::from(to.path.as_str());
        let Some(table) = entry.item.as_table_like() else {
            let version = entry.item.span()?;
            let before = format!("{{ path = {path}, version = ");
            return Some(vec![
                Edit::insert(version.start, before),
                Edit::insert(version.end, " }"),
            ]);
        };
        let mut new = toml::Table::from_iter([("path".into(), path.clone())]);
        if table.contains_key("workspace") {
            new.extend(to.inherited.clone());
        }
        let is_replaced = |key: &str| SOURCES.contains(&key) || new.contains_key(key);
        let values = Vec::from_iter(entries(Some(entry.item)));
        let last =
            values.iter().filter_map(|value| value.item.span()).map(|span| span.end).max()?;

        if let Some(Value::InlineTable(inline)) =
            entry.item.as_value().filter(|_| !table.is_dotted())
        {
            if !values.iter().any(|value| is_replaced(value.key)) {
                return Some(vec![Edit::insert(last, format!(", path = {path}"))]);
            }
            let span = inline.span()?;
            let mut merged = toml::Table::new();
            for value in values.iter().filter(|value| !is_replaced(value.key)) {
                merged.insert(value.key.to_string(), self.text[value.item.span()?].parse().ok()?);
            }
            merged.extend(new);
            let key = &self.text[line_start(self.text, span.start)..span.start];
            let line = self.add_after(span.end, &[format!("{key}{}", toml::Value::from(merged))]);
            return Some(self.comment_out(span).chain([line]).collect());
        }
        let lead = self.lead(values.first()?.key)?;
        let lines = Vec::from_iter(new.iter().map(|(key, value)| format!("{lead}{key} = {value}")));
        let replaced = values.iter().filter(|value| is_replaced(value.key));
        let comments =
            replaced.filter_map(|value| value.item.span()).flat_map(|it| self.comment_out(it));
        Some(comments.chain([self.add_after(last, &lines)]).collect())
    }

    /// Takes the `path` of a converted copy out of an inline table.
    fn undirect(&self, entry: &Entry<'_>) -> Option<Vec<Edit>> {
        let whole = entry.item.as_inline_table()?.span()?;
        let values = entries(Some(entry.item));
        let index = values.iter().position(|value| {
            value.key == "path" && value.item.as_str().is_some_and(|path| path.contains(CRATES))
        })?;
        let span = |index: usize| values[index].item.span();
        Some(match (index, values.get(1)?) {
            (0, version) if values.len() == 2 && version.key == "version" => {
                let version = span(1)?;
                vec![Edit::remove(whole.start..version.start), Edit::remove(version.end..whole.end)]
            }
            (0, next) => vec![Edit::remove(values[0].key.span()?.start..next.key.span()?.start)],
            _ => vec![Edit::remove(span(index - 1)?.end..span(index)?.end)],
        })
    }

    /// A workspace would otherwise take the converted copies for its members.
    fn exclude_folder(&self) -> Option<Edit> {
        self.document.get("workspace")?;
        Some(match self.excluded() {
            Some(list) => Edit::insert(list.span()?.start + 1, format!("\"{FOLDER}\", ")),
            None => self.add_to("workspace", vec![format!("exclude = [\"{FOLDER}\"]")]),
        })
    }

    /// Has these `packages` inlined in a debug build, where a product is otherwise a dozen calls. A
    /// level that the user has chosen stays.
    fn optimise(&self, packages: &BTreeSet<String>) -> Option<Edit> {
        const TABLE: &str = "profile.dev.package";
        let takes_header = |it: &Item| it.as_table().is_some_and(|table| !table.is_dotted());
        let is_chosen = ["profile.dev.opt-level", "profile.dev.package.*.opt-level"]
            .iter()
            .any(|path| self.get(path).is_some());
        let mut tables =
            ["profile", "profile.dev", TABLE].into_iter().filter_map(|it| self.get(it));
        let listed = entries(self.get(TABLE));
        let is_listed =
            |name: &str| listed.iter().any(|it| it.key.split(['@', ':']).next() == Some(name));
        let new = packages.iter().filter(|name| !is_listed(name));
        let lines = Vec::from_iter(new.map(|name| format!("{}.opt-level = 1", Key::new(name))));
        (!is_chosen && !lines.is_empty() && tables.all(takes_header))
            .then(|| self.add_to(TABLE, lines))
    }

    fn include_folder(&self) -> Option<Edit> {
        let span = self.excluded()?.iter().find(|entry| entry.as_str() == Some(FOLDER))?.span()?;
        let after = &self.text[span.end..];
        let comma = [", ", ","].into_iter().find(|comma| after.starts_with(comma));
        Some(Edit::remove(span.start..span.end + comma.map_or(0, str::len)))
    }
}

fn entries(table: Option<&Item>) -> Vec<Entry<'_>> {
    let all =
        |table: &'_ dyn TableLike| table.iter().map(|(key, _)| key.to_owned()).collect::<Vec<_>>();
    let Some(table) = table.and_then(Item::as_table_like) else { return Vec::new() };
    let pairs = all(table).into_iter().filter_map(|key| table.get_key_value(&key));
    pairs.map(|(key, item)| Entry { key, item }).collect()
}

/// The manifest of the float program, `text`, with the `changes`.
pub fn port(text: &str, changes: &Changes) -> Result<String> {
    let manifest = Manifest::parse(text)?;
    let mut edits = Vec::new();
    for (entries, redirections) in [
        (manifest.dependencies(), &changes.redirected),
        (manifest.workspace_dependencies(), &changes.redirected_for_workspace),
    ] {
        for entry in &entries {
            let Some(to) = redirections.iter().find(|to| to.key == entry.key.get()) else {
                continue;
            };
            let redirected = manifest.redirect(entry, to);
            edits.extend(
                redirected.with_context(|| format!("cannot read the dependency `{}`", to.key))?,
            );
        }
    }
    let added = changes.added.iter().map(|(key, value)| format!("{} = {value}", Key::new(key)));
    let added =
        (!changes.added.is_empty()).then(|| manifest.add_to("dependencies", added.collect()));
    // What goes into an existing table comes before a new table at the same place.
    let additions = [manifest.exclude_folder(), added, manifest.optimise(&changes.optimised)];
    let mut additions = Vec::from_iter(additions.into_iter().flatten());
    additions.sort_by_key(|edit| edit.text.trim_start().starts_with('['));
    // A new line goes before the comment sign of the line after it.
    edits.extend(additions);
    edits.sort_by_key(|edit| edit.text == REPLACED);
    let ported = Splice::new(edits).apply(text);
    Manifest::parse(&ported).context(
        "cannot add to its dependencies; write them under a `[dependencies]` header, each on a line of its own",
    )?;
    Ok(ported)
}

/// The manifest as it was before the port, with the user's own changes since.
pub fn restore(text: &str) -> Result<String> {
    let mark = format!("# {ADDED}");
    let is_added = |line: &str| line.trim_end().ends_with(&mark);
    let all = Vec::from_iter(lines(text));
    let mut edits = Vec::new();
    for (index, (range, line)) in all.iter().enumerate() {
        let table = all[index + 1..].iter().map(|(_, line)| line.trim());
        let mut table = table.take_while(|line| !line.starts_with('['));
        if line.starts_with(REPLACED) {
            edits.push(Edit::remove(range.start..range.start + REPLACED.len()));
        } else if !is_added(line) {
        } else if line.starts_with('[')
            && table.any(|it| it.contains('=') && !it.starts_with('#') && !is_added(it))
        {
            // The user has put a line of their own under this header.
            let end = range.start + line.trim_end().len();
            edits.push(Edit::remove(end - mark.len() - 1..end));
        } else {
            edits.push(Edit::remove(range.clone()));
        }
    }
    let mut restored = Splice::new(edits).apply(text);
    if is_added(text) && !text.ends_with('\n') && restored.ends_with('\n') {
        restored.truncate(restored.len() - line_ending(&restored, restored.len()).len());
    }

    let manifest = Manifest::parse(&restored)?;
    let entries = manifest.dependencies().into_iter().chain(manifest.workspace_dependencies());
    let edits = entries.filter_map(|entry| manifest.undirect(&entry)).flatten();
    Ok(Splice::new(edits.chain(manifest.include_folder())).apply(&restored))
}
