//! The functions, macro calls and `#[cfg]`s of annotated code, and the parts that macros moved into it.

use fixgen_definitions::audit::Topic;
use proc_macro::{Delimiter, Group, Span, TokenStream, TokenTree};

use super::record::{Record, Stretch};

/// Words that may stand before `!(…)` without being a macro.
const KEYWORDS: [&str; 6] = ["break", "if", "in", "match", "return", "while"];

/// Words of items that may have a comma before their end.
const ITEM_WORDS: [&str; 9] =
    ["const", "enum", "fn", "impl", "let", "static", "struct", "trait", "type"];

/// Adds to the rewriter's `records` about `code`, the first of which is about the whole.
pub fn add(code: TokenStream, records: &mut Vec<Record>) {
    let Some(whole) = records.first().map(|record| record.stretch.clone()) else { return };
    let mut outline = Outline { regions: records, others: Vec::new() };
    outline.walk(code, &whole, false);
    let others = outline.others;
    records.extend(others);
}

struct Outline<'a> {
    regions: &'a mut Vec<Record>,
    others: Vec<Record>,
}

impl Outline<'_> {
    /// `parent` is where the brackets around `code` are. A function `in_macro` may never be compiled.
    fn walk(&mut self, code: TokenStream, parent: &Stretch, in_macro: bool) {
        let tokens: Vec<_> = code.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let (before, rest) = tokens.split_at(index);
            match token {
                TokenTree::Group(group) => self.group(before, group, parent, in_macro),
                _ if in_macro => {}
                _ if is_word(token, "fn") => self.others.extend(function(rest)),
                _ if is_symbol(token, '#') => self.others.extend(condition(rest, parent)),
                _ => {}
            }
        }
    }

    fn group(&mut self, before: &[TokenTree], group: &Group, parent: &Stretch, in_macro: bool) {
        let mut stretch = Stretch::from(group.span());
        self.adopt(&stretch, parent);
        // The span of an invisible group is that of a `$name` in a macro. Its tokens are the argument.
        if group.delimiter() == Delimiter::None
            && let Some(argument) = Stretch::of(group.stream())
        {
            self.adopt(&argument, &stretch);
            stretch = argument;
        }
        let is_macro = match before {
            [.., word, bang, _] if is_symbol(bang, '!') && is_word(word, "macro_rules") => true,
            [path @ .., name @ TokenTree::Ident(_), bang] if is_symbol(bang, '!') => {
                let is_macro = !KEYWORDS.contains(&name.to_string().as_str());
                if is_word(name, "float") {
                    self.narrow_float(path_start(path).unwrap_or(name.span()), group);
                } else if is_macro {
                    let call = Stretch::between(name.span(), group.span());
                    self.others.extend(call.map(|call| Record::new(Topic::MacroCall, call)));
                }
                is_macro
            }
            _ => false,
        };
        self.walk(group.stream(), &stretch, in_macro || is_macro);
    }

    /// Code that a macro has moved here from elsewhere has the mode of the place that it went to.
    fn adopt(&mut self, code: &Stretch, place: &Stretch) {
        if !place.contains(code) && self.mode_at(code).is_none() {
            let mode = self.mode_at(place).unwrap_or(self.regions[0].topic);
            self.regions.push(Record::new(mode, code.clone()));
        }
    }

    fn mode_at(&self, stretch: &Stretch) -> Option<Topic> {
        let around = self
            .regions
            .iter()
            .filter(|it| it.topic != Topic::Constant && it.stretch.contains(stretch));
        around.max_by_key(|region| region.stretch.start).map(|region| region.topic)
    }

    /// rustc puts the `*` of `float!(a) * b` at the word `float`, so only the brackets are in floats.
    fn narrow_float(&mut self, start: Span, arguments: &Group) {
        let call = Stretch::between(start, arguments.span());
        let is_call =
            |it: &&mut Record| it.topic == Topic::InFloats && Some(&it.stretch) == call.as_ref();
        for region in self.regions.iter_mut().filter(is_call) {
            region.stretch = arguments.span().into();
        }
    }
}

/// The first token of the `a::b::` that `tokens` end in.
fn path_start(mut tokens: &[TokenTree]) -> Option<Span> {
    let mut start = None;
    while let [rest @ .., first, second] = tokens
        && is_symbol(first, ':')
        && is_symbol(second, ':')
    {
        match rest {
            [rest @ .., TokenTree::Ident(name)]
                if !KEYWORDS.contains(&name.to_string().as_str()) =>
            {
                (start, tokens) = (Some(name.span()), rest);
            }
            _ => return Some(first.span()),
        }
    }
    start
}

/// `tokens` start with `fn`.
fn function(tokens: &[TokenTree]) -> Option<Record> {
    let [keyword, TokenTree::Ident(name), rest @ ..] = tokens else { return None };
    let body =
        rest.iter().take_while(|token| !is_symbol(token, ';')).find(|token| is_block(token))?;
    let stretch =
        Stretch::between(keyword.span(), body.span()).unwrap_or_else(|| body.span().into());
    Some(Record { topic: Topic::Function, stretch, detail: name.to_string() })
}

/// `tokens` start with `#`. An inner attribute holds for its `parent`.
fn condition(tokens: &[TokenTree], parent: &Stretch) -> Option<Record> {
    let is_inner = is_symbol(tokens.get(1)?, '!');
    let [TokenTree::Group(attribute), rest @ ..] = &tokens[1 + usize::from(is_inner)..] else {
        return None;
    };
    let words: Vec<_> = attribute.stream().into_iter().collect();
    let detail = match &words[..] {
        [word, TokenTree::Group(predicate)] if is_word(word, "cfg") => {
            predicate.stream().to_string()
        }
        words if words.iter().any(|word| is_word(word, "test") || is_word(word, "bench")) => {
            "test".into()
        }
        _ => return None,
    };
    let mut is_item = false;
    let ends = |token: &&TokenTree| {
        is_item |= ITEM_WORDS.iter().any(|word| is_word(token, word));
        is_block(token) || is_symbol(token, ';') || (!is_item && is_symbol(token, ','))
    };
    let stretch = match is_inner {
        true => parent.clone(),
        false => {
            Stretch::between(tokens[0].span(), rest.iter().find(ends).or(rest.last())?.span())?
        }
    };
    Some(Record { topic: Topic::Condition, stretch, detail: detail.replace('\n', " ") })
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident.to_string() == word)
}

fn is_symbol(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if *punct == symbol)
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}
