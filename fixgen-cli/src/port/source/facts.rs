//! What a whole package says that one item cannot see, and the hints that tell it.

use std::collections::{BTreeMap, BTreeSet};

use fixgen_rewriter::{TellingImport, mentions_floats};
use proc_macro2::TokenTree;

use super::conditions::{Builds, Conditions};
use super::tokens::{self, Item, Words, inside, is_punct, is_word, items, stream, word};
use super::tree::Tree;

/// The words whose meaning depends on whether the float was `f32` or `f64`.
#[rustfmt::skip]
const OF_ONE_WIDTH: [&str; 11] = [
    "EPSILON", "default_epsilon", "epsilon", "from_be_bytes", "from_bits", "from_le_bytes",
    "from_ne_bytes", "to_be_bytes", "to_bits", "to_le_bytes", "to_ne_bytes",
];

/// A macro that comes out of another may not hide one of these.
#[rustfmt::skip]
const MACROS_OF_STD: &[&str] = &[
    "assert", "assert_eq", "assert_matches", "assert_ne", "bench", "cfg", "cfg_select", "column",
    "compile_error", "concat", "concat_bytes", "concat_idents", "const_format_args", "dbg",
    "debug_assert", "debug_assert_eq", "debug_assert_matches", "debug_assert_ne", "deref", "derive",
    "env", "eprint", "eprintln", "file", "format", "format_args", "include", "include_bytes",
    "include_str", "is_x86_feature_detected", "line", "log_syntax", "matches", "module_path",
    "option_env", "panic", "pattern_type", "print", "println", "stringify", "test", "thread_local", "todo",
    "trace_macros", "try", "type_ascribe", "unimplemented", "unreachable", "vec", "write", "writeln",
];

/// How often code names each float.
#[derive(Clone, Copy, Default)]
pub struct Widths {
    pub single: usize,
    pub double: usize,
}

impl Widths {
    pub fn of(tokens: &[TokenTree]) -> Self {
        let mut widths = Self::default();
        tokens::walk(tokens, &mut |rest| {
            let text = match &rest[0] {
                TokenTree::Ident(name) if name == "f32" || name == "f64" => name.to_string(),
                TokenTree::Literal(literal) => literal.to_string(),
                _ => return,
            };
            widths.single += usize::from(text.ends_with("f32") && !text.starts_with("0x"));
            widths.double += usize::from(text.ends_with("f64") && !text.starts_with("0x"));
        });
        widths
    }

    fn add(&mut self, other: Self) {
        (self.single, self.double) = (self.single + other.single, self.double + other.double);
    }

    /// The float that is named, if just one is.
    pub fn only(self) -> Option<&'static str> {
        match (self.single, self.double) {
            (1.., 0) => Some("f32"),
            (0, 1..) => Some("f64"),
            _ => None,
        }
    }

    fn is_empty(self) -> bool {
        self.single + self.double == 0
    }
}

/// What a converted package passes on to those that depend on it.
#[derive(Clone, Default)]
pub struct Exports {
    /// The aliases of floats.
    aliases: BTreeMap<String, Widths>,
    macros: BTreeSet<String>,
    functions: BTreeSet<String>,
    widths: Widths,
}

impl Exports {
    pub fn add(&mut self, other: &Self) {
        for (alias, widths) in &other.aliases {
            self.aliases.entry(alias.clone()).or_default().add(*widths);
        }
        self.macros.extend(other.macros.iter().cloned());
        self.functions.extend(other.functions.iter().cloned());
        self.widths.add(other.widths);
    }
}

#[derive(Default)]
struct Macro {
    /// Those of all its definitions.
    words: Vec<Words>,
    is_exported: bool,
}

#[derive(Default)]
pub struct Facts {
    /// Whether code that may be compiled has a float.
    pub has_floats: bool,
    /// The types and traits that the package defines.
    pub types: BTreeSet<String>,
    /// Its own and its dependencies'.
    pub exports: Exports,
    own_widths: Widths,
    /// Those in the fields of each of its types.
    fields: BTreeMap<String, Widths>,
    /// Each alias, with the last name of what it stands for.
    aliases: Vec<(String, String)>,
    macros: BTreeMap<String, Macro>,
    /// The names that follow `crate::`, or stand in a `use` of it.
    reached_by_path: BTreeSet<String>,
}

/// Where an item stands.
pub struct Surroundings<'a> {
    pub imports: &'a [TellingImport],
    /// Those of its file.
    pub widths: Widths,
    /// The traits and functions of real floats that the package's dependencies have.
    pub foreign: &'a BTreeSet<&'static str>,
}

impl Facts {
    pub fn of(tree: &Tree, conditions: &Conditions) -> Self {
        let mut facts = Self::default();
        for file in &tree.files {
            facts.module(&file.tokens, file.builds, conditions);
        }
        facts
    }

    fn module(&mut self, tokens: &[TokenTree], builds: Builds, conditions: &Conditions) {
        for item in items(tokens).iter().filter(|item| !item.is_fixed()) {
            let builds = conditions.narrow(builds, &item.attributes);
            match item.body() {
                Some(body) if item.is("mod") => self.module(&inside(body), builds, conditions),
                _ => self.item(item, builds != Builds::None),
            }
        }
    }

    fn item(&mut self, item: &Item<'_>, is_active: bool) {
        if is_active {
            self.has_floats = self.has_floats || mentions_floats(stream(item.head));
            self.own_widths.add(Widths::of(item.head));
        }
        let name = item.name().unwrap_or_default();
        if item.is("macro_rules") {
            let known = self.macros.entry(name).or_default();
            known.words.push(Words::of(item.head));
            known.is_exported |= item.has_attribute("macro_export");
        } else if ["enum", "struct", "trait", "type"].iter().any(|keyword| item.is(keyword)) {
            self.types.insert(name.clone());
            if !item.is("trait") {
                self.fields.entry(name.clone()).or_default().add(Widths::of(item.head));
            }
            if let [_, _, equals, .., target, _] = item.head
                && is_active
                && item.is("type")
                && is_punct(equals, '=')
            {
                self.aliases.extend(word(target).map(|target| (name, target)));
            }
        }
        let is_foreign_impl = item.is("impl") && item.head.iter().any(|it| is_word(it, "for"));
        let is_import_of_own = item.is("use")
            && item.head.iter().take(2).any(|it| is_word(it, "crate") || is_word(it, "super"));
        if is_import_of_own {
            self.reached_by_path.extend(Words::of(item.head).all);
        }
        tokens::walk(item.head, &mut |rest| match rest {
            [root, _, _, name, bang, ..] if is_word(root, "crate") && is_punct(bang, '!') => {
                self.reached_by_path.extend(word(name))
            }
            [keyword, name, ..] if is_word(keyword, "fn") && !is_foreign_impl => {
                self.exports.functions.extend(word(name).filter(|name| name.contains('_')))
            }
            [target, keyword, name, ..]
                if item.is("use") && is_active && is_word(keyword, "as") =>
            {
                self.aliases.extend(word(name).zip(word(target)))
            }
            _ => {}
        });
    }

    /// Adds what the package's converted dependencies pass on.
    pub fn inherit(&mut self, inherited: &Exports) {
        let mut exports = inherited.clone();
        let aliased = |name: &String| self.aliases.iter().any(|(alias, _)| alias == name);
        exports.aliases.retain(|name, _| !self.types.contains(name) && !aliased(name));
        // An alias may stand for one that is declared after it, and chains are short.
        for _ in 0..3 {
            for (alias, target) in &self.aliases {
                let widths = match target.as_str() {
                    "f32" => Some(Widths { single: 1, double: 0 }),
                    "f64" => Some(Widths { single: 0, double: 1 }),
                    _ => exports.aliases.get(target).or(inherited.aliases.get(target)).copied(),
                };
                if let Some(widths) = widths {
                    exports.aliases.entry(alias.clone()).or_default().add(widths);
                }
            }
        }
        let exported = self.macros.iter().filter(|(_, known)| known.is_exported);
        exports.macros.extend(exported.map(|(name, _)| name.clone()));
        exports.functions.append(&mut self.exports.functions);
        if !self.own_widths.is_empty() {
            exports.widths = self.own_widths;
        }
        self.exports = exports;
    }

    /// Whether the macro of this name rewrites its own output.
    pub fn is_converted(&self, name: &str) -> bool {
        self.macros.contains_key(name) || self.exports.macros.contains(name)
    }

    /// Whether rustc would not find the macro any more, were it the output of an attribute.
    pub fn must_stay_in_place(&self, name: &str) -> bool {
        MACROS_OF_STD.contains(&name)
            || self.macros.get(name).is_some_and(|known| {
                known.words.len() > 1 || known.is_exported && self.reached_by_path.contains(name)
            })
    }

    /// Whether a call can hand its context to the macro.
    fn takes_context(&self, name: &str) -> bool {
        let takes_literals = |known: &Macro| known.words.iter().any(|words| words.has("literal"));
        self.macros.get(name).is_some_and(|known| !takes_literals(known))
            && !self.must_stay_in_place(name)
    }

    /// The floats in the fields of the types among `words`.
    fn in_fields(&self, words: &Words) -> Widths {
        let mut widths = Widths::default();
        words.all.iter().filter_map(|word| self.fields.get(word)).for_each(|it| widths.add(*it));
        widths
    }

    /// The arguments that tell the code of `tokens` what it needs to know.
    pub fn hints(
        &self,
        tokens: &[TokenTree],
        around: &Surroundings<'_>,
        shares_context: bool,
    ) -> Vec<String> {
        let mut words = Words::of(tokens);
        // Elsewhere, it does not matter whether the output of a macro has its caller's context.
        let is_foreign_trait =
            |name: &&str| name.starts_with(char::is_uppercase) && words.has(name);
        let shares_context = shares_context
            || words.has("const")
            || words.has("static")
            || words.has("impl") && around.foreign.iter().any(is_foreign_trait);
        let takes_context = |name: &str| shares_context && self.takes_context(name);
        let mut pending = Vec::from_iter(words.called.iter().cloned());
        while let Some(name) = pending.pop() {
            for inner in self
                .macros
                .get(&name)
                .iter()
                .filter(|_| takes_context(&name))
                .flat_map(|it| &it.words)
            {
                pending.extend(
                    inner.called.iter().filter(|it| words.called.insert(it.to_string())).cloned(),
                );
                words.all.extend(inner.all.iter().cloned());
                words.owners.extend(inner.owners.iter().cloned());
            }
        }

        let needs_width = OF_ONE_WIDTH
            .iter()
            .chain(fixgen_rewriter::MACROS_OF_APPROX)
            .any(|word| words.has(word));
        let used = self.exports.aliases.iter().filter(|(alias, _)| words.has(alias));
        let mut widths = Widths::of(tokens);
        used.clone().for_each(|(_, of_alias)| widths.add(*of_alias));
        // The rewriter sees the widths of the item's own variables, but not those of a field.
        let header = &tokens[..tokens.len().saturating_sub(1)];
        let of_self =
            header.iter().any(|it| is_word(it, "impl")).then(|| self.in_fields(&Words::of(header)));
        let candidates = [widths, self.in_fields(&words), around.widths, self.exports.widths];
        let of_self = of_self.filter(|widths| widths.only().is_some());
        let widths = of_self.into_iter().chain(candidates).find(|it| !it.is_empty());
        let width = widths.and_then(Widths::only).filter(|_| needs_width);

        // In the arguments of a macro, an alias may end up before a `::`.
        let is_owner = |alias: &String| {
            needs_width
                || words.owners.contains(alias)
                || words.called.iter().any(|it| takes_context(it))
        };
        let aliases = used.map(|(alias, _)| alias).filter(|alias| is_owner(alias));
        let called = words.called.iter().filter(|name| self.is_converted(name));
        let (macros, opaque): (Vec<_>, Vec<_>) = called.partition(|name| takes_context(name));
        let imports =
            around.imports.iter().filter(|it| it.words.iter().any(|word| words.has(word)));
        let foreign = around.foreign.iter().filter(|name| {
            words.has(name)
                && !self.types.contains(**name)
                && !self.exports.functions.contains(**name)
        });
        let lists = [
            hint("aliases", aliases),
            hint("foreign", foreign),
            hint("imports", imports.map(|import| &import.tree)),
            hint("macros", macros.into_iter().map(|name| identifier(name))),
            hint("opaque", opaque.into_iter().map(|name| identifier(name))),
        ];
        width
            .map(|width| format!("float = {width}"))
            .into_iter()
            .chain(lists.into_iter().flatten())
            .collect()
    }
}

fn identifier(name: &str) -> String {
    format!("{}{name}", if syn::parse_str::<syn::Ident>(name).is_ok() { "" } else { "r#" })
}

fn hint(kind: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let names: BTreeSet<String> = names.into_iter().map(|name| name.as_ref().into()).collect();
    (!names.is_empty()).then(|| format!("{kind}({})", Vec::from_iter(names).join(", ")))
}
