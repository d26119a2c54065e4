//! Decides which items of a file get the attribute, and with which arguments.

use std::collections::BTreeSet;
use std::mem::take;

use fixgen_definitions::Format;
use fixgen_definitions::audit::IfUnheld;
use fixgen_rewriter::{Build, Note, TellingImport, mentions_floats, telling_imports};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use super::conditions::{Builds, Conditions};
use super::draft::{Draft, Kind, Part, is_repair};
use super::examples;
use super::facts::{Facts, Surroundings, Widths};
use super::marks::{self, EarlierAttributes};
use super::tokens::{self, Item, Words, group, inside, is_punct, is_word, items, range, stream};
use super::tree::File;
use crate::port::splice::{ADDED, Edit, line_ending, line_start};

/// A constant that is further off than this is reported, as the audit does.
const MAX_ERROR: f64 = 0.01;

/// How one package is converted.
pub struct Settings {
    pub format: Format,
    pub conditions: Conditions,
    /// What the package calls `fixgen`.
    pub fixgen: String,
    /// Whether it is the user's own, and not the copy of a dependency.
    pub is_own: bool,
    /// For every attribute.
    pub arguments: Vec<String>,
    /// The traits and functions of real floats that its dependencies have.
    pub foreign: BTreeSet<&'static str>,
    /// The modules that stay in floats, each by the end of its path.
    pub kept: Vec<String>,
}

/// A constant that the format cannot hold.
pub struct Unfit {
    pub offset: usize,
    pub text: String,
    /// What follows its text in a sentence.
    pub fault: String,
}

pub struct Annotated {
    pub draft: Draft,
    pub unfit: Vec<Unfit>,
    /// Where the code asks for the size of a float.
    pub sizes: Vec<usize>,
    /// Those of [`Settings::kept`] that name a module here.
    pub kept: BTreeSet<String>,
}

struct Annotator<'a> {
    settings: &'a Settings,
    facts: &'a Facts,
    widths: Widths,
    earlier: EarlierAttributes,
    result: Annotated,
}

/// A module, as its items see it.
#[derive(Clone)]
struct Module {
    path: Vec<String>,
    imports: Vec<TellingImport>,
    builds: Builds,
}

/// With `is_plain`, the file gets no attributes.
pub fn annotate(file: File, is_plain: bool, facts: &Facts, settings: &Settings) -> Annotated {
    let File { text, tokens, earlier, root, .. } = file;
    let (fixgen, adds_lines) = (settings.fixgen.clone(), settings.is_own);
    let draft = Draft { text, parts: Vec::new(), edits: Vec::new(), fixgen, adds_lines };
    let result = Annotated { draft, unfit: Vec::new(), sizes: Vec::new(), kept: BTreeSet::new() };
    let mut annotator = Annotator { settings, facts, widths: Widths::of(&tokens), earlier, result };
    let module = Module { path: file.module, imports: Vec::new(), builds: file.builds };

    if !settings.is_own {
        annotator.allow_lints(&tokens);
    }
    if root.is_2015 && root.path == file.path {
        annotator.import_fixgen(&tokens);
    }
    if is_plain || annotator.is_kept(&module.path) {
        return annotator.result;
    }
    if file.is_expression {
        annotator.wrap(&tokens, &module);
    } else {
        annotator.module(&tokens, module.clone());
    }
    if settings.is_own && root.has_doctests {
        annotator.examples(root.is_2015, &module);
    }
    // The user has put these where no run would.
    let strays = take(&mut annotator.earlier).into_iter();
    annotator.result.draft.edits.extend(strays.map(|(at, earlier)| Edit::insert(at, earlier.text)));
    annotator.result
}

impl Annotator<'_> {
    fn is_kept(&mut self, path: &[String]) -> bool {
        let names = |kept: &&String| match kept.strip_prefix("crate::") {
            Some(rest) => rest.split("::").eq(path[1..].iter().take(rest.split("::").count())),
            None => {
                let wanted: Vec<String> = kept.split("::").map(|it| it.replace('-', "_")).collect();
                path.windows(wanted.len()).any(|part| part == wanted)
            }
        };
        let found = Vec::from_iter(self.settings.kept.iter().filter(names).cloned());
        self.result.kept.extend(found.iter().cloned());
        !found.is_empty()
    }

    /// Cargo caps the lints of a published crate, but not those of its copy.
    fn allow_lints(&mut self, tokens: &[TokenTree]) {
        let edits = &mut self.result.draft.edits;
        tokens::walk(tokens, &mut |rest| {
            let brackets = rest.iter().skip(1).take(2).find_map(group);
            let Some(brackets) = brackets.filter(|_| is_punct(&rest[0], '#')) else { return };
            tokens::walk(&inside(brackets), &mut |rest| {
                if let [level, TokenTree::Group(_), ..] = rest
                    && (is_word(level, "deny") || is_word(level, "forbid"))
                {
                    edits.push(Edit { range: range(&rest[..1]), text: "allow".into() });
                }
            });
        });
    }

    /// In edition 2015, the expansion's `::fixgen` starts at the root of the crate.
    fn import_fixgen(&mut self, tokens: &[TokenTree]) {
        let (items, Draft { text, edits, fixgen, adds_lines, .. }) =
            (items(tokens), &mut self.result.draft);
        let has_it = |item: &Item<'_>| item.is("extern") && Words::of(item.head).has(fixgen);
        let Some(first) = items.first().filter(|_| !items.iter().any(has_it)) else { return };
        let (at, import) = (range(first.tokens).start, format!("extern crate {fixgen};"));
        let start = line_start(text, at);
        edits.push(match *adds_lines {
            true if text[start..at].trim().is_empty() => {
                Edit::insert(start, format!("{import} // {ADDED}{}", line_ending(text, at)))
            }
            true => {
                let ending = line_ending(text, at);
                Edit::insert(at, format!("{ending}{import} // {ADDED}{ending}"))
            }
            false => Edit::insert(at, import + " "),
        });
    }

    fn examples(&mut self, is_2015: bool, module: &Module) {
        let arguments = |code: &[TokenTree]| {
            let (arguments, code) = (self.arguments(code, module, false), stream(code));
            let is_needed = mentions_floats(code.clone())
                || self.preview(&arguments, quote!(fn example() { #code }), Build::Ordinary).0;
            is_needed.then_some(arguments)
        };
        let Draft { text, fixgen, .. } = &self.result.draft;
        let edits = examples::convert(text, fixgen, is_2015, arguments);
        self.result.draft.edits.extend(edits);
    }

    fn module(&mut self, tokens: &[TokenTree], mut module: Module) {
        let items = items(tokens);
        let imports = items.iter().filter(|item| item.is("use"));
        if !imports.clone().any(|item| Words::of(item.head).has("super")) {
            module.imports.clear();
        }
        let conditions = &self.settings.conditions;
        let active =
            imports.filter(|it| conditions.narrow(Builds::All, &it.attributes) != Builds::None);
        module.imports.extend(active.flat_map(telling));
        for item in items.iter().filter(|item| !item.is_fixed() && !item.head.is_empty()) {
            let builds = conditions.narrow(module.builds, &item.attributes);
            if !item.is("mod") {
                self.item(item, &module, builds);
                continue;
            }
            let path = [&module.path[..], item.name().as_slice()].concat();
            if let Some(body) = item.body().filter(|_| !self.is_kept(&path)) {
                self.module(&inside(body), Module { path, builds, ..module.clone() });
            }
        }
    }

    fn item(&mut self, item: &Item<'_>, module: &Module, builds: Builds) {
        let is_active = builds != Builds::None;
        let (mut part, name) =
            (self.part(item, kind(item), builds), item.name().unwrap_or_default());
        if item.is("macro_rules") && self.facts.must_stay_in_place(&name) {
            let rules = item.body().map(inside).unwrap_or_default();
            // A rule is a matcher, `=`, `>`, its output and `;`.
            for output in rules.chunks(5).filter_map(|rule| group(rule.get(3)?)) {
                self.wrap(&inside(output), module);
            }
            return;
        }
        let converts_itself = item.is_call() && self.facts.is_converted(&name);
        if !part.is_omitted() {
            let (repairs, given): (Vec<_>, Vec<_>) =
                part.arguments.take().into_iter().flatten().partition(|it| is_repair(it));
            let arguments = |shares_context| {
                let key = |it: &String| it.split([' ', '=', '(']).next().map(String::from);
                let ours = self.arguments(item.tokens, module, shares_context).into_iter();
                let new = ours.filter(|ours| !given.iter().any(|given| key(given) == key(ours)));
                Vec::from_iter(given.iter().cloned().chain(new))
            };
            let plain = arguments(false);
            let calls_macros = plain.iter().any(|argument| argument.starts_with("opaque"));
            part.beside_repairs = if calls_macros { arguments(true) } else { plain.clone() };
            let is_needed = !converts_itself && self.is_needed(item, &plain, is_active);
            part.arguments = (is_needed || part.earlier.is_some()).then_some(plain);
            repairs.into_iter().for_each(|repair| part.amend(repair));
        }
        if builds == Builds::All && part.kind != Kind::Assertion {
            self.note_sizes(item.head);
        }
        self.result.draft.parts.push(part);
        if let Some(body) = item.body().filter(|_| item.is("impl") && kind(item) == Kind::Other) {
            for member in items(&inside(body)).iter().filter(|member| !member.head.is_empty()) {
                let part = Part {
                    widths: Widths::of(header(item)),
                    ..self.part(member, Kind::Standalone, builds)
                };
                self.result.draft.parts.push(part);
            }
        }
    }

    /// The item, with the attribute that it had.
    fn part(&mut self, item: &Item<'_>, kind: Kind, builds: Builds) -> Part {
        let (whole, code) = (range(item.tokens), range(item.code).start);
        let before = |is_later: &dyn Fn(&str) -> bool| {
            let attribute = item.attributes.iter().find(|attribute| is_later(&attribute.name()));
            attribute.map_or(code, |attribute| attribute.start)
        };
        let stood = self.earlier.range(whole.start..=code).next().map(|(&at, _)| at);
        let earlier = stood.and_then(|at| self.earlier.remove(&at));
        // A derive above the attribute would see the floats.
        let latest = before(&|name| matches!(name, "cfg_attr" | "derive"));
        let at = stood.filter(|&at| at <= latest).unwrap_or_else(|| before(&|name| name != "doc"));
        let widths = Widths::of(if item.is("impl") { header(item) } else { item.head });
        let arguments = earlier.as_ref().map(|earlier| earlier.arguments.clone());
        Part {
            range: whole,
            code,
            kind,
            is_for_tests: builds == Builds::Tests,
            widths,
            at,
            arguments,
            beside_repairs: Vec::new(),
            earlier,
        }
    }

    /// With `shares_context`, they are such as to reach the output of macros too.
    fn arguments(
        &self,
        tokens: &[TokenTree],
        module: &Module,
        shares_context: bool,
    ) -> Vec<String> {
        let Settings { fixgen, foreign, arguments, .. } = self.settings;
        let around = Surroundings { imports: &module.imports, widths: self.widths, foreign };
        let mut hints = self.facts.hints(tokens, &around, shares_context);
        if arguments.iter().any(|argument| argument.starts_with("float")) {
            hints.retain(|hint| !hint.starts_with("float"));
        }
        let renamed = (fixgen != "fixgen").then(|| format!("crate = ::{fixgen}"));
        renamed.into_iter().chain(arguments.iter().cloned()).chain(hints).collect()
    }

    /// A size is right for memory and wrong for a file, and only the author knows which is meant.
    fn note_sizes(&mut self, code: &[TokenTree]) {
        tokens::walk(code, &mut |rest| {
            if let [function, _, _, _, ty, ..] = rest
                && is_word(function, "size_of")
                && (is_word(ty, "f32") || is_word(ty, "f64"))
            {
                self.result.sizes.push(range(&rest[..1]).start);
            }
        });
    }

    fn wrap(&mut self, code: &[TokenTree], module: &Module) {
        if !code.is_empty() {
            let (arguments, range) = (self.arguments(code, module, false), range(code));
            let edits = marks::wrap(&self.settings.fixgen, &arguments, range.start, range.end);
            self.result.draft.edits.extend(edits);
        }
    }

    /// Asks the rewriter itself, since a cast or a call can hide a float.
    fn is_needed(&mut self, item: &Item<'_>, arguments: &[String], is_active: bool) -> bool {
        let code = stream(item.tokens);
        if item.is("use") {
            return self.is_needed_on_import(item);
        }
        if item.is("extern") || item.head.first().and_then(group).is_some() {
            return false;
        }
        if item.is("macro_rules") {
            return true;
        }
        let has_floats = mentions_floats(code.clone());
        if has_floats && !(is_active && has_extreme_literal(item.head, self.settings.format)) {
            return true;
        }
        let build = if is_active { Build::Audited } else { Build::Ordinary };
        let (is_changed, notes) = self.preview(arguments, code, build);
        self.result.unfit.extend(notes.into_iter().filter_map(unfit));
        has_floats || is_changed
    }

    /// An import either becomes a definition, or is left unused, which only its author would see.
    fn is_needed_on_import(&self, item: &Item<'_>) -> bool {
        let words = Words::of(item.head);
        let is_telling = !telling(item).is_empty();
        if !words.has("f32") && !words.has("f64") {
            let is_replaced = fixgen_rewriter::TYPES_OF_RAND
                .iter()
                .any(|&name| self.settings.foreign.contains(name) && words.has(name));
            return self.settings.is_own && (is_telling || is_replaced);
        }
        let code =
            fixgen_rewriter::ported(TokenStream::new(), stream(item.tokens), Build::Ordinary).code;
        let defines = code.into_iter().any(|it| is_word(&it, "const") || is_word(&it, "type"));
        let is_of_std = words.has("std") || words.has("core");
        let imports_module = is_of_std && (words.has("self") || !words.has("consts"));
        defines || self.settings.is_own && (is_telling || imports_module)
    }

    /// Whether the attribute would change `code`, and its notes.
    fn preview(&self, arguments: &[String], code: TokenStream, build: Build) -> (bool, Vec<Note>) {
        let arguments = format!("{}, {}", self.settings.format, arguments.join(", "));
        let expansion =
            fixgen_rewriter::ported(arguments.parse().unwrap_or_default(), code.clone(), build);
        let plain = |tokens: TokenStream| tokens.to_string().replace(' ', "");
        (plain(expansion.code) != plain(code), expansion.notes)
    }
}

/// Whether a constant may not fit. The rewriter is slow, and most code has none that comes near.
fn has_extreme_literal(tokens: &[TokenTree], format: Format) -> bool {
    let ordinary = format.step().sqrt()..(format.limit() as f64).sqrt();
    let mut is_found = false;
    tokens::walk(tokens, &mut |rest| {
        if let TokenTree::Literal(literal) = &rest[0] {
            let text = literal.to_string().replace('_', "");
            let value = text.split('f').next().and_then(|digits| digits.parse::<f64>().ok());
            is_found |= value.is_some_and(|value| value != 0.0 && !ordinary.contains(&value));
        }
    });
    is_found
}

fn unfit(note: Note) -> Option<Unfit> {
    let Note::Constant { at, text, value, format: Some(format), if_unheld, .. } = note else {
        return None;
    };
    let steps = value.abs() / format.step();
    let fault = match () {
        () if value.abs() >= format.limit() as f64 => "is too large".into(),
        () if value != 0.0 && steps <= 0.5 => "is too small".into(),
        () if if_unheld == IfUnheld::Replaced
            && (steps.round() / steps - 1.0).abs() > MAX_ERROR =>
        {
            format!("becomes {:.2e}", value.signum() * steps.round() * format.step())
        }
        () => return None,
    };
    Some(Unfit { offset: at.byte_range().start, text, fault })
}

fn telling(import: &Item<'_>) -> Vec<TellingImport> {
    syn::parse2::<syn::ItemUse>(stream(import.head))
        .map_or(Vec::new(), |it| telling_imports(&it.tree))
}

/// An `impl` without its body.
fn header<'a>(item: &Item<'a>) -> &'a [TokenTree] {
    &item.head[..item.head.len() - 1]
}

fn kind(item: &Item<'_>) -> Kind {
    let name = item.name().unwrap_or_default();
    let is_any = |keywords: &[&str]| keywords.iter().any(|keyword| item.is(keyword));
    let has = |word| item.head.iter().any(|token| is_word(token, word));
    match () {
        () if item.is_call() && name.contains("assert") => Kind::Assertion,
        () if item.is("const")
            && name == "_"
            && Words::of(item.head).all.iter().any(|it| it.ends_with("_of")) =>
        {
            Kind::Assertion
        }
        () if item.is_call() => Kind::Call,
        () if item.is("use") => Kind::Import,
        // Nothing would miss a destructor.
        () if item.is("impl") && has("for") && !has("Drop") => Kind::Standalone,
        () if is_any(&["const", "fn", "static"]) => Kind::Standalone,
        () => Kind::Other,
    }
}
