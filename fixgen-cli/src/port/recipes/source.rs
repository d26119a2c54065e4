//! The Rust files of a crate. Edits are gathered as ranges of the untouched text, and made at once.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::outline::{Content, Entry, feature_tests, inline_attribute, outline};
use super::path::{ItemPath, Segment};

pub struct Source {
    files: Vec<File>,
}

struct File {
    path: PathBuf,
    /// The module that its name and folder give it.
    module: Vec<Segment>,
    text: String,
    outline: OnceCell<syn::Result<Vec<Entry>>>,
    edits: Vec<Edit>,
    is_removed: bool,
}

struct Edit {
    range: Range<usize>,
    text: String,
}

impl Source {
    /// The files in the folder of the library's `root` file, and below it.
    pub fn new(files: &BTreeMap<PathBuf, Vec<u8>>, root: &Path) -> Self {
        let files = files.iter().filter_map(|(path, bytes)| {
            let stem = path.strip_prefix(root.parent()?).ok()?.to_str()?.strip_suffix(".rs")?;
            let names = Path::new(if path == root { "" } else { stem }).iter();
            let names = names.filter_map(|name| name.to_str()).filter(|&name| name != "mod");
            Some(File {
                path: path.clone(),
                module: ["crate"].into_iter().chain(names).map(Segment::plain).collect(),
                text: String::from_utf8(bytes.clone()).ok()?,
                outline: OnceCell::new(),
                edits: Vec::new(),
                is_removed: false,
            })
        });
        Self { files: files.collect() }
    }

    /// Gives the items a new body or value, and says whether there were any. So do the other edits.
    pub fn replace(&mut self, items: &ItemPath, code: &str) -> Result<bool> {
        self.edit(items, |entry, _| match &entry.content {
            Content::Body(range, parameters) => {
                let code = with_parameters(code, parameters)
                    .with_context(|| format!("cannot replace {items}"))?;
                syn::parse_str::<syn::Block>(&format!("{{{code}\n}}"))
                    .with_context(|| format!("the code for {items} is no function body"))?;
                Ok(Some(Edit { range: range.clone(), text: format!("{{\n{}\n}}", code.trim()) }))
            }
            Content::Value(range) => {
                let is_value = syn::parse_str::<syn::Expr>(code).is_ok()
                    || syn::parse_str::<syn::Type>(code).is_ok();
                ensure!(is_value, "the code for {items} is neither an expression nor a type");
                Ok(Some(Edit { range: range.clone(), text: code.into() }))
            }
            Content::Module(_) | Content::Mention | Content::Other => Ok(None),
        })
    }

    /// An `#[inline(…)]` takes the place of the item's own, which would otherwise win.
    pub fn annotate(&mut self, items: &ItemPath, attributes: &str) -> Result<bool> {
        let is_inlining = inline_attribute(attributes).is_some();
        self.edit(items, |entry, text| {
            let own = is_inlining.then(|| inline_attribute(&text[entry.whole.clone()])).flatten();
            let (start, own) = (entry.whole.start, own.unwrap_or(0..0));
            let (range, text) =
                (start + own.start..start + own.end, format!("{}\n", attributes.trim()));
            Ok((!matches!(entry.content, Content::Mention)).then_some(Edit { range, text }))
        })
    }

    /// A module goes with its files.
    pub fn remove(&mut self, items: &ItemPath) -> Result<bool> {
        let mut modules = Vec::new();
        let is_found = self.edit(items, |entry, _| {
            if let Content::Module(_) = entry.content {
                modules.push(entry.path.clone());
            }
            Ok(Some(Edit { range: entry.whole.clone(), text: String::new() }))
        })?;
        for file in &mut self.files {
            file.is_removed |= modules.iter().any(|module| file.module.starts_with(module));
        }
        Ok(is_found)
    }

    pub fn add(&mut self, modules: &ItemPath, code: &str) -> Result<bool> {
        let at = |end: usize| Edit { range: end..end, text: format!("\n{}\n", code.trim()) };
        let mut is_found = false;
        for file in self.files.iter_mut().filter(|file| modules.matches(&file.module)) {
            file.edits.push(at(file.text.len()));
            is_found = true;
        }
        // `crate` is never an inline module, and looking for it would parse every file.
        if modules.matches(&[Segment::plain("crate")]) {
            return Ok(is_found);
        }
        let is_inline = self.edit(modules, |entry, _| match entry.content {
            Content::Module(end) => Ok(end.map(at)),
            _ => Ok(None),
        })?;
        Ok(is_found || is_inline)
    }

    /// Makes every test for `feature` true or false, in the files of the modules `within` or in all.
    pub fn settle(
        &mut self,
        feature: &str,
        is_on: bool,
        within: Option<&ItemPath>,
    ) -> Result<bool> {
        let mut is_found = false;
        for file in &mut self.files {
            if !file.is_removed && within.is_none_or(|modules| file.is_in(modules)) {
                let tests = feature_tests(&file.text, feature).map_err(|e| file.unreadable(&e))?;
                is_found |= !tests.is_empty();
                let text = if is_on { "all()" } else { "any()" };
                file.edits.extend(tests.into_iter().map(|range| Edit { range, text: text.into() }));
            }
        }
        Ok(is_found)
    }

    /// The files of `modules`, and of the modules in them.
    pub fn files_of(&self, modules: &ItemPath) -> Vec<PathBuf> {
        let files = self.files.iter().filter(|file| !file.is_removed && file.is_in(modules));
        files.map(|file| file.path.clone()).collect()
    }

    /// Makes the edits. One that lies inside another is dropped, and of two alike the later wins.
    pub fn write_to(self, files: &mut BTreeMap<PathBuf, Vec<u8>>) {
        for mut file in self.files {
            if file.is_removed {
                files.remove(&file.path);
            } else if !file.edits.is_empty() {
                let mut edits: Vec<_> = file.edits.drain(..).enumerate().collect();
                edits.sort_by_key(|&(order, Edit { ref range, .. })| {
                    let order = if range.is_empty() { order } else { usize::MAX - order };
                    (range.start, Reverse(range.end), order)
                });
                let (mut text, mut done) = (String::new(), 0);
                for (_, edit) in edits {
                    if edit.range.start >= done {
                        text += &file.text[done..edit.range.start];
                        text += &file.with_own_line_ends(&edit.text);
                        done = edit.range.end;
                    }
                }
                files.insert(file.path, (text + &file.text[done..]).into());
            }
        }
    }

    fn edit(
        &mut self,
        items: &ItemPath,
        mut edit: impl FnMut(&Entry, &str) -> Result<Option<Edit>>,
    ) -> Result<bool> {
        let mut is_found = false;
        for file in &mut self.files {
            if file.is_removed || !items.may_be_in(&file.module, &file.text) {
                continue;
            }
            let entries = file.outline.get_or_init(|| outline(&file.module, &file.text));
            let entries = entries.as_ref().map_err(|error| file.unreadable(error))?;
            for entry in entries.iter().filter(|entry| items.matches(&entry.path)) {
                if let Some(edit) = edit(entry, &file.text)? {
                    file.edits.push(edit);
                    is_found = true;
                }
            }
        }
        Ok(is_found)
    }
}

impl File {
    fn is_in(&self, modules: &ItemPath) -> bool {
        (1..=self.module.len()).any(|depth| modules.matches(&self.module[..depth]))
    }

    fn unreadable(&self, error: &syn::Error) -> anyhow::Error {
        anyhow!("cannot read {}:{}: {error}", self.path.display(), error.span().start().line)
    }

    fn with_own_line_ends(&self, code: &str) -> String {
        let has_crlf = self.text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        code.replace("\r\n", "\n").replace('\n', if has_crlf { "\r\n" } else { "\n" })
    }
}

/// Writes the function's own names for `$1`, `$2` and so on.
fn with_parameters(code: &str, names: &[Option<String>]) -> Result<String> {
    fn search(tokens: proc_macro2::TokenStream, found: &mut Vec<usize>) {
        for token in tokens {
            match token {
                proc_macro2::TokenTree::Group(group) => search(group.stream(), found),
                proc_macro2::TokenTree::Punct(sign) if sign.as_char() == '$' => {
                    found.push(sign.span().byte_range().start);
                }
                _ => {}
            }
        }
    }
    // Only tokens are searched, so that a `$` in a string stays as it is.
    let (mut signs, mut code) = (Vec::new(), code.to_owned());
    search(code.parse().map_err(syn::Error::from)?, &mut signs);
    for start in signs.into_iter().rev() {
        let end = start + 1 + code[start + 1..].bytes().take_while(u8::is_ascii_digit).count();
        if let Ok(number) = code[start + 1..end].parse::<usize>() {
            let name = number.checked_sub(1).and_then(|index| names.get(index)?.as_ref());
            let name =
                name.with_context(|| format!("it has no named parameter for `${number}`"))?;
            code.replace_range(start..end, name);
        }
    }
    Ok(code)
}
